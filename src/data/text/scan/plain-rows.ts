/* eslint-disable @typescript-eslint/no-unsafe-enum-comparison -- the enums are names for numbers */
import type { Batch } from '../../batch';
import { Byte, isAlphanumeric } from '../byte';
import type { TableRules } from '../layout';
import { ASIDE_STARTS } from '../non-data';
import { cellOf, withoutEmphasis } from '../split';
import { checkBars, checkPadded } from './frame';
import { Grid } from './grid';
import { flagSummaryStarts, startKey, SUMMARY_STARTS } from './label-starts';
import { Memo } from './memo';
import { PlainCells, type Fields } from './plain-cells';
import { maySummarise } from './row';
import { BOUNDS, BYTES, VIEW } from './stage';
import type { Cursor, Window } from './window';

const enum Start {
  Number = 0,
  Text = 1,
  Blank = 2,
  Aside = 4,
}

/**
 * The scanner's fast path in a table: it takes rows from bytes to doubles for as long as they are plain. It decides
 * nothing. At anything unusual it stops before the row, and `readRow` reads that row as text.
 *
 * It finds the fields of a few hundred rows, then goes down one column at a time. Each such step takes the number
 * of rows that are plain so far, and returns how many still are.
 */
export class PlainRows {
  /** Whether any row so far has had a line break within quotes. */
  hasMetBreak = false;
  private readonly grid: Grid;
  private readonly fields: Fields;
  private readonly cells: PlainCells;
  /** What each byte means at the start of a row. */
  private readonly starts = new Uint8Array(256).fill(Start.Text);
  private readonly summaries: Memo;
  private readonly blanks: Memo;
  /** The columns that may label a summary row, and that no slot looks at. */
  private readonly unreadLabels: number[];
  /** In a column that is read as numbers, any text ends the plain rows by itself. */
  private readonly readsFirstColumn: boolean;
  /** How many rows to try at once. It drops at an odd row, so that little work is lost if there are many. */
  private appetite = 1;
  /** Whether any of the rows at hand starts with other than a number. */
  private startsWithText = false;

