/* eslint-disable @typescript-eslint/no-unsafe-enum-comparison -- the enums are names for numbers */
import { Byte, isBlank } from '../byte';
import { LONG, LONG_PLACES, POWERS, roundLong } from './rounding';
import { BOUNDS, BYTES, VIEW } from './stage';

/** In place of a decimal mark, it lets no number with a fraction through. */
export const NO_MARK = -1;

/** Where a column's cells are in `BOUNDS`: the entry before the first, and the step from row to row. */
export interface Place {
  entry: number;
  stride: number;
}

const enum Digits {
  Zeros = 0x30303030,
  Pairs = 0x00ff00ff,
  /** A double holds any whole number of this many digits exactly. */
  Exact = 15,
  MostPlaces = 20,
}

/** At n + 16, a mask for the last n bytes of a word: none for n ≤ 0, and all for n ≥ 4. */
const LAST_BYTES = Int32Array.from({ length: 64 }, (_, i) => (i <= 16 ? 0 : -1 << (8 * Math.max(20 - i, 0))));

/** Reads the plain decimals of one column, such as `-12.5e3`, bit for bit as `Number()` would. */
export class DecimalReader {
  /** The byte of the decimal mark. */
  mark = NO_MARK;
  private readonly unit: Uint8Array;
  /** Whether the last number had an exponent. Looking for one in every cell would cost a fifth of the time. */
  private hasExponents = false;
  /** Where the number lies in a field, after `trim`. */
  private start = 0;
  private end = 0;

  /** If there is a `unit`, each number must be followed by it. */
  constructor(
    private readonly place: Place,
    private readonly isPadded: boolean,
    unit: string = '',
  ) {
    this.unit = new TextEncoder().encode(unit);
  }

  /**
   * Reads the cells from row `first` up to `rows` into `values`, at `offset` plus the row. Returns the row of the
   * first that is no plain decimal, or that has too many digits to be rounded here; else `rows`.
   */
  read(first: number, rows: number, values: Float64Array, offset: number): number {
    for (let row = this.readRun(first, rows, values, offset), before = -1; ;) {
      if (row === rows) return row;
      this.hasExponents = !this.hasExponents;
      if (row === before) return row;
      before = row;
      row = this.readRun(row, rows, values, offset);
    }
  }

