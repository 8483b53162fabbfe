import { group } from 'd3-array';
import { constant } from '../../formula/algebra';
import { substitute } from '../../formula/expression';
import { inputsOf } from '../../inference/inputs';
import { byName } from '../../inference/settings';
import { effectiveVarianceTerm, type ErrorSource } from '../../likelihood/effective-variance';
import { NOISES, type Noise } from '../../likelihood/noise';
import { binomialNoise } from '../../likelihood/noise/binomial';
import { gaussianNoise } from '../../likelihood/noise/gaussian';
import { meanFunctionOf, regressionTerm, type MeanFunction } from '../../likelihood/regression';
import type { Rows } from '../../likelihood/rows';
import type { Term } from '../../likelihood/term';
import type { Bounds } from '../../numeric/bounded-step';
import { errorsOf, filterRows, findSeries, seriesOf, type Series, type Summary } from '../../numeric/summary';
import type { Range } from '../../protocol/declaration';
import { isRefusal, refuse, type Refusal } from '../../protocol/result';
import { brief } from '../../report/round';
import { curveOf, isCalled, type Curve } from './names';
import type { CurveOptions } from './options';
import { originFor, type Origin } from './origin';

/** The mean function, with numbers in place of `pi` and the fixed parameters, and the bounds of the free ones. */
export interface BoundedMean extends MeanFunction {
  bounds: Bounds;
}

/** What is to be fitted to what. */
export interface Problem {
  curve: Curve;
  /** With the measured inputs at their values, and the same with them as parameters, if the formula names any. */
  shape: BoundedMean;
  measuredShape?: BoundedMean;
  origin?: Origin;
  /** Only the rows within the range. */
  summary: Summary;
  /** Their `sigma` is y's own error. */
  rows: Rows;
  noise: Noise;
  /** Present where a column of the formula has errors. */
  errorSources?: ErrorSource[];
}

/** One problem for each group, about one origin. */
export function problemsOf(groups: Summary[], options: CurveOptions): (Problem | Refusal)[] {
  const curve = curveOf(
    options,
    namedIn(groups[0]).map(({ name }) => name),
  );
  if (isRefusal(curve)) return groups.map(() => curve);
  const parts = groups.map((whole) => (options.range ? withinRange(whole, options.range) : whole));
  const abscissas = parts.flatMap((summary) =>
    isRefusal(summary) ? [] : (rowsOf(summary, curve, gaussianNoise).abscissa ?? []),
  );
  const noise =
    NOISES.find(({ id }) => id === options.likelihood) ??
    (findSeries(groups[0], 'trials') ? binomialNoise : gaussianNoise);
  const plateaus = noise === binomialNoise ? (curve.preset?.plateaus ?? []) : [];
  const bounds = { ...Object.fromEntries(plateaus.map((name): [string, Range] => [name, [0, 1]])), ...options.bounds };
  const shapes = shapesOf(curve, { ...options, bounds }, abscissas);
  return parts.map((summary) => {
    if (isRefusal(summary)) return summary;
    const problem = {
      curve,
      ...shapes,
      summary,
      noise,
      rows: rowsOf(summary, curve, noise),
      errorSources: noise.isSquares ? errorSourcesOf(summary, curve) : undefined,
    };
    return obstacleTo(problem, options) ?? problem;
  });
}

export function termOf({ shape, rows, noise, errorSources }: Problem): Term {
  return errorSources ? effectiveVarianceTerm(shape, rows, errorSources) : regressionTerm(shape, rows, noise);
}

/** Whether the size of the errors is known without looking at the residuals. */
export function hasErrorBars({ rows, errorSources }: Problem): boolean {
  return rows.sigma !== undefined || errorSources !== undefined;
}

/** The first row that a kind of noise cannot have made, or −1. */
export function firstInadmissible({ demand }: Noise, { y, exposure }: Rows): number {
  return demand ? y.findIndex((value, row) => !demand.admits(value, exposure?.[row] ?? 1)) : -1;
}

function namedIn({ series }: Summary): Series[] {
  return series.filter(({ role }) => role === 'named');
}

function columnsOf(summary: Summary, { data }: Curve): Series[] {
  return data.map(
    (name) =>
      (name === 'x' ? undefined : namedIn(summary).find((column) => isCalled(column.name, name))) ??
      seriesOf(summary, 'x'),
  );
}

