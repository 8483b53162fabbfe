import { range } from 'd3-array';
import { compile } from '../../../formula/compile';
import { boundedStep, clamp, type Bounds } from '../../../numeric/bounded-step';
import { leastSquares, type Lineariser, type Linearised, type Minimum } from '../../../numeric/least-squares';
import { squaresLoss } from '../../../likelihood/noise/gaussian';
import { lineariser } from '../../../likelihood/regression';
import type { BoundedMean } from '../problem';
import type { SearchRows } from './sample';

export type Trial = Pick<Linearised, 'theta' | 'value'>;

/** Least squares on a sample, with the linear parameters always at their best: variable projection (Golub and Pereyra, 1973). */
export interface Separable {
  /** Solves for the linear parameters. */
  settle: (theta: number[]) => Trial;
  descend: (start: number[], iterations: number, bounds?: Bounds) => Minimum;
  /** Weighted, row by row. */
  residuals: (theta: number[]) => Float64Array;
}

export function separableOf(shape: BoundedMean, sample: SearchRows): Separable {
  const loss = squaresLoss(sample.y, sample.weights);
  const indices = range(shape.parameters.length).filter((j) => shape.linear[j]);
  const linearBounds = indices.map((j) => shape.bounds[j]);
  const origin = clamp(new Array<number>(indices.length).fill(0), linearBounds);
  const inLinear = lineariser(shape, sample, loss, indices);
  const inAll = lineariser(shape, sample, loss);
  const program = compile([shape.expression], shape.parameters, sample);

  function withLinear(theta: number[], values: number[]): number[] {
    const merged = [...theta];
    indices.forEach((j, k) => (merged[j] = values[k]));
    return merged;
  }

  function settle(theta: number[]): Trial {
    // Stepping from earlier values, which may be off by many orders of magnitude, would cancel every digit.
    const { value, factor } = inLinear(withLinear(theta, origin));
    if (value === Infinity) return { theta, value };
    const { to, gain } = boundedStep(factor, origin, linearBounds);
    return Number.isFinite(gain) ? { theta: withLinear(theta, to), value: value - gain } : { theta, value: Infinity };
  }

  const linearise: Lineariser = (theta) => inAll(indices.length > 0 ? settle(theta).theta : theta);
  return {
    settle,
    descend: (start, iterations, bounds = shape.bounds) =>
      leastSquares(linearise, start, { bounds, iterations, undamped: shape.linear, damping: 1e-3, relative: 1e-8 }),
    residuals: (theta) => {
      const residuals = new Float64Array(sample.rows);
      const weights = new Float64Array(sample.rows);
      program(theta, ([f], first, count) => loss(f, first, count, weights, residuals.subarray(first)));
      return residuals;
    },
  };
}
