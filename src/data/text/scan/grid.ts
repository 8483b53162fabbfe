/* eslint-disable @typescript-eslint/no-unsafe-enum-comparison -- the enums are names for numbers */
import type { Batch } from '../../batch';
import { Byte, isBlank } from '../byte';
import { flagBlock, flagLowBlock, setSeparator } from './flags';
import { BOUNDS, BYTES } from './stage';

const ENTRIES = 4096;
/** How far the end of a quoted field is sought from a line break in it. */
const LONGEST_QUOTED = 1 << 16;

/**
 * Where the fields of some consecutive rows lie. Each row has `stride` entries in `BOUNDS`: the position before
 * its first byte, then where each field ends. So a field runs from just past one entry up to the next.
 */
export class Grid {
  readonly stride: number;
  readonly capacity: number;
  /** Whether the quicker flags serve: they must take in the separator, and too little else to cost what they save. */
  private flagsLow: boolean;
  /** For each line break within quotes, its row. */
  private breaks: number[] = [];
  /** Where the last field with a line break ends. */
  private quotedTo = -1;

  /** A space as the separator stands for any run of blanks. */
  constructor(
    private readonly separator: number,
    fields: number,
    private readonly hasQuotes: boolean,
  ) {
    this.flagsLow = separator <= Byte.Comma || separator === Byte.Delete;
    this.stride = fields + 1;
    this.capacity = Math.ceil(ENTRIES / this.stride);
  }

  /** Where a row starts. After the last row, that is where the next would. */
  startOf(row: number): number {
    return BOUNDS[row * this.stride] + 1;
  }

  /** How many lines the first rows take. */
  linesIn(rows: number): number {
    let count = this.breaks.length;
    while (count > 0 && this.breaks[count - 1] >= rows) count--;
    return rows + count;
  }

  /** Writes the line of each row after those of the batch's rows. */
  number(rows: number, firstLine: number, batch: Batch): void {
    let row = 0;
    for (const broken of this.breaks) {
      const next = Math.min(broken + 1, rows);
      batch.number(row, next, firstLine++);
      row = next;
    }
    batch.number(row, rows, firstLine);
  }

  /**
   * Finds up to `most` rows from `start` on, that start before `stop`, and returns how many. It ends before a row
   * with another number of fields, a quote that closes amiss, or an end that may lie beyond `length`.
   *
   * Each block of 32 bytes becomes a word with a bit for each byte that matters, and only those are looked at.
   */
  find(start: number, stop: number, most: number, length: number): number {
    const bytes = BYTES;
    const bounds = BOUNDS;
    const stride = this.stride | 0;
    const isAligned = this.separator === Byte.Space ? 1 : 0;
    const delimiter = (isAligned ? -1 : this.separator) | 0;
    const finalEntry = (most * stride - 1) | 0;
    const lastByte = (length - 1) | 0;
    const lastStart = (stop - 1) | 0;
    let entry = 1;
    let lastEntry = (stride - 1) | 0;
    let isOutside = 1;
    let closed = -2;
    const flagsLow = this.flagsLow ? 1 : 0;
    let needless = 0;
    const opened = this.hasQuotes ? 0 : 1;
    if (this.breaks.length > 0) this.breaks = [];
    this.quotedTo = -1;
    bounds[0] = start - 1;
    setSeparator(this.separator);

    let unseen = -1 << (start & 31);
    rows: for (let block = start & ~31; entry <= lastEntry + isAligned; block = (block + 32) | 0) {
      const top = block | 31;
      let bits = unseen & (flagsLow !== 0 ? flagLowBlock(block) : flagBlock(block));
      for (unseen = -1; bits !== 0; bits &= bits - 1) {
        let at = (top - Math.clz32(bits & -bits)) | 0;
        const byte = bytes[at];
        if (byte === delimiter) {
          bounds[entry] = at;
          entry = (entry + isOutside) | 0;
        } else if (byte === Byte.Quote) {
          // A quote opens a field only at its start, or as the second of a doubled pair.
          if (isOutside === 0) {
            isOutside = 1;
            closed = at;
          } else if (bytes[(at - 1) | 0] === delimiter || at - 1 === closed || areSpaces(bounds[entry - 1] + 1, at))
            isOutside = opened;
        } else if (byte === Byte.LineFeed || byte === Byte.Return) {
          if (isOutside === 0) {
            if (this.passBreak(at, entry, length)) continue;
            break rows;
          }
          if (isAligned !== 0 && isBlank(bytes[at - 1])) entry--;
          else bounds[entry] = at;
          if (entry !== lastEntry || at >= lastByte) break rows;
          if (byte === Byte.Return && bytes[at + 1] === Byte.LineFeed) {
            // The line feed's bit is the next one, in this block or the next.
            if (at++ === top) unseen = -2;
            bits &= bits - 1;
          }
          bounds[(entry + 1) | 0] = at;
          entry = (entry + 2) | 0;
          lastEntry = (lastEntry + stride) | 0;
          if (lastEntry > finalEntry || at >= lastStart) break rows;
        } else if (isAligned !== 0 && isOutside !== 0 && isBlank(byte)) {
          if (bytes[at + 1] === Byte.Hash) break rows;
          if (at > bounds[entry - 1] + 1 && !isBlank(bytes[at - 1])) bounds[entry++] = at;
        } else needless = (needless + 1) | 0;
      }
    }
    if (needless > 8 && needless > (bounds[lastEntry - stride + 1] - start) >> 7) this.flagsLow = false;
    return ((lastEntry + 1) / stride - 1) | 0;
  }

  /** Counts a line break within quotes. False unless the field is seen to end with its closing quote. */
  private passBreak(at: number, entry: number, length: number): boolean {
    const bytes = BYTES;
    const { separator } = this;
    if (at > this.quotedTo) {
      const limit = Math.min(at + LONGEST_QUOTED, length);
      let close = at;
      while (close < limit && (bytes[close] !== Byte.Quote || bytes[++close] === Byte.Quote)) close++;
      const ends = bytes[close] === separator || bytes[close] === Byte.LineFeed || bytes[close] === Byte.Return;
      if (close >= limit || !ends || separator === Byte.Space || separator === Byte.Delete) return false;
      this.quotedTo = close;
    }
    if (bytes[at] !== Byte.Return || bytes[at + 1] !== Byte.LineFeed) this.breaks.push((entry / this.stride) | 0);
    return true;
  }
}

function areSpaces(from: number, to: number): boolean {
  while (from < to && BYTES[from] === Byte.Space) from++;
  return from === to;
}
