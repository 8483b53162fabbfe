/* eslint-disable @typescript-eslint/no-unsafe-enum-comparison -- the enums are names for numbers */
import type { Batch } from '../../batch';
import { readCell } from '../../cells/cell';
import { isDigit } from '../byte';
import { DecimalReader, NO_MARK } from './decimal';
import { Memo } from './memo';
import { NumberFormats } from './number-formats';
import { BOUNDS, BYTES } from './stage';

/** How the fields of some rows lie in `BOUNDS`, and how a field becomes a cell. */
export interface Fields {
  /** The entries of one row. A field runs from just past one entry up to the next. */
  stride: number;
  entryOf(column: number): number;
  cellOf(start: number, end: number): string;
  /** Whether blanks and quotes around a cell are no part of it. */
  arePadded: boolean;
  /** Whether a label calls for its row to be read as text. */
  isUnusual(label: string, column: number): boolean;
  /** Whether a row that lacks a number is a row all the same. */
  isRow(row: number): boolean;
}

/** In place of a word's value: it is missing, or its row must be read as text. */
const enum Word {
  Missing = -1,
  Unusual = -2,
}

/** After so many numbers by their formats, the quicker reader is tried again. */
const FORMATTED_RUN = 32;

interface Numbers {
  decimals: DecimalReader;
  formats: NumberFormats;
}

/**
 * Takes the cells of some rows from bytes to doubles, one column at a time. Each step takes the number of rows that
 * are plain so far, and returns how many still are.
 */
export class PlainCells {
  /** For each slot, what reads its cells: numbers, or the few words that a column has. */
  private readonly readers: (Numbers | Memo | undefined)[];
  private readonly gaps: Memo;

  /** A code for "missing" is found among the values afterwards, which takes one that is written as a plain number. */
  static suit({ wanted: { missing = [] } }: Batch): boolean {
    return missing.every((code) => Number.isFinite(Number(code)) || readCell(String(code)).kind !== 'number');
  }

  constructor(
    private readonly fields: Fields,
    private readonly batch: Batch,
  ) {
    const cell = (start: number, end: number): string => fields.cellOf(start, end);
    this.readers = batch.wanted.slots.map(({ column, part, syntax }, slot) => {
      if (part === 'number' && !syntax.holds) {
        const place = { stride: fields.stride, entry: fields.entryOf(column) };
        return {
          decimals: new DecimalReader(place, fields.arePadded, syntax.unit),
          formats: new NumberFormats(place, syntax, cell),
        };
      }
      if (part !== 'label' && syntax.holds !== 'truth') return undefined;
      return new Memo(1 << 15, (start, end) => {
        const text = cell(start, end);
        const value = fields.isUnusual(text, column) ? undefined : batch.valueOf(text, slot, 0);
        return value === undefined ? Word.Unusual : Number.isNaN(value) ? Word.Missing : value;
      });
    });
    this.gaps = new Memo(64, (start, end) => +(readCell(cell(start, end)).kind === 'missing'));
  }

  /** While a column's unit or decimal mark is open, the cells that could settle it must be seen as text. */
  areSettled(): boolean {
    const { wanted, findings } = this.batch;
    return wanted.slots.every(({ syntax }, slot) => {
      const [reader, { first, proof }] = [this.readers[slot], findings.evidence[slot]];
      if (!reader || reader instanceof Memo) return true;
      reader.decimals.mark = syntax.trusted || proof?.mark === syntax.mark ? syntax.mark.charCodeAt(0) : NO_MARK;
      return syntax.unit !== undefined || first !== undefined;
    });
  }

  /** Puts the values after the batch's rows, where their lines must already be. */
  read(rows: number): number {
    for (let slot = 0; slot < this.readers.length; slot++) rows = this.readSlot(slot, rows);
    return rows;
  }

  private readSlot(slot: number, rows: number): number {
    const { batch } = this;
    const reader = this.readers[slot];
    const { column, part } = batch.wanted.slots[slot];
    const entry = this.fields.entryOf(column);
    const offset = slot * batch.capacity + batch.rows;
    if (reader instanceof Memo) return this.readWords(reader, entry, offset, rows);
    if (reader) return this.readNumbers(reader, slot, entry, offset, rows);
    if (part === 'number') return this.readStamps(slot, entry, offset, rows);
    // A plain number is not censored, and has no error.
    batch.values.fill(part === 'error' ? NaN : 0, offset, offset + rows);
    batch.hasGaps ||= part === 'error';
    return rows;
  }

  private readNumbers(
    { decimals, formats }: Numbers,
    slot: number,
    entry: number,
    offset: number,
    rows: number,
  ): number {
    const { batch } = this;
    for (let row = 0; (row = decimals.read(row, rows, batch.values, offset)) < rows;) {
      if (this.isGap(entry, row)) {
        batch.values[offset + row++] = NaN;
        batch.hasGaps = true;
        continue;
      }
      const next = formats.read(
        row,
        Math.min(row + FORMATTED_RUN, rows),
        batch.values,
        offset,
        batch.findings.evidence[slot],
      );
      if (next === row) return row;
      row = next;
    }
    return rows;
  }

  private readWords(memo: Memo, first: number, offset: number, rows: number): number {
    const bounds = BOUNDS;
    const { batch } = this;
    const { stride } = this.fields;
    const { values } = batch;
    for (let row = 0, entry = first | 0; row < rows; row++, entry = (entry + stride) | 0) {
      const value = memo.get((bounds[entry] + 1) | 0, bounds[(entry + 1) | 0]);
      values[(offset + row) | 0] = value;
      if (value >= 0) continue;
      if (value === Word.Unusual) return row;
      values[offset + row] = NaN;
      batch.hasGaps = true;
    }
    return rows;
  }

  private readStamps(slot: number, first: number, offset: number, rows: number): number {
    const { batch, fields } = this;
    for (let row = 0, entry = first; row < rows; row++, entry += fields.stride) {
      const text = fields.cellOf(BOUNDS[entry] + 1, BOUNDS[entry + 1]);
      const value = batch.valueOf(text, slot, batch.lines[batch.rows + row]) ?? NaN;
      if (Number.isNaN(value)) return row;
      batch.values[offset + row] = value;
    }
    return rows;
  }

  private isGap(first: number, row: number): boolean {
    const entry = row * this.fields.stride + first;
    const [start, end] = [BOUNDS[entry] + 1, BOUNDS[entry + 1]];
    const isMissing = start >= end || (!isDigit(BYTES[end - 1]) && this.gaps.get(start, end) !== 0);
    return isMissing && this.fields.isRow(row);
  }
}
