import { condense } from '../numeric/condense';
import { tallyOfSorted, type Weighted } from '../numeric/tally';
import { quantileOfSorted, sorted } from '../numeric/quantile';
import type { Series } from '../numeric/summary';

/** One column, prepared once for all families. */
export interface Sample {
  n: number;
  mean: number;
  /** √(SS/n). */
  sd: number;
  median: number;
  isWhole: boolean;
  /** The different values in ascending order, and how often each occurs. */
  tally: Weighted;
  /** The middle and the width of the shortest stretch that holds over half of the values. */
  core: { middle: number; width: number };
  /** What likelihoods are summed over: the tally, condensed if it is long. */
  nodes: Weighted;
}

/** Up to this many different values, likelihoods are summed over the values themselves. */
const MOST_EXACT = 500;
/** Bins are 1/fineness as wide as their distance from the median, and from the ends of a family's support. */
const FINENESS = 16;

export function sampleOf({ n, mean, squares, values }: Series, fineness: number = FINENESS): Sample {
  const ascending = sorted(values);
  const tally = tallyOfSorted(ascending);
  const [sd, median, core] = [Math.sqrt(squares / n), quantileOfSorted(ascending, 0.5), coreOf(ascending)];
  const isLong = tally.values.length > (MOST_EXACT * fineness) / FINENESS;
  const nodes = isLong ? condensed(tally, median, (core.width || sd) / Math.sqrt(n), fineness) : tally;
  return { n, mean, sd, median, isWhole: tally.values.every(Number.isInteger), tally, core, nodes };
}

/** The mean of a smooth function over the sample. */
export function average(
  { n, nodes: { values, weights } }: Pick<Sample, 'n' | 'nodes'>,
  f: (x: number) => number,
): number {
  let sum = 0;
  for (let i = 0; i < values.length; i++) sum += weights[i] * f(values[i]);
  return sum / n;
}

/** The nodes of a function of the values. */
export function transformed({ n, nodes }: Sample, f: (x: number) => number): Pick<Sample, 'n' | 'nodes'> {
  return { n, nodes: { values: nodes.values.map(f), weights: nodes.weights } };
}

function coreOf(ascending: Float64Array): Sample['core'] {
  const half = Math.floor(ascending.length / 2);
  let [low, width] = [0, Infinity];
  for (let i = 0; i + half < ascending.length; i++) {
    if (ascending[i + half] - ascending[i] >= width) continue;
    low = ascending[i];
    width = ascending[i + half] - low;
  }
  return { middle: low + width / 2, width };
}

/**
 * Log-densities bend sharply at 0 and at 1 where those end the support. Laplace's has a corner at its location,
 * which stays within a few of the median's `error`.
 */
function condensed(tally: Weighted, median: number, error: number, fineness: number): Weighted {
  const [min, second] = tally.values;
  const max = tally.values[tally.values.length - 1];
  const position = (x: number): number => {
    const distance = 1 + Math.min(Math.abs(x - median) / error, 1e100);
    const fromEnds = min < 0 ? 1 : (x + (min || second)) / (max < 1 ? 1 - x : 1);
    return fineness * (Math.sign(x - median) * Math.log(distance) + Math.log(fromEnds));
  };
  return condense(tally, [min, max], position);
}
