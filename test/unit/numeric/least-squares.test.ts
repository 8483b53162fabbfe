import { expect, test } from 'vitest';
import { leastSquares } from '../../../src/numeric/least-squares';
import { strongestCycles } from '../../../src/numeric/periodogram';
import { updateQr, backSubstitute, emptyFactor } from '../../../src/numeric/qr';

const OPEN = [-Infinity, Infinity];

/** Rosenbrock's valley, 100(b − a²)² + (1 − a)². */
function valley(theta) {
  const [a, b] = theta;
  const residuals = [-10 * (b - a * a), a - 1];
  const factor = emptyFactor(2);
  updateQr(factor, Float64Array.of(-20 * a, -1, 10, 0, ...residuals), 2);
  return { theta, value: Math.hypot(...residuals) ** 2, factor };
}

test('rows absorbed in two blocks give the least-squares line through all of them', () => {
  const factor = emptyFactor(2);
  updateQr(factor, Float64Array.of(1, 1, 1, 2, 6, 5), 2);
  updateQr(factor, Float64Array.of(1, 1, 3, 4, 7, 10), 2);
  expect(backSubstitute(factor)).toEqual([expect.closeTo(3.5, 12), expect.closeTo(1.4, 12)]);
});

test('a descent follows a curved valley to its minimum', () => {
  const minimum = leastSquares(valley, [-1.2, 1], { bounds: [OPEN, OPEN], iterations: 100 });
  expect(minimum).toMatchObject({ converged: true, theta: [expect.closeTo(1, 12), expect.closeTo(1, 12)] });
});

test('a descent stops exactly on a bound, with the other parameter at its best', () => {
  const descent = { bounds: [[-2, 0.5], OPEN], iterations: 100, relative: 1e-20 };
  expect(leastSquares(valley, [-1.2, 1], descent)).toMatchObject({
    converged: true,
    theta: [0.5, expect.closeTo(0.25, 9)],
  });
});

test('a descent that runs out of steps says so', () => {
  expect(leastSquares(valley, [-1.2, 1], { bounds: [OPEN, OPEN], iterations: 2 }).converged).toBe(false);
});

test('the periodogram ranks two waves by strength, on unevenly spaced points', () => {
  const x = Float64Array.from({ length: 300 }, (_, i) => (i / 299) ** 1.3);
  const y = x.map((at) => 5 + Math.sin(2 * Math.PI * 7 * at) + 2 * Math.cos(2 * Math.PI * 40.5 * at));
  expect(strongestCycles(x, y, 2).map(({ cycles }) => cycles)).toEqual([40.5, 7]);
});
