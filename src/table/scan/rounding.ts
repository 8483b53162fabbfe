/** 10⁰ to 10²², the powers of ten that a double holds exactly. */
export const POWERS = Float64Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));

const enum Power {
  /** Beyond this, a product or its error could leave the range of doubles. */
  Largest = 250,
}

/** Each power of ten as the nearest double and what that leaves over, worked out when first needed. */
const WIDE_POWERS = new Float64Array(2 * (2 * Power.Largest + 1));

/**
 * The numbers of a grid that one exact operation cannot round, two entries for each. Such a number is
 * (high × 10^lowDigits + low) × 10^power. Here are high and low, both with the sign.
 */
export const LONG = new Float64Array(8192);
/** And here its row, then 16 × power + lowDigits. */
export const LONG_PLACES = new Int32Array(8192);

/**
 * Works out the first `entries` of the long numbers in twice a double's precision, and puts each in `values` at
 * `offset` plus its row. Returns the row of the first whose rounding that cannot decide, or else `rows`.
 */
export function roundLong(entries: number, values: Float64Array, offset: number, rows: number): number {
  for (let entry = 0; entry < entries; entry = (entry + 2) | 0) {
    const row = LONG_PLACES[entry];
    const power = LONG_PLACES[entry | 1] >> 4;
    const lowDigits = LONG_PLACES[entry | 1] & 15;
    if (power < -Power.Largest || power > Power.Largest) return row;
    const slot = (power + Power.Largest) << 1;
    if (WIDE_POWERS[slot] === 0) WIDE_POWERS.set(widePower(power), slot);

    const shifted = LONG[entry] * POWERS[lowDigits];
    const whole = shifted + LONG[entry | 1];
    // Times 10⁸ or more, a whole number ends in eight zero bits, and so is exact up to 2⁶¹.
    const isExact = lowDigits >= 8 && Math.abs(shifted) < 2.3e18;
    const wholeRest =
      LONG[entry | 1] - (whole - shifted) + (isExact ? 0 : productError(LONG[entry], POWERS[lowDigits], shifted));
    const factor = WIDE_POWERS[slot];
    const product = whole * factor;
    const rest = productError(whole, factor, product) + (whole * WIDE_POWERS[slot | 1] + wholeRest * factor);
    const margin = product * 1e-27;
    const value = product + (rest + margin);
    if (value !== product + (rest - margin)) return row;
    // A zero keeps its sign.
    values[offset + row] = product === 0 ? product : value;
  }
  return rows;
}

/** Exactly a × b − product, by Dekker's splitting of each factor into halves. */
function productError(a: number, b: number, product: number): number {
  const aSpread = a * 134217729;
  const bSpread = b * 134217729;
  const aHigh = aSpread - (aSpread - a);
  const bHigh = bSpread - (bSpread - b);
  const aLow = a - aHigh;
  const bLow = b - bHigh;
  return aHigh * bHigh - product + aHigh * bLow + aLow * bHigh + aLow * bLow;
}

function widePower(power: number): [nearest: number, rest: number] {
  const ten = 10n ** BigInt(Math.abs(power));
  // A negative power is worked on as a whole number, scaled up until it has 120 bits or so.
  const shift = power < 0 ? ten.toString(2).length + 120 : 0;
  const exact = power < 0 ? (1n << BigInt(shift)) / ten : ten;
  const nearest = Number(exact);
  const unit = Number(1n << BigInt(shift));
  return [nearest / unit, Number(exact - BigInt(nearest)) / unit];
}
