import { gather } from './gather';

/** Values that each stand for `weights[i]` observations. */
export interface Weighted {
  values: Float64Array;
  weights: Float64Array;
}

/** The different values in ascending order, and how often each occurs. */
export function tallyOfSorted(ascending: Float64Array, counts?: Float64Array): Weighted {
  const values = new Float64Array(ascending.length);
  const weights = new Float64Array(ascending.length);
  let last = -1;
  for (let i = 0; i < ascending.length; i++) {
    if (counts?.[i] === 0) continue;
    if (last < 0 || ascending[i] !== values[last]) values[++last] = ascending[i];
    weights[last] += counts ? counts[i] : 1;
  }
  return { values: values.subarray(0, last + 1), weights: weights.subarray(0, last + 1) };
}

/** The same from values in any order. */
export function tallyOf({ values, weights }: Weighted): Weighted {
  const order = Uint32Array.from(values.keys()).sort((a, b) => values[a] - values[b]);
  return tallyOfSorted(gather(values, order), gather(weights, order));
}

export function mergeTallies(a: Weighted, b: Weighted): Weighted {
  const length = a.values.length + b.values.length;
  const [values, weights] = [new Float64Array(length), new Float64Array(length)];
  for (let i = 0, j = 0; i + j < length;) {
    const takesFirst = j === b.values.length || a.values[i] <= b.values[j];
    values[i + j] = takesFirst ? a.values[i] : b.values[j];
    weights[i + j] = takesFirst ? a.weights[i] : b.weights[j];
    if (takesFirst) i++;
    else j++;
  }
  return tallyOfSorted(values, weights);
}

/** The value of a rank, from 0, among the n that a tally stands for. Undefined beyond them. */
export function valueOfRank({ values, weights }: Weighted, rank: number): number | undefined {
  for (let i = 0, passed = 0; rank >= 0 && i < values.length; i++) if ((passed += weights[i]) > rank) return values[i];
  return undefined;
}

export function quantileOfTally(tally: Weighted, n: number, p: number): number {
  const rank = (n - 1) * p;
  const [lower = tally.values[0], upper = lower] = [Math.floor(rank), Math.ceil(rank)].map((each) =>
    valueOfRank(tally, each),
  );
  return lower + (rank - Math.floor(rank)) * (upper - lower);
}
