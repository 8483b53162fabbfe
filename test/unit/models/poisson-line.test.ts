import { range, sum } from 'd3-array';
import { randomLcg, randomPoisson } from 'd3-random';
import { describe, expect, test } from 'vitest';
import { lineRates } from '../../../bench/calibration/line';
import { countFitTest } from '../../../src/models/counts/fit-test';
import { poissonLine } from '../../../src/models/poisson-line';
import { ends, fitOf, near, refusal } from '../estimating';
import { summaryOf } from '../summaries';

// Fixed expected values are from mpmath and SciPy.
const fit = (arrays) => poissonLine.fit(summaryOf(arrays), { level: 0.95 });
const plots = (arrays) =>
  poissonLine.plots({ summary: summaryOf(arrays), options: { level: 0.95 }, state: fit(arrays).state }, {});
const codes = ({ notes }) => notes.map(({ code }) => code);
const RISING = { x: range(1, 11), y: [3, 4, 8, 7, 12, 11, 17, 15, 21, 20] };
const YEARS = { x: range(2011, 2021), y: [41, 38, 44, 30, 33, 25, 27, 19, 22, 12] };

describe('estimates', () => {
  test('a line has errors, profile intervals and the probability of its data in both forms', () => {
    expect(fit(RISING)).toMatchObject({
      estimates: {
        slope: { value: near(2.014236082), se: near(0.3269836612), interval: ends(1.353451913, 2.643139701, 7) },
        intercept: { value: near(0.7217015511), se: near(1.482774201), interval: ends(-1.57880921, 4.173929463, 7) },
      },
      statistics: {
        objective: near(-188.9611976),
        logProbability: near(-21.74800254),
        logProbabilityStirling: near(-21.64411904),
        deviance: near(1.934888904),
        degreesOfFreedom: 8,
      },
      notes: [{ code: 'errors', message: expect.stringMatching(/independent Poisson counts/) }],
    });
  });

  test('x may be far from zero', () => {
    expect(fit(YEARS).estimates.intercept).toMatchObject({
      value: near(6493.147184),
      se: near(1166.23386),
      interval: ends(4189.448041, 8764.982534, 7),
    });
  });

  test('an exposure multiplies the line', () => {
    const { slope } = fit({ x: range(1, 7), y: [21, 18, 95, 30, 171, 88], exposure: [10, 5, 20, 5, 25, 10] }).estimates;
    expect(slope).toMatchObject({ value: near(1.239307072), interval: ends(0.9397890478, 1.525081344, 7) });
  });

  test('without x, the row number serves', async () => {
    const { estimates } = await fitOf('poisson-line', { text: RISING.y.join('\n') });
    expect(estimates.intercept.value).toEqual(near(0.7217015511));
  });

  test('on the boundary there are intervals and a p-value, but no symmetric errors', () => {
    const result = fit({ x: range(5), y: [0, 0, 1, 4, 9] });
    expect(result.estimates).toEqual({
      slope: { value: near(1.4), interval: expect.objectContaining(ends(0.787595812, 2.266613301, 7)) },
      intercept: { value: 0, interval: expect.objectContaining({ low: 0, high: near(0.915540719, 7) }) },
    });
    expect(result.statistics.pValue).toBeGreaterThan(0.05);
    expect(result.statistics).not.toHaveProperty('logProbabilityStirling');
    expect(codes(result)).toEqual(['boundary', 'errors', 'no-stirling']);
  });

  test.each([
    ['all-zero', [0, 0, 0, 0, 0]],
    ['undetermined', [0, 0, 3, 0, 0]],
  ])('%s counts give a level line, and say so', (code, y) => {
    const result = fit({ x: range(5), y });
    expect(result.estimates.slope).toEqual({ value: 0, interval: expect.anything() });
    expect(codes(result)).toContain(code);
  });

  test('one value of x is refused, and so is a value that is not a count', async () => {
    expect(fit({ x: [2, 2, 2], y: [3, 4, 5] }).reason.message).toMatch(/two different values/);
    expect((await refusal('poisson-line', { text: 'x,y\n1,4\n2,-1\n3,6\n' })).message).toMatch(/line 3/i);
  });

  test('many points give the same intervals as their totals at each x', () => {
    const poisson = randomPoisson.source(randomLcg(3));
    const x = range(30_000).map((row) => row % 1500);
    const y = x.map((at) => poisson(0.01 + at / 500)());
    const totals = range(1500).map((at) => sum(range(at, x.length, 1500), (row) => y[row]));
    const exact = fit({ x: range(1500), y: totals, exposure: totals.map(() => 20) }).estimates;
    for (const [name, { value, se, interval }] of Object.entries(fit({ x, y }).estimates)) {
      expect(exact[name]).toMatchObject({
        value: near(value),
        se: near(se, 7),
        interval: ends(interval.low, interval.high, 7),
      });
    }
  });

  test('1,000 low-count lines are all within 1e-6 of the optimal log-likelihood', () => {
    const random = randomLcg(2);
    const poisson = randomPoisson.source(random);
    for (let problem = 0; problem < 1000; problem++) {
      const n = 5 + Math.floor(26 * random());
      const [first, last] = [5 * random() ** 3, 5 * random() ** 3];
      const x = range(n).map((j) => (problem % 3 === 0 ? 1990 + j : j + random() - 3));
      const y = range(n).map((j) => poisson(first + ((last - first) * j) / (n - 1))());
      const { slope, intercept } = fit({ x, y }).estimates;
      const means = x.map((at) => slope.value * at + intercept.value);
      expect(Math.min(...means)).toBeGreaterThan(-1e-9);

      // Every allowed line mixes the two that vanish at one end. By Jensen's inequality, none of them beats these
      // means by more than Σμ − Σy + Σy·ln(the larger of those two lines' average y/μ).
      const ratios = y.map((count, j) => (count === 0 ? 0 : count / means[j]));
      const pulls = [x.map((at) => at - x[0]), x.map((at) => x[n - 1] - at)].map(
        (line) => sum(line, (height, j) => height * ratios[j]) / sum(line),
      );
      expect(sum(means) - sum(y) + (sum(y) && sum(y) * Math.log(Math.max(...pulls)))).toBeLessThan(1e-6);
    }
  });
});

