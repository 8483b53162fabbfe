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
 * ±(high × 10^lowDigits + low) × 10^power. Here are high and low.
 */
export const LONG = new Float64Array(8192);
/** And here the index of its value, then 32 × power + 2 × lowDigits, plus one if it is negative. */
export const LONG_PLACES = new Int32Array(8192);

/**
 * Works out the first `entries` of the long numbers in twice a double's precision, and puts them in `values`.
 * Returns the index of the first whose rounding that cannot decide, or -1.
 */
export function roundLong(entries: number, values: Float64Array): number {
  const longs = LONG;
  const places = LONG_PLACES;
  const wide = WIDE_POWERS;
  for (let entry = 0; entry < entries; entry = (entry + 2) | 0) {
    const index = places[entry];
    const form = places[entry | 1];
    const slot = ((form >> 5) + Power.Largest) << 1;
    if (slot < 0 || slot > 4 * Power.Largest) return index;
    if (wide[slot] === 0) wide.set(widePower(form >> 5), slot);

    const high = longs[entry];
    const low = longs[entry | 1];
    const shift = POWERS[(form >> 1) & 15];
    const shifted = high * shift;
    const whole = shifted + low;
    // 10⁸ is 5⁸ × 2⁸, and below 2.3e10 a product with 5⁸ or less is exact.
    const wholeRest = low - (whole - shifted) + (high < 2.3e10 ? 0 : productError(high, shift, shifted));
    const factor = wide[slot];
    const product = whole * factor;
    const rest = productError(whole, factor, product) + (whole * wide[slot | 1] + wholeRest * factor);
    const margin = product * 1e-27;
    const value = product + (rest + margin);
    if (value !== product + (rest - margin)) return index;
    values[index] = (1 - ((form & 1) << 1)) * value;
  }
  return -1;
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
