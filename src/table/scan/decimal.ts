/** 10⁰ to 10²², the powers of ten that a double holds exactly. */
const POWERS = Float64Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));

/** Below this, four more digits still give a whole number that a double holds exactly. */
const ROOM = 9e11;
const LARGEST_POWER = 250;
/** Each power of ten as the nearest double and what that leaves over, worked out when first needed. */
const WIDE_POWERS = new Float64Array(2 * (2 * LARGEST_POWER + 1));

/**
 * Reads a plain decimal such as `-12.5e3` into `values[index]`, bit for bit as `Number()` would, and returns
 * where it ends. Returns -1 if there is none, or for the rare one that needs more precision than is at hand.
 * Digits are taken four at a time, so four bytes must follow the number.
 */
export function readDecimal(view: DataView, at: number, mark: number, values: Float64Array, index: number): number {
  const negative = +(view.getUint8(at) === 0x2d);
  at += negative;
  const start = at;
  let high = 0;
  let low = 0;
  let lowDigits = 0;
  let fraction = -1;
  let next: number;
  for (;;) {
    const word = view.getInt32(at, true);
    const digits = word ^ 0x30303030;
    const others = (((digits & 0x7f7f7f7f) + 0x76767676) | digits) & 0x80808080;
    const count = others === 0 ? 4 : (31 - Math.clz32(others & -others)) >> 3;
    if (count > 0) {
      const aligned = digits << (32 - 8 * count);
      const pairs = (Math.imul(aligned, 2561) >>> 8) & 0x00ff00ff;
      const value = Math.imul(pairs, 6553601) >>> 16;
      if (high < ROOM) high = high * POWERS[count] + value;
      else {
        low = low * POWERS[count] + value;
        lowDigits += count;
      }
      at += count;
      if (count === 4) continue;
    }
    next = (word >>> (8 * count)) & 0xff;
    if (next !== mark || fraction >= 0) break;
    fraction = ++at;
  }
  if (at === start || at === fraction || lowDigits > 15) return -1;

  let power = fraction < 0 ? 0 : fraction - at;
  if ((next | 0x20) === 0x65) {
    const sign = view.getUint8(++at);
    if (sign === 0x2d || sign === 0x2b) at++;
    const first = at;
    let exponent = 0;
    for (let digit; (digit = view.getUint8(at) ^ 0x30) < 10 && at < first + 4; at++) exponent = exponent * 10 + digit;
    if (at === first) return -1;
    power += sign === 0x2d ? -exponent : exponent;
  }

  // With both operands exact, one division or product is correctly rounded.
  if (lowDigits === 0 && power <= 0 && power >= -22) values[index] = ((1 - 2 * negative) * high) / POWERS[-power];
  else if (lowDigits === 0 && power > 0 && power <= 22) values[index] = (1 - 2 * negative) * high * POWERS[power];
  else {
    const value = scale(high, low, lowDigits, power);
    if (Number.isNaN(value)) return -1;
    values[index] = (1 - 2 * negative) * value;
  }
  return at;
}

/** (high × 10^lowDigits + low) × 10^power in twice a double's precision. NaN if that cannot decide the rounding. */
function scale(high: number, low: number, lowDigits: number, power: number): number {
  if (power < -LARGEST_POWER || power > LARGEST_POWER) return NaN;
  const slot = 2 * (power + LARGEST_POWER);
  if (WIDE_POWERS[slot] === 0) WIDE_POWERS.set(widePower(power), slot);
  const shifted = high * POWERS[lowDigits];
  const whole = shifted + low;
  const wholeRest = low - (whole - shifted) + productError(high, POWERS[lowDigits], shifted);
  const factor = WIDE_POWERS[slot];
  const product = whole * factor;
  const rest = productError(whole, factor, product) + (whole * WIDE_POWERS[slot + 1] + wholeRest * factor);
  const margin = product * 2 ** -90;
  const value = product + (rest + margin);
  return value === product + (rest - margin) ? value : NaN;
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