describe('the fit test', () => {
  test.each([
    [10, [1, 5], 1000],
    [30, [0.1, 1], 1000],
    [30, [20, 60], 1000],
    [400, [0.1, 60], 1000],
    [5000, [0.1, 0.6], 1000],
    [10_000, [3, 8], 600],
  ])('on %d points with means %j, it rejects 3 to 7% of true lines and slopes cover 92 to 98%', (n, means, trials) => {
    const { rejected, covered } = lineRates(n, means, trials);
    expect(Math.abs(rejected - 0.05)).toBeLessThanOrEqual(0.02);
    expect(Math.abs(covered.slope - 0.95)).toBeLessThanOrEqual(0.03);
  });

  test.each([20, 2000])('it warns of %d counts that come in bursts', (n) => {
    const result = fit({ x: range(n), y: range(n).map((j) => (j % 4 === 1 ? 9 : 0)) });
    expect(result.statistics.pValue).toBeLessThan(0.001);
    expect(codes(result)).toContain('poor-fit');
  });

  test('two points cannot test a line', () => {
    expect(codes(fit({ x: [0, 1], y: [3, 9] }))).toEqual(['errors', 'no-fit-test']);
  });

  test('with nothing to fit, the simulation finds a Poisson tail', () => {
    const means = Float64Array.of(2);
    const test = countFitTest({
      counts: Float64Array.of(5),
      means,
      parameters: 0,
      fitsTotal: false,
      refit: () => means,
    });
    // Only a count of 0, or of 5 or more, has so large a deviance at mean 2.
    expect(Math.abs(test.pValue - (0.1353 + 0.0527))).toBeLessThan(0.03);
  });
});

describe('plots', () => {
  test('counts carry exact error bars and their lines, and the band at x = 0 is the interval of the intercept', () => {
    const [band, points] = plots({ x: range(5), y: [0, 3, 1, 4, 9] })[0].marks;
    expect(points).toMatchObject({ lines: [1, 2, 3, 4, 5] });
    expect([points.low[0], points.high[0]]).toEqual([0, near(1.841021645)]);
    expect([points.low[1], points.high[1]]).toEqual([near(1.367295314), near(5.918185833)]);
    expect(plots({ x: range(5), y: [0, 0, 1, 4, 9] })[0].marks[0].high[0]).toEqual(near(0.915540719, 7));
    expect(band.x).toHaveLength(band.low.length);
  });

  test('contours for years are drawn at the first year, where they are not a hairline', () => {
    const { y, marks } = plots(YEARS).at(-1);
    expect(y.title).toMatch(/2011/);
    expect(marks[0].values.filter((height) => height > 0.5).length).toBeGreaterThan(40);
  });

  test('many points are thinned, and the caption says so', () => {
    const [{ caption, marks }] = plots({ x: range(50_000), y: range(50_000).map((j) => j % 7) });
    expect(caption).toMatch(/sample/);
    expect(marks[1].x.length).toBeLessThan(3000);
  });
});
