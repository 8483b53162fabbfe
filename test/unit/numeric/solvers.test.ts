import { describe, expect, test } from 'vitest';
import { finished, minimise } from '../../../src/inference/optimum';
import { profileEnds } from '../../../src/inference/profile';
import { condense } from '../../../src/numeric/condense';
import { upperTail } from '../../../src/numeric/cumulants';
import { concaveMaximum, findRoot, rootNear } from '../../../src/numeric/root';
import { poissonLogProbability } from '../../../src/numeric/stirling';
import { near } from '../estimating';

const Z = 1.959963984540054;

describe('roots', () => {
  test('a root is found between probes, even when one is infinite', () => {
    expect(findRoot((x) => Math.log(x) - 1, [0, -Infinity], [100, Math.log(100) - 1], 1e-12)).toEqual(near(Math.E, 12));
  });

  test('a root is found far from the guess, and a missing one is NaN', () => {
    expect(rootNear((x) => x ** 3 + 1e9, 5, 0.01, 1e-6)).toEqual(near(-1000));
    expect(rootNear(Math.exp, 0, 1e-12, 1e-6)).toBeNaN();
  });

  test.each([
    [3, 4, 0.75],
    [1e-9, 1, 1e-9],
    [5, 4, 1],
    [0, 4, 0],
  ])('%d ln x − %d x peaks at %d on [0, 1]', (a, b, best) => {
    const derivatives = (x) => (a === 0 ? [-b, 0] : [a / x - b, -a / x ** 2]);
    expect(concaveMaximum(derivatives, [0, 1], 0.5)).toEqual(Number.isInteger(best) ? best : near(best, 6));
  });
});

describe('profile intervals', () => {
  test.each([1e-4, 1, 1e4])('a parabola gives ±z errors from a first step of %d', (scale) => {
    const interval = profileEnds({ rise: (x) => (x - 10) ** 2 / 4, estimate: 10, scale }, Z);
    expect(interval).toEqual([near(10 - 2 * Z), near(10 + 2 * Z)]);
  });

  test('an end that is never reached is open, or else the bound', () => {
    const profile = { rise: (x) => (x < 0 ? x * x : 2 - 2 * Math.exp(-x)), estimate: 0, scale: 1 };
    expect(profileEnds(profile, Z)).toEqual([near(-Z), Infinity]);
    expect(profileEnds({ ...profile, bounds: [-1, 7] }, Z)).toEqual([-1, 7]);
  });

  test('an interval stops where the likelihood becomes impossible', () => {
    const [low] = profileEnds({ rise: (x) => (x < -1 ? NaN : x * x), estimate: 0, scale: 1 }, Z);
    expect(low).toEqual(near(-1));
  });
});

describe('a descent by differences', () => {
  const FREE = [-Infinity, Infinity];
  const descend = (value, start, bounds = [FREE, FREE]) =>
    finished(
      minimise({ parameters: ['x', 'y'], count: 1, cost: 1, value, domain: bounds }, start, {
        bounds,
        absolute: 1e-12,
        iterations: 200,
      }),
    );

  test.each([
    ['a curved valley', ([x, y]) => (1 - x) ** 2 + 100 * (y - x * x) ** 2],
    ['a very narrow valley', ([x, y]) => 1e10 * (x - y) ** 2 + Math.cosh(x + y - 2)],
  ])('follows %s to its minimum', (_, value) => {
    expect(descend(value, [-1.2, 1])).toMatchObject({ converged: true, theta: [near(1, 6), near(1, 6)] });
  });

  test('ends exactly on a bound, with the rest at their best', () => {
    const value = ([x, y]) => (y < 0 ? Infinity : (x - y - 3) ** 2 + (y + 1) ** 2);
    expect(descend(value, [0, 2], [FREE, [0, 5]]).theta).toEqual([near(3, 7), 0]);
  });

  test('reports a slope without a minimum', () => {
    expect(descend(([x, y]) => y * y - x, [0, 1]).converged).toBe(false);
  });
});

test('condensed values keep the sums of cubics exactly, and of smooth functions closely', () => {
  const values = Float64Array.from({ length: 50_000 }, (_, i) => 1 + 9 * ((i * Math.SQRT2) % 1));
  const whole = { values, weights: values.map((_, i) => i % 3) };
  const few = condense(whole, [1, 10], (x) => 40 * Math.log(x));
  const total = ({ values, weights }, f) => values.reduce((sum, x, i) => sum + weights[i] * f(x), 0);
  expect(few.values.length).toBeLessThan(200);
  expect(total(few, (x) => x ** 3 - x + 1)).toEqual(
    near(
      total(whole, (x) => x ** 3 - x + 1),
      12,
    ),
  );
  expect(total(few, Math.log)).toEqual(near(total(whole, Math.log), 9));
});

test('three cumulants give the exact tail of a shifted and scaled χ²', () => {
  // 5 + 3χ² on two degrees of freedom, whose tail is exponential.
  expect(upperTail(23, { mean: 11, variance: 36, third: 432 })).toEqual(near(Math.exp(-3)));
});

test.each([
  [3, 2.5, -1.54288727360559],
  [20, 31, -4.65587237105056],
  [1e12, 1e12 + 1e6, -15.23444875783595],
])("the log-probability of %d at mean %d is mpmath's", (count, mean, expected) => {
  expect(poissonLogProbability(count, mean)).toEqual(near(expected, 10));
});
