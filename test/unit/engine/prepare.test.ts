import { mean, range, sum } from 'd3-array';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { fitOf, fitted, near, refusal, table, valuesOf } from '../estimating';

// Expected values are exact arithmetic on the cells.
const RUNS = table({ kind: ['a', 'b', 'a', 'b', 'a', 'b'], m: [1, 2, 3, 4, 5, 6], T: [2, 0, 4, 8, 9, 10] });

const meansOf = ({ fits }) => fits.map(({ group, n, estimates }) => [group, n, estimates.mean.value]);
const prepared = (columns, prepare, data = RUNS) => fitted('gaussian', data, {}, columns, prepare);

test('a role takes a formula, and a defined column may use those before it', async () => {
  const define = { square: 'T^2', ratio: 'square/m' };
  const expected = [[undefined, 6, near((4 + 16 / 3 + 16 + 81 / 5 + 100 / 6) / 6)]];
  expect(meansOf(await prepared({ x: 'T^2/m' }))).toEqual(expected);
  expect(meansOf(await prepared({ x: 'ratio' }, { define }))).toEqual(expected);
});

test('a filter takes text, numbers and defined columns, and its rows are counted', async () => {
  const result = await prepared({ x: 'T' }, { define: { d: '2*m' }, where: 'kind == "b" and not d < 8' });
  expect(meansOf(result)).toEqual([[undefined, 2, 9]]);
  expect(result.data.filtered).toBe(4);
});

test('stacked columns become groups, and are then defined and filtered', async () => {
  const prepare = { stack: ['m', 'T'], define: { twice: '2*value' }, where: 'twice > 4' };
  expect(meansOf(await prepared({ x: 'twice', by: 'name' }, prepare))).toEqual([
    ['m', 4, 9],
    ['T', 4, 15.5],
  ]);
});

test('row and diff start again in each group', async () => {
  expect(meansOf(await prepared({ x: 'row', by: 'kind' }))).toEqual([
    ['a', 3, 2],
    ['b', 3, 2],
  ]);
  expect(meansOf(await prepared({ x: 'diff(T)', by: 'kind' }))).toEqual([
    ['a', 2, 3.5],
    ['b', 2, 5],
  ]);
});

test.each([
  [0.5, () => 0.5],
  ['10%', (m) => m / 10],
  ['0.1*T + 0.2', (_, T) => 0.1 * T + 0.2],
])('the error %j weighs each row', async (error, errorOf) => {
  const weights = [2, 0, 4, 8, 9, 10].map((T, row) => errorOf(row + 1, T) ** -2);
  const { estimates } = await fitOf('weighted-mean', RUNS, {}, { x: 'm' }, { errors: { m: error } });
  expect(estimates.mean).toMatchObject({
    value: near(sum(weights, (weight, row) => weight * (row + 1)) / sum(weights)),
    se: near(sum(weights) ** -0.5),
  });
});

test('null switches off the errors of a companion column', async () => {
  const data = table({ I: [1, 2, 3, 4], V: [2.1, 3.9, 6.2, 7.8], sV: [0.1, 0.2, 0.1, 0.3] });
  const statisticsOf = async (prepare) => (await fitOf('curve', data, {}, { x: 'I', y: 'V' }, prepare)).statistics;
  expect(await statisticsOf()).toHaveProperty('chiSquare');
  expect(await statisticsOf({ errors: { V: null } })).toMatchObject({ residualSumOfSquares: near(0.082) });
});

test('a filter and a formula keep what JavaScript keeps', async () => {
  const cell = fc.integer({ min: -20, max: 20 });
  const rows = fc.array(fc.tuple(cell, cell), { minLength: 30, maxLength: 80 });
  const conditions = fc.constantFrom(
    ['a > b', (a, b) => a > b],
    ['a <= 0 or b == 3', (a, b) => a <= 0 || b === 3],
    ['not (a != b and abs(a) < 12)', (a, b) => !(a !== b && Math.abs(a) < 12)],
    ['if(a > 0, b, -b) >= min(a, 2)', (a, b) => (a > 0 ? b : -b) >= Math.min(a, 2)],
  );
  await fc.assert(
    fc.asyncProperty(rows, conditions, async (pairs, [where, holds]) => {
      const kept = pairs.filter((pair) => holds(...pair));
      fc.pre(kept.length > 0);
      const data = { text: `a,b\n${pairs.join('\n')}\n` };
      const result = await fitted('gaussian', data, {}, { x: 'a*b + a/4' }, { where });
      const expected = mean(kept, ([a, b]) => a * b + a / 4);
      expect(meansOf(result)).toEqual([[undefined, kept.length, expect.closeTo(expected, 9)]]);
      expect(result.data.filtered ?? 0).toBe(pairs.length - kept.length);
    }),
    { numRuns: 60 },
  );
});

test.each([
  ['gaussian', { independent: true }],
  ['robust', { independent: true }],
  ['distribution', { family: 'gamma' }],
])('a frequency table gives %s what its values written out give', async (model, options) => {
  const counts = fc.array(fc.integer({ min: 1, max: 12 }), { minLength: 4, maxLength: 8 });
  await fc.assert(
    fc.asyncProperty(counts, async (times) => {
      const all = [0, ...times];
      const v = range(all.length).map((i) => 1.25 + i * i * 0.37);
      const counted = await fitOf(model, table({ v, times: all }), options, { x: 'v', count: 'times' });
      const written = await fitOf(model, table({ v: v.flatMap((value, i) => Array(all[i]).fill(value)) }), options);
      expect(counted.n).toBe(sum(times));
      for (const [name, value] of Object.entries(valuesOf(written)))
        expect(valuesOf(counted)[name]).toEqual(near(value, 6));
    }),
    { numRuns: 10 },
  );
});

describe('refusals', () => {
  const refused = (columns, prepare) => refusal('curve', RUNS, {}, { x: 'm', y: 'T', ...columns }, prepare);

  test('a formula with no value names its line, unless the filter drops that row', async () => {
    expect(await refused({ y: 'ln(T)' })).toMatchObject({ line: 3, message: expect.stringMatching(/line 3/) });
    expect(await refused({ y: 'ln(T)' }, { where: 'T > 0' })).toBeUndefined();
  });

  test.each([
    ['5%', 3],
    ['4.5 - m', 6],
  ])('the error %s, which is not above zero, names line %i', async (error, line) => {
    expect(await refused({}, { errors: { T: error } })).toMatchObject({ line });
  });

  test('a circular definition names its columns', async () => {
    const { message } = await refused({ y: 'u' }, { define: { u: 'w + 1', w: '2*u' } });
    expect(message).toMatch(/\bu\b.*\bw\b|\bw\b.*\bu\b/);
  });

  test('a filter that keeps nothing is quoted', async () => {
    expect((await refused({}, { where: 'm > 100' })).message).toMatch(/m > 100/);
  });

  test('a formula is not code', async () => {
    expect(await refused({}, { where: 'Math.random() < 2' })).toMatchObject({ position: expect.any(Number) });
  });

  test('an unknown key is named', async () => {
    expect((await refused({}, { filter: 'm > 1' })).message).toMatch(/filter/);
  });

  test.each([-1, 1.5])('a count of %d names its line', async (count) => {
    const data = table({ v: [1.5, 2.5, 3.5], times: [2, count, 4] });
    expect(await refusal('gaussian', data, {}, { x: 'v', count: 'times' })).toMatchObject({ line: 3 });
  });
});