  /**
   * As `read`, for numbers that all have an exponent or all have none. Digits are taken four at a time: the whole
   * part from its start, and the fraction from its end, so that no branch depends on how long either is.
   */
  private readRun(first: number, rows: number, values: Float64Array, offset: number): number {
    const bytes = BYTES;
    const bounds = BOUNDS;
    const powers = POWERS;
    const masks = LAST_BYTES;
    const longs = LONG;
    const longPlaces = LONG_PLACES;
    const hasExponents = this.hasExponents ? 1 : 0;
    const mark = this.mark | 0;
    const stride = this.place.stride | 0;
    const unitLength = this.unit.length | 0;
    let row = first | 0;
    let long = 0;

    for (
      let entry = (row * stride + this.place.entry) | 0;
      row < rows;
      row = (row + 1) | 0, entry = (entry + stride) | 0
    ) {
      let start = (bounds[entry] + 1) | 0;
      let end = bounds[(entry + 1) | 0];
      // The words of a fraction would start before the bytes do.
      if (end < 2 * Digits.MostPlaces) break;
      if (bytes[start] <= Byte.Plus || bytes[(end - 1) | 0] <= Byte.Quote || unitLength !== 0) {
        if (!this.trim(start, end)) break;
        start = this.start | 0;
        end = this.end | 0;
      }
      const isNegative = +(bytes[start] === Byte.Minus);
      start = (start + isNegative) | 0;

      let power = 0;
      if (hasExponents !== 0) {
        let scale = 1;
        for (let digit; (digit = bytes[--end] ^ Byte.Zero) < 10 && scale < 1e4; scale *= 10) power += scale * digit;
        if (bytes[end] === Byte.Minus) power = 0 - power;
        if (bytes[end] === Byte.Minus || bytes[end] === Byte.Plus) end--;
        if (scale === 1 || end <= start || (bytes[end] | 0x20) !== Byte.LowerE) break;
      }

      let at = start;
      let high = 0;
      for (let count = 4; count === 4; at = (at + count) | 0) {
        const word = VIEW.getInt32(at, true) ^ Digits.Zeros;
        const others = overNine(word) & 0x80808080;
        count = others === 0 ? 4 : (31 - Math.clz32(others & -others)) >> 3;
        const digits = others === 0 ? word : (word << 8) << (24 - (count << 3));
        high = high * powers[count] + joined(paired(digits) & Digits.Pairs);
      }
      const places = at === end ? 0 : (end - at - 1) | 0;
      if (at === end ? at === start : bytes[at] !== mark || places <= 0 || places > Digits.MostPlaces) break;

      // The digits make the whole number high × 10^lowDigits + low.
      const a = (VIEW.getInt32((end - 4) | 0, true) ^ Digits.Zeros) & masks[(places + 16) & 63];
      let others = overNine(a);
      let low = joined(paired(a) & Digits.Pairs);
      let lowDigits = places;
      if (places > 4) {
        const b = (VIEW.getInt32((end - 8) | 0, true) ^ Digits.Zeros) & masks[(places + 12) & 63];
        others |= overNine(b);
        low = (Math.imul(joined(paired(b) & Digits.Pairs), 10_000) + low) | 0;
        if (places > 8) {
          const c = (VIEW.getInt32((end - 12) | 0, true) ^ Digits.Zeros) & masks[(places + 8) & 63];
          const d = (VIEW.getInt32((end - 16) | 0, true) ^ Digits.Zeros) & masks[(places + 4) & 63];
          const e = (VIEW.getInt32((end - 20) | 0, true) ^ Digits.Zeros) & masks[places & 63];
          others |= overNine(c) | overNine(d) | overNine(e);
          const middle = (Math.imul(joined(paired(d) & Digits.Pairs), 10_000) + joined(paired(c) & Digits.Pairs)) | 0;
          high = high * powers[(places - 8) | 0] + joined(paired(e) & Digits.Pairs) * 1e8 + middle;
          lowDigits = 8;
        }
      }
      if ((others & 0x80808080) !== 0 || high >= 2 ** 53) break;

      power = (power - places) | 0;
      const sign = (1 - (isNegative << 1)) | 0;
      if (((at - start + places) | 0) <= Digits.Exact && power >= -22 && power <= 22) {
        // With both operands exact, one division or product is correctly rounded.
        const whole = sign * (high * powers[lowDigits] + low);
        values[(offset + row) | 0] = power <= 0 ? whole / powers[0 - power] : whole * powers[power];
      } else {
        longs[long] = high;
        longs[long | 1] = low;
        longPlaces[long] = (offset + row) | 0;
        longPlaces[long | 1] = (power << 5) | (lowDigits << 1) | isNegative;
        long = (long + 2) | 0;
      }
    }
    const unsure = long === 0 ? -1 : roundLong(long, values);
    return unsure < 0 ? row : unsure - offset;
  }

  /** Finds the number within a field's blanks, quotes, plus sign and unit. False if these are not as they should be. */
  private trim(start: number, end: number): boolean {
    const bytes = BYTES;
    const { unit, isPadded } = this;
    while (isPadded && start < end && isBlank(bytes[start])) start++;
    while (isPadded && start < end && isBlank(bytes[end - 1])) end--;
    if (isPadded && bytes[start] === Byte.Quote && bytes[end - 1] === Byte.Quote) {
      start++;
      end--;
    }
    if (bytes[start] === Byte.Plus && bytes[start + 1] !== Byte.Minus) start++;
    for (let i = unit.length - 1; i >= 0; i--) if (bytes[--end] !== unit[i]) return false;
    this.start = start;
    this.end = unit.length > 0 && bytes[end - 1] === Byte.Space ? end - 1 : end;
    return start < this.end;
  }
}

// These work on four digits, the first in the lowest byte. Each is so short that V8 always inlines it.

/** The lowest of the bytes' top bits is that of the first byte above 9. */
function overNine(digits: number): number {
  return (digits + 0x76767676) | digits;
}

/** Puts each pair of digits, as a number, in one of the bytes of `Digits.Pairs`. */
function paired(digits: number): number {
  return Math.imul(digits, 2561) >>> 8;
}

function joined(pairs: number): number {
  return Math.imul(pairs, 6553601) >>> 16;
}
