import { crossing, findRoot, type Probe } from './root';
import { normalQuantile } from './special';

/** The likelihood of one quantity, maximised over everything else. */
export interface Profile {
  /** How far the log-likelihood at this value lies below its maximum. Infinity or NaN where it is impossible. */
  drop: (value: number) => number;
  estimate: number;
  /** About one standard error. It only sets the first step. */
  scale: number;
  /** The values that the quantity can take. */
  bounds?: [low: number, high: number];
  /** In standard errors. The last secant step makes the ends a good deal closer than this. */
  tolerance?: number;
}

/** An end further than this many first steps from the estimate counts as open. */
const HORIZON = 1e9;

/**
 * The values around the estimate whose drop is within what the level allows.
 * Where the drop never gets there, the end is the bound, which is infinite by default: an open end.
 */
export function profileInterval(profile: Profile, level: number): [low: number, high: number] {
  const z = Math.sqrt(2 * allowedDrop(level));
  const [low, high] = profile.bounds ?? [-Infinity, Infinity];
  return [endTowards(low, profile, z), endTowards(high, profile, z)];
}

/** z²/2, where z is the normal quantile of the level: 1.92 at 95%. */
export function allowedDrop(level: number): number {
  return normalQuantile((1 - level) / 2) ** 2 / 2;
}

function endTowards(bound: number, { drop, estimate, scale, tolerance = 1e-6 }: Profile, z: number): number {
  // √(2·drop) is nearly a straight line in the value, so secants find its crossing in two or three steps.
  const excess = (value: number): number => {
    const root = Math.sqrt(2 * Math.max(drop(value), 0));
    return Number.isNaN(root) ? Infinity : root - z;
  };
  const room = Math.abs(bound - estimate);
  let inside: Probe = [estimate, -z];
  let distance = z * scale;
  for (let step = 0; inside[0] !== bound && distance < HORIZON * scale; step++) {
    const value = distance < room ? estimate + Math.sign(bound - estimate) * distance : bound;
    const probe: Probe = [value, excess(value)];
    if (probe[1] >= 0) return findRoot(excess, inside, probe, tolerance);
    if (probe[1] >= -tolerance && value !== bound) return crossing(inside, probe);
    inside = probe;
    // Aim past the crossing of the straight line, and further each time that falls short.
    distance *= Math.min(1 + (1.5 * 2 ** step * -probe[1]) / (probe[1] + z), 2 + 2 ** step);
  }
  return bound;
}
