import { concaveMaximum } from '../../numeric/root';
import { findSeries, seriesOf, type Summary } from '../../numeric/summary';

/**
 * A line as its heights at the smallest and the largest x. Its height anywhere between is a blend of the two, which
 * unlike m·x + q cannot round below zero. The weights of a linear function of the line have the same shape.
 */
export type Ends = [left: number, right: number];

/** Where the counts were taken. */
export interface Design {
  /** u = (x − origin)/span, from 0 to 1. */
  positions: Float64Array;
  origin: number;
  span: number;
  exposures?: Float64Array;
  /** Σt(1 − u) and Σtu: the expected total count is their product with a line's ends. */
  totals: Ends;
}

export function designOf(summary: Summary): Design {
  const { values, min: origin, max } = seriesOf(summary, 'x');
  const exposures = findSeries(summary, 'exposure')?.values;
  const span = max - origin;
  const positions = new Float64Array(values.length);
  for (let j = 0; j < values.length; j++) positions[j] = (values[j] - origin) / span;
  return { positions, origin, span, exposures, totals: totalsOf(positions, exposures) };
}

function totalsOf(positions: Float64Array, exposures: Float64Array | undefined): Ends {
  let left = 0;
  let right = 0;
  for (let j = 0; j < positions.length; j++) {
    const exposure = exposures ? exposures[j] : 1;
    left += exposure * (1 - positions[j]);
    right += exposure * positions[j];
  }
  return [left, right];
}

/**
 * The maximum-likelihood line. At the optimum Σμ = Σy, so it lies between the two lines that have that total and
 * reach zero at one end. No starting value is needed, as the likelihood is concave along the way.
 */
export function bestLine({ positions, totals }: Design, counts: Float64Array, total: number): Ends {
  const [left, right] = totals;
  const level = right / (left + right);
  return bestBetween([total / left, 0], [0, total / right], level, positions, counts, totals);
}

/** The most likely of the lines (1 − s)·from + s·to for s from 0 to 1, searched from s = `start`. */
export function bestBetween(
  from: Ends,
  to: Ends,
  start: number,
  positions: Float64Array,
  counts: Float64Array,
  totals: Ends,
): Ends {
  const blend = (s: number): Ends => [(1 - s) * from[0] + s * to[0], (1 - s) * from[1] + s * to[1]];
  const change: Ends = [to[0] - from[0], to[1] - from[1]];
  const derivatives = (s: number): [number, number] => {
    const [left, right] = blend(s);
    const [leftChange, rightChange] = change;
    let first = -dot(totals, change);
    let second = 0;
    for (let j = 0; j < counts.length; j++) {
      const y = counts[j];
      if (y === 0) continue;
      const u = positions[j];
      const ratio = (leftChange * (1 - u) + rightChange * u) / (left * (1 - u) + right * u);
      first += y * ratio;
      second -= y * ratio * ratio;
    }
    // With every count at the pivot of the change, all these lines are equally likely and only rounding is left.
    const isFlat = second > -1e-20 && Math.abs(first) < 1e-10;
    return [isFlat ? 0 : first, second];
  };
  return blend(concaveMaximum(derivatives, [0, 1], start));
}

/** μ = t·(height of the line) at every point. */
export function meansOf(
  { positions, exposures }: Design,
  [left, right]: Ends,
  means: Float64Array = new Float64Array(positions.length),
): Float64Array {
  for (let j = 0; j < means.length; j++) {
    means[j] = (left * (1 - positions[j]) + right * positions[j]) * (exposures ? exposures[j] : 1);
  }
  return means;
}

/** The weights that give a line's height at x. At x = 0 that is the intercept. */
export function heightWeights({ origin, span }: Design, x: number): Ends {
  const u = (x - origin) / span;
  return [1 - u, u];
}

export function slopeWeights({ span }: Design): Ends {
  return [-1 / span, 1 / span];
}

export function dot(a: Ends, b: Ends): number {
  return a[0] * b[0] + a[1] * b[1];
}
