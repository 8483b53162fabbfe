import { range } from 'd3-array';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { ends, fitOf, fitted, near, noteOf, refusal, table, valuesOf, warningsOf } from '../estimating';

const POINTS = {
  x: [1, 2.09, 2.92, 3.73, 4.86, 5.7, 7.02, 8.4, 8.85, 9.81],
  y: [3.15, 5.11, 7.03, 8.72, 10.99, 13.21, 14.6, 16.86, 18.43, 20.61],
};
const CIRCUIT = { I: [1.02, 1.98, 3.05, 3.96, 5.01, 6.03], V: [4.8, 9.96, 16.73, 23.69, 32.65, 42.28] };

// iminuit's migrad and minos on Σ r² / Σ (σ ∂r/∂c)².
describe('errors in x', () => {
  const LINE = {
    m: { value: near(1.960575, 6), interval: ends(1.83613, 2.0987, 4) },
    q: { value: near(1.2674772, 6), interval: ends(0.541582, 1.93555, 4) },
  };
  const errors = {
    sx: [0.21, 0.2, 0.33, 0.16, 0.16, 0.3, 0.29, 0.43, 0.34, 0.3],
    sy: [0.3, 0.25, 0.2, 0.24, 0.34, 0.24, 0.27, 0.2, 0.37, 0.23],
  };

  test('enter the fit of a line, from companion columns', async () => {
    const result = await fitted('curve', table({ ...POINTS, ...errors }));
    expect(result.fits[0]).toMatchObject({
      estimates: LINE,
      statistics: { chiSquare: near(3.66943, 6), degreesOfFreedom: 8 },
    });
    expect(result.fits[0].estimates.m.se).toEqual(near(0.06678, 2));
    expect(noteOf(result, 'companions').message).toMatch(/sx/);
  });

  test('come from cells with ± as well', async () => {
    const cells = (name) => POINTS[name].map((value, row) => `${value} ± ${errors[`s${name}`][row]}`);
    expect((await fitOf('curve', table({ x: cells('x'), y: cells('y') }))).estimates).toMatchObject(LINE);
  });

  test('follow the slope of a decay', async () => {
    const data = table({ x: POINTS.x, y: [7.15, 5.15, 3.69, 2.51, 1.9, 1.49, 0.82, 0.78, 0.51, 0.29] });
    const fit = await fitOf('curve', data, { preset: 'exponential' }, {}, { errors: { x: 0.3, y: 0.1 } });
    expect(fit.estimates).toMatchObject({
      A: { value: near(9.925673, 5), interval: ends(8.64385, 11.8126, 4) },
      tau: { value: near(2.963576, 5), interval: ends(2.67515, 3.25558, 4) },
    });
  });

  test('count once where x and y share a column', async () => {
    const fit = await fitOf('curve', table(CIRCUIT), {}, { x: 'I', y: 'V/I' }, { errors: { I: 0.03, V: 0.1 } });
    expect(fit.estimates).toMatchObject({
      m: { value: near(0.4913599, 5), interval: ends(0.451426, 0.532516, 4) },
      q: { value: near(4.043646, 5), interval: ends(3.85033, 4.23219, 4) },
    });
  });

  test('give the same line whichever axis is called x', async () => {
    const error = fc.integer({ min: 5, max: 100 }).map((hundredths) => hundredths / 100);
    await fc.assert(
      fc.asyncProperty(error, error, async (x, y) => {
        const fit = (columns) => fitOf('curve', table(POINTS), {}, columns, { errors: { x, y } });
        const [forward, back] = [await fit({ x: 'x', y: 'y' }), await fit({ x: 'y', y: 'x' })];
        expect(valuesOf(forward).m * valuesOf(back).m).toBeCloseTo(1, 6);
        expect(back.statistics.chiSquare).toEqual(near(forward.statistics.chiSquare, 7));
      }),
      { numRuns: 20 },
    );
  });

  test('are named as a likely cause of a poor χ² where they were left out', async () => {
    const fit = await fitOf('curve', table(POINTS), {}, {}, { errors: { y: 0.1 } });
    expect(warningsOf(fit)).toEqual([expect.stringMatching(/fit is poor.*x has errors that were not given/)]);
  });
});

test("a column's errors follow its formula (statsmodels WLS)", async () => {
  const fit = await fitOf('curve', table(CIRCUIT), {}, { x: 'I', y: 'V^2' }, { errors: { V: 0.1 } });
  expect(fit.estimates.m).toMatchObject({ value: near(220.6409279, 8), se: near(0.8549440634, 8) });
});

