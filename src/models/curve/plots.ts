import { tabulate } from '../../formula/compile';
import { momentsOf } from '../../numeric/moments';
import { seriesOf, type Series, type Summary } from '../../numeric/summary';
import type { Plot, View } from '../../protocol/plot';
import { devianceResiduals, fitPlot, MOST_ERROR_BARS, observedCounts, residualPlot } from '../counts/plots';
import type { FittedCurve, Observations } from '../counts/plots';
import type { FittedGroup } from '../model';
import { axisOf, spaced } from '../plots/curve';
import { pick, thinnedRows } from '../plots/thin';
import { pairContours } from './contours';
import { propagated } from './covariance';
import type { Solved } from './intervals';
import { finiteSlope } from './linearise';
import { withLogAxis } from './log-axis';
import type { CurveOptions } from './options';
import { meansAt, type Problem } from './problem';
import { recall } from './recall';

export function curvePlots(fitted: FittedGroup<CurveOptions>, view: View): Plot[] {
  const solved = recall(fitted);
  const { problem, optimum } = solved;
  const { level } = fitted.options;
  const means = meansAt(problem)(optimum.theta);
  // A formula of several columns has no one curve, so the data is drawn against what the formula predicts.
  const across = problem.abscissa ?? fittedValues(problem, means);
  const summary = against(problem.summary, across);
  const diagonal = [across.min, across.max];
  const curve = problem.abscissa
    ? { label: 'Fit', level, ...graphOf(solved, across) }
    : { label: 'Perfect agreement', level, line: { x: diagonal, y: diagonal } };
  const observed = observations(problem);
  const plot = fitPlot(summary, 'Data and fitted curve', observed, curve);
  return [
    withLogAxis({ ...plot, setsRange: problem.abscissa !== undefined }, observed.y, problem.noise === 'poisson', view),
    residualPlot(summary, ...residualsOf(problem, means)),
    ...pairContours(solved, fitted, view),
  ];
}

const POSITIONS = 601;

/** The curve, and its pointwise band by propagation of the errors. */
function graphOf({ problem, optimum, errors }: Solved, { min, max }: Series): Pick<FittedCurve, 'line' | 'band'> {
  const { shape, curve, noise } = problem;
  const positions = Float64Array.from(spaced([min, max], POSITIONS));
  const table = { rows: POSITIONS, columns: new Map(curve.data.map((name) => [name, positions])) };
  const [heights, ...slopes] = tabulate([shape.expression, ...shape.slopes], shape.parameters, table, optimum.theta);
  const drawn = [...heights.keys()].filter((i) => Number.isFinite(heights[i]));
  const possible = (height: number): number => (noise === 'poisson' ? Math.max(height, 0) : height);
  const line = { x: pick(positions, drawn), y: pick(heights, drawn).map(possible) };
  const { scaled, quantile } = errors;
  if (!scaled) return { line };
  const gradientAt = (i: number): number[] => slopes.map((slope) => finiteSlope(slope[i]));
  const reach = drawn.map((i) => quantile * propagated(scaled, gradientAt(i)));
  if (!reach.every(Number.isFinite)) return { line };
  const edge = (side: number): number[] => line.y.map((height, k) => possible(height + side * reach[k]));
  return { line, band: { x: line.x, low: edge(-1), high: edge(1) } };
}

function observations({ summary, noise, y, sigma, exposure }: Problem): Observations {
  if (noise === 'poisson') return observedCounts(summary);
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

function residualsOf({ noise, y, sigma }: Problem, means: Float64Array): [title: string, residuals: Float64Array] {
  if (noise === 'poisson') return ['Deviance residual', devianceResiduals(y, means)];
  return [
    sigma ? 'Residual / error bar' : 'Residual',
    y.map((value, row) => (value - means[row]) / (sigma?.[row] ?? 1)),
  ];
}

function fittedValues({ exposure }: Problem, means: Float64Array): Series {
  const values = means.map((mean, row) => mean / (exposure?.[row] ?? 1));
  return { role: 'x', name: 'Fitted value', values, ...momentsOf(values) };
}

function against(summary: Summary, across: Series): Summary {
  return { ...summary, series: [{ ...across, role: 'x' }, ...summary.series.filter(({ role }) => role !== 'x')] };
}
