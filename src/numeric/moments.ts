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

/** The corrected two-pass algorithm, which a large offset does not cancel. */
export function momentsOf(values: Float64Array): Moments {
  const n = values.length;
  let sum = 0;
  let min = Infinity;
  let max = -Infinity;
  for (let i = 0; i < n; i++) {
    const value = values[i];
    sum += value;
    if (value < min) min = value;
    if (value > max) max = value;
  }
  if (min >= max) return { n, mean: n > 0 ? min : 0, squares: 0, sum, min, max };

  const rough = sum / n;
  let drift = 0;
  let squares = 0;
  for (let i = 0; i < n; i++) {
    const deviation = values[i] - rough;
    drift += deviation;
    squares += deviation * deviation;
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
