import { least } from 'd3-array';
import { residualTerm, sumOf, type Term } from '../likelihood/term';
import { isInBounds, type Bounds } from '../numeric/bounds';
import { columnLengths } from '../numeric/qr';
import { crossing, findRoot, type Probe } from '../numeric/root';
import type { Range } from '../protocol/declaration';
import { dot, moved } from '../numeric/vector';
import { boundsOf, type Estimation } from './estimation';
import { minimise, type Optimum } from './optimum';
import type { Quantity } from './quantity';

/** The likelihood of one quantity, maximised over everything else. */
export interface Profile {
  /** How far −2 ln L at this value lies above its minimum. Infinity or NaN where the value is impossible. */
  rise: (value: number) => number;
  estimate: number;
  /** About one standard error. It only sets the first step. */
  scale: number;
  /** The values that the quantity can take. */
  bounds?: Range;
  /** Beyond this distance from the estimate, an end counts as open. */
  reach?: number;
  /** In standard errors. The last secant step makes the ends a good deal closer than this. */
  tolerance?: number;
}

/** An end further than this many first steps from the estimate counts as open. */
const HORIZON = 1e6;
/** Beyond this cost the errors are far smaller than the values, and every pass over the data counts. */
export const MANY_ROWS = 5000;
/** The width of the penalty that holds a quantity, in its standard errors. */
const PENALTY_WIDTH = 0.2;

/** The values whose rise is at most z². Where the rise never gets there, the end is the bound, which may be infinite. */
export function profileEnds(profile: Profile, z: number): Range {
  const [low, high] = profile.bounds ?? [-Infinity, Infinity];
  return [endTowards(low, profile, z), endTowards(high, profile, z)];
}

function endTowards(
  bound: number,
  { rise, estimate, scale, reach = HORIZON * scale, tolerance = 1e-6 }: Profile,
  z: number,
): number {
  // The root of the rise is nearly a straight line in the value, so secants find its crossing in two or three steps.
  const excess = (value: number): number => {
    const root = Math.sqrt(Math.max(rise(value), 0));
    return Number.isNaN(root) ? Infinity : root - z;
  };
  const room = Math.abs(bound - estimate);
  let inside: Probe = [estimate, -z];
  let distance = z * scale;
  for (let step = 0, isLast = !(room > 0 && distance > 0); !isLast; step++) {
    isLast = !(distance < Math.min(room, reach));
    const value = isLast && room <= reach ? bound : estimate + Math.sign(bound - estimate) * Math.min(distance, reach);
    const probe: Probe = [value, excess(value)];
    if (probe[1] >= 0) return findRoot(excess, inside, probe, tolerance);
    if (probe[1] >= -tolerance && value !== bound) return crossing(inside, probe);
    inside = probe;
    // Aim past the crossing of the straight line, and further each time that falls short.
    distance *= Math.min(1 + (1.5 * 2 ** step * -probe[1]) / (probe[1] + z), 2 + 2 ** step);
  }
  return bound;
}

/** A coordinate's standard error, or a guess at one where the optimum gives none. */
export function roughError({ covariance, optimum, term }: Estimation, j: number): number {
  const guess = term.roughErrors ? term.roughErrors(optimum.theta)[j] : Infinity;
  const se = Math.min(
    Math.hypot(...covariance[j]) || 1 / columnLengths(optimum.factor)[j],
    guess * Math.sqrt(term.count || 1),
  );
  return se < Infinity ? se : 1;
}

/** The profile-likelihood interval of a coordinate: it is held at trial values, and the others descend to their best. */
export function parameterEnds(estimation: Estimation, j: number, z: number): Range {
  const { parameters, optimum, covariance, term } = estimation;
  const { bounds, keepsSign, transform, rise: exact } = parameters[j];
  const [estimate, scale] = [optimum.theta[j], roughError(estimation, j)];
  if (exact) return profileEnds({ rise: exact, estimate, scale, bounds }, z);

  const tangent = covariance.map((row) => dot(row, covariance[j]) / dot(covariance[j], covariance[j]) || 0);
  const direct = term.count > MANY_ROWS ? nearlyParabolicEnds(estimation, j, tangent, z * scale, z) : undefined;
  if (direct) return direct;
  const follow = follower(estimation, tangent, estimate, z);
  const rise = (value: number): number => follow(value, term, boundsOf(estimation).with(j, [value, value])).rise;
  let isZeroBarred: boolean | undefined;
  const signed = (value: number): number => {
    if (!keepsSign || value * estimate > 0 || estimate === 0) return rise(value);
    isZeroBarred ??= rise(estimate / 2) > z * z || rise(estimate / 1000) > z * z;
    return isZeroBarred ? Infinity : rise(value);
  };
  const ends = profileEnds(
    { rise: signed, estimate, scale, bounds, reach: transform.reach, tolerance: toleranceFor(term) },
    z,
  );
  if (!term.barriers?.length) return ends;
  // A soft barrier lets an end that belongs at zero slip just past it.
  const slip = 1e-3 * Math.max(...ends.filter(Number.isFinite).map((end) => Math.abs(end - estimate)));
  return ends.map((end) => (end * estimate <= 0 && Math.abs(end) < slip ? 0 : end)) as Range;
}

/** How far the rises at the two ends may each be from z², as a share of it, and how far their mean may be. */
const MOST_SKEW = 0.03;
const MOST_BEND = 0.002;

/**
 * With many rows a profile mostly follows its tangent, so one value of the likelihood places each end. A valley that
 * bends away from the tangent would raise both values, and then this gives nothing.
 */
