import type { Family, Support } from '../../distributions/family';
import { evenNodesOf, nodesOf, sampleOf, type Sample } from '../../distributions/sample';
import type { Observations } from '../../likelihood/sample';
import { clamp } from '../../numeric/bounds';
import { seriesOf } from '../../numeric/summary';
import { tallyOfSorted, type Weighted } from '../../numeric/tally';
import type { Range } from '../../protocol/declaration';
import type { Note } from '../../protocol/result';
import { brief } from '../../report/round';
import type { DistributionOptions } from './options';
import type { SampleData } from './sample-data';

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
          values.map((value) => clamp(value, lowest / 4, support === 'unit' ? 0.999 : Infinity)),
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
