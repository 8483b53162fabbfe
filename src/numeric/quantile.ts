import { quickselect } from 'd3-array';
import { bucketSorted } from './sort';

const sortedCopies = new WeakMap<Float64Array, Float64Array>();

/** The values in ascending order, sorted once however often they are asked for. Never write to the result. */
export function sorted(values: Float64Array): Float64Array {
  let copy = sortedCopies.get(values);
  if (!copy) sortedCopies.set(values, (copy = bucketSorted(values)));
  return copy;
}

/** Linear interpolation at rank 1 + (n − 1)p: the default of R (type 7) and NumPy, and a spreadsheet's PERCENTILE. */
export function quantileOfSorted(ascending: ArrayLike<number>, p: number): number {
  const rank = (ascending.length - 1) * p;
  const below = Math.floor(rank);
  return ascending[below] + (rank - below) * (ascending[Math.ceil(rank)] - ascending[below]);
}

/** A copy in which the given ranks, from 0, hold the values that a full sort would put there. It takes linear time. */
export function sortedAt(values: Float64Array, ranks: number[]): Float64Array {
  const copy = values.slice();
  const place = (wanted: number[], left: number, right: number): void => {
    if (wanted.length === 0) return;
    const middle = wanted.length >> 1;
    quickselect(copy, wanted[middle], left, right, (a, b) => (a as number) - (b as number));
    place(wanted.slice(0, middle), left, wanted[middle] - 1);
    place(wanted.slice(middle + 1), wanted[middle] + 1, right);
  };
  place(
    [...new Set(ranks)].sort((a, b) => a - b),
    0,
    copy.length - 1,
  );
  return copy;
}

/** The two ranks that `quantileOfSorted` reads. */
export function ranksAround(n: number, p: number): number[] {
  return [Math.floor((n - 1) * p), Math.ceil((n - 1) * p)];
}

export function median(values: Float64Array): number {
  return quantileOfSorted(sortedAt(values, ranksAround(values.length, 0.5)), 0.5);
}

/** Quantiles from a few thousand of the values at most: good enough to lay out a plot, at any size. */
export function roughQuantiles(values: Float64Array, probabilities: number[]): number[] {
  const size = 4096;
  // Golden-ratio steps cover the rows evenly and, unlike a fixed stride, do not alias with periodic data.
  const step = (Math.sqrt(5) - 1) / 2;
  const few =
    values.length <= size
      ? sorted(values)
      : Float64Array.from({ length: size }, (_, i) => values[Math.floor(((i * step) % 1) * values.length)]).sort();
  return probabilities.map((p) => quantileOfSorted(few, p));
}
