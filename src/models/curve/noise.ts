import { median, sum } from 'd3-array';
import { estimationOf, rankOf } from '../../inference/estimation';
import { minimise } from '../../inference/optimum';
import { byName } from '../../inference/settings';
import type { Noise } from '../../likelihood/noise';
import { binomialNoise } from '../../likelihood/noise/binomial';
import { gaussianNoise } from '../../likelihood/noise/gaussian';
import { poissonNoise, quasiPoissonNoise } from '../../likelihood/noise/poisson';
import { proportionalNoise } from '../../likelihood/noise/proportional';
import { meansOf, regressionTerm } from '../../likelihood/regression';
import type { Rows } from '../../likelihood/rows';
import { chiSquareCdf, CLEAR_EVIDENCE } from '../../numeric/special';
import { findSeries, seriesOf } from '../../numeric/summary';
import type { CurveOptions } from './options';
import { firstInadmissible, hasErrorBars, type Problem } from './problem';
import { thinned } from './search/sample';
import { parametersOf, solve, solveNear, type Solved } from './solve';

/** The restricted −2 ln L must gain more than this before equal scatter is left. */
const CLEAR_GAIN = 4;
/** So many rows tell the kinds of scatter apart as well as all would. */
const MOST_ROWS = 1000;
const FEWEST_DEGREES = 2;

/** With more groups than this, each starts from the fit of the first, and is searched only if that leads astray. */
const MOST_SEARCHED = 10;
/** A fit has gone astray if its deviance per row is this many times the groups' median. */
const ASTRAY = 5;

