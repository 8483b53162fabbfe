import type { Summary } from '../../numeric/summary';
import type { PassedOver, Reading } from '../../result/reading';
import type { Note } from '../../result/result';
import { OMISSION } from '../../table/asides';
import { OTHER_LINE } from '../../table/log';
import type { Trouble } from '../../table/scan/batch';

/** Doubts that what was passed over, or how the names came out, casts on a result. */
export function readingNotes({ passedOver, used }: Reading): Note[] {
  const notes = garbled(used.map(({ name, unit }) => name + (unit ?? '')));
  const omission = passedOver.find(({ reason }) => reason === OMISSION);
  if (omission) {
    const message = `The printout leaves values out on line ${omission.line}. Only those that it shows are used.`;
    notes.push({ code: 'shortened-printout', message, line: omission.line, warning: true });
  }
  const other = passedOver.find(({ reason }) => reason === OTHER_LINE);
  if (other) {
    const message = `Lines without "${used.find(({ position }) => position)?.name}" are passed over, such as line ${other.line}: "${other.text}".`;
    notes.push({ code: 'other-lines', message, line: other.line });
  }
  return notes;
}

export function pooledNote(arrays: string[]): Note {
  const names = arrays.slice(0, 5).map((name) => `"${name}"`);
  const message = `The arrays ${names.join(', ')} are read together, as one sample. Select one to read it alone.`;
  return { code: 'pooled-arrays', message, warning: true };
}

/** Warns of labels that are probably one group typed in two ways. They stay apart, as `a` and `A` may differ. */
export function groupNotes(groups: Summary[]): Note[] {
  const labels = groups.flatMap(({ group }) => group ?? []);
  const notes = garbled(labels);
  const byLooseForm = new Map<string, string>();
  for (const label of labels) {
    const loose = label.normalize('NFKC').toLowerCase().replace(/\.$/, '').replace(/\s+/g, ' ');
    const alike = byLooseForm.get(loose);
    if (alike !== undefined) {
      const message = `The groups "${alike}" and "${label}" differ only in letter case, width, spacing or a final period. They are kept apart.`;
      return [...notes, { code: 'similar-groups', message, warning: true }];
    }
    byLooseForm.set(loose, label);
  }
  return notes;
}

export function skippedNote({ line, text }: Trouble, count: number): Note {
  const which =
    count === 1
      ? 'One row that cannot be read was skipped:'
      : `${count} rows that cannot be read were skipped. The first has`;
  const fixes = [{ label: 'Do not skip them', format: { skipUnreadable: false } }];
  return { code: 'unreadable-skipped', message: `${which} "${text}" on line ${line}.`, line, warning: true, fixes };
}

export function summaryNote([first, ...others]: PassedOver[]): Note {
  const which =
    others.length === 0 ? 'is left out, as it sums' : `and ${others.length} more like it are left out, as they sum`;
  const message = `The row "${first.text}" on line ${first.line} ${which} up the rows above (a total, a mean or the like).`;
  return {
    code: 'summary-rows',
    message,
    line: first.line,
    fixes: [{ label: 'Read as data', format: { keepSummaryRows: true } }],
  };
}

function garbled(texts: string[]): Note[] {
  const text = texts.find((candidate) => candidate.includes('\ufffd'));
  if (text === undefined) return [];
  const message = `"${text}" has characters that are not UTF-8, so names that differ only in those look the same.`;
  return [
    {
      code: 'not-utf8',
      message,
      warning: true,
      fixes: [{ label: 'Read as Windows-1252', format: { encoding: 'windows-1252' } }],
    },
  ];
}
