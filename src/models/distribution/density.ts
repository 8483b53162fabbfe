import { range } from 'd3-array';
import type { Distribution, Family, FamilyParameter } from '../../distributions/family';
import { normaliser, panelsFor, type TypedDensity } from '../../distributions/typed';
import { constant } from '../../formula/algebra';
import { linearNames } from '../../formula/derivative';
import { evaluate, namesIn, substitute } from '../../formula/expression';
import { parseFormula } from '../../formula/parse';
import { typesetName } from '../../formula/typeset';
import { estimationOf } from '../../inference/estimation';
import { withInputs } from '../../inference/inputs';
import { formulaQuantity, type Quantities } from '../../inference/quantity';
import { byName, checkSettings } from '../../inference/settings';
import { momentsOf } from '../../numeric/moments';
import type { Range } from '../../protocol/declaration';
import { isRefusal, refuse, type Note, type Refusal } from '../../protocol/result';
import { brief, pIs } from '../../report/round';
import { chanceOf, featuresOf } from '../curve/features';
import type { CurveOptions } from '../curve/options';
import { problemsOf } from '../curve/problem';
import { parametersOf, solve, type Solved } from '../curve/solve';
import type { StatefulFit } from '../model';
import { spaced } from '../plots/graph';
import { written } from '../working';
import { inferFamily, type DistributionState, type Extras } from './infer';
import { isUnfit, maximise } from './maximise';
import type { SampleData } from './observations';
import type { DistributionOptions } from './options';

/** A signal over a flat background between `low` and `high`. Each part has unit area, so that `share` is the signal's. */
interface Preset {
  formula: string;
  ranges: Record<string, Range>;
  /** The curve that is fitted to a histogram for a start, and the start from its values. */
  curve: (low: number) => string;
  start: (valueOf: (name: string) => number, width: number) => Record<string, number>;
}

const POSITIVE: Range = [0, Infinity];
const shareOf = (signal: number, background: number): number =>
  Math.min(Math.max(signal / (signal + background) || 0, 0.001), 0.999);

const PRESETS: Record<NonNullable<DistributionOptions['preset']>, Preset> = {
  decay: {
    formula: 'share*exp(-(x - low)/tau)/(tau*(1 - exp(-(high - low)/tau))) + (1 - share)/(high - low)',
    ranges: { share: [0, 1], tau: POSITIVE },
    curve: (low) => `A*exp(-(x - ${low})/tau) + B`,
    start: (valueOf, width) => ({
      share: shareOf(valueOf('A') * valueOf('tau'), valueOf('B') * width),
      tau: Math.min(valueOf('tau'), width),
    }),
  },
  peak: {
    formula:
      'share*exp(-(x - mu)^2/(2*sigma^2))/(sigma*sqrt(pi/2)*(erf((high - mu)/(sigma*sqrt(2))) - erf((low - mu)/(sigma*sqrt(2))))) + (1 - share)/(high - low)',
    ranges: { share: [0, 1], sigma: POSITIVE },
    curve: () => 'A*exp(-(x - mu)^2/(2*sigma^2)) + B',
    start: (valueOf, width) => ({
      share: shareOf(2.5 * valueOf('A') * valueOf('sigma'), valueOf('B') * width),
      mu: valueOf('mu'),
      sigma: valueOf('sigma'),
    }),
  },
};

/** The factor that turns a typed density into the heights of a histogram. */
const SCALE = 'histogram_scale';

