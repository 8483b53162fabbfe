import { nonDataKind, SECTION_MARK, uncomment } from '../non-data';
import { isName, readCell } from '../../cells/cell';
import { MARGIN_WORDS, mentionsTotal, statisticNamed } from '../../cells/summary-words';
import type { TableRules } from '../layout';
import { filledWidth, splitRow, type SplitRow } from '../split';
import type { Batch, SummaryRow } from '../../batch';

/** A row of a table, as text. */
interface TextRow extends SplitRow {
  text: string;
  line: number;
  /** Where it starts in the bytes. */
  position: number;
  afterBlank: boolean;
  /** It is among the last rows, which may sum up the rest with no label. */
  isClosing: boolean;
  /** An earlier pass found that it holds the totals that its label mentions. */
  isTotal: boolean;
}

/** Here `cells` are by column. */
type Claim = Pick<SummaryRow, 'statistic' | 'tentative' | 'isUnlabelled' | 'text' | 'cells'>;

/** The scanner's general path: decides what one row of a table is, and adds it to the batch as that. */
export function readRow(row: TextRow, rules: TableRules, batch: Batch): 'prose' | void {
  const { cells, text, line } = row;
  const filled = filledWidth(cells);
  if (filled === 0) return batch.passOver(line, 'blank', '');
  if (rules.headings.includes(headingOf(cells))) return batch.passOver(line, 'repeated header', text);
  if (startsAnotherTable(row, rules)) {
    batch.findings.fatal = { kind: 'second-table', line, text };
    return;
  }
  if (cells.length !== rules.fields && isProse(cells, rules)) {
    batch.passOver(line, 'text', text);
    return 'prose';
  }

  const claim = summaryClaim(cells, rules, batch.endsInSummary, row.isClosing);
  if (claim) {
    const claimed = batch.wanted.slots.map(
      ({ column, part, syntax }) => (part === 'number' && !syntax.holds && claim.cells[column]) || '',
    );
    const tentative = claim.tentative && !row.isTotal;
    batch.findings.summaries.push({
      ...claim,
      tentative,
      line,
      position: row.position,
      row: batch.rows,
      cells: claimed,
    });
    if (!tentative) return;
  }
  const isApart = row.afterBlank;
  if (filled > rules.width) batch.addTrouble({ kind: 'extra-fields', line, text, isApart });
  else if (isUnaligned(row, rules)) batch.addTrouble({ kind: 'unaligned', line, text, isApart });
  else batch.addRow(cells, line, isApart);
}

/** The row in a line that starts like a comment, if it has the table's fields and numbers where they belong. */
export function commentedRow(line: string, rules: TableRules): string | undefined {
  const text = rules.numeric[0] ? uncomment(line) : line;
  const { cells } = splitRow(text, rules);
  const kinds = cells.filter((_, column) => rules.numeric[column]).map((cell) => readCell(cell).kind);
  const fits =
    cells.length === rules.fields &&
    kinds.includes('number') &&
    kinds.every((kind) => kind === 'number' || kind === 'missing');
  // "# 5 runs" is a number with a unit only in form.
  return fits && !(rules.width === 1 && /\p{L}{2}/u.test(text)) ? text : undefined;
}

/** Whether a label may mark a summary row, so that its row must be read as text. */
export function maySummarise(label: string, column: number, { labelled }: TableRules): boolean {
  return label === ''
    ? labelled && column === 0
    : statisticNamed(label) !== undefined || MARGIN_WORDS.includes(label.toLowerCase());
}

/** What `TableRules.headings` holds for a row. */
export function headingOf(cells: string[]): string {
  return cells.filter(Boolean).join('\n').toLowerCase();
}

/** Why a line of a table is not a row, judged before it is split. A lone dash in a single column is a gap. */
export function tableAside(text: string, { comments, width }: TableRules): string | undefined {
  const nonData = nonDataKind(text, comments);
  return width === 1 && nonData === 'blank' && text.includes('""') ? undefined : nonData;
}

/** What a row's label says that it sums up, if anything. */
export function summaryClaim(
  cells: string[],
  rules: TableRules,
  isBelowSummary: boolean = false,
  isClosing: boolean = false,
): Claim | undefined {
  const { labelColumns, numeric, separator, width } = rules;
  if (labelColumns.length === 0) return undefined;
  const words = cells.filter((cell, column) => cell && (!numeric[column] || readCell(cell).kind === 'word'));
  const text = words.join(' ');
  const statistic = statisticNamed(text, isBelowSummary);
  if (!statistic) {
    const isNamed = words.some(mentionsTotal) || MARGIN_WORDS.includes(text.toLowerCase());
    if (!isNamed && !isClosing && !(rules.labelled && cells[0] === '')) return undefined;
    const shown = isNamed ? text : cells.filter(Boolean).join(' ');
    return { statistic: isClosing ? 'margin' : 'sum', tentative: true, isUnlabelled: !isNamed, text: shown, cells };
  }
  // Between blanks, a label of two words or a blank cell shifts the numbers, which keep to the right.
  const shift = separator === ' ' ? cells.length - width : 0;
  return { statistic, tentative: false, text, cells: Array.from({ length: width }, (_, i) => cells[i + shift] ?? '') };
}

/** A section's mark, or names over the numbers: after a blank line, or where no row of data would have them. */
function startsAnotherTable(
  { cells, text, afterBlank }: TextRow,
  { numeric, width, headings, separator }: TableRules,
): boolean {
  if (SECTION_MARK.test(text)) return true;
  if (!cells.every((cell) => isName(cell, readCell(cell))) || !cells.some((_, column) => numeric[column])) return false;
  if (width === 1) return afterBlank && headings.length > 0;
  if (cells.length < 2 || (cells.length !== width && (separator === ' ' ? !afterBlank : cells.some(isSentence))))
    return false;
  const isLikeHeader =
    cells[0].toLowerCase() === headings[0]?.split('\n')[0] || (numeric[0] && new Set(cells).size === cells.length);
  return afterBlank || cells.length > width || isLikeHeader;
}

/** Several words and no value, such as a heading between two blocks of rows. */
function isProse(cells: string[], { separator, width }: TableRules): boolean {
  if (width === 1) return false;
  if (separator === ' ') return cells.length > 1 && cells.every((cell) => readCell(cell).kind === 'word');
  return cells.length === 1 && isSentence(cells[0]);
}

function isSentence(text: string): boolean {
  return /\p{L}{2}\S{0,40} \S{0,40}\p{L}|\p{L}:/u.test(text);
}

/** Between runs of blanks, a short row does not show which of its cells is the absent one. */
function isUnaligned({ cells, text }: TextRow, { separator, width }: TableRules): boolean {
  return separator === ' ' && cells.length < width && /^\s|\S\s\s+\S/.test(text) && /\d/.test(text);
}
