import { compile } from '../../formula/compile';
import type { Expression } from '../../formula/expression';
import { bandOf } from '../../inference/surface';
import { poissonNoise } from '../../likelihood/noise/poisson';
import { proportionalNoise } from '../../likelihood/noise/proportional';
import { finiteSlope } from '../../likelihood/regression';
import { clamp } from '../../numeric/bounds';
import { betaQuantile, normalCdf } from '../../numeric/special';
import { errorsOf, seriesOf, seriesOfValues, type Series, type Summary } from '../../numeric/summary';
import type { Range } from '../../protocol/declaration';
import type { Mark, Plot, View } from '../../protocol/plot';
import type { FittedGroup } from '../model';
import { axisOf, spaced } from '../plots/graph';
import { MOST_GROUPS_OVERLAID } from '../plots/groups';
import { likelihoodPlots } from '../plots/likelihood';
import {
  devianceResiduals,
  fitPlot,
  MOST_ERROR_BARS,
  observedCounts,
  residualPlot,
  type DrawnRows,
  type FittedCurve,
} from '../plots/regression';
import { thinnedRows } from '../plots/thin';
import type { CurveFit } from './fit';
import { logarithmicX, withLogAxis, withLogX } from './log-axis';
import type { CurveOptions } from './options';
import { heightAt } from './predictions';
import type { Problem } from './problem';

type Group = FittedGroup<CurveOptions, CurveFit>;

const POSITIONS = 601;

export function curvePlots({ state, fit, options: { level } }: Group, view: View): Plot[] {
  const { problem, inference, means } = state;
  const { rows, noise, curve } = problem;
  // A formula of several columns has no one curve, so the data is drawn against what the formula predicts.
  const across = rows.abscissa ?? fittedValues(problem, means());
  const summary = against(problem.summary, across);
  const predictions = fit.predictions ?? [];
  const asked = predictions.map(({ x }) => x.value);
  const span: Range = [Math.min(across.min, ...asked), Math.max(across.max, ...asked)];
  const scale =
    rows.abscissa &&
    logarithmicX(
      [
        rows.abscissa,
        { values: Float64Array.from([across.max, ...asked]), min: Math.min(across.max, ...asked), max: span[1] },
      ],
      curve.preset?.isLogarithmic,
      view,
    );
  const graph = rows.abscissa
    ? { label: 'Fit', ...graphOf(state, scale?.positions(span, POSITIONS) ?? spaced(span, POSITIONS)) }
    : { label: 'Perfect agreement', line: { x: span, y: span } };
  const observed = observations(problem);
  const plot = fitPlot(summary, 'Data and fitted curve', observed, { ...graph, level });
  if (predictions.length > 0)
    plot.marks.push({
      type: 'points',
      shape: 'cross',
      label: 'Read from the curve',
      tone: 1,
      x: asked,
      y: predictions.map(({ y }) => y.value),
    });
  const main = withLogAxis(
    { ...plot, setsRange: rows.abscissa !== undefined },
    observed.y,
    noise === poissonNoise || noise === proportionalNoise,
    view,
  );
  return [
    withLogX(main, scale, true),
    withLogX(residualPlot(summary, ...residualsOf(state)), scale),
    ...likelihoodPlots(inference, view),
  ];
}

/** All groups' points and curves on one pair of axes. */
export function curveGroupPlots(groups: Group[], view: View): Plot[] {
  const drawn = groups.slice(0, MOST_GROUPS_OVERLAID);
  const abscissas = drawn.flatMap(({ state }) => state.problem.rows.abscissa ?? []);
  if (abscissas.length === 0) return [];
  const { options, state: first } = drawn[0];
  const scale = logarithmicX(abscissas, first.problem.curve.preset?.isLogarithmic, view);
  const span: Range = [Math.min(...abscissas.map(({ min }) => min)), Math.max(...abscissas.map(({ max }) => max))];
  const plots = drawn.map(({ state, fit }, i) => {
    const { line } = graphOf(state, scale?.positions(span, 201) ?? spaced(span, 201), false);
    return fitPlot(against(state.problem.summary, abscissas[i]), '', observations(state.problem, 300), {
      label: fit.group ?? '',
      line,
      level: options.level,
    });
  });
  const marks = plots.flatMap((plot, tone) =>
    plot.marks.map((mark): Mark => (mark.type === 'region' ? mark : { ...mark, tone })),
  );
  const caption = drawn.length < groups.length ? `Shows the first ${drawn.length} groups.` : undefined;
  return [withLogX({ ...plots[0], id: 'groups', title: 'All groups', caption, marks, setsRange: true }, scale, true)];
}

