import { exponentialTail } from './tails';
import type { Family } from './family';
import { transformed } from './sample';
import { bestGumbel } from './gumbel';

export const weibull: Family = {
  id: 'weibull',
  name: 'Weibull',
  support: 'positive',
  parameters: [
    { name: 'shape', symbol: 'k', kind: 'shape' },
    { name: 'scale', symbol: '\\lambda', kind: 'scale' },
  ],
  formula: String.raw`f(x) = \frac{k}{\lambda} \Bigl(\frac{x}{\lambda}\Bigr)^{k - 1} e^{-(x/\lambda)^k}`,
  mean: 'scale*gamma(1 + 1/shape)',
  at([shape, scale]) {
    const constant = Math.log(shape / scale);
    return {
      logDensity: (x) => {
        const logarithm = Math.log(x / scale);
        return constant + (shape - 1) * logarithm - Math.exp(shape * logarithm);
      },
      cdf: (x, tail) => exponentialTail((x / scale) ** shape, tail),
      quantile: (p) => scale * (-Math.log1p(-p)) ** (1 / shape),
    };
  },
  starts(sample) {
    // −ln x is Gumbel, with location −ln λ and scale 1/k.
    const [location, scale] = bestGumbel(transformed(sample, (x) => -Math.log(x)));
    return [[1 / scale, Math.exp(-location)]];
  },
};
