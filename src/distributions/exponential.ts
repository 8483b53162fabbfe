import { exponentialTail } from './tails';
import type { Family } from './family';

export const exponential: Family = {
  id: 'exponential',
  name: 'exponential',
  support: 'non-negative',
  parameters: [{ name: 'rate', symbol: '\\lambda', kind: 'scale' }],
  formula: String.raw`f(x) = \lambda e^{-\lambda x}`,
  mean: '1/rate',
  at([rate]) {
    const constant = Math.log(rate);
    return {
      logDensity: (x) => constant - rate * x,
      cdf: (x, tail) => exponentialTail(rate * x, tail),
      quantile: (p) => -Math.log1p(-p) / rate,
    };
  },
  starts: ({ mean }) => [[1 / mean]],
};
