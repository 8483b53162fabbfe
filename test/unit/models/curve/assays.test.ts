import { describe, expect, test } from 'vitest';
import { ends, fitOf, fitted, near, noteOf, refusal, table, valuesOf } from '../../estimating';
import { fitCurve, sampled } from './fitting';

describe('a shared parameter (SciPy curve_fit on both groups at once)', () => {
  const S = [0.5, 1, 2, 4, 8, 16, 32];
  const data = table({
    S: [...S, ...S],
    v: [1.43, 2.56, 3.95, 5.54, 7.18, 8.22, 9.15, 1, 1.21, 2.02, 3.26, 4.21, 4.92, 5.21],
    drug: ['no', 'yes'].flatMap((label) => S.map(() => label)),
  });
  const columns = { x: 'S', y: 'v', by: 'drug' };
  const options = { preset: 'michaelis-menten', likelihood: 'gaussian', shared: ['Km'] };

  test('is in every fit, and is tested by F', async () => {
    const { fits, sharing } = await fitted('curve', data, options, columns);
    const Km = { value: near(3.1148706, 6), se: near(0.1271838, 5) };
    expect(fits.map(({ estimates }) => estimates)).toMatchObject([
      { Km, Vmax: { value: near(9.9625121, 6), se: near(0.1282327, 5) } },
      { Km, Vmax: { value: near(5.758672, 6), se: near(0.1002215, 5) } },
    ]);
    expect(sharing.pValue).toEqual(near(0.2860934, 5));
  });

  test('is tested by the likelihood ratio where there are error bars', async () => {
    const { fits, sharing } = await fitted('curve', data, options, columns, { errors: { v: 0.2 } });
    expect(fits[1].estimates.Km.se).toEqual(near(0.1909712, 5));
    expect(sharing.pValue).toEqual(near(0.4584117, 5));
  });

  test('must be a parameter', async () => {
    expect((await refusal('curve', data, { ...options, shared: ['Kd'] }, columns)).message).toMatch(/Kd/);
  });
});

test('a falling response with a dose of 0 keeps Top above Bottom (SciPy curve_fit)', async () => {
  const fit = await fitCurve(
    { x: [0, 0.1, 0.3, 1, 3, 10, 30, 100, 300], y: [95, 95, 89.1, 80, 54.8, 25.5, 9.6, 6.5, 3.6] },
    { preset: 'dose-response', likelihood: 'gaussian' },
  );
  expect(fit.estimates).toMatchObject({
    Bottom: { value: near(3.597085, 5), se: near(0.943679, 4) },
    Top: { value: near(95.06564, 5), se: near(0.842073, 4) },
    EC50: { value: near(3.712595, 5), se: near(0.164955, 4) },
    Hill: { value: near(-1.19306, 5), se: near(0.056334, 4) },
  });
});

describe('k of n (statsmodels GLM, binomial)', () => {
  const dose = [1, 2, 3, 4, 5, 6, 7];
  const columns = { x: 'dose', y: 'dead', trials: 'n' };
  const formula = '1/(1 + exp(-(a + b*x)))';
  const data = table({ dose, dead: [0, 1, 6, 16, 12, 21, 19], n: [20, 25, 20, 30, 20, 25, 20] });

  test('is a logistic regression, with the dose at which half respond', async () => {
    const fit = await fitOf('curve', data, { formula, invert: [0.5] }, columns);
    expect(fit.estimates).toMatchObject({
      a: { value: near(-4.3941151, 6), se: near(0.6790752, 5) },
      b: { value: near(1.041038, 6), se: near(0.1546151, 5) },
    });
    expect(fit.statistics).toMatchObject({ deviance: near(4.9102189, 6), chiSquare: near(4.1582514, 6) });
    expect(fit.predictions[0].x).toMatchObject({ value: near(4.2208978, 6), se: near(0.2063042, 5) });
  });

  test('that varies more than chance has wider errors, unless the likelihood is stated', async () => {
    const wide = table({ dose, dead: [9, 62, 35, 120, 118, 181, 170], n: dose.map(() => 200) });
    const errorOf = async (likelihood) => (await fitOf('curve', wide, { formula, likelihood }, columns)).estimates.b.se;
    expect(await errorOf()).toEqual(near(0.1559125, 5));
    expect(await errorOf('binomial')).toEqual(near(0.03926305, 5));
  });

  test('with more successes than trials is refused by its line', async () => {
    const wrong = table({ dose: [1, 2, 3], dead: [1, 12, 9], n: [10, 10, 10] });
    expect(await refusal('curve', wrong, { formula }, columns)).toMatchObject({ line: 3 });
  });
});

describe('a standard curve', () => {
  const STANDARDS = { x: [0, 2, 4, 6, 8, 10], y: [0.035, 0.245, 0.44, 0.642, 0.861, 1.042] };

  test('predicts y (statsmodels OLS), then reads x back with the error s/m·√(1 + 1/n + (x − x̄)²/Sxx)', async () => {
    const { predictions } = await fitCurve(STANDARDS, { invert: [0.7], at: [5], likelihood: 'gaussian' });
    expect(predictions).toMatchObject([
      {
        x: { value: 5 },
        y: { value: near(0.544166667, 7), se: near(0.00348579885, 7), interval: ends(0.534488538, 0.553844796, 7) },
      },
      { x: { value: near(6.53963773, 7), se: near(0.092432, 3), interval: ends(6.283, 6.7963, 3) }, y: { value: 0.7 } },
    ]);
  });

  test('warns of a reading beyond the standards', async () => {
    const fit = await fitCurve(STANDARDS, { invert: [2] });
    const { m, q } = valuesOf(fit);
    expect(fit.predictions[0].x.value).toEqual(near((2 - q) / m));
    expect(noteOf(fit, 'extrapolated').warning).toBe(true);
  });

  test('reads nothing back from a height that it never reaches, and says if it has two', async () => {
    const arch = sampled((x) => 25 - (x - 5) ** 2, 20, 0.01);
    const fit = await fitCurve(arch, { preset: 'polynomial', invert: [30, 16] });
    expect(fit.predictions).toMatchObject([{ x: { value: near(2, 3) }, y: { value: 16 } }]);
    expect(noteOf(fit, 'not-reached').message).toMatch(/never reaches 30/);
    expect(noteOf(fit, 'several-crossings').message).toMatch(/16 more than once/);
  });
});
