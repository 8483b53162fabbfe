import { rollup } from 'd3-array';
import type { Family, Support } from '../../distributions/family';
import { evenNodesOf, nodesOf, sampleOf, tallied, type Sample } from '../../distributions/sample';
import type { Intervals, Observations } from '../../likelihood/sample';
import { gather, rowsWhere } from '../../numeric/gather';
import { filterRows, findSeries, seriesOf, type Summary } from '../../numeric/summary';
import { mergeTallies, tallyOf, tallyOfSorted, type Weighted } from '../../numeric/tally';
import type { Range } from '../../protocol/declaration';
import { refuse, type Note, type Refusal } from '../../protocol/result';
import { grouped, listed } from '../../protocol/words';
import { brief } from '../../report/round';
import type { DistributionOptions } from './options';

/** One group's values, prepared once for all families. */
export interface SampleData {
  /** Only the rows within the window. */
  summary: Summary;
  /** With a finite stand-in for each value that is not exact. */
  sample: Sample;
  /** Where any value is censored: what each row is known to lie between. Equal ends are an exact value. */
  censored?: {
    low: Float64Array;
    high: Float64Array;
    exact: Weighted;
    above: Weighted;
    below: Weighted;
    between: Intervals;
    events: number;
  };
  /** The step of the grid that all values lie on, and whether each is taken as its whole cell. */
  step?: number;
  isRounded: boolean;
  window?: Range;
  notes: Note[];
}

export function dataOf(whole: Summary, { range: window, rounded }: DistributionOptions): SampleData | Refusal {
  const [lower, upper] = [whole.series[0].values, upperOf(whole)];
  const summary = window ? filterRows(whole, (row) => !(upper[row] < window[0]) && !(lower[row] > window[1])) : whole;
  if (summary.n === 0) return refuse('range', `No value of ${whole.series[0].name} lies in the range.`);
  const outside = whole.lines.length - summary.lines.length;
  const notes: Note[] =
    outside > 0
      ? [
          {
            code: 'range',
            message: `The range leaves out ${grouped(outside)} of the ${grouped(whole.lines.length)} values.`,
          },
        ]
      : [];
  const ends = endsOf(summary);
  if (ends) return censoredData(summary, ends, window, notes);

  const sample = sampleOf(summary.tally ?? tallied(seriesOf(summary, 'x').values));
  const { values } = sample.tally;
  const step = rounded || (sample.n >= FEWEST_ROUNDED && values.length >= 3) ? stepOf(values) : undefined;
  const isRounded =
    step !== undefined && (rounded ?? (step > sample.sd / 3 || (values[0] === 0 && values.length <= MOST_CELLS)));
  return { summary, sample, step, isRounded, window, notes };
}

const FEWEST_ROUNDED = 15;
const MOST_CELLS = 1000;

/** The greatest common divisor of the gaps, by Euclid's algorithm, if the grid is not far finer than the values. */
function stepOf(ascending: Float64Array): number | undefined {
  const span = ascending[ascending.length - 1] - ascending[0];
  let step = span;
  for (let i = 1; i < ascending.length && step > span / 1e5; i++) {
    for (let rest = ascending[i] - ascending[i - 1]; rest > span / 1e7;)
      [step, rest] = [rest, Math.abs(step - rest * Math.round(step / rest))];
    step = span / Math.round(span / step);
  }
  return step > span / 1e5 ? Number(step.toPrecision(9)) : undefined;
}

function upperOf(summary: Summary): Float64Array {
  return (findSeries(summary, 'upper') ?? summary.series[0]).values;
}

/** From `upper`, from `event`, and from cells such as `32+`. Undefined where every value is exact. */
function endsOf(summary: Summary): [low: Float64Array, high: Float64Array] | undefined {
  const [x, upper] = [summary.series[0].values, upperOf(summary)];
  const [events, sides] = ['event', 'censoring'].map((role) => findSeries(summary, role)?.values);
  if (upper === x && !events && !sides) return undefined;
  const low = sides ? x.map((value, row) => (sides[row] < 0 ? -Infinity : value)) : x;
  const high = upper.map((value, row) => (events?.[row] === 0 || sides?.[row] === 1 ? Infinity : value));
  return low.every((value, row) => value === high[row]) ? undefined : [low, high];
}

