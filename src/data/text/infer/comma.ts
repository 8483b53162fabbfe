import { refuse, type Fix, type Refusal } from '../../../protocol/result';
import { excerpt } from '../non-data';
import { readCell } from '../../cells/cell';
import { isKnownUnit } from '../../cells/units';
import type { Candidate } from './candidate';
import type { Head } from './rows';

/** Lines such as `1,4` are two columns or one decimal. Only a header tells which, and `Weight, kg` does not. */
export function doubtAboutColumns(head: Head, best: Candidate | undefined): Refusal | undefined {
  if (best?.header && !isNameAndUnit(best.header.text)) return undefined;
  const firstLine = best?.body[0]?.line ?? 1;
  const rows = head.lines.slice(firstLine - 1).filter(({ nonData }) => !nonData);
  const areInDoubt = rows.every(({ text }) => /^[^,]+,\d[\d.]*\s*$/.test(text)) && areSingleNumbers(head, firstLine);
  if (rows.length === 0 || !areInDoubt) return undefined;
  const mayGroup = rows.every(({ text }) => /,\d{3}(?!\d)/.test(text));
  return commaRefusal(rows[0].text, head.lines.indexOf(rows[0]) + 1, 'columns', mayGroup);
}

/** Whether each line from `firstLine` on reads as one number. */
export function areSingleNumbers({ lines }: Head, firstLine: number = 1): boolean {
  return lines.slice(firstLine - 1).every(({ text, nonData }) => nonData || readCell(text.trim()).kind === 'number');
}

export function commaRefusal(text: string, line: number, parts: 'columns' | 'numbers', mayGroup: boolean): Refusal {
  // With any other separator, the comma stays in the number.
  const asThousands: Fix = { label: 'Read as thousands marks', format: { separator: ';', decimal: '.' } };
  const fixes: Fix[] = [
    { label: 'Read as decimal commas', format: { decimal: ',' } },
    ...(mayGroup ? [asThousands] : []),
    { label: `Read as two ${parts}`, format: { separator: ',' } },
  ];
  const marks = mayGroup ? 'a decimal comma or a thousands mark' : 'a decimal comma';
  const message = `The comma in "${excerpt(text)}" on line ${line} may be ${marks}, or may separate two ${parts}.`;
  return refuse('comma-in-doubt', message, { line, fixes });
}

function isNameAndUnit(header: string): boolean {
  const [name, unit, ...others] = header.trim().split(', ');
  return unit !== undefined && others.length === 0 && isKnownUnit(unit) && !isKnownUnit(name);
}
