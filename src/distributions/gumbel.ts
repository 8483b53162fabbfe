import { findRoot } from '../numeric/root';
import { exponentialTail, opposite } from './tails';
import type { Family } from './family';
import { average, type Sample } from './sample';

/** The distribution of maxima, with its long tail to the right. */
export const gumbel: Family = {
  id: 'gumbel',
  name: 'Gumbel',
  support: 'real',
  parameters: [
    { name: 'location', symbol: '\\mu', kind: 'location' },
    { name: 'scale', symbol: 's', kind: 'scale' },
  ],
  formula: String.raw`f(x) = \frac{1}{s} \exp(-z - e^{-z}), \quad z = \frac{x - \mu}{s}`,
  mean: 'location + 0.5772156649015329*scale',
  at([location, scale]) {
    const constant = -Math.log(scale);
    return {
      logDensity: (x) => constant - (x - location) / scale - Math.exp((location - x) / scale),
      cdf: (x, tail) => exponentialTail(Math.exp((location - x) / scale), opposite(tail)),
      quantile: (p) => location - scale * Math.log(-Math.log(p)),
    };
  },
  starts: (sample) => [bestGumbel(sample)],
};

/**
 * With d = x − min and weights exp(−d/s), the best scale s is the mean of d less its weighted mean, which has one
 * root below the mean of d. Measuring from the minimum keeps the weights from overflowing.
 */
export function bestGumbel(sample: Pick<Sample, 'n' | 'nodes'>): [location: number, scale: number] {
  const min = sample.nodes.values.reduce((a, b) => Math.min(a, b));
  const reach = average(sample, (x) => x - min);
  const weight = (scale: number): number => average(sample, (x) => Math.exp((min - x) / scale));
  const excess = (scale: number): number =>
    (scale + average(sample, (x) => (x - min) * Math.exp((min - x) / scale)) / weight(scale)) / reach - 1;
  const scale = findRoot(excess, [0, -1], [reach, excess(reach)], 1e-10);
  return [min - scale * Math.log(weight(scale)), scale];
}
