import { range } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { diceOf } from '../../../../bench/calibration/experiments';
import { withFix } from '../../../../src/protocol/result';
import { ends, fitOf, near, noteOf, uncertain, valuesOf, wandering, warningsOf } from '../../estimating';
import { bell, fitCurve, sampled } from './fitting';

const { exp, sin, PI } = Math;
const assumed = (fit) => noteOf(fit, 'errors');

describe('the scatter', () => {
  const DECAY = { formula: 'A*exp(-k*x)' };
  const POWER = {
    x: [10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10000],
    y: [0.5171, 1.354, 4.812, 11.91, 33.24, 125.1, 291.4, 813.5, 2673, 7346],
  };

  test('of well-behaved points gives the textbook line (statsmodels OLS)', async () => {
    const fit = await fitCurve({ x: range(1, 11), y: [2.5, 4.59, 6.42, 8.23, 10.36, 12.2, 14.52, 16.9, 18.35, 20.31] });
    expect(fit.estimates).toMatchObject({
      m: { value: near(1.99830303, 8), se: near(0.02391026229, 8), interval: ends(1.943165867, 2.053440194, 8) },
      q: { value: near(0.4473333333, 8), se: near(0.1483592759, 8), interval: ends(0.1052162296, 0.7894504371, 8) },
    });
    expect(assumed(fit).fixes).toBeUndefined();
    expect(warningsOf(fit)).toEqual([]);
  });

  test('that grows with y is taken as proportional (statsmodels GLM, gamma with a log link)', async () => {
    const fit = await fitCurve(POWER, { preset: 'power-law' });
    expect(fit.estimates.k).toMatchObject({ value: near(1.382854, 6), se: near(0.0058366, 5) });
    expect(fit.statistics.relativeScatter).toEqual(near(0.04084638, 5));
  });

  test('goes back to least squares in one step, which is then doubted (SciPy curve_fit)', async () => {
    const request = { options: { preset: 'power-law' } };
    const [fix] = assumed(await fitCurve(POWER, request.options)).fixes;
    const fit = await fitCurve(POWER, withFix(request, fix).options);
    expect(valuesOf(fit).k).toEqual(near(1.4259242, 6));
    expect(warningsOf(fit)).toEqual([expect.stringMatching(/equal scatter may not hold/)]);
  });

  test('of counts is taken as Poisson (statsmodels GLM)', async () => {
    const fit = await fitCurve(
      {
        x: range(40),
        y: [
          1960, 1747, 1499, 1316, 1129, 997, 838, 765, 620, 553, 488, 383, 361, 305, 237, 227, 218, 180, 159, 130, 112,
          129, 91, 86, 66, 49, 50, 51, 38, 30, 27, 21, 20, 24, 17, 12, 15, 9, 6, 8,
        ],
      },
      DECAY,
    );
    expect(fit.estimates.k).toMatchObject({ value: near(0.14188297, 6), se: near(0.00123109, 5) });
    expect(fit.statistics.deviance).toEqual(near(28.769613, 6));
  });

  test('of counts that vary more is taken as quasi-Poisson (statsmodels GLM, scaled by X²)', async () => {
    const fit = await fitCurve(
      {
        x: range(40),
        y: [
          2004, 1812, 1482, 1278, 972, 984, 792, 768, 606, 498, 432, 474, 372, 324, 264, 252, 132, 198, 192, 180, 36,
          78, 60, 48, 102, 54, 48, 60, 30, 36, 18, 30, 18, 18, 12, 6, 12, 12, 12, 6,
        ],
      },
      DECAY,
    );
    expect(fit.estimates.k).toMatchObject({ value: near(0.14408672, 6), se: near(0.003087257, 5) });
    expect(fit.statistics.dispersion).toEqual(near(6.033488, 5));
  });

  test('that is equal is seldom taken for anything else', async () => {
    const { normal } = diceOf(1);
    const x = range(1, 13);
    let switched = 0;
    for (let set = 0; set < 100; set++)
      if (assumed(await fitCurve({ x, y: x.map((at) => 3 * at + 2 + 0.4 * normal()) })).fixes) switched++;
    expect(switched).toBeLessThan(8);
  });

  test('that drifts widens the error of a slope, unless a likelihood is stated', async () => {
    const noise = wandering(diceOf(2), 2000, 0.8);
    const data = { x: range(2000), y: noise.map((value, at) => 100 + 0.01 * at + value) };
    const [fit, stated] = [await fitCurve(data), await fitCurve(data, { likelihood: 'gaussian' })];
    // The true factor is √((1 + 0.8)/(1 − 0.8)) = 3.
    expect(fit.estimates.m.se / stated.estimates.m.se).toSatisfy((factor) => factor > 2.2 && factor < 3.8);
    expect(valuesOf(fit).m).toEqual(near(valuesOf(stated).m));
    expect(assumed(fit).message).toMatch(/times wider, since neighbouring residuals are alike/);
    expect(warningsOf(stated)).toEqual([expect.stringMatching(/errors do not allow for that/)]);
  });
});

