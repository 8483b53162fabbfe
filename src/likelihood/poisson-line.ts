import { condense } from '../numeric/condense';
import { emptyFactor, updateQr, type RFactor } from '../numeric/qr';
import type { Weighted } from '../numeric/tally';
import { concaveMaximum } from '../numeric/root';
import { findSeries, seriesOf, type Summary } from '../numeric/summary';
import { dot } from '../numeric/vector';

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

function designOf(summary: Summary): Design {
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
function bestBetween(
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
export function lineMeans(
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

/** Above this many points, the likelihood is summed over narrow bins. */
const MOST_EXACT_POINTS = 2000;

/** The exact likelihood of straight lines through counts. It is concave, so its maximum and its profiles need no start. */
export class PoissonLine {
  readonly design: Design;
  readonly best: Ends;
  /** Σy. */
  readonly total: number;
  /** The positions weighted by their counts, which is all that the likelihood needs of the data. */
  readonly events: Weighted;

  constructor(summary: Summary) {
    const { values: counts, sum } = seriesOf(summary, 'y');
    this.total = sum;
    this.design = designOf(summary);
    this.best = bestLine(this.design, counts, sum);
    const all = { values: this.design.positions, weights: counts };
    // A line can reach zero only at an end, so that is where its logarithm bends and the bins must be narrow.
    this.events =
      counts.length <= MOST_EXACT_POINTS
        ? all
        : condense(all, [0, 1], (u) => 24 * Math.log((u + 1e-18) / (1 - u + 1e-18)));
  }

  /** How far a line's −2 ln L lies above the minimum. */
  riseAt(line: Ends): number {
    if (!(line[0] >= 0 && line[1] >= 0)) return Infinity;
    const { values, weights } = this.events;
    const [left, right] = this.best;
    const [leftChange, rightChange] = [line[0] - left, line[1] - right];
    let drop = dot(this.design.totals, [leftChange, rightChange]);
    for (let j = 0; j < values.length; j++) {
      if (weights[j] === 0) continue;
      const u = values[j];
      drop -= weights[j] * Math.log1p((leftChange * (1 - u) + rightChange * u) / (left * (1 - u) + right * u));
    }
    return 2 * drop;
  }

  /** The same for the most likely of the lines with weights · line = value, which form a segment or a ray. */
  riseGiven(weights: Ends, value: number): number {
    const { design, best, total, events } = this;
    const corners: Ends[] = [
      [value / weights[0], 0],
      [0, value / weights[1]],
    ];
    const [from, other = from] = corners
      .filter((line) => line.every((end) => end >= 0 && end < Infinity))
      .sort((a, b) => a[0] + a[1] - b[0] - b[1]);
    if (!from) return Infinity;
    // Along a ray, the likelihood only falls once the line has gained the whole observed total.
    const ray: Ends = [Math.abs(weights[1]), Math.abs(weights[0])];
    const length = total / dot(design.totals, ray);
    const to: Ends = weights[0] * weights[1] > 0 ? other : [from[0] + length * ray[0], from[1] + length * ray[1]];
    const change: Ends = [to[0] - from[0], to[1] - from[1]];
    const nearestToBest = (dot(best, change) - dot(from, change)) / dot(change, change);
    return this.riseAt(bestBetween(from, to, nearestToBest, events.values, events.weights, design.totals));
  }

  /** The R factor of the observed information about coordinates that move the ends by these steps. */
  informationFactor(steps: Ends[]): RFactor {
    const { values, weights } = this.events;
    const [left, right] = this.best;
    const block = new Float64Array((steps.length + 1) * values.length);
    steps.forEach(([leftStep, rightStep], k) => {
      for (let j = 0; j < values.length; j++) {
        const u = values[j];
        if (weights[j] > 0)
          block[k * values.length + j] =
            (Math.sqrt(weights[j]) * (leftStep * (1 - u) + rightStep * u)) / (left * (1 - u) + right * u);
      }
    });
    const factor = emptyFactor(steps.length);
    updateQr(factor, block, values.length);
    return factor;
  }
}
