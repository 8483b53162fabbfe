import type { Distribution, Family } from '../distributions/family';
import { logProbability, onWholeLine } from '../distributions/truncated';
import type { Weighted } from '../numeric/tally';
import { finiteOrInfinity, type Term } from './term';

/** Values known only to lie above `low` and up to `high`: censored ones, and the cells of rounded ones. */
export interface Intervals {
  low: Float64Array;
  high: Float64Array;
  weights: Float64Array;
}

/** What was seen of a distribution. */
export interface Observations {
  n: number;
  exact: Weighted;
  intervals: Intervals[];
  /** Values could be seen only above its low end and up to its high one. */
  window?: readonly [low: number, high: number];
}

/** −2 ln L of a sample. `valuesAt` gives all of the family's parameters from the free coordinates. */
export function sampleTerm(
  family: Family,
  { n, exact, intervals, window }: Observations,
  parameters: string[],
  valuesAt: (theta: number[]) => number[],
): Term {
  return {
    parameters,
    count: n,
    // A probability costs several densities.
    cost: intervals.reduce((sum, { weights }) => sum + 2 * weights.length, exact.values.length),
    value(theta) {
      const distribution = onWholeLine(family.at(valuesAt(theta)), family.support);
      let sum = distribution.logLikelihood?.(exact) ?? logLikelihood(distribution, exact);
      for (const { low, high, weights } of intervals)
        for (let i = 0; i < weights.length; i++) sum += weights[i] * logProbability(distribution, low[i], high[i]);
      return finiteOrInfinity(-2 * (window ? sum - n * logProbability(distribution, ...window) : sum));
    },
  };
}

function logLikelihood({ logDensity }: Distribution, { values, weights }: Weighted): number {
  let sum = 0;
  for (let i = 0; i < values.length; i++) sum += weights[i] * logDensity(values[i]);
  return sum;
}