function censoredData(
  summary: Summary,
  [low, high]: Float64Array[],
  window: Range | undefined,
  notes: Note[],
): SampleData | Refusal {
  const wrong = low.findIndex((from, row) => from > high[row] || (from === -Infinity && high[row] === Infinity));
  if (wrong >= 0) {
    const line = summary.lines[wrong];
    const fault =
      low[wrong] > high[wrong]
        ? `the lower end, ${low[wrong]}, is above the upper, ${high[wrong]}`
        : 'both ends are missing';
    return refuse('bad-interval', `On line ${line}, ${fault}.`, { line });
  }
  // A frequency table beyond a million values is written out in proportion.
  const weight = summary.n / low.length;
  const tallyWhere = (ends: Float64Array, holds: (from: number, to: number) => boolean): Weighted => {
    const { values, weights } = tallied(
      gather(
        ends,
        rowsWhere(ends.length, (row) => holds(low[row], high[row])),
      ),
    );
    return { values, weights: weight === 1 ? weights : weights.map((each) => each * weight) };
  };
  const [exact, above, below] = [
    tallyWhere(low, (from, to) => from === to),
    tallyWhere(low, (_, to) => to === Infinity),
    tallyWhere(high, (from) => from === -Infinity),
  ];
  const rows = rowsWhere(low.length, (row) => low[row] < high[row] && Number.isFinite(high[row] - low[row]));
  const alike = [
    ...rollup(
      rows,
      (same) => same,
      (row) => `${low[row]} ${high[row]}`,
    ).values(),
  ];
  const column = (of: (same: number[]) => number): Float64Array => Float64Array.from(alike, of);
  const between = {
    low: column(([row]) => low[row]),
    high: column(([row]) => high[row]),
    weights: column(({ length }) => length * weight),
  };
  const counts = [exact, above, below, between].map(({ weights }) =>
    Math.round(weights.reduce((sum, each) => sum + each, 0)),
  );
  if (counts[1] === summary.n || counts[2] === summary.n) {
    const [kind, side] =
      counts[1] > 0
        ? ['Nothing has failed yet: every value is only a lower limit', 'large']
        : ['Every value is only an upper limit', 'small'];
    return refuse(
      'no-events',
      `${kind}. Any distribution of ${side} enough values explains that, so there is nothing to estimate.`,
    );
  }
  const middles = between.low.map((from, i) => (from + between.high[i]) / 2);
  const sample = sampleOf(
    [exact, above, below, tallyOf({ values: middles, weights: between.weights })].reduce(mergeTallies),
  );
  const kinds = ['exact', 'only known to be above their value', 'only known to be below it', 'between two ends'];
  const message = `Of the ${grouped(summary.n)} values, ${listed(counts.flatMap((count, i) => (count > 0 ? `${grouped(count)} ${count === 1 ? 'is' : 'are'} ${kinds[i]}` : [])))}.`;
  const events = counts[0] + counts[3] + Math.min(counts[1], counts[2]);
  return {
    summary,
    sample,
    censored: { low, high, exact, above, below, between, events },
    isRounded: false,
    window,
    notes: [...notes, { code: 'censored', message }],
  };
}

/** What a family's likelihood is summed over, measured from an origin. A lower fineness gives fewer, wider bins. */
export function observationsFor(family: Family, data: SampleData, origin: number, fineness?: number): Observations {
  const { sample, censored, window, step = 0, isRounded } = data;
  const isCounts = family.support === 'counts';
  const moved = (values: Float64Array, by: number = 0): Float64Array =>
    origin === by ? values : values.map((value) => value - origin + by);
  const few = (tally: Weighted): Weighted => {
    const { values, weights } = sharedNodes(tally, sample, family.hasFeatures, fineness);
    return { values: moved(values), weights };
  };
  const seen = { n: sample.n, window: family.domain ? undefined : windowFor(family, data, origin) };
  if (isRounded && !isCounts) {
    const { values, weights } = sample.tally;
    return {
      ...seen,
      exact: tallyOfSorted(new Float64Array(0)),
      intervals: [{ low: moved(values, -step / 2), high: moved(values, step / 2), weights }],
    };
  }
  if (!censored) return { ...seen, exact: few(sample.tally), intervals: [] };
  const [above, below] = [few(censored.above), few(censored.below)];
  // A count below 3 is at most 2, and one between 3 and 5 is above 2.
  const less = -Number(isCounts);
  const intervals = [
    { low: above.values, high: above.values.map(() => (window?.[1] ?? Infinity) - origin), weights: above.weights },
    {
      low: below.values.map(() => (window?.[0] ?? -Infinity) - origin + less),
      high: below.values.map((value) => value + less),
      weights: below.weights,
    },
    { low: moved(censored.between.low, less), high: moved(censored.between.high), weights: censored.between.weights },
  ];
  return { ...seen, exact: few(censored.exact), intervals };
}

