import { estimationOf, rankOf, withDispersion, type Estimation } from '../../inference/estimation';
import { byName, infer, type Inference } from '../../inference/infer';
import { verdictOf } from '../../inference/verdict';
import { meansOf, regressionTerm } from '../../likelihood/regression';
import { roundingOf } from '../../numeric/least-squares';
import type { Summary } from '../../numeric/summary';
import { isRefusal, refuse, type Refusal } from '../../protocol/result';
import type { Solved } from '../model';
import { goodnessOf } from './goodness';
import { notesOn } from './notes';
import type { CurveOptions } from './options';
import { problemOf, type Problem } from './problem';
import { parametersOf, solve, type Solution } from './solve';

export interface CurveFit {
  problem: Problem;
  /** In the units of the deviance, before any dispersion. */
  optimum: Solution;
  inference: Inference;
}

export function fitCurve(
  summary: Summary,
  options: CurveOptions,
  onProgress?: (done: number) => void,
): Solved<CurveFit> | Refusal {
  const problem = problemOf(summary, options);
  if (isRefusal(problem)) return problem;
  const { curve, shape, rows, noise } = problem;
  const term = regressionTerm(shape, rows, noise);
  const optimum = solve(problem, term, byName(options.start));
  if (optimum.value === Infinity) return undefinedFormula(problem, optimum.theta);

  const estimation = withScatter(problem, estimationOf(term, parametersOf(shape), optimum));
  const valueOf = (name: string): number =>
    byName(options.fixed).get(name) ?? optimum.theta[shape.parameters.indexOf(name)];
  const inference = infer(
    estimation,
    { names: curve.parameters, derived: curve.preset?.derived?.(valueOf), onProgress },
    options,
  );
  if (isRefusal(inference)) return inference;

  const state = { problem, optimum, inference };
  const { statistics, notes, doubts } = goodnessOf(state);
  if (optimum.elsewhere === 'better') doubts.unshift('This is the best fit near the starting values, but not overall.');
  const reassurance =
    shape.parameters.length > 0
      ? undefined
      : 'The formula has no free parameter, so it was only compared with the data.';
  const { estimates, matrices, matrixNames } = inference;
  const verdict = verdictOf([...inference.doubts, ...doubts], reassurance);
  return {
    n: problem.summary.n,
    estimates,
    statistics,
    matrices,
    matrixNames,
    notes: [verdict, ...notes, ...notesOn(state, options, summary), ...inference.notes],
    state,
  };
}

/** Without error bars or counts, the scatter about the curve sets the errors. No fit is more exact than its rounding. */
function withScatter({ rows, noise }: Problem, estimation: Estimation): Estimation {
  if (!noise.isSquares || rows.sigma) return estimation;
  const degrees = rows.y.length - rankOf(estimation);
  return withDispersion(
    estimation,
    Math.max(estimation.optimum.value, roundingOf(estimation.optimum) ** 2) / degrees,
    degrees,
  );
}

/** For a formula whose likelihood was not finite anywhere, `theta` being one of the places tried. */
function undefinedFormula({ shape, rows, summary, noise }: Problem, theta: number[]): Refusal {
  const { y } = rows;
  const means = meansOf(shape, rows, noise)(theta);
  const advice =
    theta.length > 0 ? 'Check the formula, narrow the range, or give starting values.' : 'Check the formula.';
  const tried = theta.length > 0 ? ', and no values of the parameters were found that suit every row' : '';
  const undefinedRow = means.findIndex((mean) => !Number.isFinite(mean));
  const row =
    undefinedRow >= 0 || noise.isSquares
      ? undefinedRow
      : means.findIndex((mean, i) => noise.variance(mean, rows, i) === 0 && y[i] !== mean);
  if (row < 0) return refuse('overflow', 'The numbers in this fit are too large to work with. Use larger units.');
  const line = summary.lines[row];
  const fault =
    row === undefinedRow
      ? `has no finite value on line ${line} (a division by zero, perhaps, or the logarithm or root of a negative number)`
      : `expects ${means[row] || 'no counts'} on line ${line}, where ${y[row]} were seen`;
  return refuse('undefined-formula', `The formula ${fault}${tried}. ${advice}`, { line });
}
