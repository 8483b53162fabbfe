/* eslint-disable @typescript-eslint/no-unsafe-enum-comparison -- the enums are names for numbers */
import { Byte } from '../byte';
import { flagBlock, flagLowBlock, setSeparator } from './flags';
import { BOUNDS, BYTES } from './stage';

const ENTRIES = 4096;

/**
 * Where the fields of some consecutive rows lie. Each row has `stride` entries in `BOUNDS`: the position before
 * its first byte, then where each field ends. So a field runs from just past one entry up to the next.
 */
export class Grid {
  readonly stride: number;
  readonly capacity: number;
  /** Whether the quicker flags serve: they must take in the separator, and too little else to cost what they save. */
  private flagsLow: boolean;

  /** A space as the separator stands for any run of blanks. */
  constructor(
    private readonly separator: number,
    fields: number,
  ) {
    this.flagsLow = separator <= Byte.Comma || separator === Byte.Delete;
    this.stride = fields + 1;
    this.capacity = Math.ceil(ENTRIES / this.stride);
  }

  /** Where a row starts. After the last row, that is where the next would. */
  startOf(row: number): number {
    return BOUNDS[row * this.stride] + 1;
  }

  /**
   * Finds up to `most` rows from `start` on, that start before `stop`, and returns how many. It ends before a row
   * with another number of fields, a quoted line break, or an end that may lie beyond `length`.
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
    // Before this, a line end cannot be that of the last row, nor lie at the edge.
    const safe = (Math.min(stop, length) - 2) | 0;
    let entry = 1;
    let lastEntry = (stride - 1) | 0;
    let isOutside = 1;
    let closed = -2;
    const flagsLow = this.flagsLow ? 1 : 0;
    let needless = 0;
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
            isOutside = 0;
        } else if (byte === Byte.LineFeed || byte === Byte.Return) {
          if (isAligned !== 0 && isBlank(bytes[at - 1])) entry--;
          else bounds[entry] = at;
          if (entry !== lastEntry || isOutside === 0 || (at >= safe && at + 1 >= length)) break rows;
          if (byte === Byte.Return && bytes[at + 1] === Byte.LineFeed) {
            // The line feed's bit is the next one, in this block or the next.
            if (at++ === top) unseen = -2;
            bits &= bits - 1;
          }
          bounds[(entry + 1) | 0] = at;
          entry = (entry + 2) | 0;
          lastEntry = (lastEntry + stride) | 0;
          if (lastEntry > finalEntry || (at >= safe && at + 1 >= stop)) break rows;
        } else if (isAligned !== 0 && isOutside !== 0 && isBlank(byte)) {
          if (bytes[at + 1] === Byte.Hash) break rows;
          if (at > bounds[entry - 1] + 1 && !isBlank(bytes[at - 1])) bounds[entry++] = at;
        } else needless = (needless + 1) | 0;
      }
    }
    if (needless > 8 && needless > (bounds[lastEntry - stride + 1] - start) >> 7) this.flagsLow = false;
    return ((lastEntry + 1) / stride - 1) | 0;
  }
}

export function isBlank(byte: number): boolean {
  return byte === Byte.Space || byte === Byte.Tab;
}

function areSpaces(from: number, to: number): boolean {
  while (from < to && BYTES[from] === Byte.Space) from++;
  return from === to;
}