/** Each group's own best fit, under the noise that was stated or else the one that the residuals support. */
export function solveEach(problems: Problem[], options: CurveOptions): { separate: Solved[]; favoured?: Noise } {
  const start = byName(options.start);
  const under = (noise: Noise, hints: number[][] = []): Solved[] => {
    const own = problems.map((problem) => ({ ...problem, noise }));
    const first = solve(own[0], start, hints[0]);
    const near = own.map((problem, i) =>
      i === 0 ? first : own.length > MOST_SEARCHED ? solveNear(problem, hints[i] ?? first.optimum.theta) : undefined,
    );
    const usual = median(near, (fit) => fit && fit.optimum.value / fit.term.count) ?? 0;
    return near.map((fit, i) =>
      fit && (i === 0 || fit.optimum.value / fit.term.count <= ASTRAY * usual) ? fit : solve(own[i], start, hints[i]),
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
    separate[0].problem.noise.isProbability
  )
    return { separate };

  const { noise, starts } = supportedNoise(separate);
  if (options.likelihood) return { separate, favoured: noise.isSquares || noise === poissonNoise ? undefined : noise };
  return { separate: noise === separate[0].problem.noise ? separate : under(noise, starts) };
}

/** What to search under before the residuals are known. */
function likelyNoise(problems: Problem[]): Noise {
  if (!problems.every(({ rows }) => firstInadmissible(poissonNoise, rows) < 0)) return gaussianNoise;
  const highest = problems.reduce((most, { summary }) => Math.max(most, seriesOf(summary, 'y').max), 0);
  const isProbability = highest === 1 && !problems[0].rows.exposure && !problems[0].shape.linear.includes(true);
  return isProbability ? binomialNoise : highest > 1 ? poissonNoise : gaussianNoise;
}

/** The kind of scatter that the residuals support, with each group's parameters under it. */
function supportedNoise(fits: Solved[]): { noise: Noise; starts: number[][] } {
  const [equal, ...unequal] = [gaussianNoise, quasiPoissonNoise, proportionalNoise].map((noise) => {
    const parts = fits.map((fit) => evidenceFor(noise, fit));
    const [squares, degrees] = [sum(parts, (part) => part.squares), sum(parts, (part) => part.degrees)];
    const criterion = parts.reduce((total, part) => total + part.penalty, degrees * Math.log(squares / degrees));
    return {
      noise,
      squares,
      degrees,
      criterion: Number.isNaN(criterion) ? Infinity : criterion,
      starts: parts.map(({ theta }) => theta),
    };
  });
  if (equal.degrees < FEWEST_DEGREES || equal.criterion === -Infinity) return equal;
  const [counts] = unequal;
  const [best] = unequal.toSorted((a, b) => a.criterion - b.criterion);
  const isNoWorse = counts.criterion < Math.min(equal.criterion, best.criterion) + CLEAR_GAIN / 2;
  if (
    isNoWorse &&
    likelyNoise(fits.map(({ problem }) => problem)) === poissonNoise &&
    isUnitDispersion(counts.squares, counts.degrees)
  )
    return { ...counts, noise: poissonNoise };
  return best.criterion < equal.criterion - CLEAR_GAIN && best.degrees === equal.degrees ? best : equal;
}

/** Whether the variance of counts is their mean: within a factor of two, or 15%, and not clearly off. */
function isUnitDispersion(pearson: number, degrees: number): boolean {
  const [ratio, tail] = [pearson / degrees, chiSquareCdf(pearson, degrees)];
  return (
    degrees >= 5 &&
    ratio > 0.5 &&
    ratio < 2 &&
    (Math.min(tail, 1 - tail) > CLEAR_EVIDENCE || Math.abs(ratio - 1) < 0.15)
  );
}

/** Pearson's X². A row that cannot vary adds nothing. */
export function pearsonOf(noise: Noise, rows: Rows, means: Float64Array): number {
  let total = 0;
  for (let row = 0; row < means.length; row++)
    total += (rows.y[row] - means[row]) ** 2 / noise.variance(means[row], rows, row) || 0;
  return total;
}

/** A mean below this share of the average counts as that much in a variance, so that a run of zeros cannot decide alone. */
const LEAST_MEAN = 1e-6;

/** The parts of the restricted −2 ln L (Patterson and Thompson, 1971): ν ln(X²/ν) + Σ ln V + ln det JᵀV⁻¹J. */
function evidenceFor(
  noise: Noise,
  { problem, optimum }: Solved,
): { squares: number; degrees: number; penalty: number; theta: number[] } {
  const { shape } = problem;
  const rows = thinned(problem.rows, MOST_ROWS);
  const none = { squares: NaN, degrees: 0, penalty: NaN, theta: optimum.theta };
  if (firstInadmissible(noise, problem.rows) >= 0) return none;
  const effort = { bounds: shape.bounds, relative: 1e-6, iterations: 30, isRough: true };
  const weighted = (sigma: Float64Array): ReturnType<typeof regressionTerm> =>
    regressionTerm(shape, { ...rows, sigma }, gaussianNoise);
  const floor = (LEAST_MEAN * sum(rows.y, Math.abs)) / rows.y.length;
  const sigmasAt = (means: Float64Array, least: number): Float64Array =>
    means.map((mean, row) => Math.sqrt(noise.variance(Math.max(Math.abs(mean), least), rows, row)));

  // Weights from the data lead to where every mean is possible.
  const term = regressionTerm(shape, rows, noise);
  const near =
    term.value(optimum.theta) < Infinity
      ? optimum.theta
      : minimise(weighted(sigmasAt(rows.y, 1e3 * floor)), optimum.theta, effort).theta;
  const { theta, value } = minimise(term, near, effort);
  if (value === Infinity) return none;
  const sigma = sigmasAt(meansOf(shape, rows, noise)(theta), noise.range ? floor : 0);
  const at = weighted(sigma).linearise?.(theta);
  if (!at || at.value === Infinity) return none;
  const rank = rankOf(
    estimationOf(
      weighted(sigma),
      parametersOf(problem).map((each) => ({ ...each, bounds: [-Infinity, Infinity] })),
      { ...optimum, ...at },
    ),
  );
  if (rank < theta.length) return { ...none, theta };
  // Against equal weights at the same point, so that the units of the parameters and the formula's bending cancel.
  const even = weighted(sigma.map(() => 1)).linearise?.(theta) ?? at;
  const penalty =
    2 * (sum(sigma, Math.log) + sum(at.factor, (row, j) => Math.log(Math.abs(row[j] / even.factor[j][j]))));
  return { squares: at.value, degrees: rows.y.length - rank, penalty, theta };
}
