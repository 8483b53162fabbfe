import { bisectRight, cumsum, least, max, range, sum } from 'd3-array';
import { rankOf } from '../../inference/estimation';
import { upperTail, type Cumulants } from '../../numeric/cumulants';
import { seriesOf } from '../../numeric/summary';
import type { Weighted } from '../../numeric/tally';
import type { Fit, Note } from '../../protocol/result';
import { pIs } from '../../report/round';
import type { FamilyFit } from './maximise';

type Vector = number[];

/** The share of the test's level that goes to the most extreme value: too little to change the level. */
const OUTLIER_SHARE = 1e-3;

/** The p-value of a family's fit, and `largestGap` between the observed and the fitted share of values below an edge. */
export function fitTest(fitted: FamilyFit): Pick<Fit, 'statistics' | 'notes'> {
  const [test, outlier] = [andersonDarling(fitted), outlierTest(fitted)];
  if (!test) {
    const message = 'There are too few values, or too few different ones, to test the fit, so it has no p-value.';
    return { statistics: {}, notes: [...outlier.notes, { code: 'no-fit-test', message }] };
  }
  const pValue = Math.min(test.pValue, outlier.pValue);
  const poorFit = pValue < 0.05 ? [noteOnMisfit(fitted, pValue, test.largestGap, outlier.notes.length > 0)] : [];
  return { statistics: { ...test, pValue }, notes: [...poorFit, ...outlier.notes] };
}

function noteOnMisfit({ family, data }: FamilyFit, pValue: number, largestGap: number, hasOutlier: boolean): Note {
  const test = `fit test ${pIs(pValue)}`;
  const gap = `Its cumulative share differs from the data's by up to ${(100 * largestGap).toPrecision(2)} percentage points.`;
  const isSlight = data.sample.n >= 5000 && largestGap < 0.01 && !hasOutlier;
  const verdict = isSlight
    ? `does not fit exactly (${test}), but so many values reveal even a slight misfit. ${gap}`
    : `fits badly (${test}). ${gap} Look at the Q-Q plot before relying on it, above all in the tails.`;
  return { code: 'poor-fit', message: `The ${family.name} distribution ${verdict}`, warning: true };
}

/**
 * A test on the most extreme value alone, which a test on the whole CDF hardly feels: n times the tail beyond it,
 * over its share of the level. Where the support ends at zero the lower tail is left out, as rounding can reach it.
 */
function outlierTest({
  family,
  origin,
  seenAt,
  estimation,
  data: { summary, window, isRounded, step = 0 },
}: FamilyFit): {
  pValue: number;
  notes: Note[];
} {
  const { n, min, max, values } = seriesOf(summary, 'x');
  const { cdf } = seenAt(estimation.optimum.theta);
  const half = family.support === 'counts' ? 1 : isRounded ? step / 2 : 0;
  // A value on the edge of a window is as likely as any other.
  const above = max === window?.[1] ? 1 : cdf(max - origin - half, 'upper');
  const below = family.support === 'real' && min !== (window ?? family.domain)?.[0] ? cdf(min - origin + half) : 1;
  const pValue = (n * Math.min(above, below)) / OUTLIER_SHARE;
  if (!(pValue < 0.05)) return { pValue: 1, notes: [] };

  const value = above < below ? max : min;
  // Of very many values only a sample has kept its lines.
  const line: number | undefined = summary.lines[values.indexOf(value)];
  const message = `The value "${value}"${line ? ` on line ${line}` : ''} lies much further out than the ${family.name} distribution allows.`;
  return { pValue, notes: [{ code: 'outlier', message, line }] };
}

/**
 * The Anderson–Darling test on cells (Choulakian, Lockhart and Stephens, 1994), which serves continuous, rounded and
 * counted values alike: A² = n Σ w (Fₙ − F)² over the edges, where w = ΔF/(F(1 − F)). The part of Fₙ − F that a change
 * of the parameters could remove is projected out. What is left is normal with a known covariance, which gives the
 * cumulants of A². Undefined when the data has too few different values to test anything.
 */
function andersonDarling(fitted: FamilyFit): { pValue: number; largestGap: number } | undefined {
  const { estimation, family, data } = fitted;
  const { n, tally } = data.sample;
  const own = family.parameters.filter(({ name }) => estimation.parameters.some((each) => each.name === name)).length;
  const axes = range(rankOf(estimation))
    .map((k) => estimation.covariance.map((row) => row[k]))
    .filter((axis) => axis.slice(0, own).some(Boolean))
    .slice(0, own);
  const free = axes.length;
  const isContinuous = family.support !== 'counts';
  if (!estimation.hasErrors || n < 5 || (isContinuous && tally.values.length <= free + 1)) return undefined;
  const point = estimation.optimum.theta;
  const cells = cellsOf(fitted, point);
  if (cells.edges.length <= free) return undefined;

  const shares = sharesAt(fitted, point, cells);
  const below = cumulated(shares);
  const gaps = moved(scaled(cells.observed, 1 / n), shares, -1);
  const changes = axes.map((axis) => moved(sharesAt(fitted, moved(point, axis, 0.01), cells), shares, -1));
  const fittedDirections = orthonormal(changes, shares);
  const left = cumulated(without(gaps, fittedDirections, shares));

  const weights = below.map((F, j) => Math.sqrt(shares[j] * shares[j + 1]) / (F * (1 - F)));
  const statistic = n * sum(left, (gap, j) => weights[j] * gap * gap);
  const pValue = upperTail(statistic, cumulantsOf(below, fittedDirections.map(cumulated), weights));
  return Number.isNaN(pValue) ? undefined : { pValue, largestGap: max(cumulated(gaps), Math.abs) ?? 0 };
}

