import { LN_2PI } from '../../numeric/special';
import { halfDeviance, stirlingError } from '../../numeric/stirling';
import type { Quantity } from '../../protocol/declaration';

/** Labels for the statistics of any fit to Poisson counts. */
export const COUNT_QUANTITIES: Record<string, Quantity> = {
  pValue: { label: 'Fit test p-value', format: 'probability', headline: true },
  logProbability: { label: 'Probability of the data', format: 'log-probability', headline: true },
  logProbabilityStirling: { label: 'Probability of the data, Stirling form', format: 'log-probability' },
  objective: { label: 'Objective Λ' },
  deviance: { label: 'Deviance' },
  degreesOfFreedom: { label: 'Degrees of freedom' },
};

export interface CountStatistics {
  /** Λ = Σ(μ − y ln μ). */
  objective: number;
  /** −Λ − Σ ln Γ(y + 1). */
  logProbability: number;
  /** −Λ + Σ(y − y ln y − ½ ln 2πy), which needs every count to be positive. */
  logProbabilityStirling?: number;
  deviance: number;
}

/** D = 2Σ(y ln(y/μ) − (y − μ)): twice the log-likelihood that the means lose against a perfect fit. */
export function poissonDeviance(counts: Float64Array, means: Float64Array): number {
  let sum = 0;
  for (let j = 0; j < counts.length; j++) sum += halfDeviance(counts[j], means[j]);
  return 2 * sum;
}

/** All go through the deviance, since Λ and Σ ln Γ(y + 1) cancel each other's digits at large counts. */
export function countStatistics(counts: Float64Array, means: Float64Array): CountStatistics {
  const deviance = poissonDeviance(counts, means);
  let objective = deviance / 2;
  let stirling = -deviance / 2;
  let correction = 0;
  const add = (y: number, times: number): void => {
    const logarithm = Math.log(y);
    objective += times * y * (1 - logarithm);
    stirling -= (times * (LN_2PI + logarithm)) / 2;
    correction -= times * stirlingError(y);
  };

  // Small counts repeat, so each one's logarithms are taken once.
  const repeats = new Uint32Array(1024);
  for (let j = 0; j < counts.length; j++) {
    if (counts[j] < repeats.length) repeats[counts[j]]++;
    else add(counts[j], 1);
  }
  for (let y = 1; y < repeats.length; y++) if (repeats[y] > 0) add(y, repeats[y]);
  return {
    objective,
    logProbability: stirling + correction,
    ...(repeats[0] === 0 && { logProbabilityStirling: stirling }),
    deviance,
  };
}
