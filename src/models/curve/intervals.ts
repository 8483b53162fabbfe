import { least } from 'd3-array';
import { roundingOf } from '../../numeric/least-squares';
import { profileInterval } from '../../numeric/profile';
import { columnLengths } from '../../numeric/qr';
import { normalQuantile } from '../../numeric/special';
import type { Interval } from '../../result/result';
import { covarianceBetween } from './covariance';
import type { Errors } from './errors';
import type { Objective, Optimum } from './objective';
import { MANY_ROWS } from './optimum';
import type { Problem } from './problem';

export interface Solved {
  problem: Problem;
  objective: Objective;
  optimum: Optimum;
  errors: Errors;
}

/**
 * The values of parameter j at which the objective, minimised over the others, has risen by less than
 * quantile² · unit. For a linear least-squares fit that is the usual t or normal interval. Open ends are infinite.
 */
export function intervalOf(solved: Solved, j: number, level: number): Required<Interval> {
  const { problem, optimum, errors } = solved;
  const { shape, noise, table } = problem;
  const estimate = optimum.theta[j];
  const spread = Math.hypot(...errors.factor[j]) || 1 / columnLengths(optimum.triangle)[j];
  const halfWidth = errors.quantile * Math.sqrt(errors.unit) * (spread < Infinity ? spread : 1);

  const isLinear = noise !== 'poisson' && shape.linear.every(Boolean) && !shape.bounds.flat().some(Number.isFinite);
  // In a fit that is exact but for rounding, the profile would trace the rounding.
  if (isLinear || Math.sqrt(errors.unit) <= 1e4 * roundingOf(optimum)) {
    const [low, high] = shape.bounds[j];
    const method = noise === 'scatter' ? 'Student t' : 'normal';
    return { low: Math.max(estimate - halfWidth, low), high: Math.min(estimate + halfWidth, high), level, method };
  }

  const z = -normalQuantile((1 - level) / 2);
  const rise = riseAlong(solved, j);
  const [low, high] = profileInterval(
    {
      drop: (value) => (rise(value) * z * z) / 2,
      estimate,
      scale: halfWidth / z,
      bounds: [...shape.bounds[j]],
      tolerance: table.rows > MANY_ROWS ? 0.02 : 1e-3,
    },
    level,
  );
  return { low, high, level, method: 'profile likelihood' };
}

/** The rise of the profile as a function of parameter j, in units of the rise at the ends of the interval. */
function riseAlong({ problem, objective, optimum, errors }: Solved, j: number): (value: number) => number {
  const { shape } = problem;
  const { theta } = optimum;
  const limit = errors.quantile ** 2 * errors.unit;
  const variance = covarianceBetween(errors.factor, j, j);
  const tangent = theta.map((_, k) => covarianceBetween(errors.factor, j, k) / variance || 0);
  /** Points of the profile within or near the interval, from which the next one is predicted. */
  const trail = [theta];

  function rise(value: number): number {
    const near = least(trail, (point) => Math.abs(point[j] - value)) ?? theta;
    const slopes = near === theta ? tangent : near.map((at, k) => (at - theta[k]) / (near[j] - theta[j]));
    const predicted = near.map((at, k) => at + slopes[k] * (value - near[j]));
    const effort = {
      bounds: shape.bounds.with(j, [value, value]),
      absolute: 1e-4 * limit,
      iterations: 40,
      isRough: true,
    };
    let found = objective.descend(predicted, effort);
    const riseOf = ({ value: reached, gain, converged }: Optimum): number =>
      (reached - (converged ? gain : 0) - optimum.value) / limit;
    // A prediction across a curved valley can land where the descent goes astray, which would cut the interval short.
    if (riseOf(found) > (found.converged ? 2 : 1)) {
      const cautious = objective.descend(near, { ...effort, damping: 1e-3 });
      if (cautious.value < found.value) found = cautious;
    }
    if (riseOf(found) < 2 && value !== theta[j]) trail.push(found.converged ? found.next : found.theta);
    return riseOf(found);
  }

  // A width or a lifetime fits again on the far side of zero, but the interval ends at the ridge between.
  let isZeroBarred: boolean | undefined;
  return (value) => {
    if (shape.linear[j] || value * theta[j] > 0 || theta[j] === 0) return rise(value);
    isZeroBarred ??= rise(theta[j] / 2) > 1 || rise(theta[j] / 1000) > 1;
    return isZeroBarred ? Infinity : rise(value);
  };
}
