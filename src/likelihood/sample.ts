import type { Family } from '../distributions/family';
import type { Weighted } from '../numeric/tally';
import { finiteOrInfinity, type Term } from './term';

/** What was seen of a distribution. */
export interface Observations {
  n: number;
  exact: Weighted;
}

/** −2 Σ ln f(x) over a sample. `valuesAt` gives all of the family's parameters from the free coordinates. */
export function sampleTerm(
  family: Family,
  observed: Observations,
  parameters: string[],
  valuesAt: (theta: number[]) => number[],
): Term {
  const { values, weights } = observed.exact;
  return {
    parameters,
    count: observed.n,
    cost: values.length,
    value(theta) {
      const { logDensity } = family.at(valuesAt(theta));
      let sum = 0;
      for (let i = 0; i < values.length; i++) sum += weights[i] * logDensity(values[i]);
      return finiteOrInfinity(-2 * sum);
    },
  };
}