describe('given, derived and expect', () => {
  test("a derived quantity has the fit's covariance (statsmodels OLS)", async () => {
    const { estimates } = await fitOf('curve', table(POINTS), { likelihood: 'gaussian', derived: { root: '-q/m' } });
    expect(estimates.root).toMatchObject({ value: near(-0.711279387, 7), se: near(0.173598556, 7) });
  });

  test("an input's error adds to the data's, and has its share (NumPy)", async () => {
    const options = { given: { l: '1.000 ± 0.004' }, derived: { w: '2*pi/mean', g: 'w^2*l' } };
    const { g } = (await fitOf('gaussian', table({ T: [2.01, 1.98, 2.03, 2, 2.02] }), options)).estimates;
    expect(g).toMatchObject({
      ...{ value: near(9.79111879, 7), se: near(0.0925825398, 7) },
      shares: { l: near(0.17894783, 6) },
    });
  });

  test('an input in the formula is a parameter with a term of its own (iminuit)', async () => {
    const options = { preset: 'exponential-background', given: { B: '1.05 ± 0.05' } };
    const fit = await fitOf(
      'curve',
      table({ x: range(1, 11), y: [8.15, 6.15, 4.69, 3.51, 2.9, 2.49, 1.82, 1.78, 1.51, 1.29] }),
      options,
      {},
      { errors: { y: 0.1 } },
    );
    expect(fit.estimates).toMatchObject({
      A: { value: near(10.01139, 5), interval: ends(9.67801, 10.3554, 4) },
      tau: { value: near(2.946917, 5), interval: ends(2.79582, 3.10515, 4) },
    });
    expect(fit.statistics).toMatchObject({ chiSquare: near(7.1402057, 6), degreesOfFreedom: 8 });
  });

  test.each([4, 400])("the error of an input in a column's formula does not average out over %i rows", async (n) => {
    const data = table({ V: range(n).map((row) => 10 + (row % 2 ? 1e-4 : -1e-4)) });
    const { mean } = (await fitOf('gaussian', data, { given: { R: '5.0(1)' } }, { x: 'V/R' })).estimates;
    expect(mean).toMatchObject({ value: near(2), se: near(0.04, 4) });
  });

  test("a mean is set against an expected value by Student's t (SciPy ttest_1samp)", async () => {
    const { mean } = (await fitOf('gaussian', table({ T: [2.01, 1.98, 2.03, 2, 2.02] }), { expect: { mean: '2.03' } }))
      .estimates;
    expect(mean.against).toEqual({ value: 2.03, sigmas: near(-2.55744805, 7), pValue: near(0.062807611, 7) });
  });
});

describe('propagate', () => {
  const propagated = async (options) => (await fitOf('propagate', undefined, options)).estimates;

  test.each(['3.0 ± 0.3', '3.0 +- 0.3', '3.0(3)'])('reads %s, and adds errors in quadrature', async (a) => {
    const { s } = await propagated({ given: { a, b: '1 ± 0.4' }, derived: { s: 'a - b' }, expect: { s: '0.7 ± 1.2' } });
    expect(s).toMatchObject({ value: 2, se: near(0.5), shares: { a: near(0.36), b: near(0.64) } });
    // SciPy's 2*norm.sf(1).
    expect(s.against).toMatchObject({ sigmas: near(1), pValue: near(0.3173105079, 8) });
  });

  test('an input that is used twice is one measurement', async () => {
    const { twice, rest } = await propagated({
      given: { a: '3 ± 0.1', b: '1 ± 0.2' },
      derived: { twice: 'a + a', rest: 'twice + b - 2*a' },
    });
    expect([twice.se, rest.se]).toEqual([near(0.2), near(0.2)]);
  });

  test('correlated inputs keep their covariance', async () => {
    const options = { given: { a: '3 ± 0.3', b: '1 ± 0.4' }, correlations: { 'a & b': -0.5 }, derived: { s: 'a + b' } };
    expect((await propagated(options)).s.se).toEqual(near(Math.sqrt(0.09 + 0.16 - 0.12)));
  });

  test("a product of powers has the textbook's relative error, in shares that sum to 1", async () => {
    const factor = fc.record({
      value: fc.integer({ min: 1, max: 999 }),
      percent: fc.integer({ min: 1, max: 5 }),
      power: fc.constantFrom(-2, -1, 0.5, 1, 3),
    });
    await fc.assert(
      fc.asyncProperty(fc.array(factor, { minLength: 2, maxLength: 5 }), async (factors) => {
        const given = Object.fromEntries(
          factors.map(({ value, percent }, i) => [`a${i}`, `${value} ± ${(value * percent) / 100}`]),
        );
        const { z } = await propagated({
          given,
          derived: { z: factors.map(({ power }, i) => `a${i}^(${power})`).join('*') },
        });
        const parts = factors.map(({ percent, power }) => (percent * power) / 100);
        expect(z.se / z.value).toEqual(near(Math.hypot(...parts), 7));
        expect(Object.values(z.shares)).toEqual(parts.map((part) => near((part / Math.hypot(...parts)) ** 2, 6)));
      }),
      { numRuns: 40 },
    );
  });

  test.each([
    [{}, /Give a measured input/],
    [{ given: { a: '1 ± -0.1' } }, /-0\.1/],
    [{ given: { a: '1 ± 0.1' }, derived: { z: 'a*b' } }, /“b”/],
    [{ given: { a: '1 ± 0.1' }, derived: { z: 'a' }, expect: { y: '1' } }, /“y”/],
  ])('%j is refused', async (options, words) => {
    expect((await refusal('propagate', undefined, options)).message).toMatch(words);
  });
});

