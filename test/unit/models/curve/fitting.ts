import { randomLcg, randomNormal } from 'd3-random';
import { fitOf, refusal } from '../../estimating';

/** Counts of a decay on a background. */
export const DECAY = {
  x: Array.from({ length: 30 }, (_, i) => 10 * i),
  y: [81, 62, 51, 40, 30, 32, 27, 18, 16, 16, 15, 10, 5, 7, 11, 7, 6, 8, 1, 5, 3, 3, 5, 4, 4, 1, 4, 5, 3, 5],
};

export const LINE = { x: [0, 1, 2, 3, 4, 5], y: [0.1, 1.05, 1.9, 3.1, 4, 4.95] };

export const fitCurve = (arrays, options) => fitOf('curve', { arrays }, options, { y: 'y' });

export const refusalOf = (arrays, options) => refusal('curve', { arrays }, options, { y: 'y' });

/** `n` points of a function from 0 to 10, with seeded Gaussian noise. */
export function sampled(f, n = 200, noise = 0) {
  const normal = randomNormal.source(randomLcg(0.25))();
  const x = Array.from({ length: n }, (_, i) => (10 * (i + 1)) / n);
  return { x, y: x.map((at) => f(at) + noise * normal()) };
}

export const bell = (x, centre, width) => Math.exp(-0.5 * ((x - centre) / width) ** 2);
