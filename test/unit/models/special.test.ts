import fc from 'fast-check';
import { expect, test } from 'vitest';
import { inverseGamma } from '../../../src/distributions/inverse-gamma';
import { quantileOfSorted, ranksAround, sortedAt } from '../../../src/numeric/quantile';
import { gammaCdf, normalQuantile, studentCdf, studentQuantile } from '../../../src/numeric/special';
import { near } from '../estimating';

// Expected values are SciPy's.

test('the incomplete gamma function is right above x = 1000, where @stdlib 0.3.1 gives 0.036', () => {
  expect(gammaCdf(1209.03, 1258.93)).toEqual(near(0.07839250650175689));
});

test('quantiles keep far tails, large parameters and the centre', () => {
  expect(normalQuantile(1e-300)).toEqual(near(-37.0470962993612));
  expect(studentQuantile(1e-12, 3)).toEqual(near(-10331.108244292487));
  expect(studentQuantile(0.975, 1e9)).toEqual(near(1.959963986912325));
  expect(studentQuantile(0.5001, 2.5)).toEqual(near(0.0002763891391802735));
  expect(studentCdf(-40, 5)).toEqual(near(9.205981085886477e-8));
});

test('the inverse gamma density holds half its mass between its quartiles', () => {
  const { logDensity, quantile } = inverseGamma(3, 4.25);
  const density = (x) => Math.exp(logDensity(x));
  const width = (quantile(0.75) - quantile(0.25)) / 2000;
  const heights = Array.from({ length: 2000 }, (_, i) => density(quantile(0.25) + (i + 0.5) * width));
  expect(heights.reduce((sum, height) => sum + height) * width).toBeCloseTo(0.5, 6);
});

test('selection gives the quantiles that a full sort gives', () => {
  const values = fc.array(fc.integer({ min: -20, max: 20 }), { minLength: 1, maxLength: 900, size: 'max' });
  const probabilities = fc.array(fc.double({ min: 0, max: 1, noNaN: true }), { minLength: 1 });
  fc.assert(
    fc.property(values, probabilities, (numbers, wanted) => {
      const ordered = sortedAt(
        Float64Array.from(numbers),
        wanted.flatMap((p) => ranksAround(numbers.length, p)),
      );
      const sorted = numbers.toSorted((a, b) => a - b);
      expect(wanted.map((p) => quantileOfSorted(ordered, p))).toEqual(wanted.map((p) => quantileOfSorted(sorted, p)));
    }),
  );
});
