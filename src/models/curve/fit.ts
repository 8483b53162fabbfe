import { estimationOf, rankOf, type Estimation } from '../../inference/estimation';
import { infer, type Inference } from '../../inference/infer';
import { inputsOf, withInputs } from '../../inference/inputs';
import { byName, wantsPosterior } from '../../inference/settings';
import { SAMPLED, verdictOf } from '../../inference/verdict';
import type { Noise } from '../../likelihood/noise';
import { meansOf } from '../../likelihood/regression';
import { dispersed, dividedBy, sumOf, type Term } from '../../likelihood/term';
import type { Summary } from '../../numeric/summary';
import { isRefusal, refuse, type Refusal } from '../../protocol/result';
import type { JointFit, StatefulFit } from '../model';
import { reportedAtZero } from './digits';
import { unfoundFeatures, type Unfound } from './features';
import { goodnessOf } from './goodness';
import { relabelled } from './labelling';
import { solveEach } from './noise';
import { notesOn } from './notes';
import type { CurveOptions } from './options';
import { predictionsOf } from './predictions';
import { derivedFor } from './presets';
import { problemsOf, type Problem } from './problem';
import { examine, scatterOf, type Examined, type Scatter } from './scatter';
import { sharingTest, tie, type Tied } from './shared';
import { parametersOf, type Solved } from './solve';

export interface CurveFit extends Examined, Scatter {
  inference: Inference;
  unfound: Unfound[];
  /** Another kind of scatter than the one that was stated, where the residuals clearly favour it. */
  favoured?: Noise;
}

/** Fits one group, or several that share parameters and one kind and size of scatter. */
export function fitCurves(
  groups: Summary[],
  options: CurveOptions,
  onProgress?: (done: number) => void,
): JointFit<CurveFit> | Refusal {
  const outcomes = problemsOf(groups, options);
  const problems = outcomes.filter((outcome): outcome is Problem => !isRefusal(outcome));
  if (problems.length === 0) return outcomes[0] as Refusal;
  const { separate, favoured } = solveEach(problems, options);
  const undefinedAt = separate.find(({ optimum }) => optimum.value === Infinity);
  if (undefinedAt) return undefinedFormula(undefinedAt);
  const tied = tie(separate, options);
  if (isRefusal(tied)) return tied;

  const examined = tied.fits.map((solved) => examine(solved, options));
  const scatter = scatterOf(examined, tied.rank, options);
  const scatterApart = ({ fits, rank }: Tied): Scatter =>
    scatter.degrees === Infinity
      ? scatter
      : scatterOf(
          fits.map((solved) => examine(solved, options)),
          rank,
          options,
        );
  const fits: StatefulFit<CurveFit>[] = [];
  for (const [i, each] of examined.entries()) {
    const progress = (done: number): void => onProgress?.((i + done) / examined.length);
    const fit = inferCurve(
      { ...each, ...scatter, favoured },
      tied.others[i],
      options,
      groups[outcomes.indexOf(problems[i])],
      progress,
    );
    if (isRefusal(fit)) return fit;
    for (const name of i > 0 ? tied.shared : []) fit.estimates[name] = fits[0].estimates[name];
    fits.push(fit);
  }
  return {
    fits: outcomes.map((outcome) => (isRefusal(outcome) ? outcome : fits[problems.indexOf(outcome)])),
    ...sharingTest(separate, tied, scatterApart, options),
  };
}

