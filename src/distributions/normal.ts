import { LN_2PI, normalCdf, normalQuantile } from '../numeric/special';
import { towards } from './tails';
import type { Family } from './family';

export const normal: Family = {
  id: 'normal',
  name: 'normal',
  support: 'real',
  parameters: [
    { name: 'mean', symbol: '\\mu', kind: 'location' },
    { name: 'sd', symbol: '\\sigma', kind: 'scale' },
  ],
  formula: String.raw`f(x) = \frac{1}{\sigma\sqrt{2\pi}} \exp\Bigl(-\frac{(x - \mu)^2}{2\sigma^2}\Bigr)`,
  mean: 'mean',
  isNormal: true,
  at([mean, sd]) {
    const constant = -Math.log(sd) - LN_2PI / 2;
    return {
      logDensity: (x) => constant - ((x - mean) / sd) ** 2 / 2,
      cdf: (x, tail) => normalCdf((towards(tail) * (x - mean)) / sd),
      quantile: (p) => mean + sd * normalQuantile(p),
    };
  },
  starts: ({ mean, sd }) => [[mean, sd]],
};
