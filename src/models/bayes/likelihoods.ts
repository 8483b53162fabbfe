import { centralRange } from '../../distributions/family';
import { normal } from '../../distributions/normal';
import { inverseGamma } from '../../distributions/inverse-gamma';
import type { ScaledLikelihood } from '../plots/update';

/** L(m) for n observations of variance v. */
export function meanLikelihood(n: number, mean: number, v: number): ScaledLikelihood {
  return {
    logHeight: (m) => (-n * (m - mean) ** 2) / (2 * v),
    peak: mean,
    range: centralRange(normal.at([mean, Math.sqrt(v / n)]), 0.999),
  };
}

/** L(v) ∝ v^(−n/2) exp(−SS/2v). With SS = 0 it has no peak, so it is drawn about `typical`. */
export function varianceLikelihood(n: number, squares: number, typical: number): ScaledLikelihood {
  const peak = squares / n || typical;
  return {
    logHeight: (v) => (v > 0 ? -(n * Math.log(v) + squares / v) / 2 : -Infinity),
    peak,
    range: centralRange(inverseGamma(n / 2 + 1, (n / 2 + 2) * peak), 0.99),
  };
}
