import { gammaCdf } from '../numeric/special';
import { poissonLogProbability } from '../numeric/stirling';
import { countQuantile, opposite } from './tails';
import type { Family, Distribution } from './family';

export const poisson: Family = {
  id: 'poisson',
  name: 'Poisson',
  support: 'counts',
  parameters: [{ name: 'mean', symbol: '\\mu', kind: 'scale' }],
  formula: String.raw`f(x) = \frac{\mu^x e^{-\mu}}{x!}`,
  mean: 'mean',
  at([mean]) {
    const cdf: Distribution['cdf'] = (x, tail) => gammaCdf(mean, x + 1, opposite(tail));
    return { logDensity: (x) => poissonLogProbability(x, mean), cdf, quantile: countQuantile(cdf, mean, mean) };
  },
  starts: ({ mean }) => [[mean]],
  // A huge count makes the log-likelihood so large that its rounding hides the curvature.
  errors: ([mean]) => [Math.sqrt(mean)],
};
