import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bucketSorted } from '../../../src/numeric/sort';

test('a bucket sort agrees with the built-in one, on ties, heavy tails and infinite values', () => {
  const kinds = [fc.double({ noNaN: true }), fc.integer({ min: -3, max: 3 }), fc.nat().map((k) => Math.exp(k / 1e8))];
  const values = fc.oneof(...kinds.map((kind) => fc.array(kind, { minLength: 1000, maxLength: 3000 })));
  fc.assert(
    fc.property(values, (list) => {
      const expected = list.toSorted((a, b) => (a < b ? -1 : Number(a > b)));
      expect(bucketSorted(Float64Array.from(list)).findIndex((value, i) => value !== expected[i])).toBe(-1);
    }),
    { numRuns: 30 },
  );
});