function sharesAt({ seenAt }: FamilyFit, point: Vector, { edges }: Cells): Vector {
  const { cdf } = seenAt(point);
  return [...edges.map((edge) => cdf(edge)), 1].map((F, j, all) => F - (j > 0 ? all[j - 1] : 0));
}

/** Cell j holds the values above edge j − 1 and up to edge j; the outer two cells are open. */
interface Cells {
  /** Measured from the fit's origin. */
  edges: number[];
  observed: number[];
}

/** The cells reach far out, since an outlier that shared its cell with ordinary values would go unseen. */
const FAR_TAIL = [1e-3, 3e-4, 1e-4, 1e-5, 1e-6, 1e-8];
const SHARES = [...range(1, 30).map((j) => Math.sin((Math.PI * j) / 60) ** 2), ...FAR_TAIL.flatMap((p) => [p, 1 - p])];

/** Cells at the quantiles of a fitted distribution, finer in its tails, that never split a rounded value's share. */
function cellsOf({ family, data: { sample }, origin, seenAt }: FamilyFit, point: Vector): Cells {
  const distribution = seenAt(point);
  const { tally } = sample;
  const quantiles = SHARES.map((p) => distribution.quantile(p) + origin);
  const isCounts = family.support === 'counts';
  const placed = isCounts
    ? quantiles.map((x) => Math.max(Math.round(x), 0))
    : quantiles.map((x) => roundingEdgeNear(x, tally));

  // A cell that the distribution all but rules out would make the statistic's weights infinite.
  let reached = 0;
  const kept = [...new Set(placed.filter(Number.isFinite))]
    .sort((a, b) => a - b)
    .filter((edge) => {
      const below = distribution.cdf(edge - origin);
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

function moved(point: Vector, axis: Vector, t: number): Vector {
  return point.map((coordinate, i) => coordinate + t * axis[i]);
}

function scaled(axis: Vector, factor: number): Vector {
  return axis.map((coordinate) => factor * coordinate);
}

/** The running totals of the cells, at each edge. */
function cumulated(perCell: Vector): Vector {
  return Array.from(cumsum(perCell.slice(0, -1)));
}

/** Gram–Schmidt under the product Σ a·b/share, in which the cells' counts have independent errors. */
function orthonormal(vectors: Vector[], shares: Vector): Vector[] {
  const basis: Vector[] = [];
  for (const vector of vectors) {
    const rest = without(vector, basis, shares);
    basis.push(scaled(rest, 1 / Math.sqrt(product(rest, rest, shares))));
  }
  return basis;
}

function without(vector: Vector, basis: Vector[], shares: Vector): Vector {
  return basis.reduce((rest, unit) => moved(rest, unit, -product(rest, unit, shares)), vector);
}

function product(a: Vector, b: Vector, shares: Vector): number {
  return shares.reduce((total, share, j) => total + (a[j] * b[j]) / share, 0);
}

/** A weighted sum of squared normals has cumulants tr M, 2 tr M² and 8 tr M³, where M is the weighted covariance. */
function cumulantsOf(below: Vector, fittedDirections: Vector[], weights: Vector): Cumulants {
  const size = below.length;
  const M = new Float64Array(size * size);
  for (let i = 0; i < size; i++) {
    for (let j = 0; j <= i; j++) {
      let covariance = below[j] * (1 - below[i]);
      for (const unit of fittedDirections) covariance -= unit[i] * unit[j];
      M[i * size + j] = M[j * size + i] = covariance * Math.sqrt(weights[i] * weights[j]);
    }
  }
  const cumulants = { mean: 0, variance: 0, third: 0 };
  for (let i = 0; i < size; i++) {
    cumulants.mean += M[i * size + i];
    cumulants.variance += 2 * rowProduct(M, size, i, i);
    for (let j = 0; j <= i; j++) cumulants.third += (j < i ? 16 : 8) * M[i * size + j] * rowProduct(M, size, i, j);
  }
  return cumulants;
}

/** Entry (i, j) of the square of a symmetric matrix. */
function rowProduct(M: Float64Array, size: number, i: number, j: number): number {
  let total = 0;
  for (let k = 0; k < size; k++) total += M[i * size + k] * M[j * size + k];
  return total;
}
