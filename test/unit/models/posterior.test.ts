import { mean, range } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { Engine } from '../../../src/engine/engine';
import { fitOf, FOUR, near, refusal, uncertain, warningsOf } from '../estimating';

const x = range(1, 9);
const LINE = { arrays: { x, y: [1.6, 2.88, 3.64, 4.37, 5.73, 6.51, 8.24, 10.1] } };
const DECAY = { arrays: { x, y: [6.92, 4.82, 3.92, 2.81, 1.94, 0.89, 0.96, 1.04] } };
const withBars = (data, error, options) => fitOf('curve', data, options, {}, { errors: { y: error } });

/** Allows about four times the error that 2,000 effective draws leave. */
function expectPosterior({ value, se, interval }, { mean: centre, sd, low, high }) {
  expect(Math.abs(value - centre) / sd).toBeLessThan(0.09);
  expect(Math.abs(se / sd - 1)).toBeLessThan(0.09);
  expect(Math.max(Math.abs(interval.low - low), Math.abs(interval.high - high)) / sd).toBeLessThan(0.35);
}

describe('a posterior with a closed form (NumPy, SciPy)', () => {
  test('a normal prior on a slope, with a derived quantity, a prediction and a probability', async () => {
    const options = { priors: { m: 'normal(1, 0.1)' }, derived: { z: '7*m + q' }, at: [7], probability: 'm > 1' };
    const fit = await withBars(LINE, 0.6, options);
    expectPosterior(fit.estimates.m, { mean: 1.0787, sd: 0.067937, low: 0.9455, high: 1.2118 });
    for (const height of [fit.estimates.z, fit.predictions[0].y])
      expectPosterior(height, { mean: 8.0804, sd: 0.27175, low: 7.5478, high: 8.613 });
    expect(Math.abs(fit.statistics.probability - 0.8765)).toBeLessThan(0.04);
    expect(fit.intervals).toBe('credible');
    expect(fit.statistics.effectiveDraws).toBeGreaterThanOrEqual(2000);
    expect(fit.statistics.rHat).toBeLessThan(1.01);
    expect(warningsOf(fit)).toEqual([]);
  });

  test("flat priors without error bars give Student's t", async () => {
    const fit = await fitOf('curve', LINE, { priors: {}, likelihood: 'gaussian' });
    expectPosterior(fit.estimates.m, { mean: 1.1461, sd: 0.087193, low: 0.97187, high: 1.3203 });
  });

  test.each([{ priors: { m: 'uniform(1.1, 50)' } }, { priors: {}, bounds: { m: [1.1, null] } }])(
    '%j cuts the normal',
    async (options) => {
      expectPosterior((await withBars(LINE, 0.6, options)).estimates.m, {
        mean: 1.1933,
        sd: 0.064511,
        low: 1.1045,
        high: 1.3418,
      });
    },
  );

  test('a gamma prior on the mean of counts gives a gamma', async () => {
    const fit = await fitOf(
      'distribution',
      { arrays: { x: [0, 0, 1, 0, 2, 1, 4, 3] } },
      { family: 'poisson', priors: { mean: 'gamma(3, 2)' } },
    );
    expectPosterior(fit.estimates.mean, { mean: 1.6471, sd: 0.44019, low: 0.90046, high: 2.6153 });
  });
});

describe('a posterior summed on a grid of 1,200 × 1,200 (NumPy, SciPy)', () => {
  test('a decay', async () => {
    const { estimates } = await withBars(DECAY, 0.5, { preset: 'exponential', priors: { tau: 'normal(4, 0.5)' } });
    expectPosterior(estimates.A, { mean: 8.9251, sd: 0.70702, low: 7.6162, high: 10.387 });
    expectPosterior(estimates.tau, { mean: 3.4724, sd: 0.32507, low: 2.8731, high: 4.146 });
  });

  test('a Weibull', async () => {
    const priors = { shape: 'gamma(4, 0.5)', scale: 'lognormal(1.5, 0.5)' };
    const { estimates } = await fitOf(
      'distribution',
      { arrays: { x: [8.87, 4.29, 2.95, 4.7, 1.37, 1.23, 5.53, 4.4] } },
      { family: 'weibull', priors },
    );
    expectPosterior(estimates.shape, { mean: 1.8047, sd: 0.44971, low: 1.0174, high: 2.7713 });
    expectPosterior(estimates.scale, { mean: 4.8462, sd: 0.9963, low: 3.1693, high: 7.0922 });
  });

  test('a Poisson line whose best fit is on the boundary', async () => {
    const { estimates } = await fitOf(
      'poisson-line',
      { arrays: { x: range(8), y: [0, 0, 1, 0, 2, 1, 4, 3] } },
      { priors: {} },
    );
    expectPosterior(estimates.intercept, { mean: 0.39666, sd: 0.37959, low: 0.010663, high: 1.4048 });
    expectPosterior(estimates.slope, { mean: 0.35095, sd: 0.1423, low: 0.081369, high: 0.64661 });
  });
});

