import type { Estimate, Note } from '../../protocol/result';
import { listed } from '../../protocol/words';
import type { Solved } from './intervals';
import { brief } from './wording';

/** One note that says whether the fit can be trusted, and what was withheld if not. */
export function verdictOf(solved: Solved, estimates: Estimate[], poorFit?: Note): Note {
  const doubts = solved.optimum.converged ? doubtsOf(solved, estimates) : [NOT_CONVERGED];
  if (poorFit) doubts.push(poorFit.message);
  if (doubts.length > 0) return { code: 'verdict', message: doubts.join(' '), warning: true };
  const message =
    estimates.length > 0
      ? 'The fit converged, and the data determines every parameter.'
      : 'The formula has no free parameter, so it was only compared with the data.';
  return { code: 'verdict', message };
}

export function isOpen({ interval }: Estimate): boolean {
  return interval?.low === -Infinity || interval?.high === Infinity;
}

const NOT_CONVERGED =
  'The fit did not converge: these values are the best that were found, and they have no errors. ' +
  'The formula may not suit the data. If it should, try starting values or bounds.';

function doubtsOf({ problem, optimum, errors }: Solved, estimates: Estimate[]): string[] {
  const { parameters, bounds } = problem.shape;
  const { tangled, pinned } = errors;
  const doubts: string[] = [];
  const names = listed(tangled.map((j) => parameters[j]));
  if (tangled.length === 1) {
    doubts.push(`The data cannot determine ${names}: it has no effect on this curve, so it has no error.`);
  } else if (tangled.length > 1) {
    doubts.push(
      `The data cannot tell ${names} apart: other values of them give the same curve, so they have no errors. ` +
        'Fix one of them, or use a simpler formula.',
    );
  }
  for (const j of pinned) {
    const end = optimum.theta[j] === bounds[j][0] ? 'lower' : 'upper';
    doubts.push(`${parameters[j]} is at its ${end} bound, ${brief(optimum.theta[j])}, so it has no ± error.`);
  }
  if (pinned.length > 0 && errors.rank > 0 && errors.scaled) {
    doubts.push('The other ± errors take that value as known; the intervals do not.');
  }
  if (optimum.onWall) {
    doubts.push(
      'The best fit is on the boundary where an expected count is zero, so ± errors would not hold. Use the intervals.',
    );
  } else if (!Number.isFinite(errors.unit)) {
    doubts.push('With as many parameters as points, no scatter is left to give errors. Add points or error bars.');
  } else if (!errors.scaled && estimates.length > 0) {
    doubts.push('The likelihood has no clear peak here, so ± errors would not hold.');
  }
  if (optimum.elsewhere === 'better') doubts.push('This is the best fit near the starting values, but not overall.');
  const open = parameters.filter((_, j) => isOpen(estimates[j]));
  if (open.length > 0) {
    const consequence =
      open.length > 1 ? 'their intervals have an open end, so they have' : 'its interval has an open end, so it has';
    doubts.push(`The data hardly determines ${listed(open)}: ${consequence} no ± error.`);
  }
  return doubts;
}