function rowsOf(summary: Summary, curve: Curve, noise: Noise): Rows {
  const [used, y] = [columnsOf(summary, curve), seriesOf(summary, 'y')];
  return {
    frame: { rows: summary.n, columns: new Map(curve.data.map((name, k) => [name, used[k].values])) },
    y: y.values,
    exposure: (findSeries(summary, 'trials') ?? findSeries(summary, 'exposure'))?.values,
    sigma: noise.isSquares ? errorsOf(summary, y) : undefined,
    abscissa: new Set(used.map(({ name }) => name)).size > 1 ? undefined : (used[0] ?? seriesOf(summary, 'x')),
  };
}

function errorSourcesOf(summary: Summary, curve: Curve): ErrorSource[] | undefined {
  const used = columnsOf(summary, curve);
  const errors = summary.series.filter(({ errorOf }) => errorOf !== undefined);
  const sources = [...group(errors, ({ name }) => name).values()].map((parts): ErrorSource => {
    const reaching = (series: Series): Float64Array | undefined =>
      parts.find(({ errorOf = -1 }) => summary.series[errorOf] === series)?.values;
    const columns = curve.data.flatMap((name, k): [string, Float64Array][] => {
      const values = reaching(used[k]);
      return values ? [[name, values]] : [];
    });
    return { y: reaching(seriesOf(summary, 'y')), columns: new Map(columns) };
  });
  return sources.some(({ columns }) => columns.size > 0) ? sources : undefined;
}

function shapesOf(
  curve: Curve,
  options: CurveOptions,
  abscissas: Series[],
): Pick<Problem, 'shape' | 'measuredShape' | 'origin'> {
  const [fixed, bounds, given] = [byName(options.fixed), byName(options.bounds), byName(options.given)];
  const free = curve.parameters.filter((name) => !fixed.has(name) && !given.has(name));
  const shapeIn = (parameters: string[], formula: Curve['expression']): BoundedMean => {
    const expression = substitute(formula, (name) => {
      if (parameters.includes(name) || curve.data.includes(name)) return undefined;
      return constant(fixed.get(name) ?? given.get(name)?.value ?? Math.PI);
    });
    return {
      ...meanFunctionOf(expression, parameters),
      bounds: parameters.map((name) => bounds.get(name) ?? [-Infinity, Infinity]),
    };
  };
  const plain = shapeIn(free, curve.expression);
  const movable = free.filter((name) => !options.staysAtZero && !bounds.has(name) && !byName(options.priors).has(name));
  const origin = originFor(curve, plain, movable, abscissas);
  const { names } = inputsOf(options);
  const measured = names.some((name) => curve.parameters.includes(name));
  return {
    shape: origin ? shapeIn(free, origin.expression) : plain,
    measuredShape: measured
      ? shapeIn([...free, ...names.filter((name) => curve.parameters.includes(name))], (origin ?? curve).expression)
      : undefined,
    origin,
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
function obstacleTo(
  { summary, shape, rows, noise, errorSources }: Problem,
  options: CurveOptions,
): Refusal | undefined {
  const needed = shape.parameters.filter((name) => !options.shared?.includes(name)).length;
  if (summary.n < needed) {
    const held = `${options.range ? 'the range holds' : 'the data has'} only ${summary.n}`;
    return refuse('too-few', `Fitting ${needed} parameters takes at least ${needed} points, and ${held}.`);
  }
  const y = seriesOf(summary, 'y');
  const size = Math.max(-y.min, y.max);
  if (!rows.sigma && size > 0 && size < 1e-130)
    return refuse('underflow', 'The values of y are too small to square. Use smaller units.');
  const exact = errorSources ? -1 : (rows.sigma?.indexOf(0) ?? -1);
  if (exact >= 0) {
    const line = summary.lines[exact];
    return refuse(
      'bad-error',
      `The error of ${y.name} comes to 0 on line ${line}, but an error must be above zero. Add a constant part to it.`,
      { line },
    );
  }
  if (findSeries(summary, 'trials') && findSeries(summary, 'exposure'))
    return refuse('option', 'A curve takes trials or an exposure, not both.');
  const row = firstInadmissible(noise, rows);
  if (row < 0)
    return noise.range && y.max === 0
      ? refuse('no-counts', 'Every count is zero, so there is no curve to fit.')
      : undefined;
  const line = summary.lines[row];
  const trials = noise === binomialNoise ? `, out of ${rows.exposure?.[row] ?? 1}` : '';
  const message = `The ${noise.id.replace('poisson', 'Poisson')} likelihood needs ${noise.demand?.wording}, but line ${line} has “${y.values[row]}” in ${y.name}${trials}.`;
  return refuse('not-counts', message, {
    line,
    fixes: [{ label: 'Use the Gaussian likelihood', options: { likelihood: 'gaussian' } }],
  });
}
