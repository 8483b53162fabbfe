import { range, sum } from 'd3-array';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { withFix } from '../../../src/protocol/result';
import {
  ends,
  engine,
  fitOf,
  fitted,
  near,
  noteOf,
  refusal,
  table,
  uncertain,
  valuesOf,
  warningsOf,
} from '../estimating';

const WEIBULL = { family: 'weibull' };

/** A sample without noise: the quantile function at the middles of n equal steps. */
const evenly = (n, quantile) => range(n).map((i) => quantile((i + 0.5) / n));

describe("censoring (R's survreg)", () => {
  const hours = [80.6, 101.6, 70.3, 93.3, 37.3, 50.8, 5.5, 35.7, 34.6, 47.2, 68.1, 48.3, 93.6, 96.8, 94.6, 39];
  const failed = [1, 1, 1, 1, 1, 0, 1, 0, 0, 1, 1, 1, 1, 0, 0, 1];
  const UNITS = table({ hours, failed });
  const ROLES = { x: 'hours', event: 'failed' };
  const ESTIMATES = {
    shape: { value: near(2.1926596, 6), se: near(0.556644, 4) },
    scale: { value: near(82.211897, 6), se: near(11.3117, 4) },
    expectedValue: { value: near(72.808211, 6) },
  };

  test('on the right gives the Weibull and its mean life, and no fit test', async () => {
    const fit = await fitOf('distribution', UNITS, WEIBULL, ROLES);
    expect(fit.estimates).toMatchObject(ESTIMATES);
    expect(fit.statistics.pValue).toBeUndefined();
  });

  test.each(['#+', '>#'])('comes from cells written %s', async (form) => {
    const cells = hours.map((value, row) => (failed[row] ? value : form.replace('#', value)));
    expect((await fitOf('distribution', table({ cells }), WEIBULL)).estimates).toMatchObject(ESTIMATES);
    expect((await refusal('gaussian', table({ cells }))).fixes).toContainEqual(
      expect.objectContaining({ model: 'distribution' }),
    );
  });

  test('holds for every family of a ranking', async () => {
    const { fits } = await fitted('distribution', UNITS, {}, ROLES);
    expect(Object.fromEntries(fits.map(({ family, statistics }) => [family, statistics.logLikelihood]))).toMatchObject({
      weibull: near(-57.096522, 6),
      lognormal: near(-59.963049, 6),
      exponential: near(-60.57872, 6),
      normal: near(-56.508389, 6),
      logistic: near(-56.753323, 6),
    });
  });

  test('is asked about where a column may mark it', async () => {
    const request = {
      model: 'distribution',
      data: table({ hours, censored: failed.map((each) => 1 - each) }),
      options: WEIBULL,
    };
    const { fixes } = (await engine.estimate(request)).reason;
    const chosen = fixes.find(({ label }) => label === '0 is the event');
    expect((await engine.estimate(withFix(request, chosen))).fits[0].estimates).toMatchObject(ESTIMATES);
  });

  test('on the left comes from cells below a limit of detection', async () => {
    const lead = [
      0.095,
      '<0.05',
      '<0.05',
      0.237,
      '<0.05',
      0.079,
      0.199,
      '<0.05',
      0.073,
      0.092,
      0.087,
      '<0.05',
      0.089,
      0.319,
    ];
    const { estimates } = await fitOf('distribution', table({ lead }), { family: 'lognormal' });
    expect(estimates).toMatchObject({
      meanLog: { value: near(-2.6247916, 6), se: near(0.250083, 4) },
      sdLog: { value: near(0.85428793, 6), se: near(0.219863, 4) },
    });
  });

  test('between inspections takes a missing end as open', async () => {
    const data = table({
      from: ['', '', 10, 10, 20, 20, 20, 25.5, 30, 30, 40, 50, 50],
      to: [10, 10, 20, 20, 30, 30, 30, 25.5, 40, 50, 50, '', ''],
    });
    expect(await fitOf('distribution', data, WEIBULL, { x: 'from', upper: 'to' })).toMatchObject({
      n: 13,
      estimates: {
        shape: { value: near(1.5800362, 6), se: near(0.446825, 4) },
        scale: { value: near(33.367413, 6), se: near(6.47955, 4) },
      },
      statistics: { logLikelihood: near(-24.539399, 6) },
    });
  });

  test('with ends in the wrong order is refused by its line', async () => {
    const data = table({ from: [1, 5, 2], to: [2, 3, 4] });
    expect(await refusal('distribution', data, WEIBULL, { x: 'from', upper: 'to' })).toMatchObject({ line: 3 });
  });

  test('of every unit leaves nothing to estimate', async () => {
    const data = table({ hours, failed: failed.map(() => 0) });
    expect((await refusal('distribution', data, WEIBULL, ROLES)).message).toMatch(/nothing to estimate/);
  });
});

