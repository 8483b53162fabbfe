/** 10⁰ to 10²², the powers of ten that a double holds exactly. */
export const POWERS = Float64Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));

const enum Power {
  /** Beyond this, a product or its error could leave the range of doubles. */
  Largest = 250,
}

/** Each power of ten as the nearest double and what that leaves over, worked out when first needed. */
const WIDE_POWERS = new Float64Array(2 * (2 * Power.Largest + 1));

/** (high × 10^lowDigits + low) × 10^power in twice a double's precision. -1 if that cannot decide the rounding. */
export function scale(high: number, low: number, lowDigits: number, power: number): number {
  if (power < -Power.Largest || power > Power.Largest) return -1;
  const slot = 2 * (power + Power.Largest);
  if (WIDE_POWERS[slot] === 0) WIDE_POWERS.set(widePower(power), slot);
  const shifted = high * POWERS[lowDigits];
  const whole = shifted + low;
  const wholeRest = low - (whole - shifted) + productError(high, POWERS[lowDigits], shifted);
  const factor = WIDE_POWERS[slot];
  const product = whole * factor;
  const rest = productError(whole, factor, product) + (whole * WIDE_POWERS[slot + 1] + wholeRest * factor);
  const margin = product * 1e-27;
  const value = product + (rest + margin);
  return value === product + (rest - margin) ? value : -1;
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
