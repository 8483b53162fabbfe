import { Byte } from '../byte';
import { BOUNDS, BYTES, WORDS } from './stage';

const ENTRIES = 4096;

/**
 * Where the fields of some consecutive rows lie. Each row has `stride` entries in `BOUNDS`: the position before
 * its first byte, then where each field ends. So a field runs from just past one entry up to the next.
 */
export class Grid {
  readonly stride: number;
  readonly capacity: number;

  /** A space as the separator stands for any run of blanks. */
  constructor(
    private readonly separator: number,
    fields: number,
  ) {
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
    const { stride, separator } = this;
    const separators = Math.imul(separator, 0x01010101);
    const isAligned = separator === Byte.Space;
    const delimiter = (isAligned ? -1 : separator) | 0;
    let rows = 0;
    let entry = 1;
    let lastEntry = stride - 1;
    let isQuoted = 0;
    let closed = -2;
    BOUNDS[0] = start - 1;

    for (let block = start & ~31, unseen = -1 << (start & 31); entry <= lastEntry + 1; block += 32, unseen = -1) {
      let bits = unseen & flagBlock(block >> 2, separators);
      while (bits !== 0) {
        const lowest = bits & -bits;
        const at = (block + 31 - Math.clz32(lowest)) | 0;
        const byte = BYTES[at];
        bits ^= lowest;
        if (byte === delimiter) {
          BOUNDS[entry] = at;
          entry = (entry + 1 - isQuoted) | 0;
        } else if (byte === Byte.LineFeed || byte === Byte.Return) {
          if (at === BOUNDS[entry - 1] && entry + stride === lastEntry + 2) continue;
          if (isAligned && isBlank(BYTES[at - 1])) entry--;
          else BOUNDS[entry] = at;
          if (entry !== lastEntry || isQuoted || at + 1 >= length) return rows;
          const end = byte === Byte.Return && BYTES[at + 1] === Byte.LineFeed ? at + 1 : at;
          BOUNDS[entry + 1] = end;
          if (++rows === most || end + 1 >= stop) return rows;
          entry += 2;
          lastEntry += stride;
        } else if (byte === Byte.Quote) {
          // A quote opens a field only at its start, or as the second of a doubled pair.
          if (isQuoted) closed = at;
          isQuoted = +(!isQuoted && (at === closed + 1 || areSpaces(BOUNDS[entry - 1] + 1, at)));
        } else if (isAligned && isBlank(byte) && !isQuoted) {
          if (BYTES[at + 1] === Byte.Hash) return rows;
          if (at > BOUNDS[entry - 1] + 1 && !isBlank(BYTES[at - 1])) BOUNDS[entry++] = at;
        }
      }
    }
    return rows;
  }
}

export function isBlank(byte: number): boolean {
  return byte === Byte.Space || byte === Byte.Tab;
}

function areSpaces(from: number, to: number): boolean {
  while (from < to && BYTES[from] === Byte.Space) from++;
  return from === to;
}

/** A bit for each separator, quote and control code in eight words. */
function flagBlock(at: number, separators: number): number {
  const low = flagPair(at, separators) | (flagPair(at | 2, separators) << 8);
  return ~(low | (flagPair(at | 4, separators) << 16) | (flagPair(at | 6, separators) << 24));
}

/**
 * A bit for each byte of two words that does not matter. A sum carries into a byte's top bit unless the byte equals
 * the separator; and flipping bit 1 puts the quote right after the control codes, so that one sum tests for both.
 * A product then gathers the top bits, in order. The test is written twice because V8 would not inline it so deep.
 */
function flagPair(at: number, separators: number): number {
  const a = WORDS[at];
  const b = WORDS[at | 1];
  const lowA = a & 0x7f7f7f7f;
  const lowB = b & 0x7f7f7f7f;
  const flagsA = ((((lowA ^ separators) + 0x7f7f7f7f) & ((lowA ^ 0x02020202) + 0x5f5f5f5f)) | a) & 0x80808080;
  const flagsB = ((((lowB ^ separators) + 0x7f7f7f7f) & ((lowB ^ 0x02020202) + 0x5f5f5f5f)) | b) & 0x80808080;
  return Math.imul((flagsA >>> 7) | (flagsB >>> 3), 0x01020408) >>> 24;
}
