import { asideIn } from '../asides';
import { readCell } from '../cells/cell';
import type { TableRules } from '../layout';
import { summaryClaim } from '../scan/row';
import { filledWidth, splitRow } from '../split';

const CAPTION = /^"?(?:\p{L}[\p{L} ]{0,30}(?::\s|\s?=)|[*†©]+ ?\p{L})/u;

/**
 * How many of a table's last lines are footers, such as "Source: ONS, 2021". They are found from the end, because
 * the scanner's fast path would take that line for a label and a number.
 */
export function countFooters(lastLines: string[], rules: TableRules): number {
  const hasCaptions = lastLines.filter((line) => CAPTION.test(line)).length > Math.max(lastLines.length / 2, 1);
  let count = 0;
  for (let index = lastLines.length - 1; index > 0; index--) {
    const line = lastLines[index];
    if (asideIn(line, rules.comments)) continue;
    const afterBlank = asideIn(lastLines[index - 1], rules.comments) !== undefined;
    if (!isFooter(line, rules, hasCaptions, afterBlank)) break;
    count = lastLines.length - index;
  }
  return count;
}

function isFooter(line: string, rules: TableRules, hasCaptions: boolean, afterBlank: boolean): boolean {
  const { cells, broken } = splitRow(line, 0, rules);
  if (broken || summaryClaim(cells, rules)?.tentative === false) return false;
  const kinds = cells.map((cell) => readCell(cell).kind);
  const values = kinds.filter((kind, column) => rules.numeric[column] && kind === 'number').length;
  if (CAPTION.test(line) && !hasCaptions) {
    // "Source: ONS, 2021" has the shape of a row, so its year or the blank line above it must tell.
    return values === 0 || cells.length !== rules.fields || /, \d{4}\.?$/.test(line) || (afterBlank && values < 2);
  }
  const words = line.match(/\p{L}{2,}/gu)?.length ?? 0;
  if (rules.separator === ' ') {
    // "New York City 4.5" is a row with too many fields.
    const mayBeRow = values > 0 || kinds.at(-1) === 'number';
    return cells.length > rules.width && words >= 3 && (afterBlank || !mayBeRow);
  }
  if (filledWidth(cells) !== 1 || kinds[0] === 'number') return false;
  if (rules.width > 1) return afterBlank || words >= (cells.length === 1 ? 2 : 3);
  return afterBlank ? words > 0 && kinds[0] !== 'missing' : words >= 3 && kinds[0] !== 'word';
}
