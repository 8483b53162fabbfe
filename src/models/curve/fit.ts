import { median, sum } from 'd3-array';
import { estimationOf, rankOf, type Estimation } from '../../inference/estimation';
import { infer, type Inference } from '../../inference/infer';
import { inputsOf, withInputs } from '../../inference/inputs';
import { byName, wantsPosterior } from '../../inference/settings';
import { verdictOf } from '../../inference/verdict';
import { effectiveErrors } from '../../likelihood/effective-variance';
import type { Noise } from '../../likelihood/noise';
import { meansOf } from '../../likelihood/regression';
import type { Rows } from '../../likelihood/rows';
import { dispersed, dividedBy, sumOf, type Term } from '../../likelihood/term';
import { roundingOf } from '../../numeric/least-squares';
import { chiSquareCdf } from '../../numeric/special';
import { findSeries, type Summary } from '../../numeric/summary';
import { isRefusal, refuse, type Refusal } from '../../protocol/result';
import type { JointFit, StatefulFit } from '../model';
import { reportedAtZero } from './digits';
import { chanceOf, featuresOf, type Feature } from './features';
import { goodnessOf } from './goodness';
import { relabelled } from './labelling';
import { likelyNoise, pearsonOf, supportedNoise } from './noise';
import { notesOn } from './notes';
import type { CurveOptions } from './options';
import { derivedFor } from './presets';
import { predictionsOf } from './predictions';
import { hasErrorBars, problemsOf, type Problem } from './problem';
import { patternOf, type Pattern } from './residuals';
import { thinned } from './search/sample';
import { sharingTest, tie, type Tied } from './shared';
import { parametersOf, solve, solveNear, type Solved } from './solve';

/** A curve with what its residuals say. */
export interface Examined extends Solved {
  /** With the errors that the fit ended with, which include those of x. */
  rows: Rows;
  means: Float64Array;
  pearson: number;
  pattern: Pattern;
}

/** The scatter that all groups of a fit have in common. */
export interface Scatter {
  /** The factor on each row's variance: 1 where that is known. */
  dispersion: number;
  /** Rows less parameters. */
  residualDegrees: number;
  /** Of the errors: infinite where the scatter is known. */
  degrees: number;
  /** The further factor for residuals that resemble their neighbours. */
  inflation: number;
}

