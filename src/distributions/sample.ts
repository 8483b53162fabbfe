import { bisector, bisectRight, range } from 'd3-array';
import { condense } from '../numeric/condense';
import { quantileOfTally, tallyOfSorted, type Weighted } from '../numeric/tally';
import { sorted } from '../numeric/quantile';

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
export const FINENESS = 16;

export function tallied(values: Float64Array): Weighted {
  return tallyOfSorted(sorted(values));
}

export function sampleOf(tally: Weighted): Sample {
  const { values, weights } = tally;
  let [n, sum, squares] = [0, 0, 0];
  for (let i = 0; i < values.length; i++) {
    n += weights[i];
    sum += weights[i] * (values[i] - values[0]);
  }
  const mean = values[0] + sum / n;
  for (let i = 0; i < values.length; i++) squares += weights[i] * (values[i] - mean) ** 2;
  const known = {
    n,
    mean,
    sd: Math.sqrt(squares / n),
    median: quantileOfTally(tally, n, 0.5),
    isWhole: values.every(Number.isInteger),
    tally,
    core: coreOf(tally, n),
  };
  return { ...known, nodes: nodesOf(tally, known) };
}

/** The values between two shares of a sample. */
export function partOf({ n, nodes }: Sample, from: number, to: number): Sample {
  let passed = 0;
  const weights = nodes.weights.map((weight) =>
    Math.max(Math.min((passed += weight), to * n) - Math.max(passed - weight, from * n), 0),
  );
  return sampleOf(tallyOfSorted(nodes.values, weights));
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

function coreOf({ values, weights }: Weighted, n: number): Sample['core'] {
  let [low, width] = [0, Infinity];
  for (let first = 0, last = 0, held = 0; last < values.length; last++) {
    for (held += weights[last]; held - weights[first] > n / 2;) held -= weights[first++];
    if (held > n / 2 && values[last] - values[first] < width)
      [low, width] = [values[first], values[last] - values[first]];
  }
  return { middle: low + width / 2, width };
}

/**
 * Fewer values that give a family the same likelihood. Log-densities bend sharply at 0 and at 1 where those end the
 * support. Laplace's has a corner at its location, which stays within a few errors of the median.
 */
export function nodesOf(
  tally: Weighted,
  { n, median, sd, core }: Omit<Sample, 'nodes'>,
  fineness: number = FINENESS,
): Weighted {
  if (tally.values.length <= (MOST_EXACT * fineness) / FINENESS) return tally;
  const error = (core.width || sd) / Math.sqrt(n);
  const [min, second] = tally.values;
  const max = tally.values[tally.values.length - 1];
  const position = (x: number): number => {
    const distance = 1 + Math.min(Math.abs(x - median) / error, 1e100);
    const fromEnds = min < 0 ? 1 : (x + (min || second)) / (max < 1 ? 1 - x : 1);
    return fineness * (Math.sign(x - median) * Math.log(distance) + Math.log(fromEnds));
  };
  const binOf = (x: number): number => Math.floor(position(x));
  const { right } = bisector(binOf);
  const edges: number[] = [];
  for (let i = 0; i < tally.values.length; i = right(tally.values, binOf(tally.values[i]), i + 1))
    edges.push(tally.values[i]);
  return condensedAt(tally, edges);
}

/** The same for a shape that may have a feature anywhere: no bin is wide, and none holds many of the values. */
export function evenNodesOf(tally: Weighted, fineness: number = FINENESS): Weighted {
  const { values } = tally;
  const count = 24 * fineness;
  if (values.length <= 4 * count) return tally;
  const [min, max] = [values[0], values[values.length - 1]];
  const edges = range(count).flatMap((k) => [
    values[Math.floor((k * values.length) / count)],
    min + ((max - min) * k) / count,
  ]);
  return condensedAt(
    tally,
    edges.sort((a, b) => a - b),
  );
}

/** With a bin from each edge to the next. */
function condensedAt(tally: Weighted, edges: number[]): Weighted {
  const { values } = tally;
  // The values come in ascending order, so the last bin is mostly the next one's too.
  let bin = 0;
  return condense(tally, [values[0], values[values.length - 1]], (x) =>
    x >= edges[bin - 1] && x < edges[bin] ? bin : (bin = bisectRight(edges, x)),
  );
}
