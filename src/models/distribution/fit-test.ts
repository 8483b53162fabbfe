import { cumsum, max, sum } from 'd3-array';
import { climb } from '../../numeric/climb';
import { upperTail, type Cumulants } from '../../numeric/cumulants';
import { moved, scaled, type Vector } from '../../numeric/curvature';
import { timesLog } from '../../numeric/laws';
import { cellsOf, type Cells } from './cells';
import type { Likelihood, Peak } from './likelihood';

export interface FitTest {
  pValue: number;
  /** The largest difference between the observed and the fitted share of values below an edge. */
  largestGap: number;
}

/**
 * The Anderson–Darling test on cells, which serves continuous, rounded and counted values alike:
 * A² = n Σ w (Fₙ − F)² over the edges, where w = ΔF/(F(1 − F)). The part of Fₙ − F that a change of the parameters
 * could remove is projected out. What is left is normal with a known covariance, which gives the cumulants of A².
 * Undefined when the data has too few different values to test anything.
 */
export function fitTest(likelihood: Likelihood, peak: Peak): FitTest | undefined {
  const { n, tally } = likelihood.sample;
  const free = peak.errorAxes.length;
  const isContinuous = likelihood.family.support !== 'counts';
  if (free === 0 || n < 5 || (isContinuous && tally.values.length <= free + 1)) return undefined;
  const isCoarse = isContinuous && tally.weights.some((repeats) => repeats > n / 10 && repeats >= 20);
  const point = isCoarse ? refitted(likelihood, peak) : peak.point;
  const cells = cellsOf(likelihood, point);
  if (cells.edges.length <= free) return undefined;

  const shares = sharesAt(likelihood, point, cells);
  const below = cumulated(shares);
  const gaps = moved(scaled(cells.observed, 1 / n), shares, -1);
  const changes = peak.errorAxes.map((axis) =>
    moved(sharesAt(likelihood, moved(point, axis, 0.01), cells), shares, -1),
  );
  const absorbed = orthonormal(changes, shares);
  const left = cumulated(without(gaps, absorbed, shares));

  const weights = below.map((F, j) => Math.sqrt(shares[j] * shares[j + 1]) / (F * (1 - F)));
  const statistic = n * sum(left, (gap, j) => weights[j] * gap * gap);
  const pValue = upperTail(statistic, cumulantsOf(below, absorbed.map(cumulated), weights));
  return Number.isNaN(pValue) ? undefined : { pValue, largestGap: max(cumulated(gaps), Math.abs) ?? 0 };
}

/** Coarse rounding biases a fit that takes the values as exact, and a large sample would show that as a misfit. */
function refitted(likelihood: Likelihood, peak: Peak): Vector {
  const cells = cellsOf(likelihood, peak.point);
  const { n } = likelihood.sample;
  const height = (point: Vector): number =>
    sharesAt(likelihood, point, cells).reduce((total, p, j) => total + timesLog(cells.observed[j], p), 0) / n;
  const axes = peak.errorAxes.map((axis) => scaled(axis, Math.sqrt(n)));
  const { point, isReached } = climb({ ...likelihood, height }, peak.point, axes, 0.3 / Math.sqrt(n));
  return isReached ? point : peak.point;
}

function sharesAt({ memberAt }: Likelihood, point: Vector, { edges }: Cells): Vector {
  const { cdf } = memberAt(point);
  return [...edges.map((edge) => cdf(edge)), 1].map((F, j, all) => F - (j > 0 ? all[j - 1] : 0));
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
function cumulantsOf(below: Vector, absorbed: Vector[], weights: Vector): Cumulants {
  const size = below.length;
  const M = new Float64Array(size * size);
  for (let i = 0; i < size; i++) {
    for (let j = 0; j <= i; j++) {
      let covariance = below[j] * (1 - below[i]);
      for (const unit of absorbed) covariance -= unit[i] * unit[j];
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
