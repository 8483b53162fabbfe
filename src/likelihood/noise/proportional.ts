import type { Noise } from '.';

/** A constant relative error, by the gamma deviance 2Σ((y − μ)/μ − ln(y/μ)) with Fisher's weights. */
export const proportionalNoise: Noise = {
  id: 'proportional',
  label: 'Proportional (∝ y)',
  assumes: 'scatter in proportion to y',
  tex: { deviance: String.raw`2\bigl((y_i - \mu_i)/\mu_i - \ln(y_i/\mu_i)\bigr)`, variance: String.raw`\mu_i^2` },
  demand: { admits: (y) => y !== 0, wording: 'values other than 0' },
  isDispersed: true,
  variance: (mean) => mean * mean,
  loss:
    ({ y, exposure }) =>
    (f, first, count, weights, residuals) => {
      let sum = 0;
      for (let i = 0; i < count; i++) {
        const mean = exposure ? exposure[first + i] * f[i] : f[i];
        const excess = (y[first + i] - mean) / mean;
        sum += excess - Math.log1p(excess);
        weights[i] = 1 / f[i];
        residuals[i] = excess;
      }
      return 2 * sum;
    },
};
