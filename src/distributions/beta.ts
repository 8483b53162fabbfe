import { betaCdf, betaQuantile } from '../numeric/special';
import { halfDeviance, splitLogConstant } from '../numeric/stirling';
import type { Family } from './family';
import { average } from './sample';

export const beta: Family = {
  id: 'beta',
  name: 'beta',
  support: 'unit',
  parameters: [
    { name: 'alpha', symbol: '\\alpha', kind: 'shape' },
    { name: 'beta', symbol: '\\beta', kind: 'shape' },
  ],
  formula: String.raw`f(x) = \frac{x^{\alpha - 1} (1 - x)^{\beta - 1}}{B(\alpha, \beta)}`,
  mean: 'alpha/(alpha + beta)',
  at([a, b]) {
    const constant = splitLogConstant(a, b);
    return {
      logDensity: (x) =>
        constant - halfDeviance(a, (a + b) * x) - halfDeviance(b, (a + b) * (1 - x)) - Math.log(x * (1 - x)),
      cdf: (x, tail) => betaCdf(x, a, b, tail),
      quantile: (p) => betaQuantile(p, a, b),
    };
  },
  starts(sample) {
    // By moments: α + β = mean(x(1 − x)) / variance.
    const total = average(sample, (x) => x * (1 - x)) / sample.sd ** 2;
    return [[total * sample.mean, total * (1 - sample.mean)]];
  },
};
