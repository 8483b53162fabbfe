import { least } from 'd3-array';
import { roundingOf } from '../../numeric/least-squares';
import { allowedDrop, profileInterval, type Profile } from '../../numeric/profile';
import { columnLengths } from '../../numeric/qr';
import type { Interval } from '../../protocol/result';
import { covarianceBetween } from './covariance';
import type { Errors } from './errors';
import type { Objective, Optimum } from './objective';
import { MANY_ROWS, type Solution } from './optimum';
import { isLinearLeastSquares, type Problem } from './problem';

export interface Solved {
  problem: Problem;
  objective: Pick<Objective, 'descend'>;
  optimum: Solution;
  errors: Errors;
}

/**
 * The values of parameter j at which the objective, minimised over the others, has risen by less than
 * quantile² · unit. For a linear least-squares fit that is the usual t or normal interval. Open ends are infinite.
 */
export function intervalOf(solved: Solved, j: number, level: number): Required<Interval> {
  const { problem, optimum, errors } = solved;
  const isQuadratic = isLinearLeastSquares(problem);
  // In a fit that is exact but for rounding, a profile traces the rounding. A wider one still shows open ends.
  const resolved = (1e4 * roundingOf(optimum)) ** 2;
  if (!isQuadratic && errors.unit > 0) {
    const [low, high] = profiled({ ...solved, errors: { ...errors, unit: Math.max(errors.unit, resolved) } }, j, level);
    if (errors.unit > resolved || high - low === Infinity) return { low, high, level, method: 'profile likelihood' };
  }
  const [least, most] = problem.shape.bounds[j];
  const [estimate, reach] = [optimum.theta[j], reachOf(solved, j)];
  const method = problem.noise === 'scatter' ? 'Student t' : 'normal';
  return { low: Math.max(estimate - reach, least), high: Math.min(estimate + reach, most), level, method };
}

/** Half the interval's width if the problem were linear. */
function reachOf({ optimum, errors }: Solved, j: number): number {
  const spread = Math.hypot(...errors.factor[j]) || 1 / columnLengths(optimum.triangle)[j];
  return errors.quantile * Math.sqrt(errors.unit) * (spread < Infinity ? spread : 1);
}

function profiled(solved: Solved, j: number, level: number): number[] {
  const { shape, noise, table } = solved.problem;
  const estimate = solved.optimum.theta[j];
  const rise = riseAlong(solved, j);
  const allowed = allowedDrop(level);
  const profile: Profile = {
    drop: (value) => rise(value) * allowed,
    estimate,
    scale: reachOf(solved, j) / Math.sqrt(2 * allowed),
    bounds: [...shape.bounds[j]],
    tolerance: table.rows > MANY_ROWS ? 0.05 : 1e-3,
  };
  const ends = profileInterval(profile, level);
  if (noise !== 'poisson') return ends;
  // The wall at a mean of zero gives a little, which lets an end that belongs at zero slip just past it.
  const slip = 1e-3 * Math.max(...ends.filter(Number.isFinite).map((end) => Math.abs(end - estimate)));
  return ends.map((end) => (end * estimate <= 0 && Math.abs(end) < slip ? 0 : end));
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
