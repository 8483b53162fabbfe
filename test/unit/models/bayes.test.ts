import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ends, engine, fitOf, FOUR, IRIS, near, refusal } from '../estimating';

// Expected values are exact fractions or SciPy's.

const PRIORS = {
  'bayes-mean': { priorMean: 0, priorSd: 1, knownVariance: 1 },
  'bayes-variance': { knownMean: 0, priorScale: 1 },
  'bayes-gaussian': { priorMean: 5, priorCount: 4, priorVariance: 0.5, priorDegrees: 6 },
  'bayes-rate': { priorShape: 2, priorRate: 1, independent: true },
  'bayes-proportion': { priorAlpha: 2, priorBeta: 3, trials: 9 },
};

test('the posterior of the mean weighs the prior by α', async () => {
  expect(await fitOf('bayes-mean', FOUR, PRIORS['bayes-mean'])).toMatchObject({
    estimates: {
      mean: { value: near(1), se: near(Math.sqrt(0.2)), interval: ends(0.12347745942341826, 1.8765225405765815) },
    },
    statistics: { alpha: 0.2 },
  });
});

test('the variance is reported by its mode, for any prior shape', async () => {
  expect(await fitOf('bayes-variance', FOUR, PRIORS['bayes-variance'])).toMatchObject({
    estimates: { variance: { value: 1.0625, interval: ends(0.5882607242644863, 6.869551484085814) } },
    statistics: { posteriorScale: 8.5, posteriorMean: 2.125, maximumLikelihood: 1.875 },
  });
  const { estimates } = await fitOf('bayes-variance', FOUR, { ...PRIORS['bayes-variance'], priorShape: 3 });
  expect(estimates.variance).toMatchObject({ value: near(8.5 / 12), interval: ends(0.41497468, 2.61782299, 8) });
});

test('with both unknown, no prior gives the classical intervals and a whole prior is conjugate', async () => {
  expect((await fitOf('bayes-gaussian', FOUR)).estimates).toMatchObject({
    mean: { interval: ends(0.22286987161973926, 2.2771301283802603) },
    variance: { value: 0.25, interval: ends(0.133712669337341, 5.792526995034368) },
  });
  expect((await fitOf('bayes-gaussian', IRIS, PRIORS['bayes-gaussian'], { x: 1 })).estimates).toMatchObject({
    mean: { value: near(5.821428571428571), interval: ends(5.689025692783688, 5.953831450073454) },
    variance: { value: near(0.6831600361663653) },
  });
  expect((await refusal('bayes-gaussian', FOUR, { priorMean: 1 })).message).toMatch(/prior count, prior variance/);
});

test('a rate allows for exposure', async () => {
  const data = { arrays: { x: [3, 0, 2, 5], exposure: [2, 0.5, 1, 4] } };
  expect((await fitOf('bayes-rate', data, PRIORS['bayes-rate'])).estimates.rate).toMatchObject({
    value: near(12 / 8.5),
    interval: ends(0.72947942, 2.31553394, 8),
  });
  expect((await refusal('bayes-rate', { text: '3\n2.5\n' })).message).toMatch(/line 2/i);
});

test.each([
  ['zeros and ones', { text: '1 1 0 1 1 0 1 1 0 1' }, {}, {}],
  ['a tally', { text: '' }, { successes: 7, trials: 10 }, {}],
  ['two columns', { text: 'k,n\n3,4\n4,6\n' }, {}, { successes: 'k', trials: 'n' }],
  ['equal trials', { text: '3\n4\n' }, { trials: 5 }, {}],
  ['a summary', { summary: { n: 10, mean: 0.7 } }, {}, {}],
])('seven of ten as %s give the same proportion', async (_, data, options, columns) => {
  expect((await fitOf('bayes-proportion', data, options, columns)).estimates.proportion).toMatchObject({
    value: near(7.5 / 11),
    se: near(0.13445635870680944),
    interval: ends(0.39418168, 0.90730541, 8),
  });
});

test('more successes than trials are refused by line', async () => {
  expect(await refusal('bayes-proportion', { text: '1\n0\n2\n' })).toMatchObject({ line: 3 });
  expect(await refusal('bayes-proportion', { text: 'x,trials\n3,9\n5,4\n' })).toMatchObject({ line: 3 });
});

test('a required option is never filled in', async () => {
  expect((await refusal('bayes-mean', FOUR, { priorMean: 0 })).message).toBe(
    'Give the prior SD and the known variance.',
  );
});

test('a typed summary stands for the data', async () => {
  const typed = await fitOf('bayes-gaussian', { summary: { n: 4, mean: 1.25, sd: Math.sqrt(5 / 12) } });
  expect(typed.estimates.variance).toMatchObject({ value: near(0.25), interval: { high: near(5.792526995034368) } });
  expect((await refusal('bayes-gaussian', { summary: { n: 4, mean: 1.25 } })).message).toMatch(/sd/);
});

test.each(Object.entries(PRIORS))(
  '%s: two batches in turn give the posterior of both at once',
  async (model, prior) => {
    const batch = fc.array(fc.integer({ min: 0, max: 9 }), { minLength: 1 });
    await fc.assert(
      fc.asyncProperty(batch, batch, async (early, late) => {
        const all = { arrays: { x: [...early, ...late] } };
        const { nextPrior } = await engine.analyse(
          { model, data: all, options: { ...prior, first: early.length } },
          {},
          undefined,
          {},
        );
        const inTurn = await fitOf(model, { arrays: { x: late } }, { ...prior, ...nextPrior });
        for (const [name, { value, interval }] of Object.entries((await fitOf(model, all, prior)).estimates)) {
          expect(inTurn.estimates[name]).toMatchObject({ value: near(value), interval: { high: near(interval.high) } });
        }
      }),
      { numRuns: 25 },
    );
  },
);
