import type { Note } from '../protocol/result';
import { listed } from '../protocol/words';
import { brief } from '../report/round';
import type { Estimator } from './estimate';
import { rankOf } from './estimation';

/** One note that says whether a fit can be trusted, and what was withheld if not. */
export function verdictOf(
  doubts: string[],
  reassurance: string = 'The fit converged, and the data determines every parameter.',
): Note {
  return doubts.length > 0
    ? { code: 'verdict', message: doubts.join(' '), warning: true }
    : { code: 'verdict', message: reassurance };
}

const NOT_CONVERGED =
  'The fit did not converge: these values are the best that were found, and they have no errors. ' +
  'The model may not suit the data. If it should, try starting values or bounds.';

export function doubtsAbout(estimator: Estimator): string[] {
  const { estimation } = estimator;
  const { parameters, optimum, unidentifiable, withheld = [], degrees, hasErrors } = estimation;
  if (!optimum.converged) return withheld.length > 0 ? [] : [NOT_CONVERGED];
  const doubts: string[] = [];
  const namesOf = (indices: number[]): string => listed(indices.map((j) => parameters[j].name));
  const valueOf = (j: number): number => parameters[j].transform.toValue(optimum.theta[j]);
  const lost = unidentifiable.filter((j) => !withheld.includes(j));
  if (lost.length === 1)
    doubts.push(`The data cannot determine ${namesOf(lost)}: it has no effect on this fit, so it has no error.`);
  if (lost.length > 1)
    doubts.push(
      `The data cannot tell ${namesOf(lost)} apart: other values of them fit just as well, so they have no errors. Fix one of them, or use a simpler model.`,
    );

  // An infinite value that turns one family into another is an answer, not a doubt.
  const atBound = estimation.atBound.filter((j) => Number.isFinite(valueOf(j)));
  for (const j of atBound) {
    const { bounds, transform, name } = parameters[j];
    const isLower = valueOf(j) === Math.min(...bounds.map(transform.toValue));
    doubts.push(`${name} is at its ${isLower ? 'lower' : 'upper'} bound, ${brief(valueOf(j))}, so it has no ± error.`);
  }
  if (atBound.length > 0 && rankOf(estimation) > 0 && hasErrors)
    doubts.push('The other ± errors take that value as known; the intervals do not.');
  if (optimum.onBarrier)
    doubts.push(
      'The best fit is on the boundary where an expected count is zero, so ± errors would not hold. Use the intervals.',
    );
  else if (degrees === 0)
    doubts.push('The fit passes through every point, so no scatter is left to give errors. Add points or error bars.');
  else if (!hasErrors && parameters.length > 0)
    doubts.push('The likelihood has no clear peak here, so ± errors would not hold.');

  const profiled = [...parameters.keys()].filter(
    (j) => degrees > 0 && !unidentifiable.includes(j) && !withheld.includes(j) && !parameters[j].isInput,
  );
  const open = profiled.filter((j) => estimator.isOpen(j));
  if (open.length > 0) {
    const consequence =
      open.length > 1 ? 'their intervals have an open end, so they have' : 'its interval has an open end, so it has';
    doubts.push(`The data hardly determines ${namesOf(open)}: ${consequence} no ± error.`);
  }
  return doubts;
}

/** The verdict on a posterior that gives no reason for doubt. */
export const SAMPLED = 'The sampler converged on the posterior.';