function nearlyParabolicEnds(
  estimation: Estimation,
  j: number,
  tangent: number[],
  reach: number,
  z: number,
): Range | undefined {
  const { term, optimum, hasErrors, atBound } = estimation;
  const probes = [-reach, reach].map((step) => moved(optimum.theta, tangent, step));
  const isInside = (probe: number[]): boolean => isInBounds(probe, boundsOf(estimation));
  if (!hasErrors || atBound.length > 0 || term.corner || !probes.every(isInside)) return undefined;
  const [below, above] = probes.map((probe) => (term.value(probe) - optimum.value) / (z * z));
  if (!(Math.abs(above - below) < 2 * MOST_SKEW && Math.abs(above + below - 2) < 2 * MOST_BEND)) return undefined;
  return [optimum.theta[j] - reach / Math.sqrt(below), optimum.theta[j] + reach / Math.sqrt(above)];
}

/**
 * The profile-likelihood interval of any quantity g, given on a scale where it is 0 ± 1 at the optimum. A quadratic
 * penalty draws g towards a target. Whatever minimises the sum lies exactly on g's profile, so the target is moved
 * until the likelihood there has fallen far enough, and g is read off. An end beyond `open` is infinite.
 */
export function quantityEnds(
  estimation: Estimation,
  g: Pick<Quantity, 'value' | 'gradient'>,
  tangent: number[],
  z: number,
  tolerance: number | undefined,
  open: number,
): Range {
  const { term } = estimation;
  const follow = follower(
    estimation,
    tangent.map((slope) => slope / (1 + PENALTY_WIDTH ** 2)),
    0,
    z,
  );
  const visited: { target: number; value: number; root: number }[] = [{ target: 0, value: 0, root: 0 }];
  const rise = (target: number): number => {
    const residual = (theta: number[]): number => (g.value(theta) - target) / PENALTY_WIDTH;
    const { gradient } = g;
    const penalty = residualTerm(
      term.parameters,
      (theta) => [residual(theta)],
      gradient && ((theta) => [gradient(theta).map((slope) => slope / PENALTY_WIDTH)]),
    );
    const found = follow(target, sumOf([term, penalty]), boundsOf(estimation), (theta) => residual(theta) ** 2);
    if (found.rise < Infinity)
      visited.push({ target, value: g.value(found.theta), root: Math.sqrt(Math.max(found.rise, 0)) });
    return found.rise;
  };
  const targets = profileEnds(
    {
      rise,
      estimate: 0,
      scale: 1 + PENALTY_WIDTH ** 2,
      bounds: [-1e3, 1e3],
      tolerance: tolerance ?? toleranceFor(term),
    },
    z,
  );
  return targets.map((target) => {
    const side = visited
      .filter((each) => each.target * target >= 0)
      .sort((a, b) => Math.abs(a.root - z) - Math.abs(b.root - z) || Math.abs(b.target) - Math.abs(a.target));
    const [nearest, next = nearest] = side;
    if (Math.abs(nearest.root - z) < 0.2 && nearest.root !== next.root)
      return crossing([nearest.value, nearest.root - z], [next.value, next.root - z]);
    // The likelihood never fell far enough: g has met a limit of its own, or has none.
    const [furthest] = side.filter(({ root }) => root < z).sort((a, b) => Math.abs(b.target) - Math.abs(a.target));
    return Math.abs(furthest.value) < open ? furthest.value : Math.sign(target) * Infinity;
  }) as Range;
}

function toleranceFor({ cost }: Term): number {
  return cost > MANY_ROWS ? 0.05 : 2e-4;
}

interface ProfilePoint {
  rise: number;
  theta: number[];
}

/** Continuation along a profile: descends at one trial value after another, from a start that the nearest earlier result predicts. */
function follower(
  { optimum, otherStarts = [] }: Estimation,
  tangent: number[],
  origin: number,
  z: number,
): (at: number, term: Term, bounds: Bounds, penaltyAt?: (theta: number[]) => number) => ProfilePoint {
  const limit = z * z;
  const trail = [{ at: origin, theta: optimum.theta, factor: optimum.factor }];
  return (at, term, bounds, penaltyAt) => {
    const near = least(trail, (point) => Math.abs(point.at - at)) ?? trail[0];
    const slopes =
      near === trail[0] ? tangent : near.theta.map((value, k) => (value - optimum.theta[k]) / (near.at - origin));
    const effort = { bounds, absolute: (penaltyAt ? 1e-6 : 1e-4) * limit, iterations: 40, near: near.factor };
    const outcomeOf = ({ value, gain, converged, next, theta }: Optimum): ProfilePoint & { total: number } => {
      const [total, point] = converged ? [value - gain, next] : [value, theta];
      return { total, rise: total - (penaltyAt?.(point) ?? 0) - optimum.value, theta: point };
    };
    let found = minimise(term, moved(near.theta, slopes, at - near.at), effort);
    // A prediction across a curved valley can land where the descent goes astray, which would cut the interval short.
    const isDoubtful = !(outcomeOf(found).rise <= (found.converged ? 2 : 1) * limit);
    for (const start of [...(isDoubtful ? [near.theta] : []), ...otherStarts]) {
      const other = minimise(term, start, { ...effort, damping: 1e-3 });
      if (outcomeOf(other).total < outcomeOf(found).total) found = other;
    }
    const outcome = outcomeOf(found);
    if (outcome.rise < 2 * limit && at !== origin) trail.push({ at, theta: outcome.theta, factor: found.factor });
    return outcome;
  };
}
