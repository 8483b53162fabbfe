import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fromLogarithm, fromSuperscript, plain, resolving, rounded } from '../../../src/report/round';

test.each([
  [5.843333, 0.0676113, '5.843 ± 0.068'],
  [1.4647, 0.028006, '1.465 ± 0.028'],
  [-3.20717, 0.0996, '−3.21 ± 0.10'],
  [6493.147, 1166.23, '6500 ± 1200'],
  [-0.0001, 0.52, '0.00 ± 0.52'],
  [1000000002, 0.577, '1000000002.00 ± 0.58'],
  [4319631289, 439554163, '(4.32 ± 0.44)×10⁹'],
  [5.6177e-9, 6.1124e-9, '(5.6 ± 6.1)×10⁻⁹'],
  [2, 1e-30, '2.00000000000000 ± 0.00000000000001'],
])('%d with an error of %d is %s', (value, se, text) => {
  expect(rounded({ value, se }).estimate).toBe(text);
});

test.each([
  [{ value: 0.681122, interval: { low: 0.553197, high: 0.872503 } }, '0.681', '0.553 to 0.873'],
  [{ value: 66.87, interval: { low: 61.3 } }, '66.9', '61.3 or more'],
  [{ value: 50, se: 40, interval: { low: 0.021, high: 190 } }, '50 ± 40', '0.02 to 190'],
  [{ value: 0.1, interval: {} }, '0.1', 'unbounded'],
])('%j is %s, %s', (given, estimate, interval) => {
  expect(rounded(given)).toMatchObject({ estimate, interval });
});

test('a percentile keeps its own digits beside a wide spread, and shows a narrow one beside a large offset', () => {
  expect([resolving(1.4, 338.8), resolving(1700000000.1234, 0.25)]).toEqual(['1.4', '1700000000.12']);
});

test('a probability prints far below the smallest double', () => {
  expect(fromLogarithm(-900 * Math.LN10 + Math.log(3.2))).toBe('3.2×10⁻⁹⁰⁰');
  expect(fromLogarithm(Math.log(0.25))).toBe('0.25');
  expect(plain(1234567.891)).toBe('1234568');
});

test('at any scale, the printed value is within a twentieth of an error of the true one', () => {
  const parts = [
    fc.double({ min: -1e6, max: 1e6, noNaN: true }),
    fc.double({ min: 1, max: 10, noNaN: true }),
    fc.integer({ min: -250, max: 250 }),
  ];
  fc.assert(
    fc.property(...parts, (value, se, power) => {
      const text = rounded({ value: value * 10 ** power, se: se * 10 ** power }).estimate;
      const [, digits, exponent = '⁰'] = /^\(?(\S+) ± [^×]+(?:×10(.+))?$/.exec(text);
      const printed = Number(`${digits.replace('−', '-')}e${Number(fromSuperscript(exponent)) - power}`);
      expect(Math.abs(printed - value)).toBeLessThanOrEqual(0.051 * se);
    }),
    { numRuns: 1000 },
  );
});
