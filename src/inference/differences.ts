import type { Term } from '../likelihood/term';
import { clamp } from '../numeric/bounds';
import type { Linearised } from '../numeric/least-squares';
import { diagonalFactor, emptyFactor, errorAxes, withColumns, type RFactor } from '../numeric/qr';

/** The step, in standard errors of one observation: rounding and truncation then each cost about eight digits. */
const STEP = 3e-4;
/** The most that an axis grows or shrinks in one round, and how many standard errors of one observation it may span. */
const RESCALE = 30;
/** Of rescaling the axes at one point. */
const MOST_ROUNDS = 12;

/**
 * A term's quadratic model from central differences, in the form that Gauss–Newton rows give, so that one descent
 * serves both. The differences are taken along the error axes of the last model, which keeps them accurate on a
 * narrow ridge. Where the Hessian is not positive, the size of each pivot still gives a step downhill.
 */
export function differentiator(
  term: Term,
  free: number[],
  near?: RFactor,
  step?: number,
): (theta: number[], ceiling?: number) => Linearised {
  let known = near && withColumns(near, free);
  return (theta, ceiling = Infinity) => {
    const value = term.value(theta);
    const factor = emptyFactor(theta.length);
    if (!(value <= ceiling && value < Infinity)) return { theta, value: value < Infinity ? value : Infinity, factor };
    const rough = term.roughErrors?.(theta) ?? theta.map(() => 1);
    if (!known?.every((row, i) => row[i] !== 0)) known = diagonalFactor(free.map((j) => 1 / rough[j]));
    // Far from the minimum the values are large, and so is their rounding.
    const length = step ?? Math.min(STEP * Math.sqrt(Math.max(term.count, Math.abs(value) / 100, 1)), 1);
    const reach = free.map((j) => RESCALE * rough[j] * Math.sqrt(Math.max(term.count, 1)));

    let own = known;
    for (let round = 0, isSettled = false; !isSettled && round < MOST_ROUNDS; round++) {
      const axes = errorAxes(own);
      const { slopes, curvatures } = differences(term, theta, value, free, axes, length);
      const leastPivots = axes.map((axis) =>
        Math.max(1 / RESCALE, ...axis.map((entry, k) => Math.abs(entry) / reach[k])),
      );
      ({ factor: own, isSettled } = refined(own, slopes, curvatures, leastPivots));
    }
    if (!own.every((row) => row.every(Number.isFinite))) return { theta, value: Infinity, factor };
    known = own;
    free.forEach((j, i) => [...free, theta.length].forEach((column, k) => (factor[j][column] = own[i][k])));
    return { theta, value, factor };
  };
}

/** Half the gradient and half the Hessian along the axes. At the edge of the domain they are taken just inside it. */
function differences(
  term: Term,
  theta: number[],
  value: number,
  free: number[],
  axes: number[][],
  step: number,
): { slopes: number[]; curvatures: number[][] } {
  const centre = theta.slice();
  for (let k = 0; term.domain && k < free.length; k++) {
    const [low, high] = term.domain[free[k]];
    const margin = 1.01 * step * axes.reduce((sum, axis) => sum + Math.abs(axis[k]), 0);
    centre[free[k]] = clamp(theta[free[k]], low + margin, high - margin);
  }
  const isMoved = centre.some((entry, j) => entry !== theta[j]);
  const middle = isMoved ? term.value(centre) : value;
  const point = centre.slice();
  const riseAt = (sign: number, i: number, j: number): number => {
    for (let k = 0; k < free.length; k++)
      point[free[k]] = centre[free[k]] + sign * step * (axes[i][k] + (j < i ? axes[j][k] : 0));
    return term.value(point) - middle;
  };

  const slopes: number[] = [];
  const curvatures = axes.map(() => axes.map(() => 0));
  for (let i = 0; i < axes.length; i++) {
    const [ahead, behind] = [riseAt(1, i, i), riseAt(-1, i, i)];
    slopes.push((ahead - behind) / (4 * step));
    curvatures[i][i] = (ahead + behind) / (2 * step * step);
    for (let j = 0; j < i; j++) {
      const both = (riseAt(1, i, j) + riseAt(-1, i, j)) / (2 * step * step);
      curvatures[i][j] = curvatures[j][i] = (both - curvatures[i][i] - curvatures[j][j]) / 2;
    }
  }
  // The way back from the centre, in axes, by back substitution.
  const back: number[] = [];
  for (let k = free.length - 1; isMoved && k >= 0; k--)
    back[k] =
      (theta[free[k]] - centre[free[k]] - back.reduce((sum, along, i) => sum + along * axes[i][k], 0)) / axes[k][k];
  return {
    slopes: slopes.map((slope, i) => back.reduce((sum, along, j) => sum + along * curvatures[i][j], slope)),
    curvatures,
  };
}

/** Multiplies R by the Cholesky factor of the curvatures. The differences are settled once that factor is near 1. */
function refined(
  factor: RFactor,
  slopes: number[],
  curvatures: number[][],
  leastPivots: number[],
): { factor: RFactor; isSettled: boolean } {
  const size = factor.length;
  const areTooLong = curvatures.map((row, i) => !(Math.abs(row[i]) < RESCALE ** 2) || !row.every(Number.isFinite));
  if (areTooLong.includes(true))
    return {
      factor: factor.map((row, i) => row.map((entry) => (areTooLong[i] ? RESCALE * entry : entry))),
      isSettled: false,
    };

  const cholesky = emptyFactor(size);
  let isSettled = true;
  for (let i = 0; i < size; i++) {
    const reduced = (k: number): number =>
      cholesky.reduce((rest, row) => rest - row[i] * row[k], k < size ? curvatures[i][k] : -slopes[i]);
    const entries = cholesky[i].map((_, k) => (k < i ? 0 : reduced(k)));
    const pivot = Math.max(Math.sqrt(Math.abs(entries[i])), leastPivots[i]);
    cholesky[i] = entries.map((entry, k) => (k === i ? pivot : entry / pivot));
    // A pivot is mostly rounding if its axis was far too short, or cut across a narrow ridge.
    isSettled &&= pivot > 0.1 && Math.abs(curvatures[i][i]) < 1000 * pivot * pivot;
  }
  const product = cholesky.map((row) =>
    row.map((z, k) => (k === size ? z : factor.reduce((sum, other, j) => sum + row[j] * other[k], 0))),
  );
  return { factor: product, isSettled };
}
