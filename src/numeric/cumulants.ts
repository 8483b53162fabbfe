import { chiSquareCdf } from './special';

/** The first three cumulants of a statistic that is skewed to the right. */
export interface Cumulants {
  mean: number;
  variance: number;
  third: number;
}

/** P(T ≥ value), from the shifted and scaled χ² that has the same three cumulants as T. */
export function upperTail(value: number, { mean, variance, third }: Cumulants): number {
  const scale = third / (4 * variance);
  const degrees = variance / (2 * scale * scale);
  return chiSquareCdf(degrees + (value - mean) / scale, degrees, 'upper');
}
