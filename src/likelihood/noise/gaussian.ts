import type { Loss, Noise } from '.';
import type { Rows } from '../rows';

/** Equal scatter, or error bars: Σ((y − μ)/σ)². */
export const gaussianNoise: Noise = {
  id: 'gaussian',
  label: 'Equal (least squares)',
  assumes: 'equal scatter',
  tex: { deviance: String.raw`(y_i - \mu_i)^2`, variance: '1' },
  isDispersed: true,
  loss: (rows) => squaresLoss(...perExposure(rows)),
  variance: (_, { sigma }, row) => (sigma ? sigma[row] ** 2 : 1),
  isSquares: true,
};

/** Σ(w(y − f))². */
export function squaresLoss(y: Float64Array, rowWeights?: Float64Array): Loss {
  return (f, first, count, weights, residuals) => {
    if (rowWeights) weights.set(rowWeights.subarray(first, first + count));
    else weights.fill(1);
    return weightedSquares(y.subarray(first, first + count), f, weights, residuals);
  };
}

/** y and its weights for least squares against the formula itself, since (y − t·f)/σ = (y/t − f)·t/σ. */
export function perExposure({ y, exposure, sigma }: Rows): [y: Float64Array, weights?: Float64Array] {
  if (!exposure && !sigma) return [y];
  const weights = new Float64Array(y.length);
  for (let row = 0; row < y.length; row++) weights[row] = (exposure ? exposure[row] : 1) / (sigma ? sigma[row] : 1);
  return [exposure ? y.map((value, row) => value / exposure[row]) : y, weights];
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
