import { greatest, least, range } from 'd3-array';
import type { Estimation } from './estimation';
import type { Quantity } from './quantity';

/** A quantity near a maximum, a minimum or a saddle, where the delta method's error shrinks to nothing. */
export interface Turning {
  /** The SD that the second derivatives alone give it: √(½ Σ Hᵢⱼ²), as in the GUM (JCGM 100:2008, 5.1.2). */
  spread: number;
  /** Points one standard error away, at which it is highest and lowest. */
  extremes: number[][];
}

/** In standard errors. */
const STEP = 0.1;
/** The pairs of more directions than this would cost more than the profile itself. */
const MOST_DIRECTIONS = 12;
/** The first order has failed once the second is this many times as large. */
const DOMINANCE = 2;

/** Undefined where the first-order error `se` describes the quantity. */
export function turningOf(
  { optimum, covariance }: Estimation,
  { value, uses }: Quantity,
  se: number,
): Turning | undefined {
  const axes = range(covariance[0]?.length ?? 0).filter((k) => uses.some((j) => covariance[j][k] !== 0));
  if (axes.length > MOST_DIRECTIONS) return undefined;
  const pointAt = (i: number, k: number, a: number, b: number): number[] =>
    optimum.theta.map((at, j) => at + a * covariance[j][i] + b * covariance[j][k]);
  const pairs = axes.flatMap((i, first) => axes.slice(first).map((k) => [i, k]));
  let squares = 0;
  for (const [i, k] of pairs) {
    const corner = (a: number, b: number): number => value(pointAt(i, k, a * STEP, b * STEP));
    const second = (corner(1, 1) + corner(-1, -1) - corner(1, -1) - corner(-1, 1)) / (4 * STEP ** 2);
    squares += i === k ? second ** 2 / 2 : second ** 2;
  }
  const spread = Math.sqrt(squares);
  if (!(spread > DOMINANCE * se && spread > 1e-10 * Math.abs(value(optimum.theta)) && spread < Infinity))
    return undefined;
  const points = pairs.flatMap(([i, k]) => {
    const reach = i === k ? 0.5 : Math.SQRT1_2;
    return [1, -1].flatMap((a) => [1, -1].map((b) => pointAt(i, k, a * reach, b * reach)));
  });
  const extremes = [greatest(points, value), least(points, value)].filter((point) => point !== undefined);
  const changeTowards = (point: number[], share: number): number =>
    Math.abs(value(point.map((at, j) => optimum.theta[j] + share * (at - optimum.theta[j]))) - value(optimum.theta));
  // Rounding, as in a difference of two equal things, changes it as much over a tiny step as over a whole one.
  const isReal = (point: number[]): boolean =>
    range(1, 9).every((k) => 100 * changeTowards(point, k * 1e-4) < changeTowards(point, 1));
  return extremes.some(isReal) ? { spread, extremes } : undefined;
}
