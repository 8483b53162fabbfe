import { betaCdf } from '../numeric/special';
import { halfDeviance, splitLogConstant } from '../numeric/stirling';
import { countQuantile, opposite } from './tails';
import type { Family, Distribution } from './family';
import { poisson } from './poisson';

/** Counts with mean μ and variance μ + μ²/r, where r is the size. */
export const negativeBinomial: Family = {
  id: 'negative-binomial',
  name: 'negative binomial',
  support: 'counts',
  parameters: [
    { name: 'mean', symbol: '\\mu', kind: 'scale' },
    {
      name: 'size',
      symbol: 'r',
      kind: 'limit',
      least: 0,
      atInfinity: 'The counts vary no more than Poisson counts do, so the negative binomial turns into the Poisson.',
    },
  ],
  formula: String.raw`f(x) = \frac{\Gamma(x + r)}{\Gamma(r)\,x!} \Bigl(\frac{r}{r + \mu}\Bigr)^r \Bigl(\frac{\mu}{r + \mu}\Bigr)^x`,
  mean: 'mean',
  at([mean, size]) {
    if (size > 1e14 * mean) return poisson.at([mean]);
    const [p, q] = [size / (size + mean), mean / (size + mean)];
    const cdf: Distribution['cdf'] = (x, tail) =>
      p < q ? betaCdf(p, size, x + 1, tail) : betaCdf(q, x + 1, size, opposite(tail));
    return {
      logDensity: (x) =>
        x === 0
          ? -size * Math.log1p(mean / size)
          : splitLogConstant(size, x) -
            halfDeviance(size, (x + size) * p) -
            halfDeviance(x, (x + size) * q) -
            Math.log(x),
      cdf,
      quantile: countQuantile(cdf, mean, mean / p),
    };
  },
  // The size is finite exactly when the variance exceeds the mean.
  starts: ({ mean, sd }) => [[mean, sd * sd > mean * (1 + 1e-12) ? (mean * mean) / (sd * sd - mean) : Infinity]],
};
