import { asideIn } from '../asides';
import { readCell } from '../cells/cell';
import { mentionsTotal, statisticNamed } from '../cells/summary-words';
import type { TableRules } from '../layout';
import { filledWidth, type SplitRow } from '../split';
import type { Batch, SummaryRow } from './batch';

/** A row of a table, as text. */
export interface TextRow extends SplitRow {
  text: string;
  line: number;
  /** Where it starts in the bytes. */
  position: number;
  afterBlank: boolean;
  /** An earlier pass found that it holds the totals that its label mentions. */
  isTotal: boolean;
}

/** Here `cells` are by column. */
type Claim = Pick<SummaryRow, 'statistic' | 'tentative' | 'text' | 'cells'>;

/** The scanner's general path: decides what one row of a table is, and adds it to the batch as that. */
export function readRow(row: TextRow, rules: TableRules, batch: Batch): void {
  const { cells, text, line } = row;
  const filled = filledWidth(cells);
  if (filled === 0) return batch.passOver(line, 'blank', '');
  if (rules.headings.includes(headingOf(cells))) return batch.passOver(line, 'repeated header', text);
  if (startsAnotherTable(row, rules)) {
    batch.findings.fatal = { kind: 'second-table', line, text };
    return;
  }
  if (cells.length !== rules.fields && isProse(cells, rules)) return batch.passOver(line, 'text', text);

  const claim = summaryClaim(cells, rules, batch.endsInSummary);
  if (claim) {
    const claimed = batch.wanted.columns.map(({ column }) => claim.cells[column] ?? '');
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
  if (filled > rules.width) batch.addTrouble({ kind: 'extra-fields', line, text });
  else if (isUnaligned(row, rules)) batch.addTrouble({ kind: 'unaligned', line, text });
  else batch.addRow(cells, line);
}

/** What `TableRules.headings` holds for a row. */
export function headingOf(cells: string[]): string {
  return cells.filter(Boolean).join('\n').toLowerCase();
}

/** Why a line of a table is not a row, judged before it is split. A lone dash in a single column is a gap. */
export function tableAside(text: string, { comments, width }: TableRules): string | undefined {
  const aside = asideIn(text, comments);
  return width === 1 && aside === 'blank' && text.includes('""') ? undefined : aside;
}

/** What a row's label says that it sums up, if anything. */
export function summaryClaim(cells: string[], rules: TableRules, isBelowSummary: boolean = false): Claim | undefined {
  const { labelColumns, numeric, separator, width } = rules;
  if (labelColumns.length === 0) return undefined;
  const words = cells.filter((cell, column) => cell && (!numeric[column] || readCell(cell).kind === 'word'));
  const text = words.join(' ');
  const statistic = statisticNamed(text, isBelowSummary);
  if (!statistic) return words.some(mentionsTotal) ? { statistic: 'sum', tentative: true, text, cells } : undefined;
  // Between blanks, a label of two words or a blank cell shifts the numbers, which keep to the right.
  const shift = separator === ' ' ? cells.length - width : 0;
  return { statistic, tentative: false, text, cells: Array.from({ length: width }, (_, i) => cells[i + shift] ?? '') };
}

/** Names over the numbers, after a blank line. */
function startsAnotherTable({ cells, afterBlank }: TextRow, { numeric, width }: TableRules): boolean {
  if (!afterBlank || width < 2 || cells.length < 2 || (cells.length !== width && cells.some(isSentence))) return false;
  return cells.every((cell) => readCell(cell).kind === 'word') && cells.some((_, column) => numeric[column]);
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
