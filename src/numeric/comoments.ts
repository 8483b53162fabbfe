import type { Moments } from './moments';

/** Σ(xᵢ − x̄)(yᵢ − ȳ) for each pair of columns, given their moments. */
export function comomentsOf(columns: Float64Array[], moments: Moments[]): number[][] {
  const sums = columns.map(() => new Array<number>(columns.length));
  columns.forEach((x, i) => {
    sums[i][i] = moments[i].squares;
    for (let j = 0; j < i; j++) sums[i][j] = sums[j][i] = crossSum(x, moments[i].mean, columns[j], moments[j].mean);
  });
  return sums;
}

/** The co-moments of two samples together. As for a variance, the gap between their means adds a term. */
export function mergeComoments(a: number[][], aMoments: Moments[], b: number[][], bMoments: Moments[]): number[][] {
  const weight = (aMoments[0].n * bMoments[0].n) / (aMoments[0].n + bMoments[0].n);
  const gaps = aMoments.map(({ mean }, i) => bMoments[i].mean - mean);
  return a.map((row, i) => row.map((sum, j) => sum + b[i][j] + gaps[i] * gaps[j] * weight));
}

function crossSum(x: Float64Array, xMean: number, y: Float64Array, yMean: number): number {
  let sum = 0;
  for (let row = 0; row < x.length; row++) sum += (x[row] - xMean) * (y[row] - yMean);
  return sum;
}
