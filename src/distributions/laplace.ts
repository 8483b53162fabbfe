import { towards } from './tails';
import type { Family } from './family';
import { average } from './sample';

/** Any location between the two middle values is a maximum; the midpoint is taken. */
export const laplace: Family = {
  id: 'laplace',
  name: 'Laplace',
  support: 'real',
  parameters: [
    { name: 'location', symbol: '\\mu', kind: 'location' },
    { name: 'scale', symbol: 'b', kind: 'scale' },
  ],
  formula: String.raw`f(x) = \frac{1}{2b} \exp\Bigl(-\frac{|x - \mu|}{b}\Bigr)`,
  mean: 'location',
  at([location, scale]) {
    const constant = -Math.log(2 * scale);
    return {
      logDensity: (x) => constant - Math.abs(x - location) / scale,
      cdf: (x, tail) => {
        const z = (towards(tail) * (x - location)) / scale;
        return z < 0 ? Math.exp(z) / 2 : 1 - Math.exp(-z) / 2;
      },
      quantile: (p) => location - scale * Math.sign(p - 0.5) * Math.log(2 * Math.min(p, 1 - p)),
    };
  },
  starts: (sample) => [[sample.median, average(sample, (x) => Math.abs(x - sample.median))]],
  corner: 'location',
  // From the expected information.
  errors: ([, scale]) => [scale, scale],
};
