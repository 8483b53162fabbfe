import { clamp } from '../numeric/bounds';
import type { Distribution, Support } from './family';

type Ends = readonly [low: number, high: number];

export function endsOf(support: Support): Ends {
  return [support === 'real' ? -Infinity : support === 'counts' ? -1 : 0, support === 'unit' ? 1 : Infinity];
}

/** A distribution whose CDF also holds outside its support. */
export function onWholeLine(distribution: Distribution, support: Support): Distribution {
  const [least, most] = endsOf(support);
  const cdf: Distribution['cdf'] = (x, tail = 'lower') =>
    x <= least || x >= most ? Number(x >= most === (tail === 'lower')) : distribution.cdf(x, tail);
  return { ...distribution, cdf };
}

/** ln P(low < X ≤ high), from whichever tail keeps its digits. */
export function logProbability({ cdf, logDensity }: Distribution, low: number, high: number): number {
  const below = high === Infinity ? 1 : cdf(high);
  const probability = below > 0.5 ? cdf(low, 'upper') - cdf(high, 'upper') : below - cdf(low);
  if (probability > 1e-300) return Math.log(probability);
  // A tail that underflows is nearly exponential: the density at its nearer end, over the rate at which that falls.
  const [near, outwards] = below > 0.5 ? [low, 1] : [high, -1];
  const step = 1e-6 * Math.abs(near) || 1e-6;
  const rate = (logDensity(near) - logDensity(near + outwards * step)) / step;
  return rate > 0 ? logDensity(near) + Math.log(-Math.expm1(-rate * (high - low)) / rate) : -Infinity;
}

/** The distribution of the values that fall in a window. */
export function truncated(whole: Distribution, [low, high]: Ends): Distribution {
  const logMass = logProbability(whole, low, high);
  const within = (x: number): number => clamp(x, low, high);
  return {
    logDensity: (x) => (x < low || x > high ? -Infinity : whole.logDensity(x) - logMass),
    cdf(x, tail) {
      const [from, to] = tail === 'upper' ? [within(x), high] : [low, within(x)];
      return from < to ? Math.min(Math.exp(logProbability(whole, from, to) - logMass), 1) : 0;
    },
    quantile: (p) => within(whole.quantile(Math.min(whole.cdf(low) + p * Math.exp(logMass), 1 - Number.EPSILON))),
  };
}
