import { climb } from '../../numeric/climb';
import { moved, scaled, type Vector } from '../../numeric/curvature';
import { profileInterval, type Profile } from '../../numeric/profile';
import type { Range } from '../../protocol/declaration';
import type { Estimate } from '../../protocol/result';
import { plainAxes, type Likelihood, type Peak } from './likelihood';

/** A quantity to be held at trial values. */
export interface Constraint extends Omit<Profile, 'drop'> {
  /** How much the quantity changes along each of the peak's error axes. */
  changes: Vector;
  /** The coordinate that gives way. */
  index: number;
  /** What that coordinate must be, given the others, for the quantity to have a value. */
  solve: (point: Vector, value: number) => number;
}

export const METHOD = 'profile likelihood';

/** A parameter with its error from the observed information. The value is infinite at a family's limit. */
export function parameterEstimate(likelihood: Likelihood, peak: Peak, index: number, level: number): Estimate {
  const { toValue, stretch } = likelihood.coordinates[index];
  const value = toValue(peak.point[index]);
  const error = coordinateError(peak, index);
  const [low, high] = coordinateInterval(likelihood, peak, index, level)
    .map(toValue)
    .sort((a, b) => a - b);
  return { value, ...(error > 0 && { se: error * stretch(value) }), interval: { low, high, level, method: METHOD } };
}

export function coordinateInterval(likelihood: Likelihood, peak: Peak, index: number, level: number): Range {
  const constraint: Constraint = {
    index,
    solve: (_, value) => value,
    changes: peak.errorAxes.map((axis) => axis[index]),
    estimate: peak.point[index],
    scale: roughError(likelihood, peak, index),
    bounds: likelihood.coordinates[index].range,
  };
  return constrainedInterval(likelihood, peak, constraint, level);
}

/** The profile-likelihood interval of a quantity: at each trial value, the other coordinates climb to their best. */
export function constrainedInterval(likelihood: Likelihood, peak: Peak, constraint: Constraint, level: number): Range {
  const { index, solve, estimate, changes } = constraint;
  const { n } = likelihood.sample;
  const freeAxesAt = (point: Vector): Vector[] => plainAxes(likelihood, point).toSpliced(index, 1);
  // How the best point moves with the value, which tells where to start a climb. The covariance gives the first guess.
  const variance = Math.hypot(...changes) ** 2;
  let trend = peak.errorAxes.reduce(
    (sum, axis, j) => moved(sum, axis, changes[j] / variance || 0),
    scaled(peak.point, 0),
  );
  let axes = freeAxesAt(peak.point);

  const drop = (value: number): number => {
    const held = (point: Vector): Vector => point.with(index, solve(point, value));
    const hill = { ...likelihood, height: (point: Vector): number => likelihood.height(held(point)) };
    const tolerance = Math.min(0.03 / Math.sqrt(n), 3e-3);
    let summit = climb(hill, moved(peak.point, trend, value - estimate), axes, tolerance);
    for (const start of summit.isReached ? peak.rivals : [peak.point, ...peak.rivals]) {
      const other = climb(hill, start, freeAxesAt(start), tolerance);
      if (other.height > summit.height || Number.isNaN(summit.height)) summit = other;
    }
    if (summit.isReached) {
      trend = scaled(moved(held(summit.point), peak.point, -1), 1 / (value - estimate));
      axes = summit.axes;
    }
    return n * (peak.height - summit.height);
  };
  return profileInterval({ ...constraint, drop, tolerance: 1e-4 }, level);
}

/** A coordinate's standard error, or a guess at one where the peak gives none. */
export function roughError(likelihood: Likelihood, peak: Peak, index: number): number {
  const unit = plainAxes(likelihood, peak.point)[index][index];
  return Math.min(coordinateError(peak, index) || unit / Math.sqrt(likelihood.sample.n), unit);
}

function coordinateError({ errorAxes }: Peak, index: number): number {
  return Math.hypot(...errorAxes.map((axis) => axis[index]));
}
