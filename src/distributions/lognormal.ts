import type { Family } from './family';
import { average } from './sample';
import { normal } from './normal';

/** ln x is normal. */
export const lognormal: Family = {
  id: 'lognormal',
  name: 'lognormal',
  support: 'positive',
  parameters: [
    { name: 'meanLog', symbol: '\\mu', kind: 'location' },
    { name: 'sdLog', symbol: '\\sigma', kind: 'scale' },
  ],
  formula: String.raw`f(x) = \frac{1}{x\sigma\sqrt{2\pi}} \exp\Bigl(-\frac{(\ln x - \mu)^2}{2\sigma^2}\Bigr)`,
  mean: 'exp(meanLog + sdLog^2/2)',
  isNormal: true,
  at(parameters) {
    const { logDensity, cdf, quantile } = normal.at(parameters);
    return {
      logDensity: (x) => {
        const logarithm = Math.log(x);
        return logDensity(logarithm) - logarithm;
      },
      cdf: (x, tail) => cdf(Math.log(x), tail),
      quantile: (p) => Math.exp(quantile(p)),
    };
  },
  starts(sample) {
    const meanLog = average(sample, Math.log);
    return [[meanLog, Math.sqrt(average(sample, (x) => (Math.log(x) - meanLog) ** 2))]];
  },
};
