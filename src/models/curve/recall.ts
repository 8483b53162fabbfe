import { isRefusal } from '../../protocol/result';
import type { FittedGroup } from '../model';
import { errorsOf } from './errors';
import type { Solved } from './intervals';
import { objectiveOf } from './objective';
import { byName, type CurveOptions } from './options';
import { problemOf, type Problem } from './problem';

/** The problem that a finished fit solved. */
export function recallProblem({ summary, options }: FittedGroup<CurveOptions>): Problem {
  const problem = problemOf(summary, options);
  if (isRefusal(problem)) throw new Error(`A fitted curve has become invalid: ${problem.reason.message}`);
  return problem;
}

/** Takes up a finished fit again from its estimates, in one pass over the data. */
export function recall(fitted: FittedGroup<CurveOptions>): Solved {
  const problem = recallProblem(fitted);
  const estimates = problem.shape.parameters.map((name) => byName(fitted.fit.estimates).get(name));
  const theta = estimates.map((estimate) => estimate?.value ?? NaN);
  const objective = objectiveOf(problem);
  // A fit that has withheld every error must not get them back as a band.
  const converged = estimates.some((estimate) => estimate?.se !== undefined);
  const optimum = { ...objective.at(theta), converged, onWall: false, gain: 0, next: theta };
  return { problem, objective, optimum, errors: errorsOf(problem, optimum, fitted.options.level) };
}
