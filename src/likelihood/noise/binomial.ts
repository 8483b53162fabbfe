import type { Noise } from '.';
import { poissonLoss } from './poisson';

/** y successes in t trials, each with the probability f. Its deviance is that of the successes and the failures as counts. */
export const binomialNoise: Noise = {
  id: 'binomial',
  label: 'Binomial (k of n)',
  assumes: 'independent trials',
  tex: {
    deviance: String.raw`2\Bigl(y_i \ln\frac{y_i}{\mu_i} + (t_i - y_i) \ln\frac{t_i - y_i}{t_i - \mu_i}\Bigr)`,
    variance: String.raw`\mu_i (1 - \mu_i/t_i)`,
  },
  demand: {
    admits: (y, trials) => y >= 0 && y <= trials && Number.isInteger(y),
    wording: 'whole numbers from 0 up to the trials',
  },
  variance: (mean, { exposure }, row) => mean * (1 - mean / (exposure?.[row] ?? 1)),
  isProbability: true,
  range: [0, 1],
  isObserved: true,
  loss({ y, exposure }, barrier) {
    const failures = y.map((successes, row) => (exposure?.[row] ?? 1) - successes);
    const [ofSuccesses, ofFailures] = [y, failures].map((counts) => poissonLoss(counts, exposure, barrier));
    let scratch: Float64Array[] = [];
    return (f, first, count, weights, residuals) => {
      if (!(scratch[0]?.length >= count)) scratch = [0, 1, 2].map(() => new Float64Array(count));
      const [rest, otherWeights, otherResiduals] = scratch;
      for (let i = 0; i < count; i++) rest[i] = 1 - f[i];
      const sum =
        ofSuccesses(f, first, count, weights, residuals) + ofFailures(rest, first, count, otherWeights, otherResiduals);
      for (let i = 0; i < count; i++) {
        const weight = Math.sqrt(weights[i] ** 2 + otherWeights[i] ** 2);
        residuals[i] = (weights[i] * residuals[i] - otherWeights[i] * otherResiduals[i]) / weight;
        weights[i] = weight;
      }
      return sum;
    };
  },
};
