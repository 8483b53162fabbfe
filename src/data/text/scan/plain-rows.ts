/* eslint-disable @typescript-eslint/no-unsafe-enum-comparison -- the enums are names for numbers */
import { ASIDE_STARTS } from '../non-data';
import { Byte } from '../byte';
import { readCell } from '../../cells/cell';
import type { TableRules } from '../layout';
import { cellOf } from '../split';
import type { Batch } from '../../batch';
import { DecimalReader, NO_MARK } from './decimal';
import { Grid } from './grid';
import { flagSummaryStarts, startKey, SUMMARY_STARTS } from './label-starts';
import { Memo } from './memo';
import { maySummarise } from './row';
import { BOUNDS, BYTES, VIEW } from './stage';
import type { Window } from './window';

/** A place in the text. Lines count from 0. */
export interface Cursor {
  at: number;
  line: number;
}

/** In place of a word's value: it is missing, or its row must be read as text. */
const enum Word {
  Missing = -1,
  Unusual = -2,
}

const enum Start {
  Number = 0,
  Text = 1,
  Blank = 2,
  Aside = 4,
}

/**
 * The scanner's fast path: it takes rows from bytes to doubles for as long as they are plain. It decides nothing.
 * At anything unusual it stops before the row, and `readRow` reads that row as text.
 *
 * It finds the fields of a few hundred rows, then goes down one column at a time. Each such step takes the number
 * of rows that are plain so far, and returns how many still are.
 */
export class PlainRows {
  private readonly grid: Grid;
  /** For each slot, what reads its cells: plain decimals, or the few words that a column has. */
  private readonly readers: (DecimalReader | Memo | undefined)[];
  /** What each byte means at the start of a row. */
  private readonly starts = new Uint8Array(256).fill(Start.Text);
  private readonly gaps: Memo;
  private readonly summaries: Memo;
  /** How many rows to try at once. It drops at an odd row, so that little work is lost if there are many. */
  private appetite = 1;
  /** Whether any of the rows at hand starts with other than a number. */
  private startsWithText = false;

