import { sum } from 'd3-array';
import { effectiveErrors } from '../../likelihood/effective-variance';
import { meansOf } from '../../likelihood/regression';
import type { Rows } from '../../likelihood/rows';
import { roundingOf } from '../../numeric/least-squares';
import { chiSquareCdf, CLEAR_EVIDENCE } from '../../numeric/special';
import { findSeries } from '../../numeric/summary';
import { pearsonOf } from './noise';
import type { CurveOptions } from './options';
import { hasErrorBars, type Problem } from './problem';
import { patternOf, type Pattern } from './residuals';
import { thinned } from './search/sample';
import type { Solved } from './solve';

/** A curve with what its residuals say. */
export interface Examined extends Solved {
  /** With the errors that the fit ended with, which include those of x. */
  rows: Rows;
  /** The curve on every row, which takes a pass when it is first wanted. */
  means: () => Float64Array;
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

/** With stated errors the residuals only decide a warning, so a subsample serves. */
const ROWS_FOR_A_WARNING = 2000;

export function examine(solved: Solved, options: CurveOptions): Examined {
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
  const isNeeded = !noise.isSquares && (noise.isDispersed || !options.likelihood || noise.isProbability);
  return {
    ...solved,
    rows,
    pattern,
    pearson: isNeeded ? pearsonOf(noise, rows, allMeans()) : optimum.value,
    means: allMeans,
  };
}

/** A likelihood or error bars also state that the rows are independent. */
export function isStated(problem: Problem, { likelihood }: CurveOptions): boolean {
  return likelihood !== undefined || hasErrorBars(problem);
}

/** Without error bars or counts, the residuals set the errors. No fit is more exact than its rounding. */
export function scatterOf(fits: Examined[], rank: number, options: CurveOptions): Scatter {
  const [{ problem }] = fits;
  const residualDegrees = sum(fits, ({ rows }) => rows.y.length) - rank;
  const pearson = sum(fits, (fit) => Math.max(fit.pearson, roundingOf(fit.optimum) ** 2));
  const dependent = isStated(problem, options) ? [] : fits.flatMap(({ pattern }) => pattern.dependence ?? []);
  // Trials that vary more than chance allows are widened like any other scatter, unless the likelihood was stated.
  const isOverdispersed =
    !isStated(problem, options) &&
    findSeries(problem.summary, 'trials') &&
    residualDegrees > 0 &&
    chiSquareCdf(pearson, residualDegrees, 'upper') < CLEAR_EVIDENCE;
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