test('an exponential rate is the failures over the whole time on test', async () => {
  const units = fc.array(fc.tuple(fc.integer({ min: 1, max: 99_999 }), fc.nat(1)), { minLength: 2, maxLength: 30 });
  await fc.assert(
    fc.asyncProperty(units, fc.constantFrom(1e-6, 1, 1e6), async (drawn, unit) => {
      const [x, event] = [
        [7.3 * unit, ...drawn.map(([time]) => Math.sqrt(time) * unit)],
        [1, ...drawn.map(([, seen]) => seen)],
      ];
      const fit = await fitOf(
        'distribution',
        { arrays: { x, event } },
        { family: 'exponential' },
        { x: 'x', event: 'event' },
      );
      const rate = sum(event) / sum(x);
      expect(fit.estimates.rate).toMatchObject({ value: near(rate, 6), se: near(rate / Math.sqrt(sum(event)), 4) });
    }),
    { numRuns: 30 },
  );
});

test('a window leaves out what is beyond it, and divides by its probability (iminuit)', async () => {
  const fit = await fitOf(
    'distribution',
    {
      arrays: {
        x: [
          0.58, 1.21, 0.96, 4.59, 4.89, 0.51, 1.54, 4.27, 0.27, 0.39, 3.49, 7.5, 10.79, 2.82, 5.22, 3.05, 3.75, 0.58,
          9.98, 3.54, 3.5, 0.11, 4.34, 4.25, 4.26, 2.28, 5.45, 6.29, 2.6, 1.4,
        ],
      },
    },
    { family: 'exponential', range: [1, 8] },
  );
  expect(fit).toMatchObject({ n: 21, estimates: { rate: { value: near(0.1701919, 5), se: near(0.11181, 3) } } });
});