/** A typed or ready-made density, fitted to the events themselves. A curve through their histogram gives the start. */
export function fitDensity(
  data: SampleData,
  options: DistributionOptions,
  onProgress?: (done: number) => void,
): StatefulFit<DistributionState> | Refusal {
  const preset = options.density?.trim() ? undefined : PRESETS[options.preset ?? 'decay'];
  const formula = parseFormula(preset?.formula ?? options.density ?? '', 'The density');
  if (isRefusal(formula)) return formula;
  if (!namesIn(formula.expression).has('x') && !data.window)
    return refuse('option', 'A density is a formula in x, and this one has none.');
  const { values } = data.sample.tally;
  const seen: Range = [values[0], values[values.length - 1]];
  if (values.length < 3) return refuse('too-few', 'A typed density needs at least three different values.');
  const whole: Range = data.window ?? [seen[0] >= 0 ? 0 : -Infinity, Infinity];
  // A flat background has no area without ends.
  const domain = whole.map((end, side) =>
    preset && (!data.window || !Number.isFinite(end)) ? seen[side] : end,
  ) as Range;
  if (!preset && domain[0] === -Infinity && seen[0] >= 0) domain[0] = 0;
  const constants = new Map([
    ['pi', Math.PI],
    ...(preset
      ? [
          ['low', domain[0]],
          ['high', domain[1]],
        ]
      : []),
  ] as [string, number][]);
  const expression = substitute(formula.expression, (name) =>
    constants.has(name) ? constant(constants.get(name) ?? NaN) : undefined,
  );
  const names = [...namesIn(expression)].filter((name) => name !== 'x');
  const fault = checkSettings(options, names, 'the density');
  if (fault) return fault;

  const density: TypedDensity = { expression, names, domain };
  const idle = idleFactor(density, options);
  const settings = idle ? { ...options, fixed: { ...options.fixed, [idle]: 1 } } : options;
  const edges = spaced(seen, Math.round(Math.min(Math.max(2 * Math.sqrt(data.sample.n), 8), 1024)) + 1);
  const rough = fitHistogram(
    data,
    edges,
    preset ? presetCurve(preset, domain, edges, settings) : { ...settings, formula: `${SCALE}*(${formula.text})` },
  );
  if (isRefusal(rough)) return rough;
  const { problem, term, optimum } = rough;
  const known = (name: string): number | undefined =>
    byName(settings.fixed).get(name) ?? byName(settings.given).get(name)?.value;
  const valueOf = (name: string): number => known(name) ?? optimum.theta[problem.shape.parameters.indexOf(name)];
  const found = byName(preset?.start(valueOf, domain[1] - domain[0]));
  const start = names.map((name) => known(name) ?? found.get(name) ?? valueOf(name));

  // A background that the histogram puts just below zero may be just above it.
  const linear = linearNames(expression, names);
  const lifted = start.map((value, j) =>
    linear.includes(names[j]) && known(names[j]) === undefined ? Math.abs(value) : value,
  );
  const distributionAt = normaliser(density, panelsFor(density, start, spaced(seen, Math.max(edges.length, 65))));
  const starts = [start, lifted].filter((each) => typeof distributionAt(each) !== 'string');
  if (optimum.value === Infinity || starts.length === 0)
    return refuseFlaw(optimum.value === Infinity ? 'negative' : distributionAt(lifted), domain, seen);

  const { covariance } = estimationOf({ ...term, curvature: undefined }, parametersOf(problem), optimum);
  const parameters = names.map((name, j): FamilyParameter => {
    const error = Math.hypot(...(covariance[problem.shape.parameters.indexOf(name)] ?? []));
    const fallback = (Math.abs(start[j]) || 1) / Math.sqrt(data.sample.n);
    return {
      name,
      symbol: typesetName(name),
      kind: 'free',
      error: error > 0 && error < 1e3 * fallback ? error : fallback,
      range: preset?.ranges[name] ?? [-Infinity, Infinity],
      keepsSign: !linear.includes(name),
    };
  });
  const family: Family = {
    id: options.density?.trim() ? 'typed' : (options.preset ?? 'decay'),
    name: preset ? (options.preset ?? '') : 'typed',
    support: 'real',
    domain,
    hasFeatures: true,
    parameters,
    formula: String.raw`f(x) \propto ${written(formula.expression)}`,
    at(at) {
      const distribution = distributionAt(at);
      return typeof distribution === 'string' ? IMPOSSIBLE : distribution;
    },
    starts: () => starts.slice(0, 1),
  };
  const fitted = maximise(
    family,
    { ...data, window: domain.some(Number.isFinite) && (data.window || preset) ? domain : undefined },
    settings,
  );
  if (isUnfit(fitted)) {
    const message =
      'No maximum of the likelihood was found: the best fit may need a negative density, or a part of it may collapse onto single values. Try bounds, or a simpler formula.';
    return refuse(
      'no-maximum',
      fitted.reason.code === 'no-maximum' ? message : `The density cannot be fitted: ${fitted.reason.message}.`,
    );
  }

  const [peak] = featuresOf(problem).filter(({ place }) => !byName(options.start).has(problem.shape.parameters[place]));
  const chance = peak ? chanceOf(peak, problem, optimum, 1, Infinity, 1) : 0;
  const withheld = chance > 0.05 ? [...fitted.estimation.parameters.keys()] : undefined;
  const { n } = data.sample;
  // The number of events is itself a Poisson count, as in an extended likelihood.
  const estimation = preset
    ? withInputs(fitted.estimation, { names: ['events'], values: [n], factor: [[Math.sqrt(n)]] }, false)
    : fitted.estimation;
  const signal = parseFormula('share*events');
  const notes: Note[] = idle
    ? [
        {
          code: 'normalised',
          message: `${idle} is held at 1: the density is normalised, so an overall factor has no effect.`,
        },
      ]
    : [];
  const extras: Extras = {
    quantities: (all: Quantities) =>
      new Map(preset && !isRefusal(signal) ? [['signal', formulaQuantity(signal.expression, all)]] : []),
    doubts: withheld && [
      `No ${peak.kind} was found: chance alone gives one as strong somewhere in such data (${pIs(chance)}), so these values have no errors.`,
    ],
    notes:
      preset && !data.window
        ? [
            {
              code: 'window',
              message: `The background is taken to span the values, ${brief(domain[0])} to ${brief(domain[1])}. Give the window if it is known.`,
            },
          ]
        : notes,
  };
  return inferFamily({ ...fitted, estimation: { ...estimation, withheld } }, settings, extras, onProgress);
}

