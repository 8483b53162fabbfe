import { Byte } from '../byte';
import { isBlank, type Grid } from './grid';
import { POWERS, scale } from './rounding';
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
   * Reads the cells from `row` up to `rows` into `values`, at `offset` plus the row. Returns the row of the first
   * that is no plain decimal, or is one of the rare ones that need more precision than is at hand; else `rows`.
   */
  read(row: number, rows: number, values: Float64Array, offset: number): number {
    const { mark } = this;
    const { stride } = this.grid;
    const isBare = this.unit.length === 0;

    for (let entry = row * stride + this.column; row < rows; row++, entry += stride) {
      let at = (BOUNDS[entry] + 1) | 0;
      const end = BOUNDS[entry + 1];
      let next = BYTES[at];
      if (next <= Byte.Plus) next = BYTES[(at = this.pastPrefix(at, end))];
      const isNegative = +(next === Byte.Minus);
      const start = (at = (at + isNegative) | 0);

      // The digits make the whole number high × 10^lowDigits + low, and are taken up to four at a time.
      let high = 0;
      let low = 0;
      let lowDigits = 0;
      let fraction = 0;
      for (;;) {
        const word = VIEW.getInt32(at, true);
        let digits = word ^ 0x30303030;
        const others = (((digits & 0x7f7f7f7f) + 0x76767676) | digits) & 0x80808080;
        let count = 4;
        if (others !== 0) {
          count = (31 - Math.clz32(others & -others)) >> 3;
          digits = (digits << 8) << (24 - 8 * count);
        }
        const value = Math.imul((Math.imul(digits, 2561) >>> 8) & 0x00ff00ff, 6553601) >>> 16;
        // A double holds any 15 digits exactly.
        if (at - start < 12) high = high * POWERS[count] + value;
        else {
          low = low * POWERS[count] + value;
          lowDigits += count;
        }
        at = (at + count) | 0;
        if (others === 0) continue;
        next = (word >>> (8 * count)) & 0xff;
        if (next !== mark || fraction !== 0 || at === end) break;
        fraction = ++at;
      }
      if (at === start || at === fraction || lowDigits > 15) return row;

      let power = fraction === 0 ? 0 : fraction - at;
      if ((next | 0x20) === Byte.LowerE) {
        const sign = BYTES[++at];
        at += +(sign === Byte.Minus) | +(sign === Byte.Plus);
        const first = at;
        let exponent = 0;
        for (let digit; (digit = BYTES[at] ^ Byte.Zero) < 10 && exponent < 1000; at++) exponent = exponent * 10 + digit;
        if (at === first) return row;
        power += Math.imul(exponent, 1 - 2 * +(sign === Byte.Minus));
      }
      if ((at !== end || !isBare) && !this.isSuffix(BOUNDS[entry] + 1, at, end)) return row;

      // With both operands exact, one division or product is correctly rounded.
      let size: number;
      if (lowDigits === 0 && power <= 0 && power >= -22) size = high / POWERS[0 - power];
      else if (lowDigits === 0 && power > 0 && power <= 22) size = high * POWERS[power];
      else if ((size = scale(high, low, lowDigits, power)) < 0) return row;
      values[offset + row] = (1 - 2 * isNegative) * size;
    }
    return rows;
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
