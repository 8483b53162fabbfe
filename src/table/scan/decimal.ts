import { Byte } from '../byte';
import { isBlank, type Grid } from './grid';
import { LONG, LONG_PLACES, POWERS, roundLong } from './rounding';
import { BOUNDS, BYTES, VIEW } from './stage';

/** In place of a decimal mark, it lets no number with a fraction through. */
export const NO_MARK = -1;

/** Reads the plain decimals of one column of a grid, such as `-12.5e3`, bit for bit as `Number()` would. */
export class DecimalReader {
  /** The byte of the decimal mark. */
  mark = NO_MARK;
  private readonly unit: Uint8Array;

  /** If there is a `unit`, each number must be followed by it. */
  constructor(
    private readonly grid: Grid,
    readonly column: number,
    unit: string = '',
  ) {
    this.unit = new TextEncoder().encode(unit);
  }

  /**
   * Reads the cells from `first` up to `rows` into `values`, at `offset` plus the row. Returns the row of the first
   * that is no plain decimal, or is one of the rare ones that need more precision than is at hand; else `rows`.
   */
  read(first: number, rows: number, values: Float64Array, offset: number): number {
    const mark = this.mark | 0;
    const { stride } = this.grid;
    const isBare = this.unit.length === 0;

    let row = first | 0;
    let long = 0;
    for (let entry = (row * stride + this.column) | 0; row < rows; row++, entry = (entry + stride) | 0) {
      let at = (BOUNDS[entry] + 1) | 0;
      const end = BOUNDS[entry + 1];
      if (BYTES[at] <= Byte.Plus) at = this.pastPrefix(at, end) | 0;
      const isNegative = +(BYTES[at] === Byte.Minus);
      const start = (at = (at + isNegative) | 0);

      // The digits make the whole number high × 10^lowDigits + low, and are taken eight or up to four at a time.
      let high = 0;
      let low = 0;
      let lowDigits = 0;
      let fraction = 0;
      for (;;) {
        const digits = VIEW.getInt32(at, true) ^ 0x30303030;
        const others = flagOthers(digits);
        let count = 4;
        let value: number;
        if (others !== 0) {
          count = (31 - Math.clz32(others & -others)) >> 3;
          value = valueOf((digits << 8) << (24 - (count << 3)));
        } else {
          const more = VIEW.getInt32((at + 4) | 0, true) ^ 0x30303030;
          value = valueOf(digits);
          if (flagOthers(more) === 0) {
            count = 8;
            value = (Math.imul(value, 10_000) + valueOf(more)) | 0;
          }
        }
        at = (at + count) | 0;
        // A double holds any 15 digits exactly.
        if (((at - start) | 0) <= 15) high = high * POWERS[count] + value;
        else {
          low = low * POWERS[count] + value;
          lowDigits = (lowDigits + count) | 0;
        }
        if (others === 0) continue;
        if (at === end || BYTES[at] !== mark || fraction !== 0) break;
        fraction = at = (at + 1) | 0;
      }
      if (at === start || at === fraction || lowDigits > 15) break;

      let power = fraction === 0 ? 0 : fraction - at;
      if (at !== end && (BYTES[at] | 0x20) === Byte.LowerE) {
        const sign = BYTES[++at];
        at += +(sign === Byte.Minus) | +(sign === Byte.Plus);
        const digitsStart = at;
        let exponent = 0;
        for (let digit; (digit = BYTES[at] ^ Byte.Zero) < 10 && exponent < 1000; at++) exponent = exponent * 10 + digit;
        if (at === digitsStart) break;
        power += Math.imul(exponent, 1 - 2 * +(sign === Byte.Minus));
      }
      if ((at !== end || !isBare) && !this.isSuffix(BOUNDS[entry] + 1, at, end)) break;

      // With both operands exact, one division or product is correctly rounded.
      const sign = 1 - 2 * isNegative;
      if (lowDigits === 0 && power <= 0 && power >= -22) values[offset + row] = (sign * high) / POWERS[0 - power];
      else if (lowDigits === 0 && power > 0 && power <= 22) values[offset + row] = sign * high * POWERS[power];
      else {
        LONG[long] = sign * high;
        LONG[long | 1] = sign * low;
        LONG_PLACES[long] = row;
        LONG_PLACES[long | 1] = (power << 4) | lowDigits;
        long = (long + 2) | 0;
      }
    }
    return roundLong(long, values, offset, row);
  }

  /** Passes the blanks, the opening quote and the plus sign before a number. */
  private pastPrefix(at: number, end: number): number {
    while (at < end && isBlank(BYTES[at])) at++;
    if (BYTES[at] === Byte.Quote) at++;
    return BYTES[at] === Byte.Plus && BYTES[at + 1] !== Byte.Minus ? at + 1 : at;
  }

  /** Whether what follows a number in its field is the unit, a quote if the field opens with one, and blanks. */
  private isSuffix(start: number, at: number, end: number): boolean {
    const { unit } = this;
    if (unit.length > 0 && BYTES[at] === Byte.Space) at++;
    for (let i = 0; i < unit.length; i++) if (BYTES[at++] !== unit[i]) return false;
    while (start < end && isBlank(BYTES[start])) start++;
    if (BYTES[start] === Byte.Quote && BYTES[at++] !== Byte.Quote) return false;
    while (at < end && isBlank(BYTES[at])) at++;
    return at === end;
  }
}

/** Sets the top bit of each of four bytes that is above 9. */
function flagOthers(digits: number): number {
  return (((digits & 0x7f7f7f7f) + 0x76767676) | digits) & 0x80808080;
}

/** Four digits, the first in the lowest byte, as a number: one product joins them in pairs, and another the pairs. */
function valueOf(digits: number): number {
  return Math.imul((Math.imul(digits, 2561) >>> 8) & 0x00ff00ff, 6553601) >>> 16;
}
