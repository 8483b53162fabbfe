import { bisectRight, least, range } from 'd3-array';
import type { Weighted } from '../../numeric/tally';
import type { Vector } from '../../numeric/curvature';
import type { Likelihood } from './likelihood';

/** Cell j holds the values above edge j − 1 and up to edge j; the outer two cells are open. */
export interface Cells {
  /** Measured from the likelihood's origin. */
  edges: number[];
  observed: number[];
}

/** The cells reach far out, since an outlier that shared its cell with ordinary values would go unseen. */
const FAR_TAIL = [1e-3, 3e-4, 1e-4, 1e-5, 1e-6, 1e-8];
const SHARES = [...range(1, 30).map((j) => Math.sin((Math.PI * j) / 60) ** 2), ...FAR_TAIL.flatMap((p) => [p, 1 - p])];

/** Cells at the quantiles of a fitted distribution, finer in its tails, that never split a rounded value's share. */
export function cellsOf({ family, sample, origin, memberAt }: Likelihood, point: Vector): Cells {
  const member = memberAt(point);
  const { tally } = sample;
  const quantiles = SHARES.map((p) => member.quantile(p) + origin);
  const isCounts = family.support === 'counts';
  const placed = isCounts
    ? quantiles.map((x) => Math.max(Math.round(x), 0))
    : quantiles.map((x) => roundingEdgeNear(x, tally));

  // A cell that the distribution all but rules out would make the statistic's weights infinite.
  let reached = 0;
  const kept = [...new Set(placed.filter(Number.isFinite))]
    .sort((a, b) => a - b)
    .filter((edge) => {
      const below = member.cdf(edge - origin);
      if (!(below > reached + 1e-10 && below < 1 - 1e-10)) return false;
      reached = below;
      return true;
    });

  const observed = new Array<number>(kept.length + 1).fill(0);
  for (let i = 0, cell = 0; i < tally.values.length; i++) {
    while (cell < kept.length && tally.values[i] > kept[cell]) cell++;
    observed[cell] += tally.weights[i];
  }
  return { edges: kept.map((edge) => edge - origin), observed };
}

/**
 * Where nearby values repeat, they were rounded to steps the size of their smallest gap, and the nearest point
 * midway between two steps is returned.
 */
function roundingEdgeNear(x: number, { values, weights }: Weighted): number {
  const next = bisectRight(values, x);
  const around = range(Math.max(next - 5, 0), Math.min(next + 5, values.length));
  // Rounding to significant digits changes its step at each power of ten, as in 9.8, 9.9, 10, 11.
  const alike = around.filter((i) => decadeOf(values[i]) === decadeOf(x));
  const nearby = alike.length >= 3 ? alike : around;
  if (nearby.every((i) => weights[i] === 1)) return x;
  const step = Math.min(...nearby.slice(1).map((i) => values[i] - values[i - 1]));
  const nearest = values[least(nearby, (i) => Math.abs(values[i] - x)) ?? 0];
  return nearest + (Math.floor((x - nearest) / step) + 0.5) * step;
}

function decadeOf(x: number): number {
  return Math.floor(Math.log10(Math.abs(x)));
}
