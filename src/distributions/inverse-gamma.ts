import type { Distribution } from './family';
import { gamma } from './gamma';
import { opposite } from './tails';
import { gammaQuantile } from '../numeric/special';

/** p(v) ∝ v^(−shape − 1) exp(−scale/v). It serves as a prior and a posterior of a variance, and is not fitted. */
export function inverseGamma(shape: number, scale: number): Distribution {
  const { logDensity, cdf } = gamma.at([shape, 1 / scale]);
  return {
    logDensity: (v) => (v > 0 ? logDensity(1 / v) - 2 * Math.log(v) : -Infinity),
    cdf: (v, tail) => cdf(1 / Math.max(v, 0), opposite(tail)),
    quantile: (p) => scale / gammaQuantile(p, shape, 'upper'),
  };
}
