import { nonDataKind } from '../non-data';
import { MARGIN_WORDS } from '../../cells/summary-words';
import { readCell } from '../../cells/cell';
import type { TableRules } from '../layout';
import { summaryClaim } from '../scan/row';
import { filledWidth, splitRow } from '../split';

const CAPTION = /^"?(?:\p{L}[\p{L} ]{0,30}(?::\s| ?=)|[*†©]+ ?\p{L})/u;

/**
 * How many of a table's last lines are footers, such as "Source: ONS, 2021". They are found from the end, because
 * the scanner's fast path would take that line for a label and a number.
 */
export function countFooters(lastLines: string[], rules: TableRules): number {
  const hasCaptions = lastLines.filter((line) => CAPTION.test(line)).length > Math.max(lastLines.length / 2, 1);
  let count = 0;
  for (let index = lastLines.length - 1; index > 0; index--) {
    const line = lastLines[index];
    if (nonDataKind(line, rules.comments)) continue;
    const afterBlank = nonDataKind(lastLines[index - 1], rules.comments) !== undefined;
    if (!isFooter(line, rules, hasCaptions, afterBlank)) break;
    count = lastLines.length - index;
  }
  return count;
}

/** The most rows that an unlabelled block of totals has. */
const LONGEST_CLOSING = 4;
const ROWS_COMPARED = 40;
/** A last row may be a total if it is over this many times each of the others. */
const FAR_LARGER = 1.5;

/**
 * How many of a table's last lines may sum up the rest with no label that says so: a few rows set off by a blank
 * line or by blank labels, or a last row that is a margin, is far larger than the others or has more decimals.
 */
export function countClosingLines(lastLines: string[], rules: TableRules): number {
  const rows = lastLines
    .flatMap((line, index) => {
      const cells = nonDataKind(line, rules.comments) ? undefined : splitRow(line, rules).cells;
      const isApart = lastLines[index - 1]?.replace(/[,;\s]/g, '') === '';
      return cells && index > 0 && summaryClaim(cells, rules)?.tentative !== false ? [{ cells, index, isApart }] : [];
    })
    .slice(-ROWS_COMPARED);
  const blankLabels = rows.findLastIndex(({ cells }) => cells[0] !== '') + 1;
  const apart = rows.findIndex(({ isApart }) => isApart);
  const start = [blankLabels, apart].find(
    (index) => index > 1 && index < rows.length && rows.length - index <= LONGEST_CLOSING,
  );
  if (start !== undefined) return lastLines.length - rows[start].index;

  const [last, others] = [rows.at(-1), rows.slice(0, -1)];
  const sizeOf = (text: string = ''): number => {
    const cell = readCell(text);
    return cell.kind === 'number' ? Math.abs(cell['.'] || cell[',']) || 0 : 0;
  };
  const decimalsOf = (text: string = ''): number => /[.,](\d+)\D*$/.exec(text)?.[1].length ?? 0;
  const standsOut = (cell: string, column: number): boolean => {
    const isLarge =
      /\d.*\d.*\d/.test(cell) && others.every(({ cells }) => sizeOf(cell) > FAR_LARGER * sizeOf(cells[column]));
    const isFine = !rules.labelled && others.every(({ cells }) => decimalsOf(cell) > decimalsOf(cells[column]));
    return (
      MARGIN_WORDS.includes(cell.toLowerCase()) || (rules.numeric[column] && others.length > 2 && (isLarge || isFine))
    );
  };
  return last?.cells.some(standsOut) ? lastLines.length - last.index : 0;
}

function isFooter(line: string, rules: TableRules, hasCaptions: boolean, afterBlank: boolean): boolean {
  const { cells, broken } = splitRow(line, rules);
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
