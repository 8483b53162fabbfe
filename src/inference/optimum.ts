import type { Term } from '../likelihood/term';
import { clamp, type Bounds } from '../numeric/bounded-step';
import { leastSquares, type Descent, type Linearised, type Lineariser, type Minimum } from '../numeric/least-squares';
import { emptyFactor, type RFactor } from '../numeric/qr';
import { goldenMinimum } from '../numeric/root';
import { differentiator } from './differences';

export interface Optimum extends Minimum {
  /** Some mean is pressed against the end of what is possible. */
  onBarrier?: boolean;
}

export type Effort = Pick<Descent, 'bounds' | 'absolute' | 'relative' | 'iterations' | 'damping'> & {
  /** Stops hardening a barrier early, where the value matters and not the last digits of the means. */
  isRough?: boolean;
  /** The factor at a point nearby, which tells differences their directions. */
  near?: RFactor;
};

/** A barrier's softness, stage by stage. */
const STAGES = [1e-2, 1e-4, 1e-7, 1e-10];
/** How many rough standard errors to each side a corner is sought. */
const CORNER_REACH = 8;

/** The minimum that lies downhill from a start. Equal bounds hold a parameter still. */
export function minimise(term: Term, start: number[], effort: Effort): Optimum {
  const { bounds } = effort;
  const theta = clamp(start, bounds);
  const corner = term.parameters.indexOf(term.corner ?? '');
  if (corner >= 0 && bounds[corner][0] < bounds[corner][1]) return alongCorners(term, theta, effort, corner);
  if (term.barriers?.length && term.linearise) return hardening(term, term.linearise, theta, effort);
  const linearise = term.linearise ?? differentiator(term, freeIn(bounds), effort.near);
  return leastSquares(linearise, theta, effort);
}

/** Takes the last step, which is too small to need checking and yet is worth a few more digits. */
export function finished(optimum: Optimum): Optimum {
  const { converged, next, value, gain, factor, onBarrier } = optimum;
  if (!converged || !next.every(Number.isFinite)) return optimum;
  const lowest = value < 0 ? value - gain : Math.max(value - gain, 0);
  return { theta: next, value: lowest, factor, converged, gain: 0, next, onBarrier };
}

/** The optimum at a point that is known to be one, as a closed form is. */
export function optimumAt(theta: number[], value: number, factor: RFactor = emptyFactor(theta.length)): Optimum {
  return { theta, value, factor, converged: true, gain: 0, next: theta };
}

/** A later one must be better by more than rounding, or as good and converged. */
export function bestOf(optima: Optimum[]): Optimum | undefined {
  let best = optima.at(0);
  for (const optimum of optima) {
    const margin = (optimum.converged && !best?.converged ? 1e-8 : -1e-8) * Math.abs(optimum.value);
    if (best && optimum.value < best.value + margin) best = optimum;
  }
  return best;
}

function freeIn(bounds: Bounds): number[] {
  return bounds.flatMap(([low, high], j) => (low < high ? [j] : []));
}

/** A penalty method: the barrier is hardened for as long as the minimum leans on it. */
function hardening({ barriers = [] }: Term, linearise: Lineariser, start: number[], effort: Effort): Optimum {
  for (let stage = 0, theta = start; ; stage++) {
    const touching = new Set<number[]>();
    const watched = (point: number[]): Linearised => {
      for (const barrier of barriers) Object.assign(barrier, { softness: STAGES[stage], touched: false });
      const linearised = linearise(point);
      if (barriers.some(({ touched }) => touched)) touching.add(point);
      for (const barrier of barriers) barrier.softness = 0;
      return linearised;
    };
    const minimum = leastSquares(watched, theta, { ...effort, damping: stage === 0 ? effort.damping : undefined });
    const onBarrier = touching.has(minimum.theta);
    if (!onBarrier || (effort.isRough && stage > 0)) return { ...minimum, onBarrier };
    if (stage === STAGES.length - 1)
      return { ...minimum, onBarrier, next: clamp(offBarrier(theta, minimum.theta), effort.bounds) };
    theta = minimum.theta;
  }
}

/** The means lie below zero in proportion to the softness, so extrapolating past a softness of 0 lifts them just above it. */
function offBarrier(before: number[], last: number[]): number[] {
  const share = (2 * STAGES[STAGES.length - 1]) / STAGES[STAGES.length - 2];
  return last.map((value, j) => {
    const lifted = value + share * (value - before[j]);
    return lifted * value < 0 ? 0 : lifted;
  });
}

/** Differences mislead at a corner, so that parameter is searched by its values alone, with the others at their best. */
function alongCorners(term: Term, start: number[], effort: Effort, corner: number): Optimum {
  const reach = CORNER_REACH * (term.roughErrors?.(start)[corner] ?? 1);
  const [low, high] = effort.bounds[corner];
  let from = start;
  const given = (at: number): Optimum =>
    finished(minimise(term, from, { ...effort, bounds: effort.bounds.with(corner, [at, at]) }));
  let best = given(start[corner]);
  for (let moved = reach, tries = 0; moved > 0.9 * reach && tries < 10; tries++) {
    from = best.theta;
    const found = given(
      goldenMinimum((at) => given(at).value, Math.max(from[corner] - reach, low), Math.min(from[corner] + reach, high)),
    );
    if (found.value < best.value - 1e-9) best = found;
    moved = Math.abs(best.theta[corner] - from[corner]);
  }
  // Differences a whole standard error wide see the bowl that the corners lie on.
  return effort.near
    ? best
    : { ...best, factor: differentiator(term, freeIn(effort.bounds), undefined, 1)(best.theta).factor };
}