const IMPOSSIBLE: Distribution = {
  logDensity: () => NaN,
  logLikelihood: () => NaN,
  cdf: () => NaN,
  quantile: () => NaN,
};

/** A free parameter that, with the others of its kind, only scales the whole formula. */
function idleFactor(
  { expression, names }: TypedDensity,
  { fixed = {}, given = {} }: DistributionOptions,
): string | undefined {
  const linear = linearNames(
    expression,
    names.filter((name) => !Object.hasOwn(fixed, name) && !Object.hasOwn(given, name)),
  );
  const vanishes = [0.7, 1.9].every(
    (at) => evaluate(expression, (name) => (linear.includes(name) ? 0 : name === 'x' ? at : 1.3)) === 0,
  );
  return vanishes ? linear.at(0) : undefined;
}

function presetCurve(
  preset: Preset,
  [low, high]: Range,
  edges: number[],
  { level, start = {}, fixed = {}, bounds = {} }: DistributionOptions,
): CurveOptions {
  const formula = preset.curve(low);
  const own = <T>(record: Record<string, T>): Record<string, T> =>
    Object.fromEntries(Object.entries(record).filter(([name]) => name !== 'share'));
  const [narrowest, width] = [(edges[1] - edges[0]) / 3, high - low];
  const limits: Record<string, Range> = formula.includes('tau')
    ? { tau: [narrowest, 10 * width] }
    : { mu: [low, high], sigma: [narrowest, width] };
  const free = Object.entries({ A: POSITIVE, ...limits, ...own(bounds) }).filter(
    ([name]) => !Object.hasOwn(fixed, name),
  );
  return { level, formula, start: own(start), fixed: own(fixed), bounds: Object.fromEntries(free) };
}

function fitHistogram({ sample: { tally } }: SampleData, edges: number[], options: CurveOptions): Solved | Refusal {
  const count = edges.length - 1;
  const heights = new Float64Array(count);
  const perUnit = count / (edges[count] - edges[0]);
  for (let i = 0; i < tally.values.length; i++)
    heights[Math.min(Math.floor((tally.values[i] - edges[0]) * perUnit), count - 1)] += tally.weights[i];
  const centres = Float64Array.from(range(count), (i) => (edges[i] + edges[i + 1]) / 2);
  const series = Object.entries({ x: centres, y: heights.map(Math.round) }).map(([role, values]) => ({
    role,
    name: role,
    values,
    ...momentsOf(values),
  }));
  const { level, formula, start, fixed, bounds, given } = options;
  const own = {
    level,
    formula,
    start,
    fixed,
    given,
    bounds: formula?.startsWith(SCALE) ? { ...bounds, [SCALE]: POSITIVE } : bounds,
    likelihood: 'poisson',
    staysAtZero: true,
  };
  const [problem] = problemsOf([{ n: count, series, lines: new Uint32Array(count) }], own);
  return isRefusal(problem) ? problem : solve(problem, byName(start));
}

function refuseFlaw(flaw: Distribution | string, domain: Range, seen: Range): Refusal {
  const isOpen = !domain.every(Number.isFinite);
  const fixes = isOpen ? [{ label: 'Use the range of the values', options: { range: seen } }] : undefined;
  const where = `between ${brief(domain[0])} and ${brief(domain[1])}`.replace(/-?Infinity/g, (word) =>
    word.length > 8 ? '−∞' : '∞',
  );
  const advice = isOpen ? 'Give the range in which values could be seen.' : 'Check the formula, or give bounds.';
  return flaw === 'negative'
    ? refuse(
        'negative-density',
        `The density is negative or undefined somewhere ${where}, for all values of its parameters that suit the data. ${advice}`,
        { fixes },
      )
    : refuse('no-area', `The density has no finite area ${where}, so it cannot be normalised. ${advice}`, { fixes });
}
