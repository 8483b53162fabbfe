/** The sufficient statistics of a Gaussian, with the total and the extremes. */
export interface Moments {
  n: number;
  mean: number;
  /** SS = Σ(xᵢ − x̄)². */
  squares: number;
  sum: number;
  min: number;
  max: number;
}

/** Summing by blocks loses less to rounding, and lets V8 compile the loops as whole functions. */
const BLOCK = 512;

/** The corrected two-pass algorithm, which a large offset does not cancel. */
export function momentsOf(values: Float64Array): Moments {
  const n = values.length;
  let [sum, min, max] = [0, Infinity, -Infinity];
  for (let start = 0; start < n; start += BLOCK) {
    const block = totalsOf(values, start, Math.min(start + BLOCK, n));
    sum += block.sum;
    min = Math.min(min, block.min);
    max = Math.max(max, block.max);
  }
  if (min >= max) return { n, mean: n > 0 ? min : 0, squares: 0, sum, min, max };

  const rough = sum / n;
  let [drift, squares] = [0, 0];
  for (let start = 0; start < n; start += BLOCK) {
    const block = deviationsOf(values, start, Math.min(start + BLOCK, n), rough);
    drift += block.drift;
    squares += block.squares;
  }
  return { n, mean: rough + drift / n, squares: squares - (drift * drift) / n, sum, min, max };
}

/** The moments of two samples together, by the pairwise update of Chan, Golub and LeVeque. */
export function mergeMoments(a: Moments, b: Moments): Moments {
  if (a.n === 0 || b.n === 0) return a.n === 0 ? b : a;
  const n = a.n + b.n;
  const gap = b.mean - a.mean;
  return {
    n,
    mean: a.mean + gap * (b.n / n),
    squares: a.squares + b.squares + gap * gap * ((a.n * b.n) / n),
    sum: a.sum + b.sum,
    min: Math.min(a.min, b.min),
    max: Math.max(a.max, b.max),
  };
}

function totalsOf(values: Float64Array, start: number, end: number): Pick<Moments, 'sum' | 'min' | 'max'> {
  let sum = 0;
  let min = values[start];
  let max = min;
  for (let i = start | 0; i < end; i++) {
    const value = values[i];
    sum += value;
    if (value < min) min = value;
    if (value > max) max = value;
  }
  return { sum, min, max };
}

function deviationsOf(
  values: Float64Array,
  start: number,
  end: number,
  centre: number,
): { drift: number; squares: number } {
  let drift = 0;
  let squares = 0;
  for (let i = start | 0; i < end; i++) {
    const deviation = values[i] - centre;
    drift += deviation;
    squares += deviation * deviation;
  }
  return { drift, squares };
}

/** The smallest and the largest value, passing over NaN. */
export function rangeOf(values: Float64Array): [min: number, max: number] {
  let [min, max] = [Infinity, -Infinity];
  for (let i = 0; i < values.length; i++) {
    if (values[i] < min) min = values[i];
    if (values[i] > max) max = values[i];
  }
  return [min, max];
}

/** How many doubles one set of moments takes in an array of many. */
export const PACKED_MOMENTS = 6;

export function packMoments({ n, mean, squares, sum, min, max }: Moments, packed: Float64Array, index: number): void {
  packed.set([n, mean, squares, sum, min, max], index * PACKED_MOMENTS);
}

export function unpackMoments(packed: Float64Array, index: number): Moments {
  const at = index * PACKED_MOMENTS;
  return {
    n: packed[at],
    mean: packed[at + 1],
    squares: packed[at + 2],
    sum: packed[at + 3],
    min: packed[at + 4],
    max: packed[at + 5],
  };
}
