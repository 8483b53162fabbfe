/** The range of each parameter. Equal ends hold it still. */
export type Bounds = readonly (readonly [low: number, high: number])[];

export function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high);
}

export function intoBounds(theta: number[], bounds: Bounds): number[] {
  return theta.map((value, j) => clamp(value, bounds[j][0], bounds[j][1]));
}

export function isInBounds(theta: number[], bounds: Bounds): boolean {
  return bounds.every(([low, high], j) => theta[j] >= low && theta[j] <= high);
}

/** The same bounds, with the parameters at `indices` held at `values`. */
export function holding(bounds: Bounds, indices: number[], values: number[]): Bounds {
  return bounds.map((own, j) => (indices.includes(j) ? [values[indices.indexOf(j)], values[indices.indexOf(j)]] : own));
}
