import { BLOCK, compile, type Frame, type Program } from '../formula/compile';
import { derivative, linearNames } from '../formula/derivative';
import type { Expression } from '../formula/expression';
import type { Linearised } from '../numeric/least-squares';
import { emptyFactor, updateQr } from '../numeric/qr';
import type { Loss, Noise } from './noise';
import { binnedRows, type Rows } from './rows';
import { finiteOrInfinity, type Barrier, type Term } from './term';

/** The mean of y as a formula of columns and free parameters. Arrays follow the order of `parameters`. */
export interface MeanFunction {
  expression: Expression;
  parameters: string[];
  jacobian: Expression[];
  /** Those that can be solved for directly once the others are known. */
  linear: boolean[];
}

export function meanFunctionOf(expression: Expression, parameters: string[]): MeanFunction {
  const linear = linearNames(expression, parameters);
  return {
    expression,
    parameters,
    jacobian: parameters.map((name) => derivative(expression, name)),
    linear: parameters.map((name) => linear.includes(name)),
  };
}

/** The deviance of rows about a mean function: the residual sum of squares, χ², or that of counts. */
export function regressionTerm(mean: MeanFunction, rows: Rows, noise: Noise): Term {
  const { parameters, expression, linear } = mean;
  const { frame } = rows;
  const barrier: Barrier = { softness: 0, touched: false };
  const loss = noise.loss(rows, barrier);
  const [weights, residuals] = [0, 1].map(() => new Float64Array(Math.min(frame.rows, BLOCK)));
  let [program, linearise]: [Program?, Term['linearise']?] = [];
  return {
    parameters,
    count: frame.rows,
    cost: frame.rows,
    value(theta) {
      let sum = 0;
      (program ??= compile([expression], parameters, frame))(
        theta,
        (values, first, count) => (sum += loss(values[0], first, count, weights, residuals)),
      );
      return finiteOrInfinity(sum);
    },
    linearise: (theta) => (linearise ??= lineariser(mean, frame, loss))(theta),
    curvature:
      noise.isObserved && !linear.every(Boolean) ? (theta) => curvatureOf(mean, frame, loss, theta) : undefined,
    isQuadratic: noise.isSquares && linear.every(Boolean),
    barriers: noise.range && [barrier],
    coarse(most) {
      const fewer = binnedRows(rows, most, noise);
      return fewer && regressionTerm(mean, fewer, noise);
    },
  };
}

/** The deviance and its Gauss–Newton rows in one pass; in all parameters, or in those at `indices`. */
export function lineariser(
  mean: MeanFunction,
  frame: Frame,
  loss: Loss,
  indices?: number[],
): (theta: number[]) => Linearised {
  const jacobian = indices?.map((j) => mean.jacobian[j]) ?? mean.jacobian;
  const size = jacobian.length;
  const program = compile([mean.expression, ...jacobian], mean.parameters, frame);
  const rows = Math.min(frame.rows, BLOCK);
  const [weights, residuals] = [new Float64Array(rows), new Float64Array(rows)];
  const block = new Float64Array(rows * (size + 1));

  return (theta) => {
    const factor = emptyFactor(size);
    let value = 0;
    program(theta, (values, first, count) => {
      value += loss(values[0], first, count, weights, residuals);
      if (!Number.isFinite(value)) return;
      for (let j = 0; j < size; j++) weigh(block, j * count, values[j + 1], weights, count);
      block.set(residuals, size * count);
      updateQr(factor, block, count);
    });
    const isDefined =
      Number.isFinite(value) && theta.every(Number.isFinite) && factor.every((row) => row.every(Number.isFinite));
    return { theta, value: isDefined ? value : Infinity, factor };
  };
}

/** The mean of y on each row. One on the boundary of what is possible may round to beyond it, and is put back. */
export function meansOf(
  mean: MeanFunction,
  { frame, exposure }: Rows,
  { range }: Pick<Noise, 'range'> = {},
): (theta: number[]) => Float64Array {
  const program = compile([mean.expression], mean.parameters, frame);
  const means = new Float64Array(frame.rows);
  return (theta) => {
    program(theta, ([f], first, count) => means.set(f.subarray(0, count), first));
    if (range)
      for (let row = 0; row < means.length; row++) means[row] = Math.min(Math.max(means[row], range[0]), range[1]);
    if (exposure) for (let row = 0; row < means.length; row++) means[row] *= exposure[row];
    return means;
  };
}

/** A slope that is not finite where the formula is, as for x^k at x = 0, comes from 0·∞ and has the limit 0. */
export function finiteSlope(slope: number): number {
  return slope - slope === 0 ? slope : 0;
}

function weigh(block: Float64Array, offset: number, slopes: Float64Array, weights: Float64Array, count: number): void {
  const column = block.subarray(offset, offset + count);
  for (let i = 0; i < column.length; i++) column[i] = finiteSlope(slopes[i]) * weights[i];
}

/** −Σ w r ∇²f: the part of the observed information that comes from the bending of the formula. */
function curvatureOf(
  { expression, parameters, jacobian }: MeanFunction,
  frame: Frame,
  loss: Loss,
  theta: number[],
): number[][] {
  const [weights, residuals] = [0, 1].map(() => new Float64Array(frame.rows));
  compile(
    [expression],
    parameters,
    frame,
  )(theta, ([f], first, count) =>
    loss(f, first, count, weights.subarray(first, first + count), residuals.subarray(first)),
  );
  const sums = parameters.map(() => parameters.map(() => 0));
  // One row of the matrix at a time keeps the program small when there are many parameters.
  jacobian.forEach((slope, j) => {
    const seconds = parameters.slice(0, j + 1).map((name) => derivative(slope, name));
    compile(
      seconds,
      parameters,
      frame,
    )(theta, (values, first, count) => {
      values.forEach((second, k) => {
        let sum = sums[j][k];
        for (let i = 0; i < count; i++) sum -= weights[first + i] * residuals[first + i] * finiteSlope(second[i]);
        sums[j][k] = sums[k][j] = sum;
      });
    });
  });
  return sums;
}
