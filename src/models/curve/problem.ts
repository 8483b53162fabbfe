import { constant } from '../../formula/algebra';
import { substitute } from '../../formula/expression';
import { byName } from '../../inference/infer';
import type { Noise } from '../../likelihood/noise';
import { gaussianNoise } from '../../likelihood/noise/gaussian';
import { poissonNoise } from '../../likelihood/noise/poisson';
import { meanFunctionOf, type MeanFunction } from '../../likelihood/regression';
import type { Rows } from '../../likelihood/rows';
import type { Bounds } from '../../numeric/bounded-step';
import { filterRows, findSeries, seriesOf, type Series, type Summary } from '../../numeric/summary';
import type { Range } from '../../protocol/declaration';
import { isRefusal, refuse, type Refusal } from '../../protocol/result';
import { brief } from '../../report/round';
import { curveOf, isCalled, type Curve } from './names';
import type { CurveOptions } from './options';

/** The mean function, with numbers in place of `pi` and the fixed parameters, and the bounds of the free ones. */
export interface Shape extends MeanFunction {
  bounds: Bounds;
}

/** What is to be fitted to what. */
export interface Problem {
  curve: Curve;
  shape: Shape;
  /** Only the rows within the range. */
  summary: Summary;
  rows: Rows;
  noise: Noise;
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
  const noise = options.likelihood === 'poisson' ? poissonNoise : gaussianNoise;
  const rows: Rows = {
    frame: { rows: summary.n, columns: new Map(curve.data.map((name, k) => [name, used[k].values])) },
    y: seriesOf(summary, 'y').values,
    exposure: findSeries(summary, 'exposure')?.values,
    sigma: noise.isSquares ? findSeries(summary, 'error')?.values : undefined,
    abscissa: new Set(used.map(({ name }) => name)).size > 1 ? undefined : (used[0] ?? x),
  };
  const problem = { curve, shape: shapeOf(curve, options), summary, rows, noise };
  return obstacleTo(problem, options) ?? problem;
}

export function firstNonCount({ values }: Series): number {
  return values.findIndex((value) => value < 0 || !Number.isInteger(value));
}

function shapeOf(curve: Curve, options: CurveOptions): Shape {
  const [known, bounds] = [byName(options.fixed), byName(options.bounds)];
  const parameters = curve.parameters.filter((name) => !known.has(name));
  if (![...curve.data, ...curve.parameters].includes('pi')) known.set('pi', Math.PI);
  const expression = substitute(curve.expression, (name) =>
    known.has(name) ? constant(known.get(name) ?? NaN) : undefined,
  );
  return {
    ...meanFunctionOf(expression, parameters),
    bounds: parameters.map((name) => bounds.get(name) ?? [-Infinity, Infinity]),
  };
}

function withinRange(summary: Summary, [low, high]: Range): Summary | Refusal {
  const { values, name, min, max } = seriesOf(summary, 'x');
  const within = filterRows(summary, (row) => values[row] >= low && values[row] <= high);
  return within.n > 0
    ? within
    : refuse('range', `No row lies in the range: ${name} runs from ${brief(min)} to ${brief(max)}.`);
}

/** Why the fit cannot even be tried, if it cannot. */
function obstacleTo({ summary, shape, rows, noise }: Problem, options: CurveOptions): Refusal | undefined {
  const needed = shape.parameters.length;
  if (summary.n < needed) {
    const held = `${options.range ? 'the range holds' : 'the data has'} only ${summary.n}`;
    return refuse('too-few', `Fitting ${needed} parameters takes at least ${needed} points, and ${held}.`);
  }
  const y = seriesOf(summary, 'y');
  const size = Math.max(-y.min, y.max);
  if (!rows.sigma && size > 0 && size < 1e-130)
    return refuse('underflow', 'The values of y are too small to square. Use smaller units.');
  if (noise !== poissonNoise) return undefined;
  const row = firstNonCount(y);
  if (row < 0) return y.max > 0 ? undefined : refuse('no-counts', 'Every count is zero, so there is no curve to fit.');
  const line = summary.lines[row];
  const message = `The Poisson likelihood needs whole numbers from 0 up, but line ${line} has “${y.values[row]}” in ${y.name}.`;
  return refuse('not-counts', message, {
    line,
    fixes: [{ label: 'Use the Gaussian likelihood', options: { likelihood: 'gaussian' } }],
  });
}
