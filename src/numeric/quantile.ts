const sortedCopies = new WeakMap<Float64Array, Float64Array>();

/** The values in ascending order, sorted once however often they are asked for. Never write to the result. */
export function sorted(values: Float64Array): Float64Array {
  let copy = sortedCopies.get(values);
  if (!copy) sortedCopies.set(values, (copy = values.toSorted()));
  return copy;
}

/** Linear interpolation at rank 1 + (n − 1)p: the default of R (type 7) and NumPy, and a spreadsheet's PERCENTILE. */
export function quantileOfSorted(ascending: ArrayLike<number>, p: number): number {
  const rank = (ascending.length - 1) * p;
  const below = Math.floor(rank);
  return ascending[below] + (rank - below) * (ascending[Math.ceil(rank)] - ascending[below]);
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
