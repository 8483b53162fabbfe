import type { Rows } from '../rows';
import type { Barrier } from '../term';
import { binomialNoise } from './binomial';
import { gaussianNoise } from './gaussian';
import { poissonNoise, quasiPoissonNoise } from './poisson';
import { proportionalNoise } from './proportional';

export const NOISES: Noise[] = [gaussianNoise, quasiPoissonNoise, proportionalNoise, poissonNoise, binomialNoise];

/** How measurements scatter about a curve. With an exposure t, the mean of a row is t times the formula's value f. */
export interface Noise {
  id: string;
  label: string;
  /** What its errors assume, as the end of "Errors assume …". */
  assumes: string;
  /** In TeX: one row's term of the deviance, and its variance up to the dispersion. */
  tex: { deviance: string; variance: string };
  /** The size of the scatter is estimated from the residuals, unless error bars give it. */
  isDispersed?: boolean;
  /** What it demands of each y, with the words for it. */
  demand?: { admits: (y: number, exposure: number) => boolean; wording: string };
  /**
   * The deviance of a block of rows, given f. It also fills in each row's weight w and residual r, so that the
   * deviance changes with f as (r − w·δf)² does.
   */
  loss(rows: Rows, barrier: Barrier): Loss;
  /** The variance of a row's y about its mean, up to the dispersion. */
  variance(mean: number, rows: Rows, row: number): number;
  /** f is a probability, and the exposure a number of trials. */
  isProbability?: boolean;
  /** The values that f can take. */
  range?: [low: number, high: number];
  /** Its covariance is the inverse of the observed information, which takes the formula's second derivatives. */
  isObserved?: boolean;
  /** It is a sum of squares with fixed weights. */
  isSquares?: boolean;
}

export type Loss = (
  f: Float64Array,
  first: number,
  count: number,
  weights: Float64Array,
  residuals: Float64Array,
) => number;
