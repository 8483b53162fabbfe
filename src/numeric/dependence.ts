import { cumsum, range, sum } from 'd3-array';
import { clamp } from './bounds';
import { momentsOf } from './moments';
import type { Trace } from './trace';
import { dot } from './vector';

/** How much the error of a mean grows because values resemble those before them. */
export interface Dependence {
  /** The lag-1 autocorrelation. */
  correlation: number;
  /** The long-run variance over the plain one: the factor on the squared error. */
  inflation: number;
  /** Of that estimate. */
  degrees: number;
}

/** The normal quantile of a one-sided test at 0.5%. */
const CRITICAL = 2.576;
const FEWEST_VALUES = 8;
const MOST_COMPONENTS = 60;
/** Errors that would grow by under 5% stay the textbook's, however clear the correlation is. */
const NEGLIGIBLE = 1.1;

/**
 * Tests the lag-1 correlation by von Neumann's ratio, unless the values are `knownToDepend`. Where it is there, the
 * long-run variance comes from the lowest cosine components (Lazarus, Lewis, Stock and Watson, 2018).
 * `fitted` are the directions that a fit has taken out of the values besides their mean, as `blockDirections` gives them.
 */
export function dependenceOf(
  trace: Trace,
  squares: number,
  knownToDepend: boolean = false,
  fitted: number[][] = [],
): Dependence | undefined {
  const { means, sizes, jumps } = trace;
  const n = sum(sizes);
  const correlation = 1 - jumps / (2 * squares);
  const isClear = n >= FEWEST_VALUES && correlation > CRITICAL * Math.sqrt((n - 2) / (n * n - 1));
  if (!(squares > 0) || means.length < fitted.length + 4 || !(isClear || knownToDepend)) return undefined;

  const centre = sum(means, (value, i) => value * sizes[i]) / n;
  const blocks = means.map((value, i) => (value - centre) * Math.sqrt(sizes[i]));
  const variance = squares / (n - 1 - fitted.length);
  const time = (autocorrelationTime(blocks) * dot(blocks, blocks)) / (blocks.length - 1) / variance;
  const count = Math.min(clamp(Math.round(n / (4 * time)), 2, MOST_COMPONENTS) + fitted.length, blocks.length - 1);
  const middles = cumsum(sizes).map((end, i) => (end - sizes[i] / 2) / n);
  const cosines = range(1, count + 1).map((b) =>
    sizes.map((size, i) => Math.sqrt((2 * size) / n) * Math.cos(Math.PI * b * middles[i])),
  );
  const degrees = count - sum(cosines, (cosine) => sum(fitted, (direction) => dot(cosine, direction) ** 2));
  const inflation = sum(cosines, (cosine) => dot(cosine, blocks) ** 2) / degrees / variance;
  if (Math.max(time, inflation) < NEGLIGIBLE && !knownToDepend) return undefined;
  return { correlation, inflation: Math.max(inflation, 1), degrees };
}

/** τ = 1 + 2Σρₖ, summed up to the first negative pair (Geyer, 1992). */
export function autocorrelationTime(values: ArrayLike<number>): number {
  const deviations = new Float64Array(values);
  const { mean: centre } = momentsOf(deviations);
  for (let i = 0; i < deviations.length; i++) deviations[i] -= centre;
  const covariance = (lag: number): number => dot(deviations.subarray(lag), deviations);
  const variance = covariance(0);
  let time = -1;
  for (let lag = 0; lag + 1 < deviations.length; lag += 2) {
    const pair = (covariance(lag) + covariance(lag + 1)) / variance;
    if (!(pair > 0)) break;
    time += 2 * pair;
  }
  return Math.max(time, 1);
}
