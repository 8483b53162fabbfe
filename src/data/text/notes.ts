import type { PassedOver } from '../../protocol/reading';
import type { Note } from '../../protocol/result';
import type { Evidence } from '../cells/syntax';
import { OTHER_LINE } from './fields';
import { OMISSION } from './non-data';
import { KEEP_SUMMARY_ROWS, type Troubles } from './refusals';
import { FACTOR } from './tokens';

/** What a reader of the result should know of how a text was read. `name` is that of the first column read. */
export function notesOnText(
  passedOver: PassedOver[],
  name: string,
  evidence: Evidence[],
  summaries: PassedOver[],
  skipped: Troubles,
): Note[] {
  const notes: Note[] = [];
  const [omission, factor, other] = [OMISSION, FACTOR, OTHER_LINE].map((wanted) =>
    passedOver.find(({ reason }) => reason === wanted),
  );
  if (omission) {
    const message = `The printout leaves values out on line ${omission.line}. Only those that it shows are used.`;
    notes.push({ code: 'shortened-printout', message, line: omission.line, warning: true });
  }
  if (factor) {
    const message = `The numbers are read as they are written: "${factor.text}" on line ${factor.line} is not applied. A formula of the column can do that.`;
    notes.push({ code: 'factor', message, line: factor.line, warning: true });
  }
  if (other) {
    const message = `Lines without "${name}" are passed over, such as line ${other.line}: "${other.text}".`;
    notes.push({ code: 'other-lines', message, line: other.line });
  }
  for (const { line, text, custom } of evidence.flatMap((each) => each.custom ?? []).slice(0, 1)) {
    const how = custom === 'debit' ? 'as negative, as accountants write it' : "without its footnote's sign";
    notes.push({ code: custom ?? '', message: `"${text}" on line ${line} is read ${how}.`, line });
  }
  if (summaries.length > 0) notes.push(summaryNote(summaries));
  if (skipped.count > 0) notes.push(skippedNote(skipped));
  return notes;
}

function skippedNote({ first: [{ line, text }], count }: Troubles): Note {
  const which =
    count === 1
      ? 'One row that cannot be read was skipped:'
      : `${count} rows that cannot be read were skipped. The first has`;
  const fixes = [{ label: 'Do not skip them', format: { skipUnreadable: false } }];
  return { code: 'unreadable-skipped', message: `${which} "${text}" on line ${line}.`, line, warning: true, fixes };
}

function summaryNote([first, ...others]: PassedOver[]): Note {
  const which =
    others.length === 0 ? 'is left out, as it sums' : `and ${others.length} more like it are left out, as they sum`;
  const message = `The row "${first.text}" on line ${first.line} ${which} up the rows above (a total, a mean or the like).`;
  return { code: 'summary-rows', message, line: first.line, fixes: [KEEP_SUMMARY_ROWS] };
}