/** The window with its ends included: a count or a rounded value at an end brings its whole cell. */
export function windowFor(
  { support }: Family,
  { window, step = 1, isRounded, sample }: SampleData,
  origin: number,
): Range | undefined {
  if (!window) return undefined;
  if (support === 'counts') return [Math.ceil(window[0]) - 1, Math.floor(window[1])];
  const [first] = sample.tally.values;
  const edge = (end: number, round: (cells: number) => number, side: number): number =>
    (isRounded ? first + (round((end - first) / step + side * 1e-6) + side / 2) * step : end) - origin;
  return [edge(window[0], Math.ceil, -1), edge(window[1], Math.floor, 1)];
}

const DEMANDS: Record<Support, { admits: (low: number, high: number) => boolean; wording: string }> = {
  real: { admits: () => true, wording: 'a number' },
  'non-negative': { admits: (_, high) => high >= 0, wording: 'zero or more' },
  positive: { admits: (_, high) => high > 0, wording: 'above zero' },
  unit: { admits: (low, high) => high > 0 && low < 1, wording: 'above 0 and below 1' },
  counts: {
    admits: (low, high) => high >= 0 && [low, high].every((end) => Math.floor(end) === end),
    wording: 'a whole number, zero or more',
  },
};

/** Why a family cannot take the data, if it cannot. The message is a clause, to follow the family's name. */
export function obstacleTo(
  family: Family,
  { summary, sample, censored, isRounded, step = 0 }: SampleData,
  { fixed = {} }: DistributionOptions,
): Note | undefined {
  const { values } = seriesOf(summary, 'x');
  const [min, max] = [sample.tally.values[0], sample.tally.values[sample.tally.values.length - 1]];
  const { admits, wording } = DEMANDS[family.support];
  const half = isRounded && family.support !== 'counts' && max !== 1 ? step / 2 : 0;
  const isPlain =
    !censored &&
    [min, max].every((end) => admits(end - half, end + half)) &&
    (family.support !== 'counts' || sample.isWhole);
  const row = isPlain
    ? -1
    : values.findIndex((x, i) => !admits(censored?.low[i] ?? x - half, censored?.high[i] ?? x + half));
  if (row >= 0)
    return {
      code: 'outside-support',
      message: `every value must be ${wording}, but line ${summary.lines[row]} holds "${values[row]}"`,
      line: summary.lines[row],
    };

  const hasSpread = family.parameters.length - Object.keys(fixed).length > 1 && family.support !== 'counts';
  if (min === max && (hasSpread || (max === 0 && family.support !== 'real'))) {
    const found = sample.n === 1 ? 'there is only one value' : `all values are equal to ${brief(max, 15)}`;
    return { code: 'constant', message: `${found}, so the likelihood has no maximum` };
  }
  const fromEnd = family.support === 'unit' ? Math.min(sample.mean, 1 - sample.mean) : sample.mean;
  if (hasSpread && family.support !== 'real' && sample.sd < 1e-6 * fromEnd)
    return {
      code: 'narrow',
      message: 'the values differ by less than one part in a million, too little to find a shape from',
    };
  const message = censored || isRounded ? undefined : family.objection?.(sample);
  return message === undefined ? undefined : { code: 'no-maximum', message };
}

/** The sample that a family's first guesses come from, with stand-ins on the edge of its support moved inside. */
export function guideFor({ support }: Family, { sample }: SampleData): Sample {
  const { values, weights } = sample.tally;
  const lowest = values.find((value) => value > 0) ?? 1;
  const needsMoving =
    (support === 'positive' || support === 'unit') &&
    (values[0] <= 0 || (support === 'unit' && values[values.length - 1] >= 1));
  return needsMoving
    ? sampleOf(
        tallyOfSorted(
          values.map((value) => Math.min(Math.max(value, lowest / 4), support === 'unit' ? 0.999 : Infinity)),
          weights,
        ),
      )
    : sample;
}

const condensations = new WeakMap<Weighted, Map<string, Weighted>>();

/** Condensing takes a pass over the values, so the families of a ranking share the result. */
function sharedNodes(tally: Weighted, sample: Sample, areEven: boolean = false, fineness?: number): Weighted {
  if (tally === sample.tally && !areEven && !fineness) return sample.nodes;
  const known = condensations.get(tally) ?? new Map<string, Weighted>();
  const key = `${areEven} ${fineness}`;
  const nodes = known.get(key) ?? (areEven ? evenNodesOf(tally, fineness) : nodesOf(tally, sample, fineness));
  condensations.set(tally, known.set(key, nodes));
  return nodes;
}
