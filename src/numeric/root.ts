import { clamp } from './bounds';

const MOST_STEPS = 200;

/** A point of a function's graph. */
export type Probe = [x: number, value: number];

/**
 * Where f crosses zero between two probes of opposite sign, to |f| ≤ tolerance or the last digit of x.
 * It takes secant steps through the two latest probes, and bisects when they leave the bracket or stall, so
 * infinite values are allowed.
 */
export function findRoot(f: (x: number) => number, first: Probe, second: Probe, tolerance: number): number {
  let [negative, positive] = first[1] < 0 ? [first[0], second[0]] : [second[0], first[0]];
  let [older, newer] = Math.abs(first[1]) > Math.abs(second[1]) ? [first, second] : [second, first];
  let isStalled = false;
  for (let step = 0; step < MOST_STEPS; step++) {
    const secant = crossing(older, newer);
    const isInside = isBetween(secant, negative, positive);
    if (Math.abs(newer[1]) <= tolerance) return isInside ? secant : newer[0];
    const x: number = isInside && !isStalled ? secant : (negative + positive) / 2;
    if (!isBetween(x, negative, positive)) break;
    [older, newer] = [newer, [x, f(x)]];
    if (newer[1] < 0) negative = x;
    else positive = x;
    isStalled = x === secant && !(Math.abs(newer[1]) < Math.abs(older[1]) / 2);
  }
  return (negative + positive) / 2;
}

/** Where an increasing f crosses zero between two ends, or the end nearer to that. */
export function rootBetween(f: (x: number) => number, low: number, high: number, tolerance: number): number {
  const [first, second]: Probe[] = [low, high].map((x) => [x, f(x)]);
  return first[1] >= 0 ? low : second[1] <= 0 ? high : findRoot(f, first, second, tolerance);
}

/** Where an increasing f crosses zero, searched in growing steps from a guess. NaN if it never does. */
export function rootNear(f: (x: number) => number, guess: number, step: number, tolerance: number): number {
  let near: Probe = [guess, f(guess)];
  if (near[1] === 0) return guess;
  for (let tried = 0; tried < 40 && !Number.isNaN(near[1]); tried++) {
    const x = near[0] - Math.sign(near[1]) * step * 2 ** tried;
    const far: Probe = [x, f(x)];
    if (Math.sign(near[1]) * far[1] <= 0) return findRoot(f, near, far, tolerance);
    near = far;
  }
  return NaN;
}

/**
 * The maximum of a concave log-likelihood on a closed interval, by Newton's method inside a shrinking bracket.
 * `derivatives` gives the first and the second; the first may be infinite at an end. A maximum at an end is
 * returned as exactly that end.
 */
export function concaveMaximum(
  derivatives: (x: number) => [first: number, second: number],
  [lowEnd, highEnd]: [number, number],
  start: number,
): number {
  let [low, high] = [lowEnd, highEnd];
  let x = isBetween(start, low, high) ? start : (low + high) / 2;
  const untried = new Set([lowEnd, highEnd]);
  for (let step = 0; step < MOST_STEPS; step++) {
    const [first, second] = derivatives(x);
    if (first > 0) low = x;
    else high = x;
    const newton = x - first / second;
    // first²/|second| is twice what is left to gain, so this is within 10⁻⁷ standard errors before the last step.
    const isClose = Number.isFinite(first) && first * first <= -1e-14 * second;
    const end = first > 0 ? highEnd : lowEnd;
    if (isClose)
      return first === 0 ? x : Math.abs(newton - end) < 1e-9 / Math.sqrt(-second) ? end : clamp(newton, low, high);
    if (low >= high) return x;
    if (isBetween(newton, low, high)) x = newton;
    else if ((end === low || end === high) && untried.delete(end)) x = end;
    else x = (low + high) / 2;
    if (high - low <= Number.EPSILON * Math.abs(x)) break;
  }
  return x;
}

/** The least of a function with one dip, by golden-section search, to a millionth of the interval. */
export function goldenMinimum(f: (x: number) => number, low: number, high: number): number {
  const ratio = (Math.sqrt(5) - 1) / 2;
  let [far, near, inner] = [low, high, low + ratio * (high - low)];
  let least = f(inner);
  for (let step = 0; step < 29; step++) {
    const x = near + ratio * (far - near);
    const value = f(x);
    if (value < least) [near, inner, least] = [inner, x, value];
    else [far, near] = [near, x];
  }
  return inner;
}

/** Where the straight line through two probes crosses zero. */
export function crossing([x0, f0]: Probe, [x1, f1]: Probe): number {
  return x1 - (f1 * (x1 - x0)) / (f1 - f0);
}

function isBetween(x: number, a: number, b: number): boolean {
  return a < b ? a < x && x < b : b < x && x < a;
}
