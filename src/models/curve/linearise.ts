import { BLOCK, compile, type Frame } from '../../formula/compile';
import type { Linearised } from '../../numeric/least-squares';
import { absorb, emptyTriangle } from '../../numeric/qr';
import type { Loss } from './loss';
import type { Shape } from './problem';

/** The objective and its slopes in one pass over the rows; in all parameters, or in those at `indices`. */
export function lineariser(
  shape: Shape,
  table: Frame,
  loss: Loss,
  indices?: number[],
): (theta: number[]) => Linearised {
  const slopes = indices?.map((j) => shape.slopes[j]) ?? shape.slopes;
  const size = slopes.length;
  const program = compile([shape.expression, ...slopes], shape.parameters, table);
  const rows = Math.min(table.rows, BLOCK);
  const [weights, residuals] = [new Float64Array(rows), new Float64Array(rows)];
  const block = new Float64Array(rows * (size + 1));

  return (theta) => {
    const triangle = emptyTriangle(size);
    let value = 0;
    program(theta, (values, first, count) => {
      value += loss(values[0], first, count, weights, residuals);
      if (!Number.isFinite(value)) return;
      for (let j = 0; j < size; j++) weigh(block, j * count, values[j + 1], weights, count);
      block.set(residuals, size * count);
      absorb(triangle, block, count);
    });
    const isDefined = Number.isFinite(value) && [theta, ...triangle].every((row) => row.every(Number.isFinite));
    return { theta, value: isDefined ? value : Infinity, triangle };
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
