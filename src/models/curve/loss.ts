import type { Problem } from './problem';

/**
 * The objective on a block of rows, given the formula's values f. It also fills in each row's weight w and
 * residual r, so that the objective changes with f as (r − w·δf)² does.
 */
export type Loss = (
  f: Float64Array,
  first: number,
  count: number,
  weights: Float64Array,
  residuals: Float64Array,
) => number;

/** Σ(w(y − f))². */
export function squaresLoss(y: Float64Array, rowWeights?: Float64Array): Loss {
  return (f, first, count, weights, residuals) => {
    if (rowWeights) weights.set(rowWeights.subarray(first, first + count));
    else weights.fill(1);
    return weightedSquares(y.subarray(first, first + count), f, weights, residuals);
  };
}

function weightedSquares(y: Float64Array, f: Float64Array, weights: Float64Array, residuals: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < y.length; i++) {
    const residual = (y[i] - f[i]) * weights[i];
    residuals[i] = residual;
    sum += residual * residual;
  }
  return sum;
}

/** y and its weights for least squares against the formula itself, since (y − t·f)/σ = (y/t − f)·t/σ. */
export function perExposure(
  { y, exposure }: Pick<Problem, 'y' | 'exposure'>,
  sigma?: Float64Array,
): [y: Float64Array, weights?: Float64Array] {
  if (!exposure && !sigma) return [y];
  const weights = new Float64Array(y.length);
  for (let row = 0; row < y.length; row++) weights[row] = (exposure ? exposure[row] : 1) / (sigma ? sigma[row] : 1);
  return [exposure ? y.map((value, row) => value / exposure[row]) : y, weights];
}

/** How far the Poisson objective yields where a mean would be impossible, and whether any row made it yield. */
export interface Wall {
  give: number;
  touched: boolean;
}

/** The `give` of the wall, stage by stage. At the last, a count above zero with a mean of zero is impossible. */
export const WALL_STAGES = [1e-2, 1e-4, 1e-7, 1e-10];

/** A count of zero adds slope but no curvature, which a weight this small stands in for. */
const FLAT = 1e-4;

/**
 * The Poisson deviance 2Σ(μ − y − y ln(μ/y)) with μ = t·f, and its exact curvature in μ. Below μ = give·y a
 * parabola continues it, so that a descent can start from impossible means and can slide along μ = 0.
 */
export function poissonLoss({ y, exposure }: Problem, wall: Wall): Loss {
  return (f, first, count, weights, residuals) => {
    const { give } = wall;
    const knee = give > WALL_STAGES[WALL_STAGES.length - 1] ? give : 0;
    let sum = 0;
    for (let i = 0; i < count; i++) {
      const t = exposure ? exposure[first + i] : 1;
      const seen = y[first + i];
      const mean = t * f[i];
      const edge = Math.max(mean, knee * seen);
      const beyond = mean - edge;
      let slope = 1;
      let root = beyond < 0 ? 1 / Math.sqrt(give) : FLAT;
      if (seen > 0) {
        const excess = (edge - seen) / seen;
        sum += seen * (excess - (excess > -0.5 ? Math.log1p(excess) : Math.log(edge / seen)));
        slope = (edge - seen) / edge;
        root = Math.sqrt(seen) / edge;
      } else sum += edge;
      if (beyond < 0) {
        wall.touched = true;
        sum += beyond * (slope + (root * root * beyond) / 2);
        slope += root * root * beyond;
      }
      weights[i] = t * root;
      residuals[i] = -slope / root;
    }
    return 2 * sum;
  };
}
