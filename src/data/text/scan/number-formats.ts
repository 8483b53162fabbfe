import { readCell } from '../../cells/cell';
import { observe, type Evidence, type Syntax } from '../../cells/syntax';
import { ratioOf, type Ratio } from '../../cells/units';
import { Byte } from '../byte';
import type { Place } from './decimal';
import { Memo } from './memo';
import { POWERS } from './rounding';
import { BOUNDS, BYTES, SCRATCH } from './stage';

/** A cell in this format is its digits as one whole number ÷ `scale` × `times` ÷ `over`. */
interface NumberFormat extends Ratio {
  scale: number;
  /** What such a cell shows of its column, as bits. */
  shows: number;
}

const LONGEST = 48;
/** A double holds any whole number of this many digits exactly. */
const EXACT_DIGITS = 15;
const MOST_FORMATS = 4096;
/** Digits with nothing but marks between them: no exponent, and no second part as in `1m30s`. */
const ONE_NUMBER = /^\D*\d(?:[^\p{L}\d^]?\d)*\D*$/u;

/**
 * Reads numbers that are more than plain decimals: `$1,234.50`, `1 234,5`, `(4.5)`, `850 µs` among milliseconds.
 * Cells that differ only in their digits have one format, which is learnt by giving `readCell` one of them.
 */
export class NumberFormats {
  private readonly formats: NumberFormat[] = [];
  private readonly memo = new Memo(1024, (start, end) => this.learn(start, end));

  constructor(
    private readonly place: Place,
    private readonly syntax: Syntax,
    private readonly cellOf: (start: number, end: number) => string,
  ) {}

  /** As `DecimalReader.read`. It also stops at a cell that would add to the evidence, which must be seen as text. */
  read(first: number, rows: number, values: Float64Array, offset: number, evidence: Evidence): number {
    const bytes = BYTES;
    const bounds = BOUNDS;
    const { formats, memo } = this;
    const { stride } = this.place;
    const unseen = ~bitsOf(evidence);
    for (let row = first, entry = row * stride + this.place.entry; row < rows; row++, entry += stride) {
      const start = bounds[entry] + 1;
      const end = bounds[entry + 1];
      if (end - start > LONGEST) return row;
      // Every digit becomes a one but for leading zeros, which rule out thousands marks.
      let whole = 0;
      let copy = SCRATCH;
      for (let at = start; at < end; at++) {
        const digit = bytes[at] ^ Byte.Zero;
        if (digit < 10) whole = 10 * whole + digit;
        bytes[copy++] = digit < 10 && whole > 0 ? Byte.One : bytes[at];
      }
      const index = memo.get(SCRATCH, copy);
      if (index < 0) return row;
      const { scale, times, over, shows } = formats[index];
      if ((shows & unseen) !== 0) return row;
      values[offset + row] = ((whole / scale) * times) / over;
    }
    return rows;
  }

  /** The index of a new format, or −1 if cells like this one must be read as text. */
  private learn(start: number, end: number): number {
    const { mark, unit = '', eitherMark } = this.syntax;
    const text = this.cellOf(start, end);
    const cell = readCell(text);
    if (cell.kind !== 'number' || cell.error || cell.censored || eitherMark || !ONE_NUMBER.test(text)) return -1;
    const digits = String.fromCharCode(...BYTES.subarray(start, end)).replace(/\D/g, '');
    const scale = POWERS.find((power) => Number(digits) / power === Math.abs(cell[mark]));
    const ratio = ratioOf(cell.unit, unit);
    if (!scale || !ratio || digits.length > EXACT_DIGITS || this.formats.length >= MOST_FORMATS) return -1;
    const evidence: Evidence = {};
    observe(evidence, cell, text, 0);
    const isNegative = 1 / cell[mark] < 0;
    return this.formats.push({ scale: isNegative ? -scale : scale, ...ratio, shows: bitsOf(evidence) }) - 1;
  }
}

function bitsOf({ first, proof, doubt, custom }: Evidence): number {
  return (first ? 1 : 0) | (proof ? 2 : 0) | (doubt ? 4 : 0) | (custom ? 8 : 0);
}
