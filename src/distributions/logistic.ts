import { towards } from './tails';
import type { Family } from './family';
import { average } from './sample';

export const logistic: Family = {
  id: 'logistic',
  name: 'logistic',
  support: 'real',
  parameters: [
    { name: 'location', symbol: '\\mu', kind: 'location' },
    { name: 'scale', symbol: 's', kind: 'scale' },
  ],
  formula: String.raw`f(x) = \frac{e^{-z}}{s\,(1 + e^{-z})^2}, \quad z = \frac{x - \mu}{s}`,
  mean: 'location',
  at([location, scale]) {
    const constant = -Math.log(scale);
    return {
      logDensity: (x) => {
        const distance = Math.abs(x - location) / scale;
        return constant - distance - 2 * Math.log(1 + Math.exp(-distance));
      },
      cdf: (x, tail) => 1 / (1 + Math.exp((towards(tail) * (location - x)) / scale)),
      quantile: (p) => location + scale * Math.log(p / (1 - p)),
    };
  },
  // The mean distance from the median is s·ln 4.
  starts: (sample) => [[sample.median, average(sample, (x) => Math.abs(x - sample.median)) / Math.log(4)]],
};
