import betainc from '@stdlib/math-base-special-betainc';
import betaincinv from '@stdlib/math-base-special-betaincinv';
import erfc from '@stdlib/math-base-special-erfc';
import erfcinv from '@stdlib/math-base-special-erfcinv';
import gammainc from '@stdlib/math-base-special-gammainc';
import gammaincinv from '@stdlib/math-base-special-gammaincinv';

export { default as lnBeta } from '@stdlib/math-base-special-betaln';
export { default as digamma } from '@stdlib/math-base-special-digamma';
export { default as lnGamma } from '@stdlib/math-base-special-gammaln';
export { default as trigamma } from '@stdlib/math-base-special-trigamma';

export const LN_2PI = Math.log(2 * Math.PI);

/** The level of the tests that make Stima leave a textbook assumption. */
export const CLEAR_EVIDENCE = 0.005;

/** Asking for the upper tail keeps the digits that 1 − p would lose. */
export type Tail = 'lower' | 'upper';

export function normalCdf(z: number): number {
  return erfc(-z / Math.SQRT2) / 2;
}

/** Through erfcinv, which keeps the far lower tail. */
export function normalQuantile(p: number): number {
  return -Math.SQRT2 * erfcinv(2 * p);
}

/** The gamma distribution with unit scale. */
export function gammaCdf(x: number, shape: number, tail: Tail = 'lower'): number {
  if (x > 0 && x < Infinity) return gammainc(x, shape, true, tail === 'upper');
  return Number(x > 0 === (tail === 'lower'));
}

export function gammaQuantile(p: number, shape: number, tail: Tail = 'lower'): number {
  return gammaincinv(p, shape, tail === 'upper');
}

export function chiSquareCdf(x: number, degrees: number, tail: Tail = 'lower'): number {
  return gammaCdf(x / 2, degrees / 2, tail);
}

export function chiSquareQuantile(p: number, degrees: number, tail: Tail = 'lower'): number {
  return 2 * gammaQuantile(p, degrees / 2, tail);
}

export function betaCdf(x: number, alpha: number, beta: number, tail: Tail = 'lower'): number {
  return betainc(Math.min(Math.max(x, 0), 1), alpha, beta, true, tail === 'upper');
}

export function betaQuantile(p: number, alpha: number, beta: number): number {
  return betaincinv(p, alpha, beta);
}

export function studentCdf(t: number, degrees: number): number {
  const square = t * t;
  const beyond =
    square < degrees
      ? betaCdf(square / (degrees + square), 0.5, degrees / 2, 'upper')
      : betaCdf(degrees / (degrees + square), degrees / 2, 0.5);
  return t < 0 ? beyond / 2 : 1 - beyond / 2;
}

/** t²/(ν + t²) is Beta(½, ν/2). Whichever of it and its complement is small is inverted directly. */
export function studentQuantile(p: number, degrees: number): number {
  const beyond = 2 * Math.min(p, 1 - p);
  const share = betaincinv(beyond, 0.5, degrees / 2, true);
  const rest = share < 0.9 ? 1 - share : betaincinv(beyond, degrees / 2, 0.5);
  return Math.sign(p - 0.5) * Math.sqrt((degrees * share) / rest);
}

/** a·ln x, which is 0 when a is, even at x = 0. */
export function timesLog(a: number, x: number): number {
  return a === 0 ? 0 : a * Math.log(x);
}

/** P(F > f) for the ratio of two variances. */
export function fisherTail(f: number, numerator: number, denominator: number): number {
  return betaCdf(denominator / (denominator + numerator * f), denominator / 2, numerator / 2);
}

/** The two-sided p-value of so many standard errors. */
export function twoSided(t: number, degrees: number = Infinity): number {
  return 2 * (degrees < 1e12 ? studentCdf(-Math.abs(t), degrees) : normalCdf(-Math.abs(t)));
}