describe('x far from zero', () => {
  const y = [44.4, 50, 68.3, 85.8, 100.9, 140.4, 179.1, 230.4, 292.3, 378.7, 486.8, 629.3];
  const options = { preset: 'exponential', likelihood: 'gaussian' };
  // SciPy's curve_fit, with x counted from the first row.
  const doublingTime = { value: near(2.7531876, 6), se: near(0.01882079, 5) };

  test('years give the doubling time, and the amplitude in the year 0', async () => {
    const { estimates, statistics } = await fitCurve({ x: range(2010, 2022), y }, options);
    expect(estimates.doublingTime).toMatchObject(doublingTime);
    expect(Math.log(estimates.A.value)).toEqual(near(-502.36847, 6));
    expect(statistics.origin).toBeUndefined();
  });

  test('timestamps give the same, and say where the amplitude is taken', async () => {
    const fit = await fitCurve({ x: range(1.7e9, 1.7e9 + 12), y }, options);
    expect(fit.estimates.doublingTime).toMatchObject(doublingTime);
    const { A, tau } = valuesOf(fit);
    expect(A * exp((fit.statistics.origin - 1.7e9) / tau)).toEqual(near(39.35131, 5));
    expect(noteOf(fit, 'origin').message).toMatch(/For A, x counts from 17000000/);
  });

  test('dates count in days from the earliest', async () => {
    const rows = y.map((value, day) => `2024-03-${String(day + 5).padStart(2, '0')},${value}`);
    const fit = await fitOf('curve', { text: `date,cases\n${rows.join('\n')}\n` }, options);
    expect(fit.estimates).toMatchObject({ doublingTime, A: { value: near(39.351313, 6) } });
  });

  test("a line's intercept is at zero (statsmodels OLS)", async () => {
    const fit = await fitCurve({ x: range(2010, 2022), y }, { likelihood: 'gaussian' });
    expect(fit.estimates.q).toMatchObject({
      value: near(-98420.0592, 7),
      se: near(11853.6577, 7),
      interval: ends(-124831.655, -72008.4639, 7),
    });
  });
});

describe('the search', () => {
  const holds = ({ value, se }, truth) => expect(Math.abs(value - truth)).toBeLessThan(4 * se);

  test.each([311, 5003, 8100])('finds a narrow peak at channel %i of 8,192', async (centre) => {
    const { poisson } = diceOf(centre);
    const x = range(8192);
    const y = x.map((channel) => poisson(50 + 70 * bell(channel, centre, 2)));
    const { estimates } = await fitCurve({ x, y }, { preset: 'gaussian-peak' });
    holds(estimates.mu, centre);
    holds(estimates.A, 70);
  });

  test('finds a daily cycle on a trend that dwarfs it', async () => {
    const { normal } = diceOf(3);
    const x = range(720);
    const y = x.map((hour) => 15 + 0.1 * hour + 1.5 * sin((2 * PI * hour) / 24 + 1) + normal());
    const { estimates } = await fitCurve({ x, y }, { formula: 'a + b*x + A*sin(2*pi*x/T + phi)' });
    holds(estimates.T, 24);
    holds(estimates.b, 0.1);
  });

  test('finds a weak wave beside a strong one', async () => {
    const data = sampled((x) => 5 * sin(4 * x + 1) + 0.6 * sin(23 * x - 2), 400, 0.5);
    const { estimates } = await fitCurve(data, { formula: 'a*sin(v*x + p) + b*sin(w*x + q)' });
    holds(estimates.v, 4);
    holds(estimates.w, 23);
  });

  test.each([
    ['wave', { formula: 'A*sin(w*x + phi) + B' }],
    ['peak', { preset: 'gaussian-peak' }],
  ])('seldom claims a %s in white noise', async (kind, options) => {
    const { normal } = diceOf(4);
    const fits = [];
    for (let set = 0; set < 12; set++)
      fits.push(await fitCurve({ x: range(100), y: range(100).map(() => 10 + normal()) }, options));
    const unfound = fits.filter(({ notes }) => notes[0].message.includes(`No ${kind} was found`));
    expect(unfound.length).toBeGreaterThanOrEqual(10);
    expect(unfound.flatMap(uncertain)).not.toContain('A');
  });
});

describe('the verdict', () => {
  test.each([
    [(x) => x * x, /middle points lie below the curve/],
    [Math.sqrt, /middle points lie above the curve/],
  ])('says how the residuals of a line curve', async (f, words) => {
    expect(warningsOf(await fitCurve(sampled(f, 30, 0.02)))).toEqual([expect.stringMatching(words)]);
  });

  test('says when a constant would fit better', async () => {
    const data = sampled((x) => 100 - x, 20, 0.1);
    const fit = await fitCurve(data, { preset: 'proportional', likelihood: 'gaussian' });
    expect(fit.statistics.rSquared).toBeLessThan(0);
    expect(warningsOf(fit)).toEqual([expect.stringMatching(/worse than a constant/)]);
  });
});
