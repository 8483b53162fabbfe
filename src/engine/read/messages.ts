import type { Accepts } from '../../result/declaration';
import { refuse, type Fix, type Refusal } from '../../result/result';
import { readCell, type Mark } from '../../table/cells/cell';
import type { Evidence, Sighting, Syntax } from '../../table/cells/syntax';
import { LIMITS } from '../../table/limits';
import { STAMP } from '../../table/patterns';
import type { Trouble } from '../../table/scan/batch';
import type { Plan } from './plan';

/** A column as a message about one of its cells needs it. */
export interface Culprit {
  name: string;
  evidence: Evidence;
  syntax: Syntax;
}

const MARK_NAMES: Record<Mark, string> = { '.': 'point', ',': 'comma' };
const DEMANDS: Record<Accepts, string> = {
  count: 'counts: whole numbers that are not negative',
  positive: 'numbers above zero',
};

/** Refuses the first of `count` rows that cannot be read; `count` is undefined if they were not all counted. */
export function troubleRefusal(trouble: Trouble, count: number | undefined, culprit?: Culprit): Refusal {
  const what = trouble.kind === 'cell' ? 'cell' : 'row';
  const label =
    count === undefined
      ? `Skip the unreadable ${what}s`
      : count === 1
        ? `Skip this ${what}`
        : `Skip these ${count} ${what}s`;
  const others = count === 1 ? '' : ` ${count === undefined ? 'Many' : count - 1} more cannot be read either.`;
  const fixes: Fix[] = [{ label, format: { skipUnreadable: true } }];
  const cell = readCell(trouble.text);
  if (culprit && cell.kind === 'number' && Number.isNaN(cell[culprit.syntax.mark])) {
    fixes.push(markFix(culprit.syntax.mark === '.' ? ',' : '.'));
  }
  return refuse(`unreadable-${what}`, describeTrouble(trouble, culprit) + others, { line: trouble.line, fixes });
}

/** Refuses at what ended a scan. */
export function fatalRefusal(trouble: Trouble, firstLine: number): Refusal {
  const { kind, line } = trouble;
  const above: Fix[] =
    line > firstLine
      ? [{ label: `Read lines ${firstLine} to ${line - 1}`, format: { lines: [firstLine, line - 1] } }]
      : [];
  const below: Fix = { label: `Read from line ${line} on`, format: { lines: [line, 2 ** 31] } };
  return refuse(kind, describeTrouble(trouble), { line, ...(kind === 'second-table' && { fixes: [...above, below] }) });
}

export function describeTrouble({ kind, line, text }: Trouble, culprit?: Culprit): string {
  switch (kind) {
    case 'cell':
      return `"${text}" on line ${line} ${culprit ? faultOf(text, culprit) : 'is not a number'}.`;
    case 'extra-fields':
      return `The row on line ${line} has more fields than the table has columns: "${text}". A separator inside a cell needs quotes around the cell.`;
    case 'unaligned':
      return `The row on line ${line} is short of a cell, and its spacing does not show which: "${text}".`;
    case 'quote':
      return `A quote that opens in the row on line ${line} is never closed: "${text}".`;
    case 'long-row':
      return `The row on line ${line} is longer than ${LIMITS.rowBytes / 2 ** 20} MB, the most that Stima reads.`;
    case 'second-table':
      return `Another table starts on line ${line}: "${text}". Select the rows of one table, or give their lines.`;
  }
}

/** Refuses a number such as `1,234` that nothing in its column explains. */
export function doubtRefusal({ line, text }: Sighting, name: string): Refusal {
  const cell = readCell(text);
  const [decimal, other]: Mark[] = text.includes(',') ? [',', '.'] : ['.', ','];
  const [small, large] = cell.kind === 'number' ? [cell[decimal], cell[other]] : [];
  const message =
    `"${text}" on line ${line} is ${small} if the ${MARK_NAMES[decimal]} is a decimal mark, and ${large} if it marks ` +
    `thousands. No cell of "${name}" shows which, so give the decimal mark.`;
  const thousands: Fix = { ...markFix(other), label: 'Read as thousands marks' };
  return refuse('mark-in-doubt', message, { line, fixes: [markFix(decimal), thousands] });
}

/** `place` is "line 7", or "row 7" of arrays. */
export function rejection(
  { role, accepts }: Plan['series'][number],
  name: string,
  value: number,
  place: string,
  line: number,
): Refusal {
  const demand = accepts ? DEMANDS[accepts] : 'finite numbers';
  return refuse('value-not-accepted', `"${name}" has ${value} on ${place}, but as ${role} it must hold ${demand}.`, {
    line,
  });
}

function markFix(decimal: Mark): Fix {
  return { label: `Read as decimal ${MARK_NAMES[decimal]}s`, format: { decimal } };
}

function faultOf(text: string, { name, evidence: { first, proof }, syntax }: Culprit): string {
  const cell = readCell(text);
  if (cell.kind !== 'number') {
    return new RegExp(`^${STAMP}$`).test(text)
      ? `is a date or a time, and "${name}" must hold numbers`
      : `cannot be read as a number of "${name}"`;
  }
  if (Number.isNaN(cell[syntax.mark])) {
    const witness = proof?.mark === syntax.mark ? `, as in "${proof.text}" on line ${proof.line}` : '';
    return `is not a number with a decimal ${MARK_NAMES[syntax.mark]}${witness}`;
  }
  return `is not in the same unit as "${first?.text}" on line ${first?.line}`;
}
