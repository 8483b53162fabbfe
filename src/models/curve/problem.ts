import { constant } from '../../formula/algebra';
import { compile, type Frame } from '../../formula/compile';
import { derivative, linearNames } from '../../formula/derivative';
import { substitute, type Expression } from '../../formula/expression';
import type { Bounds } from '../../numeric/bounded-step';
import { filterRows, findSeries, seriesOf, type Series, type Summary } from '../../numeric/summary';
import type { Range } from '../../protocol/declaration';
import { isRefusal, refuse, type Refusal } from '../../protocol/result';
import { curveOf, isCalled, type Curve } from './names';
import { byName, type CurveOptions } from './options';
import { brief } from './wording';

/** The mean as a function of the free parameters. Arrays follow the order of `parameters`. */
export interface Shape {
  /** With numbers in place of `pi` and the fixed parameters. */
  expression: Expression;
  parameters: string[];
  slopes: Expression[];
  bounds: Bounds;
  /** Those that can be solved for directly once the others are known. */
  linear: boolean[];
}

/** Everything that a fit, its plots and its working need to know. */
export interface Problem {
  curve: Curve;
  shape: Shape;
  /** Only the rows within the range. */
  summary: Summary;
  table: Frame;
  y: Float64Array;
  exposure?: Float64Array;
  /** Never with the Poisson likelihood. */
  sigma?: Float64Array;
  /** Where the size of the errors comes from: the counts, the sigma column, or the scatter about the curve. */
  noise: 'poisson' | 'sigma' | 'scatter';
  /** The one column that the curve is a function of, unless there are several. */
  abscissa?: Series;
}

export function problemOf(whole: Summary, options: CurveOptions): Problem | Refusal {
  const namedIn = ({ series }: Summary): Series[] => series.filter(({ role }) => role === 'named');
  const names = namedIn(whole).map(({ name }) => name);
  const curve = curveOf(options, names);
  if (isRefusal(curve)) return curve;
  const summary = options.range ? withinRange(whole, options.range) : whole;
  if (isRefusal(summary)) return summary;

  const x = seriesOf(summary, 'x');
  const used = curve.data.map((name) =>
    name === 'x' ? x : namedIn(summary)[names.findIndex((column) => isCalled(column, name))],
  );
  const isPoisson = options.likelihood === 'poisson';
  const sigma = isPoisson ? undefined : findSeries(summary, 'error')?.values;
  return {
    curve,
    shape: shapeOf(curve, options),
    summary,
    table: { rows: summary.n, columns: new Map(curve.data.map((name, k) => [name, used[k].values])) },
    y: seriesOf(summary, 'y').values,
    exposure: findSeries(summary, 'exposure')?.values,
    sigma,
    noise: isPoisson ? 'poisson' : sigma ? 'sigma' : 'scatter',
    abscissa: new Set(used.map(({ name }) => name)).size > 1 ? undefined : (used[0] ?? x),
  };
}

/** Whether the objective is exactly a paraboloid, so that the covariance says all there is to say about it. */
export function isLinearLeastSquares({ noise, shape }: Problem): boolean {
  return noise !== 'poisson' && shape.linear.every(Boolean) && !shape.bounds.flat().some(Number.isFinite);
}

/** The mean of y on each row. A Poisson mean on the boundary may round to just below zero, and is taken as zero. */
export function meansAt({ shape, table, exposure, noise }: Problem): (theta: number[]) => Float64Array {
  const program = compile([shape.expression], shape.parameters, table);
  const means = new Float64Array(table.rows);
  return (theta) => {
    program(theta, ([f], first, count) => means.set(f.subarray(0, count), first));
    if (exposure) for (let row = 0; row < means.length; row++) means[row] *= exposure[row];
    if (noise === 'poisson') for (let row = 0; row < means.length; row++) if (means[row] < 0) means[row] = 0;
    return means;
  };
}

/** Puts numbers in place of the fixed parameters, and of `pi` unless that name is `taken`. */
export function withConstants(expression: Expression, options: CurveOptions, taken: string[]): Expression {
  const known = byName(options.fixed);
  if (!taken.includes('pi')) known.set('pi', Math.PI);
  return substitute(expression, (name) => {
    const value = known.get(name);
    return value === undefined ? undefined : constant(value);
  });
}

function shapeOf(curve: Curve, options: CurveOptions): Shape {
  const [fixed, bounds] = [byName(options.fixed), byName(options.bounds)];
  const expression = withConstants(curve.expression, options, [...curve.data, ...curve.parameters]);
  const parameters = curve.parameters.filter((name) => !fixed.has(name));
  const linear = linearNames(expression, parameters);
  return {
    expression,
    parameters,
    slopes: parameters.map((name) => derivative(expression, name)),
    bounds: parameters.map((name) => bounds.get(name) ?? [-Infinity, Infinity]),
    linear: parameters.map((name) => linear.includes(name)),
  };
}

function withinRange(summary: Summary, [low, high]: Range): Summary | Refusal {
  const { values, name, min, max } = seriesOf(summary, 'x');
  const within = filterRows(summary, (row) => values[row] >= low && values[row] <= high);
  if (within.n > 0) return within;
  return refuse('range', `No row lies in the range: ${name} runs from ${brief(min)} to ${brief(max)}.`);
}
