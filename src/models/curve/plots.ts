import { tabulate } from '../../formula/compile';
import { momentsOf } from '../../numeric/moments';
import { seriesOf, type Series, type Summary } from '../../numeric/summary';
import type { Plot, View } from '../../protocol/plot';
import { devianceResiduals, fitPlot, MOST_ERROR_BARS, observedCounts, residualPlot } from '../plots/regression';
import type { FittedCurve, DrawnRows } from '../plots/regression';
import type { FittedGroup } from '../model';
import { axisOf, spaced } from '../plots/graph';
import { thinnedRows } from '../plots/thin';
import { constant } from '../../formula/algebra';
import { substitute, type Expression } from '../../formula/expression';
import { formulaQuantity, parameterQuantities, type Quantity } from '../../inference/quantity';
import { bandOf } from '../../inference/surface';
import { finiteSlope, meansOf } from '../../likelihood/regression';
import { likelihoodPlots } from '../plots/likelihood';
import type { CurveFit } from './fit';
import { withLogAxis } from './log-axis';
import type { CurveOptions } from './options';
import type { Problem } from './problem';

export function curvePlots({ state, options: { level } }: FittedGroup<CurveOptions, CurveFit>, view: View): Plot[] {
  const { problem, optimum, inference } = state;
  const { shape, rows, noise } = problem;
  const means = meansOf(shape, rows, noise)(optimum.theta);
  // A formula of several columns has no one curve, so the data is drawn against what the formula predicts.
  const across = rows.abscissa ?? fittedValues(problem, means);
  const summary = against(problem.summary, across);
  const diagonal = [across.min, across.max];
  const curve = rows.abscissa
    ? { label: 'Fit', level, ...graphOf(state, spaced([across.min, across.max], POSITIONS)) }
    : { label: 'Perfect agreement', level, line: { x: diagonal, y: diagonal } };
  const observed = observations(problem);
  const plot = {
    ...fitPlot(summary, 'Data and fitted curve', observed, curve),
    setsRange: rows.abscissa !== undefined,
  };
  return [
    withLogAxis(plot, observed.y, !noise.isSquares, view),
    residualPlot(summary, ...residualsOf(problem, means)),
    ...likelihoodPlots(inference, view),
  ];
}

const POSITIONS = 601;

/** The curve's height at one x. */
export function heightAt({ problem: { shape, rows }, inference }: CurveFit, x: number): Quantity {
  const expression = substitute(shape.expression, (name) => (rows.frame.columns.has(name) ? constant(x) : undefined));
  return formulaQuantity(expression, parameterQuantities(inference.estimator.estimation.parameters));
}

/** The curve and its pointwise band, where the formula is defined. */
function graphOf(fitted: CurveFit, positions: number[]): Pick<FittedCurve, 'line' | 'band'> {
  const {
    problem: { shape, curve, noise },
    optimum,
    inference,
  } = fitted;
  const valuesAt = (x: number[], expressions: Expression[], theta: number[]): Float64Array[] =>
    tabulate(
      expressions,
      shape.parameters,
      { rows: x.length, columns: new Map(curve.data.map((name) => [name, Float64Array.from(x)])) },
      theta,
    );
  const [all] = valuesAt(positions, [shape.expression], optimum.theta);
  const x = positions.filter((_, i) => Number.isFinite(all[i]));
  const heights = (theta: number[]): number[] => Array.from(valuesAt(x, [shape.expression], theta)[0]);
  const gradients = (theta: number[]): number[][] => {
    const slopes = valuesAt(x, shape.jacobian, theta);
    return x.map((_, i) => slopes.map((slope) => finiteSlope(slope[i])));
  };
  const [least, most] = noise.range ?? [-Infinity, Infinity];
  const possible = (values: number[]): number[] => values.map((value) => Math.min(Math.max(value, least), most));
  const band = bandOf(inference.estimator, { x, heights, gradients, at: (position) => heightAt(fitted, position) });
  return {
    line: { x, y: possible(heights(optimum.theta)) },
    band: band && { x, low: possible(band.low), high: possible(band.high) },
  };
}

function observations({ summary, noise, rows: { y, sigma, exposure } }: Problem): DrawnRows {
  if (!noise.isSquares) return observedCounts(summary);
  const rows = thinnedRows(y);
  const { title } = axisOf(seriesOf(summary, 'y'));
  const heights = (bars: number): number[] =>
    rows.map((row) => (y[row] + bars * (sigma?.[row] ?? 0)) / (exposure?.[row] ?? 1));
  return {
    rows,
    axis: { title: exposure ? `${title} / ${axisOf(seriesOf(summary, 'exposure')).title}` : title },
    y: heights(0),
    ...(sigma && rows.length <= MOST_ERROR_BARS && { low: heights(-1), high: heights(1) }),
  };
}

function residualsOf(
  { noise, rows: { y, sigma } }: Problem,
  means: Float64Array,
): [title: string, residuals: Float64Array] {
  if (!noise.isSquares) return ['Deviance residual', devianceResiduals(y, means)];
  return [
    sigma ? 'Residual / error bar' : 'Residual',
    y.map((value, row) => (value - means[row]) / (sigma?.[row] ?? 1)),
  ];
}

function fittedValues({ rows: { exposure } }: Problem, means: Float64Array): Series {
  const values = means.map((mean, row) => mean / (exposure?.[row] ?? 1));
  return { role: 'x', name: 'Fitted value', values, ...momentsOf(values) };
}

function against(summary: Summary, across: Series): Summary {
  return { ...summary, series: [{ ...across, role: 'x' }, ...summary.series.filter(({ role }) => role !== 'x')] };
}
