import { group, sum } from 'd3-array';
import { sampleOf, tallied, type Sample } from '../../distributions/sample';
import type { Intervals } from '../../likelihood/sample';
import { gather, rowsWhere } from '../../numeric/gather';
import { filterRows, findSeries, seriesOf, type Summary } from '../../numeric/summary';
import { mergeTallies, tallyOf, tallyOfSorted, type Weighted } from '../../numeric/tally';
import type { Range } from '../../protocol/declaration';
import { refuse, type Note, type Refusal } from '../../protocol/result';
import { grouped, listed } from '../../protocol/words';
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

export function sampleDataOf(whole: Summary, { range: window, rounded }: DistributionOptions): SampleData | Refusal {
  const summary = window ? withinWindow(whole, window) : whole;
  if (summary.n === 0) return refuse('range', `No value of ${whole.series[0].name} lies in the range.`);
  const message = `The range leaves out ${grouped(whole.n - summary.n)} of the ${grouped(whole.n)} values.`;
  const notes: Note[] = summary.n < whole.n ? [{ code: 'range', message }] : [];
  const ends = endsOf(summary);
  if (ends) return censoredData(summary, ends, window, notes);

  const sample = sampleOf(summary.tally ?? tallied(seriesOf(summary, 'x').values));
  const { values } = sample.tally;
  const step = rounded || (sample.n >= FEWEST_ROUNDED && values.length >= 3) ? stepOf(values) : undefined;
  const isRounded =
    step !== undefined && (rounded ?? (step > sample.sd / 3 || (values[0] === 0 && values.length <= MOST_CELLS)));
  return { summary, sample, step, isRounded, window, notes };
}

function withinWindow(whole: Summary, [low, high]: Range): Summary {
  const [lower, upper] = [whole.series[0].values, upperOf(whole)];
  const kept = filterRows(whole, (row) => !(upper[row] < low) && !(lower[row] > high));
  if (!whole.tally || kept.n === 0) return kept;
  // The rows of a large frequency table are written out in proportion. Its tally is exact, but holds only lower ends.
  if (upper !== lower) return { ...kept, n: Math.round((whole.n * kept.lines.length) / lower.length) };
  const { values, weights } = whole.tally;
  const inside = weights.map((weight, i) => (values[i] >= low && values[i] <= high ? weight : 0));
  const [tally, n] = [tallyOfSorted(values, inside), sum(inside)];
  const x = { ...kept.series[0], n, min: tally.values[0], max: tally.values[tally.values.length - 1] };
  return { ...kept, n, tally, series: kept.series.with(0, x) };
}

/** Fewer values can lie on a grid by chance. */
const FEWEST_ROUNDED = 15;
/** A zero among rounded values needs its cell, which is affordable up to so many different values. */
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
    const rows = rowsWhere(ends.length, (row) => holds(low[row], high[row]));
    const { values, weights } = tallied(gather(ends, rows));
    return { values, weights: weight === 1 ? weights : weights.map((each) => each * weight) };
  };
  const [exact, above, below] = [
    tallyWhere(low, (from, to) => from === to),
    tallyWhere(low, (_, to) => to === Infinity),
    tallyWhere(high, (from) => from === -Infinity),
  ];
  const rows = rowsWhere(low.length, (row) => low[row] < high[row] && Number.isFinite(high[row] - low[row]));
  const alike = [...group(rows, (row) => `${low[row]} ${high[row]}`).values()];
  const column = (of: (same: number[]) => number): Float64Array => Float64Array.from(alike, of);
  const between = {
    low: column(([row]) => low[row]),
    high: column(([row]) => high[row]),
    weights: column(({ length }) => length * weight),
  };
  const counts = [exact, above, below, between].map(({ weights }) => Math.round(sum(weights)));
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
