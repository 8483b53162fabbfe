import { range } from 'd3-array';
import { EigenvalueDecomposition, Matrix, SingularValueDecomposition } from 'ml-matrix';
import { compile } from '../../formula/compile';
import { derivative } from '../../formula/derivative';
import { DEPENDENT } from '../../numeric/bounded-step';
import type { Linearised } from '../../numeric/least-squares';
import { columnLengths } from '../../numeric/qr';
import { finiteSlope } from './linearise';
import { meansAt, type Problem, type Shape } from './problem';

/**
 * A covariance matrix C as a factor F with C = FFᵀ, one row for each parameter. Errors propagate through F
 * without the cancellation that C suffers when parameters are nearly dependent.
 */
export type Factor = number[][];

export interface Covariance {
  /** Of (JᵀWJ)⁻¹, over the directions that the data determines. */
  factor: Factor;
  rank: number;
  /** The parameters that are at a bound. They are held there, so their rows of the factor are zero. */
  pinned: number[];
  /** The parameters that can change, alone or together, without changing the curve. */
  tangled: number[];
}

export function covarianceOf({ bounds }: Shape, { theta, triangle }: Linearised): Covariance {
  const all = range(theta.length);
  const pinned = all.filter((j) => bounds[j].includes(theta[j]));
  const free = all.filter((j) => !pinned.includes(j));
  if (free.length === 0) return { factor: all.map(() => []), rank: 0, pinned, tangled: [] };

  const lengths = columnLengths(triangle).map((length) => length || 1);
  const scaled = triangle.map((row) => free.map((j) => row[j] / lengths[j]));
  const { diagonal: values, rightSingularVectors } = new SingularValueDecomposition(scaled);
  const vectors = rightSingularVectors.to2DArray();
  const rank = values.filter((value) => value > 10 * DEPENDENT).length;
  const blur = Math.min((10 * DEPENDENT) / (values[rank - 1] ?? 1), 1e-3);
  return {
    factor: all.map((j) => range(rank).map((k) => (vectors[free.indexOf(j)]?.[k] ?? 0) / (values[k] * lengths[j]))),
    rank,
    pinned,
    tangled: free.filter((_, i) => Math.hypot(...vectors[i].slice(rank)) > blur),
  };
}

/** The standard error of a quantity with this gradient. */
export function propagated(factor: Factor, gradient: number[]): number {
  return Math.hypot(...(factor[0] ?? []).map((_, k) => gradient.reduce((sum, g, j) => sum + g * factor[j][k], 0)));
}

export function covarianceBetween(factor: Factor, j: number, k: number): number {
  return factor[j].reduce((sum, value, i) => sum + value * factor[k][i], 0);
}

/**
 * The factor for the Poisson observed information, Σ(y/μ²)∇μ∇μᵀ + Σ(1 − y/μ)∇²μ, from that for its first sum.
 * Undefined where the information is not positive, so that the point is no maximum.
 */
export function withCurvature(problem: Problem, theta: number[], factor: Factor): Factor | undefined {
  if (problem.shape.linear.every(Boolean) || factor[0].length === 0) return factor;
  const first = new Matrix(factor);
  const whitened = first.transpose().mmul(curvatureSum(problem, theta)).mmul(first).add(Matrix.eye(first.columns));
  if (!whitened.to1DArray().every(Number.isFinite)) return undefined;
  const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(whitened, { assumeSymmetric: true });
  if (!realEigenvalues.every((value) => value > 0)) return undefined;
  return first.mmul(eigenvectorMatrix).divRowVector(realEigenvalues.map(Math.sqrt)).to2DArray();
}

function curvatureSum(problem: Problem, theta: number[]): Matrix {
  const { shape, table, y, exposure } = problem;
  const { parameters, slopes } = shape;
  const means = meansAt(problem)(theta);
  const weights = y.map((count, row) => (count > 0 ? 1 - count / means[row] : 1) * (exposure?.[row] ?? 1));
  const sums = Matrix.zeros(theta.length, theta.length);
  // One row of the matrix at a time keeps the program small when there are many parameters.
  slopes.forEach((slope, j) => {
    const curvatures = parameters.slice(0, j + 1).map((name) => derivative(slope, name));
    compile(
      curvatures,
      parameters,
      table,
    )(theta, (values, first, count) => {
      values.forEach((curvature, k) => {
        let sum = sums.get(j, k);
        for (let i = 0; i < count; i++) sum += weights[first + i] * finiteSlope(curvature[i]);
        sums.set(j, k, sum).set(k, j, sum);
      });
    });
  });
  return sums;
}