  /** Whether rows of this kind can be plain at all. The separator must be ASCII and no part of a number. */
  static suit({ irregular, joinsUnits, joinsWords, separator }: TableRules): boolean {
    return !irregular && !joinsUnits && !joinsWords && /^(?![\w".+-])[\t -~]$|^$/.test(separator);
  }

  constructor(
    private readonly rules: TableRules,
    private readonly window: Window,
    private readonly batch: Batch,
  ) {
    const { separator, framed, labelColumns, outerBars: [before, after] = [0, 0] } = rules;
    // A single column has no separator, and so gets one that text does not hold.
    this.grid = new Grid(separator ? separator.charCodeAt(0) : Byte.Delete, before + rules.fields + after, !framed);
    for (const start of '-0123456789') this.starts[start.charCodeAt(0)] = Start.Number;
    for (const start of ' \t') this.starts[start.charCodeAt(0)] = Start.Blank;
    for (const start of ASIDE_STARTS) this.starts[start.charCodeAt(0)] = Start.Aside;
    if (!rules.comments) this.starts[Byte.Hash] = Start.Text;

    const cell = (start: number, end: number): string => {
      const text = cellOf(window.text(start, end));
      return framed ? withoutEmphasis(text) : text;
    };
    this.fields = {
      stride: this.grid.stride,
      entryOf: (column) => before + column,
      cellOf: cell,
      arePadded: true,
      isUnusual: (label, column) => labelColumns.includes(column) && maySummarise(label, column, rules),
      isRow: (row) => this.hasLetterOrDigit(row),
    };
    this.cells = new PlainCells(this.fields, batch);
    this.summaries = new Memo(1024, (start, end) => +maySummarise(cell(start, end), -1, rules));
    this.blanks = new Memo(1024, (start, end) => +(cell(start, end) === ''));

    const { slots } = batch.wanted;
    const numbers = slots.filter(({ part, syntax }) => part === 'number' && !syntax.holds);
    const seen = [...numbers, ...slots.filter(({ part }) => part === 'label')].map(({ column }) => column);
    this.readsFirstColumn = numbers.some(({ column }) => column === 0);
    this.unreadLabels = labelColumns.filter((column) => !seen.includes(column));
    if (this.unreadLabels.length > 0) flagSummaryStarts();
  }

  /** Moves the cursor past the plain rows that start before `stop`. */
  read(cursor: Cursor, stop: number): void {
    const { grid, batch, rules } = this;
    if (!this.cells.areSettled()) return;
    while (cursor.at < stop) {
      const tried = this.appetite;
      batch.reserve(tried);
      let rows = this.checkStarts(grid.find(cursor.at, stop, tried, this.window.length));
      if (rules.framed) rows = this.checkFrame(rows);
      for (let column = rules.width; column < rules.fields; column++) rows = this.checkEmpty(column, rows);
      for (const column of this.unreadLabels) rows = this.checkLabels(column, rows);
      grid.number(rows, cursor.line, batch);
      rows = this.cells.read(rows);
      batch.rows += rows;
      cursor.at = grid.startOf(rows);
      const lines = grid.linesIn(rows);
      cursor.line += lines;
      this.hasMetBreak ||= lines > rows;
      if (cursor.at >= stop) return;
      this.appetite = Math.min(2 * rows + 1, grid.capacity);
      if (rows < tried) return;
    }
  }

  /** A comment or a code fence can have the fields of a row. */
  private checkStarts(rows: number): number {
    if (this.readsFirstColumn) return rows;
    const bytes = BYTES;
    const bounds = BOUNDS;
    const { starts } = this;
    const { stride } = this.grid;
    let seen = 0;
    for (let row = 0, entry = 0; row < rows; row++, entry = (entry + stride) | 0) {
      seen |= starts[bytes[(bounds[entry] + 1) | 0]];
    }
    // Only where some row starts with a blank or like an aside are they looked at one by one.
    for (let row = 0, entry = 0; row < rows && seen >= Start.Blank; row++, entry = (entry + stride) | 0) {
      let at = (bounds[entry] + 1) | 0;
      while (starts[bytes[at]] === Start.Blank) at++;
      if (starts[bytes[at]] === Start.Aside) rows = row;
    }
    this.startsWithText = seen !== Start.Number;
    return rows;
  }

  /** In Markdown, a row must have the table's outer bars, and a label may be padded, or marked as emphasis or code. */
  private checkFrame(rows: number): number {
    const { grid, fields, summaries } = this;
    const { outerBars = [0, 0], labelled } = this.rules;
    const isFilled = (start: number, end: number): boolean =>
      isAlphanumeric(BYTES[start]) || this.blanks.get(start, end) === 0;
    const isData = (start: number, end: number): boolean =>
      isAlphanumeric(BYTES[start]) || summaries.get(start, end) === 0;
    rows = checkBars(grid, rows);
    for (const [side, field] of [0, grid.stride - 2].entries())
      rows = checkPadded(grid, field, rows, outerBars[side] === 1, outerBars[side] === 1 ? () => false : isFilled);
    for (const column of this.unreadLabels)
      rows = checkPadded(grid, fields.entryOf(column), rows, !labelled || column > 0, isData);
    return rows;
  }

  /** Where rows end in separators, the fields past the last column must be empty. */
  private checkEmpty(column: number, rows: number): number {
    const { stride } = this.grid;
    for (let row = 0, entry = this.fields.entryOf(column); row < rows; row++, entry += stride) {
      if (BOUNDS[entry + 1] > BOUNDS[entry] + 1) return row;
    }
    return rows;
  }

  private checkLabels(column: number, rows: number): number {
    if (column === 0 && !this.startsWithText) return rows;
    const bounds = BOUNDS;
    const { stride } = this.grid;
    const starts = SUMMARY_STARTS;
    const view = VIEW;
    const shortest = this.rules.labelled && column === 0 ? 1 : 0;
    for (let row = 0, entry = this.fields.entryOf(column) | 0; row < rows; row++, entry = (entry + stride) | 0) {
      const start = (bounds[entry] + 1) | 0;
      const end = bounds[(entry + 1) | 0];
      if (
        ((end - start) | 0) < shortest ||
        (starts[startKey(view, start, end)] !== 0 && this.summaries.get(start, end) !== 0)
      )
        return row;
    }
    return rows;
  }

  /** Without a letter or a digit, a row may be blank or a rule. */
  private hasLetterOrDigit(row: number): boolean {
    const { grid } = this;
    for (let at = grid.startOf(row), end = grid.startOf(row + 1); at < end; at++) {
      if (isAlphanumeric(BYTES[at])) return true;
    }
    return false;
  }
}