describe('a weighted mean', () => {
  const g = [9.81, 9.75, 9.9, 9.79];
  const sigma = [0.02, 0.05, 0.04, 0.01];

  test('weighs by 1/σ², and tests the agreement (NumPy, SciPy)', async () => {
    expect(await fitOf('weighted-mean', table({ g, sigma }))).toMatchObject({
      estimates: { mean: { value: near(9.797597043, 8), se: near(0.008598671608, 8) } },
      statistics: { chiSquare: near(8.421903882, 8), degreesOfFreedom: 3, pValue: near(0.03805136364, 8) },
    });
  });

  test('warns of values that disagree, and keeps the stated errors', async () => {
    const fit = await fitOf('weighted-mean', table({ g: ['9.0(1)', '10.0(1)'] }));
    expect(fit.estimates.mean).toMatchObject({ value: near(9.5), se: near(0.1 / Math.SQRT2) });
    expect(warningsOf(fit)).toEqual([expect.stringMatching(/disagree.* 7\.1 times/)]);
  });

  test('without errors offers the plain mean', async () => {
    expect((await refusal('weighted-mean', table({ g }))).fixes).toMatchObject([{ model: 'gaussian' }]);
  });
});

describe('two groups (SciPy ttest_ind and ttest_rel)', () => {
  const [before, after] = [
    [148.2, 139.2, 148, 157.3, 131.9, 142.4, 134.4, 141.5],
    [141.8, 134, 143.6, 155.1, 130.2, 135.8, 128.8, 138.8],
  ];
  const rows = [...before.map((v, id) => `p${id},before,${v}`), ...after.map((v, id) => `p${id},after,${v}`).reverse()];
  const compared = (lines, pair) =>
    fitted('gaussian', { text: `patient,when,v\n${lines.join('\n')}\n` }, {}, { by: 'when', pair });
  const PAIRED = {
    difference: { value: near(-4.35, 7), interval: ends(-5.95873913, -2.74126087, 7) },
    pValue: near(0.000369420682, 7),
  };

  test("get Welch's test, and the offer to pair them", async () => {
    const result = await compared(rows);
    expect(result.comparisons).toMatchObject([
      {
        difference: { value: near(-4.35, 7), interval: ends(-13.2941844, 4.59418435, 7) },
        pValue: near(0.314543678, 7),
      },
    ]);
    expect(noteOf(result, 'pairing').fixes).toMatchObject([{ columns: { pair: 'patient' } }]);
  });

  test('are paired by label, whatever the order of the rows', async () => {
    expect((await compared(rows, 'patient')).comparisons).toMatchObject([PAIRED]);
  });

  test('leave out a subject that only one has', async () => {
    expect((await compared(rows.slice(1), 'patient')).comparisons[0].pValue).toEqual(near(0.00123561536, 7));
  });

  test('are paired by row when stacked', async () => {
    const result = await fitted(
      'gaussian',
      table({ before, after }),
      {},
      { x: 'value', by: 'name', pair: 'row' },
      { stack: ['before', 'after'] },
    );
    expect(result.comparisons).toMatchObject([PAIRED]);
  });
});
