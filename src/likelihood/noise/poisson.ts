import type { Loss, Noise } from '.';
import type { Barrier } from '../term';

export const poissonNoise: Noise = {
  id: 'poisson',
  label: 'Poisson (counts)',
  assumes: 'Poisson counts',
  tex: { deviance: String.raw`2\bigl(y_i \ln(y_i/\mu_i) - y_i + \mu_i\bigr)`, variance: String.raw`\mu_i` },
  demand: { admits: (y) => y >= 0 && Number.isInteger(y), wording: 'whole numbers from 0 up' },
  loss: ({ y, exposure }, barrier) => poissonLoss(y, exposure, barrier),
  variance: (mean) => mean,
  range: [0, Infinity],
  isObserved: true,
};

/** A variance in proportion to the mean, by quasi-likelihood (Wedderburn, 1974). */
export const quasiPoissonNoise: Noise = {
  ...poissonNoise,
  id: 'quasi-poisson',
  label: 'As in counts (∝ √y)',
  assumes: 'scatter that grows as √y, as in counts',
  demand: { admits: (y) => y >= 0, wording: 'values from 0 up' },
  isDispersed: true,
};

/** A count of zero adds slope but no curvature, which a weight this small stands in for. */
const FLAT = 1e-4;
/** Below this softness, a count above zero with a mean of zero is impossible. */
const HARD = 1e-9;
/** What rounding can leave a mean of zero at. */
const ROUNDING = -1e-9;

/**
 * The deviance 2Σ(μ − y − y ln(μ/y)), with its exact curvature in μ. Below μ = softness·y, a parabola continues it.
 */
export function poissonLoss(y: Float64Array, exposure: Float64Array | undefined, barrier: Barrier): Loss {
  return (f, first, count, weights, residuals) => {
    const { softness } = barrier;
    const knee = softness > HARD ? softness : 0;
    let sum = 0;
    for (let i = 0; i < count; i++) {
      const t = exposure ? exposure[first + i] : 1;
      const seen = y[first + i];
      const mean = t * f[i];
      const edge = Math.max(mean, knee * seen);
      const beyond = softness === 0 && mean > ROUNDING ? 0 : mean - edge;
      let slope = 1;
      let root = beyond < 0 ? 1 / Math.sqrt(softness) : FLAT;
      if (seen > 0) {
        const excess = (edge - seen) / seen;
        sum += seen * (excess - (excess > -0.5 ? Math.log1p(excess) : Math.log(edge / seen)));
        slope = (edge - seen) / edge;
        root = Math.sqrt(seen) / edge;
      } else sum += edge;
      if (beyond < 0) {
        barrier.touched = true;
        sum += beyond * (slope + (root * root * beyond) / 2);
        slope += root * root * beyond;
      }
      weights[i] = t * root;
      residuals[i] = -slope / root;
    }
    return 2 * sum;
  };
}
