import { LN_2PI, lnGamma } from './special';

/**
 * ln Γ(x + 1) − (x ln x − x + ½ ln 2πx): what Stirling's formula leaves out. Densities written with this and
 * `halfDeviance` keep their digits at large parameters, where the usual terms cancel.
 */
export function stirlingError(x: number): number {
  if (x < 15) return lnGamma(x + 1) - (x + 0.5) * Math.log(x) + x - LN_2PI / 2;
  const r = 1 / (x * x);
  return (1 / 12 - r * (1 / 360 - r * (1 / 1260 - r * (1 / 1680 - r / 1188)))) / x;
}

/** y ln(y/μ) − (y − μ), which is μ at y = 0. */
export function halfDeviance(y: number, mean: number): number {
  if (y === 0) return mean;
  const gap = y - mean;
  return y * (Math.abs(gap) < mean / 16 ? Math.log1p(gap / mean) : Math.log(y / mean)) - gap;
}

/** ln(μʸ exp(−μ) / Γ(y + 1)). */
export function poissonLogProbability(y: number, mean: number): number {
  return y === 0 ? -mean : -halfDeviance(y, mean) - stirlingError(y) - (LN_2PI + Math.log(y)) / 2;
}

/** ln(pᵃ(1 − p)ᵇ / B(a, b)) at its peak, p = a/(a + b). Elsewhere it is lower by the half deviances of a and b. */
export function splitLogConstant(a: number, b: number): number {
  return (Math.log((a / (a + b)) * b) - LN_2PI) / 2 + stirlingError(a + b) - stirlingError(a) - stirlingError(b);
}