test('the same request gives the same draws in another engine, and they make the estimates', async () => {
  const options = { preset: 'exponential', priors: { tau: 'lognormal(1, 1)' }, draws: true };
  const [first, second] = await Promise.all(
    [0, 1].map(() => new Engine({ mayStall: true }).estimate({ model: 'curve', data: DECAY, options })),
  );
  expect(second).toEqual(first);
  const [{ draws, estimates }] = first.fits;
  expect(estimates.halfLife.value).toEqual(near(Math.LN2 * mean(draws.tau)));
});

describe('the verdict', () => {
  test('on an improper posterior gives no interval, until a prior bounds it', async () => {
    const fit = await withBars(LINE, 0.6, { preset: 'michaelis-menten', priors: {} });
    expect(warningsOf(fit)).toEqual([expect.stringMatching(/improper.*Km.*a prior or bounds/)]);
    expect(uncertain(fit)).toEqual([]);
    const priors = { Vmax: 'lognormal(3, 1)', Km: 'lognormal(3, 1)' };
    expect(uncertain(await withBars(LINE, 0.6, { preset: 'michaelis-menten', priors }))).toEqual(['Vmax', 'Km']);
  });

  test('on a sampler that did not converge gives no interval', async () => {
    // A thin curved ridge. Many rows make each step costly, which keeps the budget of steps small.
    const many = range(1, 20_001);
    const data = { arrays: { x: many, y: many.map((at) => 2 * at + (at % 2) - 0.5) } };
    const priors = { a: 'cauchy(0, 100)', b: 'cauchy(0, 100)' };
    const fit = await withBars(data, 0.5, { formula: 'a*b*x', priors });
    expect(warningsOf(fit).join()).toMatch(/sampler did not converge/);
    expect(uncertain(fit)).toEqual([]);
  });

  test('says when the prior and the data conflict', async () => {
    const fit = await withBars(LINE, 0.6, { priors: { m: 'normal(3, 0.1)' } });
    expect(warningsOf(fit).join()).toMatch(/prior.*\bm\b.*(conflict|disagree)|(conflict|disagree).*\bm\b/);
  });
});

test.each([
  [{ priors: { m: 'normal(1)' } }, /normal\(mean, sd\)/],
  [{ priors: { m: 'normal(1, -2)' } }, /sd above zero/],
  [{ priors: { m: 'uniform(2, 1)' } }, /no width/],
  [{ priors: { m: 'poisson(3)' } }, /not flat or one of/],
  [{ priors: { slope: 'flat' } }, /“slope” has a prior, but is not a parameter/],
  [{ probability: 'slope > 1' }, /slope/],
])('%j is refused', async (options, words) => {
  expect((await refusal('curve', LINE, options)).message).toMatch(words);
});

test.each([
  ['bayes-rate', [0, 0, 1, 0, 2, 1, 4, 3], { probability: 'rate > 1' }, 0.8552687221],
  ['bayes-rate', [0, 0, 1, 0, 2, 1, 4, 3], { probability: 'rate > 1 and rate^2 < 4' }, 0.7551253173],
  ['bayes-gaussian', [8.87, 4.29, 2.95, 4.7, 1.37, 1.23, 5.53, 4.4], { probability: 'mean < 4' }, 0.4262886276],
  ['bayes-gaussian', [8.87, 4.29, 2.95, 4.7, 1.37, 1.23, 5.53, 4.4], { probability: 'sd > 2' }, 0.8412458159],
])('%s on %j with %j is exact (SciPy)', async (model, values, options, probability) => {
  expect((await fitOf(model, { arrays: { x: values } }, options)).statistics.probability).toEqual(near(probability, 8));
});

describe('simulate', () => {
  test('shows the bias of SS/n, and that 95% of intervals hold the truth', async () => {
    const { simulation } = await fitOf('gaussian', FOUR, { simulate: 5 });
    const { mean: centre, variance, sampleVariance } = simulation.estimates;
    expect(simulation).toMatchObject({ n: 5, repeats: 1000 });
    expect([centre.truth, variance.truth]).toEqual([1.25, 0.3125]);
    expect(centre.sd / Math.sqrt(0.3125 / 5)).toBeCloseTo(1, 1);
    expect(sampleVariance.mean / 0.3125).toBeCloseTo(1, 1);
    expect(variance.mean / sampleVariance.mean).toEqual(near(4 / 5));
    for (const { coverage } of [centre, variance]) expect(Math.abs(coverage - 0.95)).toBeLessThan(0.025);
  });

  test('repeats a Poisson line', async () => {
    const data = { arrays: { x: range(5), y: [10, 14, 18, 22, 26] } };
    const { slope } = (await fitOf('poisson-line', data, { simulate: 20 })).simulation.estimates;
    expect(slope.truth).toEqual(near(4));
    expect(Math.abs(slope.mean - 4)).toBeLessThan((4 * slope.sd) / Math.sqrt(1000));
    expect(Math.abs(slope.coverage - 0.95)).toBeLessThan(0.025);
  });
});