  /** Whether rows of this kind can be plain at all. The separator must be ASCII and no part of a number. */
  static suit({ irregular, framed, joinsUnits, joinsWords, separator }: TableRules): boolean {
    return !irregular && !framed && !joinsUnits && !joinsWords && /^(?![\w".+-])[\t -~]$|^$/.test(separator);
  }

  constructor(
    private readonly rules: TableRules,
    private readonly window: Window,
    private readonly batch: Batch,
  ) {
    // A single column has no separator, and so gets one that text does not hold.
    this.grid = new Grid(rules.separator ? rules.separator.charCodeAt(0) : Byte.Delete, rules.fields);
    for (const start of '-0123456789') this.starts[start.charCodeAt(0)] = Start.Number;
    for (const start of ' \t') this.starts[start.charCodeAt(0)] = Start.Blank;
    for (const start of ASIDE_STARTS) this.starts[start.charCodeAt(0)] = Start.Aside;
    if (!rules.comments) this.starts[Byte.Hash] = Start.Text;

    flagSummaryStarts();

    const cell = (start: number, end: number): string => cellOf(window.text(start, end));
    this.readers = batch.wanted.slots.map(({ column, part, syntax }, slot) => {
      if (part === 'number' && !syntax.holds) return new DecimalReader(this.grid, column, syntax.unit);
      if (part !== 'label' && syntax.holds !== 'truth') return undefined;
      return new Memo(1 << 15, (start, end) => {
        const text = cell(start, end);
        const value =
          rules.labelColumns.includes(column) && maySummarise(text, column, rules)
            ? undefined
            : batch.valueOf(text, slot, 0);
        return value === undefined ? Word.Unusual : Number.isNaN(value) ? Word.Missing : value;
      });
    });
    this.gaps = new Memo(64, (start, end) => +(readCell(cell(start, end)).kind === 'missing'));
    this.summaries = new Memo(1024, (start, end) => +maySummarise(cell(start, end), -1, rules));
  }

  /** Moves the cursor past the plain rows that start before `stop`. */
  read(cursor: Cursor, stop: number): void {
    const { grid, batch, rules } = this;
    if (!this.chooseMarks()) return;
    while (cursor.at < stop) {
      const tried = this.appetite;
      batch.reserve(tried);
      let rows = this.checkStarts(grid.find(cursor.at, stop, tried, this.window.length));
      for (let column = rules.width; column < rules.fields; column++) rows = this.checkEmpty(column, rows);
      for (let slot = 0; slot < this.readers.length; slot++) rows = this.readSlot(slot, rows, cursor.line);
      for (const column of rules.labelColumns) rows = this.checkLabels(column, rows);
      batch.addPlain(rows, cursor.line);
      cursor.at = grid.startOf(rows);
      cursor.line += rows;
      if (cursor.at >= stop) return;
      this.appetite = Math.min(2 * rows + 1, grid.capacity);
      if (rows < tried) return;
    }
  }

  /** While a column's unit or decimal mark is open, the cells that could settle it must be seen as text. */
  private chooseMarks(): boolean {
    const { wanted, findings } = this.batch;
    return wanted.slots.every(({ syntax }, slot) => {
      const [reader, { first, proof }] = [this.readers[slot], findings.evidence[slot]];
      if (!(reader instanceof DecimalReader)) return true;
      reader.mark = syntax.trusted || proof?.mark === syntax.mark ? syntax.mark.charCodeAt(0) : NO_MARK;
      return syntax.unit !== undefined || first !== undefined;
    });
  }

  /** A comment or a code fence can have the fields of a row. */
  private checkStarts(rows: number): number {
    if (this.reads(0)) return rows;
    const bytes = BYTES;
    const bounds = BOUNDS;
    const { starts } = this;
    const { stride } = this.grid;
    let seen = 0;
    for (let row = 0, entry = 0; row < rows; row++, entry = (entry + stride) | 0) {
      let at = (bounds[entry] + 1) | 0;
      while (starts[bytes[at]] === Start.Blank) at++;
      seen |= starts[bytes[at]];
      if (seen >= Start.Aside) rows = row;
    }
    this.startsWithText = seen !== Start.Number;
    return rows;
  }

  /** Where rows end in separators, the fields past the last column must be empty. */
  private checkEmpty(column: number, rows: number): number {
    const { stride } = this.grid;
    for (let row = 0, entry = column; row < rows; row++, entry += stride) {
      if (BOUNDS[entry + 1] > BOUNDS[entry] + 1) return row;
    }
    return rows;
  }

  private readSlot(slot: number, rows: number, line: number): number {
    const { batch } = this;
    const reader = this.readers[slot];
    const { column, part } = batch.wanted.slots[slot];
    const offset = slot * batch.capacity + batch.rows;
    if (reader instanceof DecimalReader) return this.readNumbers(reader, offset, rows);
    if (reader) return this.readWords(reader, column, offset, rows);
    if (part === 'number') return this.readStamps(slot, offset, rows, line);
    // A plain decimal is not censored, and has no error.
    batch.values.fill(part === 'error' ? NaN : 0, offset, offset + rows);
    batch.hasGaps ||= part === 'error';
    return rows;
  }

  private readNumbers(reader: DecimalReader, offset: number, rows: number): number {
    const { batch } = this;
    for (let row = 0; (row = reader.read(row, rows, batch.values, offset)) < rows; row++) {
      if (!this.isGap(reader.column, row)) return row;
      batch.values[offset + row] = NaN;
      batch.hasGaps = true;
    }
    return rows;
  }

  private checkLabels(column: number, rows: number): number {
    const bounds = BOUNDS;
    const isSeenElsewhere =
      this.reads(column) || this.batch.wanted.slots.some((slot) => slot.column === column && slot.part === 'label');
    if (isSeenElsewhere || (column === 0 && !this.startsWithText)) return rows;
    const { stride } = this.grid;
    const starts = SUMMARY_STARTS;
    const view = VIEW;
    const shortest = this.rules.labelled && column === 0 ? 1 : 0;
    for (let row = 0, entry = column | 0; row < rows; row++, entry = (entry + stride) | 0) {
      const start = (bounds[entry] + 1) | 0;
      const end = bounds[(entry + 1) | 0];
      if (end - start < shortest || (starts[startKey(view, start, end)] !== 0 && this.summaries.get(start, end) !== 0))
        return row;
    }
    return rows;
  }

  private readWords(memo: Memo, column: number, offset: number, rows: number): number {
    const bounds = BOUNDS;
    const { batch } = this;
    const { stride } = this.grid;
    const { values } = batch;
    for (let row = 0, entry = column | 0; row < rows; row++, entry = (entry + stride) | 0) {
      const value = memo.get((bounds[entry] + 1) | 0, bounds[(entry + 1) | 0]);
      values[(offset + row) | 0] = value;
      if (value >= 0) continue;
      if (value === Word.Unusual) return row;
      values[offset + row] = NaN;
      batch.hasGaps = true;
    }
    return rows;
  }

  private readStamps(slot: number, offset: number, rows: number, line: number): number {
    const { batch, grid, window } = this;
    for (let row = 0, entry = batch.wanted.slots[slot].column; row < rows; row++, entry += grid.stride) {
      const value = batch.valueOf(cellOf(window.text(BOUNDS[entry] + 1, BOUNDS[entry + 1])), slot, line + row) ?? NaN;
      if (Number.isNaN(value)) return row;
      batch.values[offset + row] = value;
    }
    return rows;
  }

  /** In a column that is read as numbers, any text ends the plain rows by itself. */
  private reads(column: number): boolean {
    return this.readers.some((reader) => reader instanceof DecimalReader && reader.column === column);
  }

  /** Whether a cell is missing from a real row. Without a letter or a digit, a row may be blank or a rule. */
  private isGap(column: number, row: number): boolean {
    const { stride } = this.grid;
    const first = row * stride;
    const [start, end] = [BOUNDS[first + column] + 1, BOUNDS[first + column + 1]];
    if (start < end && (isDigit(BYTES[end - 1]) || this.gaps.get(start, end) === 0)) return false;
    for (let at = BOUNDS[first] + 1; at < BOUNDS[first + stride - 1]; at++) {
      if (isDigit(BYTES[at]) || ((BYTES[at] | 0x20) - Byte.LowerA) >>> 0 < 26) return true;
    }
    return false;
  }
}

function isDigit(byte: number): boolean {
  return (byte ^ Byte.Zero) < 10;
}