describe('a typed density (iminuit, normalised exactly)', () => {
  const flat = (n) => evenly(n, (p) => 20 * p);
  const DECAYS = { arrays: { x: [...evenly(300, (p) => -2 * Math.log(1 - p * (1 - Math.exp(-10)))), ...flat(100)] } };
  const window = { range: [0, 20] };

  test('needs no start, and gives a percentile and a fit test', async () => {
    const fit = await fitOf('distribution', DECAYS, { ...window, density: 'exp(-x/tau) + b', percentile: 90 });
    expect(fit.estimates).toMatchObject({
      tau: { value: near(2.000498, 5), se: near(0.1746, 2), interval: ends(1.688, 2.379, 2) },
      b: { value: near(0.03332889, 5), se: near(0.005228, 2), interval: ends(0.02425, 0.04501, 2) },
      percentile: { value: near(12.13456, 5) },
    });
    expect(fit.statistics.logLikelihood).toEqual(near(-914.2804488, 8));
    expect(fit.statistics.pValue).toBeGreaterThan(0.9);
  });

  test("as the decay preset gives the signal's share and count", async () => {
    const fit = await fitOf('distribution', DECAYS, { ...window, preset: 'decay' });
    expect(valuesOf(fit)).toMatchObject({
      tau: near(2.000498, 5),
      share: near(0.7500632, 5),
      signal: near(300.0253, 5),
    });
  });

  test('as the peak preset finds the peak', async () => {
    const x = [...evenly(80, (p) => 8 + 0.5 * Math.log(p / (1 - p))), ...flat(200)];
    const fit = await fitOf('distribution', { arrays: { x } }, { ...window, preset: 'peak' });
    expect(fit.estimates).toMatchObject({
      share: { value: near(0.277475, 5), se: near(0.039134, 3) },
      mu: { value: near(8, 5), se: near(0.13343, 3) },
      sigma: { value: near(0.8138598, 5), se: near(0.13151, 3) },
    });
  });

  test('holds an overall factor at 1, and runs to infinity without a window', async () => {
    const fit = await fitOf('distribution', DECAYS, { density: 'N*exp(-x/tau)' });
    expect(fit.estimates.tau).toMatchObject({ value: near(3.997816, 6), se: near(0.199891, 4) });
    expect(noteOf(fit, 'normalised').message).toMatch(/N is held at 1/);
  });

  test('with no finite area is refused, with a window as the way on', async () => {
    const options = { density: 'exp(-x/tau) + b' };
    const { message, fixes } = await refusal('distribution', DECAYS, options);
    expect(message).toMatch(/no finite area/);
    expect(valuesOf(await fitOf('distribution', DECAYS, { ...options, ...fixes[0].options })).tau).toBeCloseTo(2, 1);
  });

  test('that is negative is refused', async () => {
    const { message } = await refusal('distribution', DECAYS, { ...window, density: '(10 - x)*exp(-x/tau)' });
    expect(message).toMatch(/density is negative/);
  });
});

describe('a mixture', () => {
  const x = [
    11.034, 9.509, 9.447, 9.625, 12.285, 9.358, 9.544, 10.529, 9.819, 9.704, 8.329, 9.983, 9.335, 11.749, 10.98, 9.964,
    11.003, 9.49, 11.578, 9.992, 10.875, 8.064, 10.52, 7.468, 6.947, 9.543, 2.28, 3.131, 4.796, 2.335, 2.501, 3.164,
    3.394, 2.859, 2.835, 3.562, 3.416, 2.173, 2.937, 3.028,
  ];
  const TWO = { family: 'normal', components: 2 };

  test('has its components in ascending order (iminuit)', async () => {
    const { estimates } = await fitOf('distribution', { arrays: { x } }, TWO);
    expect(estimates).toMatchObject({
      weight1: { value: near(0.349784, 5), se: near(0.075443, 3) },
      mean1: { value: near(3.028265, 5), se: near(0.17285, 3) },
      sd1: { value: near(0.6449681, 5), se: near(0.12277, 3) },
      mean2: { value: near(9.870388, 5), se: near(0.24247, 3) },
      sd2: { value: near(1.232868, 5), se: near(0.17474, 3) },
      weight2: { value: near(0.650216, 5), se: near(0.075443, 3) },
    });
  });

  test('is offered by a ranking in which no family fits', async () => {
    const result = await fitted('distribution', { arrays: { x } });
    const fixes = [...result.notes, ...result.fits[0].notes].flatMap((note) => note.fixes ?? []);
    expect(fixes.map(({ options }) => options?.components)).toContain(2);
  });

  test('that one component explains has no errors', async () => {
    const single = evenly(60, (p) => Math.log(p / (1 - p)));
    const fit = await fitOf('distribution', { arrays: { x: single } }, TWO);
    expect(warningsOf(fit).join()).toMatch(/does not show 2 components/);
    expect(uncertain(fit)).toEqual([]);
  });

  test('whose component collapses on one value is refused', async () => {
    const spiked = [...x.slice(0, 26), ...Array(10).fill(3.125)];
    expect((await refusal('distribution', { arrays: { x: spiked } }, TWO)).message).toMatch(/collapse/);
  });
});
