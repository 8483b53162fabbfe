import type { Rows } from '../rows';
import type { Barrier } from '../term';

/** How measurements scatter about a curve. With an exposure t, the mean of a row is t times the formula's value f. */
export interface Noise {
  /**
   * The deviance of a block of rows, given f. It also fills in each row's weight w and residual r, so that the
   * deviance changes with f as (r − w·δf)² does.
   */
  loss(rows: Rows, barrier: Barrier): Loss;
  /** The variance of a row's y about its mean, up to the dispersion. */
  variance(mean: number, rows: Rows, row: number): number;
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
