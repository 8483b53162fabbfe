import { describe, expect, test } from 'vitest';
import { fitOf, fitted, refusal } from '../estimating';

describe('an error with a unit', () => {
  // The weighted mean of four values with one error σ has the error σ/2.
  const rows = (header: string, suffix = '') => ({
    text: `${header}\n${[2.1, 2.2, 2.15, 2.12].map((value) => `${value}${suffix}\n`).join('')}`,
  });

  test.each([
    ['l (cm)', '', '1 mm', 0.05],
    ['l [mm]', '', '1mm', 0.5],
    ['l / m', '', '2 cm', 0.01],
    ['l', ' cm', '1 mm', 0.05],
    ['l\ncm', '', '1e-3 m', 0.05],
    ['l (s)', '', '200 ms', 0.1],
    ['l (°C)', '', '0.5 °C', 0.25],
  ])('%j with %j and %j converts', async (header, suffix, error, se) => {
    const fit = await fitOf('weighted-mean', rows(header, suffix), {}, {}, { errors: { l: error } });
    expect(fit.estimates.mean.se).toBeCloseTo(se, 12);
  });

  test.each([
    ['l', /is in mm, but the values have no unit/],
    ['l (kg)', /is in mm, but the values are in kg/],
  ])('is refused for %j', async (header, message) =>
    expect((await refusal('weighted-mean', rows(header), {}, {}, { errors: { l: '1 mm' } })).message).toMatch(message),
  );

  test.each([
    ['l (cm),sl (mm)', 0.05],
    ['l (cm),sl', 0.5],
  ])('converts from the companion in %j', async (header, se) =>
    expect((await fitOf('weighted-mean', rows(header, ',1'))).estimates.mean.se).toBeCloseTo(se, 12),
  );

  test('a companion in percent is relative', async () => {
    const { estimates } = await fitOf('weighted-mean', { text: `l (cm),sl (%)\n${'50,2\n'.repeat(4)}` });
    expect(estimates.mean.se).toBeCloseTo(0.5, 12);
  });
});

describe('stacked columns', () => {
  const stack = ['before', 'after'];
  const ROWS = ['1,2.2', '2,', '3,4.1', ',5.3', '5,6.2', '6,6.9', '7,8.4'];
  const records = ROWS.map((row) =>
    Object.fromEntries(row.split(',').flatMap((cell, i) => (cell ? [[stack[i], Number(cell)]] : []))),
  );

  test.each([
    ['blank cells', `before,after\n${ROWS.join('\n')}`],
    ['a column called Row', `Row,before,after\n${ROWS.map((row, i) => `${'AABBCCD'[i]},${row}`).join('\n')}`],
    ['keys that are left out', records.map((record) => JSON.stringify(record)).join('\n')],
  ])('pair by row despite %s', async (_, text) => {
    const { comparisons } = await fitted('gaussian', { text }, {}, { by: 'name', pair: 'row' }, { stack });
    // The five whole rows differ by 1.2, 1.1, 1.2, 0.9 and 1.4.
    expect(comparisons[0].difference.value).toBeCloseTo(1.16, 12);
    expect(comparisons[0].difference.se).toBeCloseTo(Math.sqrt(0.132 / 20), 12);
  });

  test('convert the units in their names', async () => {
    const { fits, data } = await fitted(
      'gaussian',
      { text: 'a (cm),b (mm)\n1,20\n3,40\n' },
      {},
      { by: null },
      { stack: ['a', 'b'] },
    );
    expect([fits[0].estimates.mean.value, data.used[0].unit]).toEqual([2.5, 'cm']);
  });
});
