import type { Estimate } from '../protocol/result';
import { grouped } from '../protocol/words';

const SUPERSCRIPTS = '⁰¹²³⁴⁵⁶⁷⁸⁹';

/** An estimate's numbers, all rounded to the same decimal place. */
export interface Rounded {
  /** "5.843 ± 0.068" */
  estimate: string;
  /** "5.710 to 5.977", or empty. */
  interval: string;
  /** Rounds another number to that place. */
  alike: (value: number) => string;
}

/** Rounds to two digits of the uncertainty: the standard error, or else half the way to the interval's nearer end. */
export function rounded({ value, se, interval }: Estimate): Rounded {
  const { low, high } = interval ?? {};
  const sides = [low, high].map((end) => Math.abs((end ?? value) - value) / 2);
  // A value within rounding of one end says nothing about how many digits are known.
  const reaches = sides.filter((reach) => reach > 1e-8 * Math.max(...sides));
  const uncertainty = se || (reaches.length > 0 ? Math.min(...reaches) : 0);

  let alike = (number: number): string => plain(number);
  let estimate = plain(value);
  if (uncertainty > 0) {
    const error = Number(uncertainty.toPrecision(2));
    const magnitude = exponentOf(Number(Math.max(Math.abs(value), error).toPrecision(14)));
    const place = Math.max(exponentOf(error) - 1, magnitude - 14);
    const power = magnitude < -3 || (magnitude > 5 && place > 0) ? magnitude : 0;
    const digits = (number: number): string => toPlace(shifted(number, -power), place - power);
    alike = (number) => digits(number) + timesTenTo(power);
    const pair = `${digits(value)} ± ${digits(Math.max(error, shifted(1, place)))}`;
    estimate = !se ? alike(value) : power === 0 ? pair : `(${pair})${timesTenTo(power)}`;
  }
  return { estimate, interval: interval ? between(low, high, alike) : '', alike };
}

/** A number with no uncertainty: its whole part in full, and at least `digits` significant digits. */
export function plain(value: number, digits: number = 6): string {
  const magnitude = exponentOf(value);
  if (magnitude < -4 || magnitude > 14) return scientific(value, digits);
  return withMinus(String(Number(value.toPrecision(Math.max(digits, magnitude + 1)))));
}

export function scientific(value: number, digits: number): string {
  const [mantissa, exponent] = value.toExponential(digits - 1).split('e');
  return withMinus(String(Number(mantissa))) + timesTenTo(Number(exponent));
}

/** A value of a sample: three significant digits, or as many as it takes to show two digits of the sample's spread. */
export function resolving(value: number, spread: number): string {
  return plain(value, spread > 0 ? Math.min(Math.max(exponentOf(value) - exponentOf(spread) + 2, 3), 15) : 10);
}

/** A p-value. Far in the tail its digits depend on the approximation behind it, and mean nothing. */
export function probability(p: number): string {
  return p < 1e-6 ? `< 10${superscript(-6)}` : plain(p, p > 0.99 ? 4 : 2);
}

/** exp(logarithm), which prints even far below the smallest double. */
export function fromLogarithm(logarithm: number): string {
  if (logarithm > -700) return plain(Math.exp(logarithm), 2);
  const decimal = logarithm / Math.LN10;
  const [mantissa, carry] = (10 ** (decimal - Math.floor(decimal))).toExponential(1).split('e');
  return mantissa + timesTenTo(Math.floor(decimal) + Number(carry));
}

export function percent(share: number): string {
  return `${plain(100 * share, 10)}%`;
}

export function counted(count: number, noun: string): string {
  return `${grouped(count)} ${noun}${count === 1 ? '' : 's'}`;
}

export function superscript(exponent: number): string {
  return String(exponent)
    .replace('-', '⁻')
    .replace(/\d/g, (digit) => SUPERSCRIPTS[Number(digit)]);
}

/** The inverse of `superscript`. */
export function fromSuperscript(text: string): string {
  return [...text].map((sign) => (sign === '⁻' ? '-' : SUPERSCRIPTS.indexOf(sign))).join('');
}

function between(low: number | undefined, high: number | undefined, round: (value: number) => string): string {
  // A positive interval's end would otherwise print as 0, which a scale or a variance cannot be.
  const end = (value: number): string =>
    (low ?? value) > 0 && !/^[^×]*[1-9]/.test(round(value)) ? plain(value, 1) : round(value);
  if (low === undefined) return high === undefined ? 'unbounded' : `up to ${end(high)}`;
  return high === undefined ? `${end(low)} or more` : `${end(low)} to ${end(high)}`;
}

function toPlace(value: number, place: number): string {
  if (Math.abs(value) >= 1e15) return plain(value, 3);
  const text = place > 0 ? shifted(Math.round(shifted(value, -place)), place).toFixed(0) : value.toFixed(-place);
  return withMinus(Number(text) === 0 ? text.replace('-', '') : text);
}

/** value × 10^power, without the rounding of a multiplication. */
function shifted(value: number, power: number): number {
  const [mantissa, exponent] = value.toExponential().split('e');
  return Number(`${mantissa}e${Number(exponent) + power}`);
}

function exponentOf(value: number): number {
  return Number(value.toExponential().split('e')[1]);
}

function timesTenTo(power: number): string {
  return power === 0 ? '' : `×10${superscript(power)}`;
}

function withMinus(text: string): string {
  return text.replace('-', '−');
}

/** A number in a sentence. */
export function brief(value: number, digits: number = 6): string {
  return String(Number(value.toPrecision(digits)));
}

export function decimals(value: number, places: number): string {
  return withMinus(value.toFixed(places));
}

/** "p = 0.21", for a sentence. */
export function pIs(p: number): string {
  return p < 0.001 ? 'p < 0.001' : `p = ${brief(p, 2)}`;
}

/** An estimate's value as it is printed. */
export function asShown({ value, se = 0 }: Estimate): number {
  const place = exponentOf(Number(se.toPrecision(2))) - 1;
  return se > 0 ? shifted(Math.round(shifted(value, -place)), place) : value;
}
