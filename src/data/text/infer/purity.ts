import { readTime } from '../../cells/time';
import { isKnownUnit } from '../../cells/units';
import type { Dialect } from '../split';
import { walkValues } from '../values';
import type { Row } from './rows';

/** From the least to the most likely to occur inside a cell. */
export const SEPARATORS = ['\t', ';', '|', ','];

/** How much a number counts that is more likely two cells, and a row that holds a likelier separator. */
const WEIGHT = { strained: 0.6, hiding: 0.3 };
const PROSE = { kind: 'list' as const, commasInNumbers: false, code: false, comments: false, keyed: [] };

/** From 0 to 1: the share of a row's numbers that the dialect makes cells of, and does not leave buried in text. */
export function purityOf(row: Row, dialect: Dialect): number {
  let whole = 0;
  let buried = 0;
  for (const [column, cell] of row.cells.entries()) {
    const read = row.read[column];
    if (read.kind === 'number') whole += dialect.separator === '' && isStrained(cell, read.unit) ? WEIGHT.strained : 1;
    if (read.kind !== 'unreadable' || isQuoted(row, column)) continue;
    if (isPieceOfCode(cell)) return 0;
    // Where columns are aligned, a label such as `Datsun 710` is plainly one cell.
    if ((dialect.cuts || dialect.joinsWords) && /^\p{L}/u.test(cell)) continue;
    if (!readTime(cell)) walkValues(cell, PROSE, ({ reason, text }) => (buried += Number(!reason && /\d/.test(text))));
  }
  return (whole / (row.numbers + buried || 1)) * (hidesSeparator(row, dialect) ? WEIGHT.hiding : 1);
}

/** Whether a cell of text holds a likelier separator than the one that the row was split at. */
export function hidesSeparator(row: Row, { separator }: Dialect): boolean {
  const likelier = SEPARATORS.includes(separator) ? SEPARATORS.slice(0, SEPARATORS.indexOf(separator)) : SEPARATORS;
  const isBareText = (column: number): boolean => row.read[column].kind !== 'number' && !isQuoted(row, column);
  const hides = (cell: string): boolean => !cell.startsWith('[') && likelier.some((other) => cell.includes(other));
  return row.cells.some((cell, column) => hides(cell) && isBareText(column));
}

/** `1 234` and `4.5 setosa` are each one number, but more likely two cells. */
function isStrained(cell: string, unit: string): boolean {
  return /\d \d/.test(cell) || (/ \p{L}/u.test(cell) && !isKnownUnit(unit));
}

/** A number with one half of a pair of brackets, as in `x = [1`. */
function isPieceOfCode(cell: string): boolean {
  return /[[({]/.test(cell) !== /[\])}]/.test(cell) && /(?:^|[=(])[^\p{L}]{0,100}$/u.test(cell);
}

function isQuoted({ text, bounds }: Row, column: number): boolean {
  const field = text.slice(...bounds[column]).trim();
  return field.startsWith('"') && field.endsWith('"');
}
