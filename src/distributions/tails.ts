import { rootNear } from '../numeric/root';
import { normalQuantile, type Tail } from '../numeric/special';
import type { Distribution } from './family';

/** The sign that turns the lower tail of a symmetric distribution into the wanted one. */
export function towards(tail: Tail = 'lower'): number {
  return tail === 'lower' ? 1 : -1;
}

/** exp(−t) as an upper tail, or its complement as a lower one, each to full precision. */
export function exponentialTail(t: number, tail: Tail = 'lower'): number {
  return tail === 'upper' ? Math.exp(-t) : -Math.expm1(-t);
}

export function opposite(tail: Tail = 'lower'): Tail {
  return tail === 'lower' ? 'upper' : 'lower';
}

/** The inverse of the smooth CDF of counts, which starts from 0 at x = −1. Its ceiling is the quantile proper. */
export function countQuantile(cdf: Distribution['cdf'], mean: number, variance: number): Distribution['quantile'] {
  const spread = Math.min(Math.sqrt(variance) / (mean + 1), 1);
  return (p) => {
    const z = normalQuantile(p);
    const miss = (logarithm: number): number =>
      p < 0.5
        ? normalQuantile(cdf(Math.expm1(logarithm))) - z
        : -normalQuantile(cdf(Math.expm1(logarithm), 'upper')) - z;
    return Math.expm1(rootNear(miss, Math.log1p(mean) + z * spread, spread / 2, 1e-9));
  };
}
