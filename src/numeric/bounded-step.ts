import type { Bounds } from './bounds';
import { updateQr, backSubstitute, columnLengths, emptyFactor, jacobianTimesResidual, type RFactor } from './qr';

export interface BoundedStep {
  to: number[];
  /** The fall in the sum of squares, if the problem were linear. */
  gain: number;
}

/** A column that the others reproduce to this share of its length adds nothing but rounding error. */
export const DEPENDENT = 1e-13;

/**
 * Minimises ‖z − Rδ‖² + Σ(dampingⱼ δⱼ)² within bounds; equal bounds hold a parameter still. The step goes as far
 * as the first bound in its way, leaves that parameter there, and goes on with the others.
 */
export function boundedStep(factor: RFactor, from: number[], bounds: Bounds, damping?: number[]): BoundedStep {
  const size = from.length;
  const lengths = columnLengths(factor);
  const to = [...from];
  const rest = factor.map((row) => row[size]);
  let gain = 0;
  let free = from.map((_, j) => j).filter((j) => from[j] !== bounds[j][jacobianTimesResidual(factor, j) > 0 ? 1 : 0]);

  while (free.length > 0) {
    const direction = freeStep(factor, rest, free, lengths, damping);
    const ends = free.map((j, k) => bounds[j][direction[k] > 0 ? 1 : 0]);
    const room = free.map((j, k) => (direction[k] === 0 ? Infinity : (ends[k] - to[j]) / direction[k]));
    const share = Math.min(1, ...room);
    for (let i = 0; i < size; i++) {
      let change = 0;
      for (let k = 0; k < free.length; k++) change += factor[i][free[k]] * share * direction[k];
      gain += change * (2 * rest[i] - change);
      rest[i] -= change;
    }
    free.forEach((j, k) => (to[j] = room[k] <= share ? ends[k] : to[j] + share * direction[k]));
    free = share < 1 ? free.filter((_, k) => room[k] > share) : [];
  }
  return { to, gain };
}

let scratch = new Float64Array(0);

/** The damped least-squares step in the free parameters alone. */
function freeStep(factor: RFactor, rest: number[], free: number[], lengths: number[], damping?: number[]): number[] {
  const size = rest.length;
  const count = size + (damping ? free.length : 0);
  const needed = count * (free.length + 1);
  if (scratch.length < needed) scratch = new Float64Array(needed);
  scratch.fill(0, 0, needed);
  free.forEach((j, k) => {
    for (let i = 0; i <= j; i++) scratch[k * count + i] = factor[i][j];
    if (damping) scratch[k * count + size + k] = damping[j];
  });
  scratch.set(rest, free.length * count);
  const reduced = emptyFactor(free.length);
  const floors = free.map((j) => DEPENDENT * lengths[j]);
  updateQr(reduced, scratch, count, floors);
  return backSubstitute(reduced);
}
