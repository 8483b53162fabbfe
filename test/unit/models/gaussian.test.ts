import { randomLcg, randomNormal } from 'd3-random';
import { describe, expect, test } from 'vitest';
import { ends, fitOf, fitted, FOUR, IRIS, near, refusal } from '../estimating';

// Expected values are exact fractions or SciPy's.

describe('gaussian', () => {
  test('gives both variances, with t and chi-square intervals', async () => {
    expect(await fitOf('gaussian', FOUR)).toMatchObject({
      n: 4,
      estimates: {
        mean: { value: 1.25, se: near(0.3227486121839514), interval: ends(0.22286987161973926, 2.2771301283802603) },
        variance: { value: 5 / 16, interval: ends(0.13371266933734097, 5.792526995034372) },
      },
      statistics: { sampleVariance: near(5 / 12), logLikelihood: near(-3.3494525132073294) },
    });
  });

  test('a known mean frees a degree, and a known variance gives a normal interval', async () => {
    expect((await fitOf('gaussian', FOUR, { knownMean: 0 })).estimates).toMatchObject({
      variance: { value: 1.875, interval: ends(0.6730509720163683, 15.482478716517516) },
    });
    expect((await fitOf('gaussian', FOUR, { knownVariance: 0.25, level: 0.9 })).estimates).toMatchObject({
      mean: { se: 0.25, interval: ends(0.8387865932621318, 1.661213406737868) },
    });
    expect((await refusal('gaussian', FOUR, { knownMean: 0, knownVariance: 1 })).message).toMatch(/nothing is left/);
  });

  test.each([
    ['4.2', /single/],
    ['0.1 0.1 0.1', /equal/],
  ])('%s has a mean and no interval, and says why', async (text, why) => {
    const { estimates, notes } = await fitOf('gaussian', { text });
    expect(estimates.mean).toEqual({ value: parseFloat(text) });
    expect(notes[0].message).toMatch(why);
  });

  test.each(['1e200 3e200', '1e-200 3e-200'])('%s is refused, not given a variance of 0 or infinity', async (text) => {
    expect((await refusal('gaussian', { text })).message).toMatch(/another unit/);
  });

  test("groups are compared by Welch's difference and Fieller's ratio", async () => {
    const { comparisons } = await fitted('gaussian', IRIS, {}, { x: 'Sepal.Length', by: 'Species' });
    expect(comparisons[0]).toMatchObject({
      group: 'versicolor',
      difference: { value: near(0.93), interval: ends(0.7542926272789189, 1.1057073727210804) },
      ratio: { value: near(1.1857770675189772), interval: ends(1.1489752805046842, 1.2235063279777207) },
    });
  });

  test('intervals for the difference and the ratio cover about 95% with unequal spreads and sizes', async () => {
    const draw = randomNormal.source(randomLcg(7))();
    const covered = { difference: 0, ratio: 0 };
    for (let trial = 0; trial < 1000; trial++) {
      const rows = [...Array(18).keys()].map((i) => (i < 6 ? `a,${10 + 2 * draw()}` : `b,${15 + draw()}`));
      const { comparisons } = await fitted('gaussian', { text: `g,v\n${rows.join('\n')}` }, {}, { by: 'g' });
      for (const [name, truth] of [
        ['difference', 5],
        ['ratio', 1.5],
      ]) {
        const { low, high } = comparisons[0][name].interval;
        covered[name] += low < truth && truth < high;
      }
    }
    for (const count of Object.values(covered)) expect(Math.abs(count - 950)).toBeLessThan(22);
  });
});

describe('robust', () => {
  test("gives NumPy's percentiles with distribution-free intervals, open where the sample is too small", async () => {
    const { estimates } = await fitOf('robust', IRIS, {}, { x: 'Petal.Length' });
    expect(estimates).toMatchObject({
      median: { value: near(4.35), interval: { low: 4, high: 4.6 } },
      lowerQuartile: { value: 1.6 },
      upperQuartile: { value: 5.1 },
      p95: { value: 6.1, interval: { low: 5.8, high: 6.7 } },
      p99: { value: 6.7, interval: { low: 6.4 } },
      mad: { value: near(1.25) },
    });
    expect(estimates.p99.interval).not.toHaveProperty('high');
  });
});

describe('multivariate', () => {
  test('takes every numeric column, and divides the covariance by n', async () => {
    const { matrices, matrixNames, estimates } = await fitOf('multivariate', IRIS);
    expect(matrixNames).toEqual(['Sepal.Length', 'Sepal.Width', 'Petal.Length', 'Petal.Width']);
    expect(estimates['Sepal.Width'].se).toEqual(near(0.03558833313924841));
    expect(matrices.covariance[1][3]).toEqual(near(-0.12082844444444447));
    expect(matrices.correlation[3][1]).toEqual(near(-0.3661259325364377));
  });

  test('a constant column has a covariance and no correlation', async () => {
    const { matrices, notes } = await fitOf('multivariate', { arrays: { a: [1, 2, 3], b: [5, 5, 5] } });
    expect(Object.keys(matrices)).toEqual(['covariance']);
    expect(notes.at(-1).message).toMatch(/"b" are equal/);
  });
});