/** The group's likelihood, with that of the other groups and of the measured inputs. */
function jointEstimation(
  { problem, term, optimum, dispersion, inflation, degrees }: Examined & Scatter,
  others: Term[],
  options: CurveOptions,
): Estimation {
  const whole = sumOf([term, ...others]);
  const at = others.length > 0 ? { ...optimum, ...whole.linearise?.(optimum.theta) } : optimum;
  const divisor = dispersion * inflation;
  const estimation: Estimation = {
    ...estimationOf(
      divisor === 1 ? whole : dispersed(whole, divisor),
      parametersOf(problem),
      dividedBy(at, divisor),
      degrees,
    ),
    dispersion: degrees < Infinity ? { scatter: Math.sqrt(dispersion), count: term.count / inflation } : undefined,
    otherModes:
      wantsPosterior(options) && !problem.measuredShape
        ? optimum.others?.map((other) => relabelled(problem, other, byName(options.start)))
        : undefined,
  };
  return problem.measuredShape ? withInputs(estimation, inputsOf(options)) : estimation;
}

function inferCurve(
  examined: Examined & Scatter & Pick<CurveFit, 'favoured'>,
  others: Term[],
  options: CurveOptions,
  whole: Summary,
  onProgress: (done: number) => void,
): StatefulFit<CurveFit> | Refusal {
  const { problem } = examined;
  const { curve, shape } = problem;
  const estimation = jointEstimation(examined, others, options);
  const unfound = unfoundFeatures(examined, estimation, options);
  const atZero = reportedAtZero(examined, estimation, options);
  const questions = {
    names: curve.parameters,
    quantities: atZero.quantities,
    derived: (valueOf: (name: string) => number) => (curve.preset ? derivedFor(curve.preset, valueOf) : {}),
    onProgress,
  };
  const inference = infer(
    { ...estimation, withheld: unfound.flatMap(({ feature }) => feature.own) },
    questions,
    options,
  );
  if (isRefusal(inference)) return inference;

  const state = { ...examined, inference, unfound };
  const predicted = predictionsOf(state, options);
  if (isRefusal(predicted)) return predicted;
  const { statistics, notes, doubts, fixes } = goodnessOf(state, options, rankOf(estimation));
  const settled = wantsPosterior(options)
    ? SAMPLED
    : shape.parameters.length > 0
      ? undefined
      : 'The formula has no free parameter, so it was only compared with the data.';
  const verdict = { ...verdictOf([...doubts, ...inference.doubts()], settled), ...(fixes.length > 0 && { fixes }) };
  return {
    n: problem.summary.n,
    ...inference.fit,
    statistics: { ...statistics, ...atZero.statistics, ...inference.fit.statistics },
    predictions: predicted.predictions,
    notes: [
      verdict,
      ...notes,
      ...predicted.notes,
      ...notesOn(state, options, whole),
      ...atZero.notesOn(inference),
      ...inference.notes,
    ],
    state,
  };
}

/** For a formula whose likelihood was not finite anywhere, at one of the places that were tried. */
function undefinedFormula({ problem: { shape, rows, summary, noise }, optimum: { theta } }: Solved): Refusal {
  const { y } = rows;
  const means = meansOf(shape, rows, noise)(theta);
  const advice =
    theta.length > 0 ? 'Check the formula, narrow the range, or give starting values.' : 'Check the formula.';
  const tried = theta.length > 0 ? ', and no values of the parameters were found that suit every row' : '';
  const undefinedRow = means.findIndex((mean) => !Number.isFinite(mean));
  const isImpossible = (mean: number, i: number): boolean =>
    (noise.variance(mean, rows, i) === 0 && y[i] !== mean) || (!noise.range && mean * y[i] < 0);
  const row = undefinedRow >= 0 || noise.isSquares ? undefinedRow : means.findIndex(isImpossible);
  if (row < 0)
    return refuse(
      'overflow',
      'The numbers in this fit are too large to work with, or an error comes to zero. Use other units, or give y an error.',
    );
  const line = summary.lines[row];
  const fault =
    row === undefinedRow
      ? `has no finite value on line ${line} (a division by zero, perhaps, or the logarithm or root of a negative number)`
      : `expects ${means[row] || 'no counts'} on line ${line}, where ${y[row]} were seen`;
  return refuse('undefined-formula', `The formula ${fault}${tried}. ${advice}`, { line });
}