/** The curve and its pointwise band, where the formula is defined. */
function graphOf(fitted: CurveFit, positions: number[], hasBand: boolean = true): Pick<FittedCurve, 'line' | 'band'> {
  const { problem, optimum, inference } = fitted;
  const { shape, curve, noise } = problem;
  const tabulator = (x: number[], expressions: Expression[]): ((theta: number[]) => number[][]) => {
    const program = compile(expressions, shape.parameters, {
      rows: x.length,
      columns: new Map(curve.data.map((name) => [name, Float64Array.from(x)])),
    });
    return (theta) => {
      const columns = expressions.map((): number[] => []);
      program(theta, (values, _, count) =>
        columns.forEach((column, k) => column.push(...values[k].subarray(0, count))),
      );
      return columns;
    };
  };
  const centre = inference.posterior?.centre ?? optimum.theta;
  const [all] = tabulator(positions, [shape.expression])(centre);
  // Every draw of a posterior is a curve of its own, so a band takes fewer positions.
  const x = positions.filter((_, i) => Number.isFinite(all[i]));
  const knots = inference.posterior ? x.filter((_, i) => i % 4 === 0 || i === x.length - 1) : x;
  const [heightsAt, slopesAt] = [[shape.expression], shape.jacobian].map((expressions) =>
    tabulator(knots, expressions),
  );
  const gradients = (theta: number[]): number[][] => {
    const slopes = slopesAt(theta);
    return knots.map((_, i) => slopes.map((slope) => finiteSlope(slope[i])));
  };
  const [least, most] = noise.range ?? [-Infinity, Infinity];
  const possible = (values: number[]): number[] => values.map((value) => clamp(value, least, most));
  const band =
    hasBand && x.length > 0
      ? bandOf(inference, {
          x: knots,
          heights: (theta) => heightsAt(theta)[0],
          gradients,
          at: (position) => heightAt(fitted, position),
        })
      : undefined;
  return {
    line: { x, y: possible(all.filter(Number.isFinite)) },
    band: band && { x: knots, low: possible(band.low), high: possible(band.high) },
  };
}

function observations({ summary, noise, rows: { y, sigma, exposure, abscissa } }: Problem, most?: number): DrawnRows {
  if (noise === poissonNoise) return observedCounts(summary);
  const rows = thinnedRows(y, most);
  const { title } = axisOf(seriesOf(summary, 'y'));
  const divisor = summary.series.find(({ values }) => values === exposure);
  const hasBars = rows.length <= MOST_ERROR_BARS;
  const heights = (bars: number): number[] =>
    rows.map((row) => (y[row] + bars * (sigma?.[row] ?? 0)) / (exposure?.[row] ?? 1));
  // Jeffreys' 68.3% interval of each share.
  const share = (side: number): number[] =>
    rows.map((row) =>
      y[row] === (side < 0 ? 0 : exposure?.[row])
        ? Number(side > 0)
        : betaQuantile(normalCdf(side), y[row] + 0.5, (exposure?.[row] ?? 1) - y[row] + 0.5),
    );
  const errors = abscissa && hasBars && noise.isSquares ? errorsOf(summary, abscissa) : undefined;
  const [left, right] = [-1, 1].map(
    (side) => errors && rows.map((row) => (abscissa?.values[row] ?? 0) + side * errors[row]),
  );
  return {
    rows,
    axis: { title: divisor ? `${title} / ${axisOf(divisor).title}` : title },
    y: heights(0),
    ...(sigma && hasBars && { low: heights(-1), high: heights(1) }),
    ...(divisor?.role === 'trials' && hasBars && { low: share(-1), high: share(1) }),
    ...(errors && { left, right }),
  };
}

function residualsOf({
  problem: { noise },
  rows,
  means: meansOfRows,
}: CurveFit): [title: string, residuals: Float64Array] {
  const means = meansOfRows();
  if (noise === poissonNoise) return ['Deviance residual', devianceResiduals(rows.y, means)];
  const unweighted = noise.isSquares ? 'Residual' : noise.range ? 'Pearson residual' : 'Residual / fit';
  const title = rows.sigma ? 'Residual / error' : unweighted;
  return [title, rows.y.map((value, row) => (value - means[row]) / Math.sqrt(noise.variance(means[row], rows, row)))];
}

function fittedValues({ rows: { exposure } }: Problem, means: Float64Array): Series {
  const values = means.map((mean, row) => mean / (exposure?.[row] ?? 1));
  return seriesOfValues('x', values, 'Fitted value');
}

function against(summary: Summary, across: Series): Summary {
  return { ...summary, series: [{ ...across, role: 'x' }, ...summary.series.filter(({ role }) => role !== 'x')] };
}