export interface CurveFit extends Examined, Scatter {
  inference: Inference;
  /** The features that chance explains, with that chance. */
  unfound: { feature: Feature; chance: number }[];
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
  const scatter = scatterOf(examined, tied, options);
  const fits: StatefulFit<CurveFit>[] = [];
  for (const [i, each] of examined.entries()) {
    const progress = (done: number): void => onProgress?.((i + done) / examined.length);
    const fit = report(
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
    ...sharingTest(
      separate,
      tied,
      (apart) =>
        scatter.degrees === Infinity
          ? scatter
          : scatterOf(
              apart.fits.map((solved) => examine(solved, options)),
              apart,
              options,
            ),
      options,
    ),
  };
}

/** With more groups than this, each starts from the fit of the first, and is searched only if that leads astray. */
const MOST_SEARCHED = 10;

/** Each group's own best fit, under the noise that was stated or else the one that the residuals support. */
function solveEach(problems: Problem[], options: CurveOptions): { separate: Solved[]; favoured?: Noise } {
  const start = byName(options.start);
  const under = (noise: Noise, hints: number[][] = []): Solved[] => {
    const own = problems.map((problem) => ({ ...problem, noise }));
    const first = solve(own[0], start, hints[0]);
    const near = own.map((problem, i) =>
      i === 0 ? first : own.length > MOST_SEARCHED ? solveNear(problem, hints[i] ?? first.optimum.theta) : undefined,
    );
    const usual = median(near, (fit) => fit && fit.optimum.value / fit.term.count) ?? 0;
    return near.map((fit, i) =>
      fit && (i === 0 || fit.optimum.value / fit.term.count <= 5 * usual) ? fit : solve(own[i], start, hints[i]),
    );
  };
  const [{ noise: stated, summary }] = problems;
  const isOpen = !hasErrorBars(problems[0]) && !findSeries(summary, 'trials');
  const guess = isOpen && !options.likelihood ? likelyNoise(problems) : stated;
  let separate = under(guess);
  const isProper = ({ optimum }: Solved): boolean => optimum.value < Infinity;
  if (guess !== stated && !separate.every(isProper)) separate = under(stated);
  if (
    !isOpen ||
    !separate.every(isProper) ||
    (options.likelihood && !stated.isSquares) ||
    separate[0].problem.noise.range?.[1] === 1
  )
    return { separate };

  const { noise, starts } = supportedNoise(separate);
  if (options.likelihood) return { separate, favoured: noise.isSquares || noise.id === 'poisson' ? undefined : noise };
  return { separate: noise === separate[0].problem.noise ? separate : under(noise, starts) };
}

/** So many rows are enough where a pattern can only lead to a warning. */
const ROWS_FOR_A_WARNING = 2000;

function examine(solved: Solved, options: CurveOptions): Examined {
  const { problem, optimum } = solved;
  const { shape, noise, errorSources } = problem;
  const rows = errorSources
    ? { ...problem.rows, sigma: effectiveErrors(shape, problem.rows, errorSources, optimum.theta) }
    : problem.rows;
  let all: Float64Array | undefined;
  const allMeans = (): Float64Array => (all ??= meansOf(shape, rows, noise)(optimum.theta));
  const looked = isStated(problem, options) ? thinned(rows, ROWS_FOR_A_WARNING) : rows;
  const [x = looked === rows ? rows.abscissa?.values : undefined] = looked.frame.columns.values();
  const isExact = optimum.value <= (1e3 * roundingOf(optimum)) ** 2;
  const pattern =
    rows.abscissa && x && !isExact
      ? patternOf(
          problem,
          looked,
          x,
          looked === rows ? allMeans() : meansOf(shape, looked, noise)(optimum.theta),
          optimum.theta,
        )
      : {};
  const isNeeded = !noise.isSquares && (noise.isDispersed || !options.likelihood || noise.range?.[1] === 1);
  return {
    ...solved,
    rows,
    pattern,
    pearson: isNeeded ? pearsonOf(noise, rows, allMeans()) : optimum.value,
    means: allMeans(),
  };
}

/** A likelihood or error bars also state that the rows are independent. */
export function isStated(problem: Problem, { likelihood }: CurveOptions): boolean {
  return likelihood !== undefined || hasErrorBars(problem);
}

/** Without error bars or counts, the residuals set the errors. No fit is more exact than its rounding. */
function scatterOf(fits: Examined[], { rank }: Tied, options: CurveOptions): Scatter {
  const [{ problem }] = fits;
  const residualDegrees = sum(fits, ({ rows }) => rows.y.length) - rank;
  const pearson = sum(fits, (fit) => Math.max(fit.pearson, roundingOf(fit.optimum) ** 2));
  const dependent = isStated(problem, options) ? [] : fits.flatMap(({ pattern }) => pattern.dependence ?? []);
  // Trials that vary more than chance allows are widened like any other scatter, unless the likelihood was stated.
  const isOverdispersed =
    !isStated(problem, options) &&
    findSeries(problem.summary, 'trials') &&
    residualDegrees > 0 &&
    chiSquareCdf(pearson, residualDegrees, 'upper') < 0.005;
  if (hasErrorBars(problem) || !(problem.noise.isDispersed || isOverdispersed || dependent.length > 0))
    return { dispersion: 1, residualDegrees, degrees: Infinity, inflation: 1 };
  const dispersion = pearson / residualDegrees;
  if (!(dispersion > 0 && residualDegrees > 0)) return { dispersion: 1, residualDegrees, degrees: 0, inflation: 1 };
  if (dependent.length === 0) return { dispersion, residualDegrees, degrees: residualDegrees, inflation: 1 };
  const inflation = sum(fits, (fit) => fit.pearson * (fit.pattern.dependence?.inflation ?? 1)) / pearson;
  return {
    dispersion,
    residualDegrees,
    inflation,
    degrees: sum(fits, ({ pattern }) => pattern.dependence?.degrees ?? residualDegrees / fits.length),
  };
}

/** The group's likelihood, with that of the other groups and of the measured inputs. */
function estimate(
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

/** A feature whose amplitude is this many errors from zero is there, however much data was searched. */
const PLAINLY_THERE = 12;
const MOST_CHANCE = 0.05;

function unfoundFeatures(
  fit: Examined & Scatter,
  estimation: Estimation,
  { start = {}, shared = [] }: CurveOptions,
): CurveFit['unfound'] {
  const { problem, optimum, dispersion, inflation, degrees } = fit;
  const { parameters, bounds } = problem.shape;
  return featuresOf(problem).flatMap((feature) => {
    const { amplitudes, place, kind } = feature;
    const isPlaced =
      (Object.hasOwn(start, parameters[place]) && optimum.elsewhere !== 'replaced') ||
      shared.includes(parameters[place]);
    const isPlain =
      estimation.hasErrors &&
      amplitudes.some(
        (j) =>
          !estimation.unidentifiable.includes(j) &&
          Math.abs(optimum.theta[j]) > PLAINLY_THERE * Math.hypot(...estimation.covariance[j]),
      );
    if (isPlaced || isPlain || degrees === 0) return [];
    const { min = 0, max = 0 } = problem.rows.abscissa ?? {};
    const share = kind === 'peak' ? Math.min((bounds[place][1] - bounds[place][0]) / (max - min), 1) : 1;
    // A misfit elsewhere inflates the scatter, but says nothing against the feature: its effective rows are then fewer too.
    const chance = chanceOf(
      feature,
      problem,
      optimum,
      dispersion * inflation,
      degrees === Infinity ? degrees : fit.residualDegrees / inflation,
      share / inflation,
    );
    return chance > MOST_CHANCE ? [{ feature, chance }] : [];
  });
}

function report(
  examined: Examined & Scatter & Pick<CurveFit, 'favoured'>,
  others: Term[],
  options: CurveOptions,
  whole: Summary,
  onProgress: (done: number) => void,
): StatefulFit<CurveFit> | Refusal {
  const { problem } = examined;
  const { curve, shape } = problem;
  const estimation = estimate(examined, others, options);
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
    ? 'The sampler converged on the posterior.'
    : shape.parameters.length > 0
      ? undefined
      : 'The formula has no free parameter, so it was only compared with the data.';
  const verdict = { ...verdictOf([...doubts, ...inference.doubts], settled), ...(fixes.length > 0 && { fixes }) };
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
