import { deviation, mean, range, sum } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { familyRates, samplerOf } from '../../../bench/calibration/families';
import { distribution } from '../../../src/models/distribution';
import { normalCdf, trigamma } from '../../../src/numeric/special';
import { ends, fitted, IRIS, near, noteOf, refusal } from '../estimating';
import { loneFit, summaryOf } from '../summaries';

// Fixed expected values are from SciPy.
const SKEWED = [
  135, 202, 210, 215, 230, 233, 250, 255, 280, 300, 320, 325, 336, 360, 392, 450, 465, 524, 600, 735, 870, 906, 1000,
  1459, 2348,
];
const COUNTS = [4, 5, 4, 5, 4, 5, 4, 5];

const fit = (x, options = {}) => loneFit(distribution.fit(summaryOf({ x }), { level: 0.95, ...options }));
const draw = (n, family, ...parameters) => samplerOf({ family, parameters })(n);
const estimate = (value, low, high) => ({ value: near(value, 6), interval: ends(low, high, 5) });

describe('one family', () => {
  // On these 25 values, the profile's threshold has Bartlett's factor n(ln(n/2) − ψ((n − 1)/2)) − 1 = 1.0767.
  test('Weibull has profile intervals for its parameters, a percentile and a probability', () => {
    expect(fit(SKEWED, { family: 'weibull', percentile: 99, above: 1500 }).estimates).toMatchObject({
      shape: estimate(1.3209921, 0.9666055, 1.715317),
      scale: estimate(589.82399, 416.8986, 821.1494),
      percentile: estimate(1874.1482, 1371.281, 3041.267),
      probabilityAbove: estimate(0.03233712, 0.005216299, 0.1204514),
    });
  });

  test('so has gamma', () => {
    expect(fit(SKEWED, { family: 'gamma', percentile: 99, above: 1500 }).estimates).toMatchObject({
      shape: estimate(2.0410995, 1.144832, 3.349301),
      scale: estimate(262.60356, 152.0133, 520.2684),
      percentile: estimate(1763.3008, 1282.144, 2735.252),
      probabilityAbove: estimate(0.02357998, 0.003289804, 0.09879711),
    });
  });

  test("gamma's shape and scale have the correlation −1/√(kψ′(k))", () => {
    const { estimates, matrices, matrixNames } = fit(SKEWED, { family: 'gamma' });
    const k = estimates.shape.value;
    expect(matrixNames).toEqual(['shape', 'scale']);
    expect(matrices.correlation[0]).toEqual([1, near(-1 / Math.sqrt(k * trigamma(k)), 6)]);
  });

  test('for counts, a percentile is a whole number and "above" leaves out the threshold', () => {
    const { percentile, probabilityAbove } = fit(COUNTS, { family: 'poisson', percentile: 99, above: 7 }).estimates;
    expect([percentile.value, probabilityAbove.value]).toEqual([10, near(0.0865864716)]);
  });

  test('a threshold below the support is certainly exceeded', () => {
    expect(fit(SKEWED, { family: 'lognormal', above: -1 }).estimates.probabilityAbove).toEqual({ value: 1 });
  });

  test.each([1e3, 1e5])('a gamma that is all but normal, at mean %d, has the intervals of the normal', (centre) => {
    const x = draw(30, 'normal', centre, 1);
    const [gamma, normal] = ['gamma', 'normal'].map((family) => fit(x, { family, percentile: 99 }).estimates);
    expect(gamma.shape.se / gamma.shape.value).toEqual(near(Math.sqrt(2 / 30), 4));
    expect(gamma.shape.interval.low / gamma.shape.value).toBeCloseTo(
      (normal.sd.value / normal.sd.interval.high) ** 2,
      4,
    );
    expect(gamma.percentile.interval.low).toBeCloseTo(normal.percentile.interval.low, 1);
  });

  test('a large offset costs no digits', () => {
    const x = draw(40, 'student-t', 0, 1000, 3).map(Math.round);
    const [plain, shifted] = [0, 1.7e12].map((offset) =>
      fit(
        x.map((value) => value + offset),
        { family: 'student-t' },
      ),
    );
    expect(shifted.estimates.scale.se).toEqual(near(plain.estimates.scale.se, 6));
  });

  test('Student t finds the higher of two maxima', () => {
    // A tight cluster with a broad one beside it: the normal is a maximum, but ν = 1 on the cluster is higher.
    const x = [...range(12).map((i) => i / 100), ...range(8).map((i) => 10 + i / 4)];
    const result = fit(x, { family: 'student-t' });
    expect(result.statistics.logLikelihood).toBeGreaterThan(fit(x, { family: 'normal' }).statistics.logLikelihood + 1);
    expect(result.estimates.degreesOfFreedom).toEqual({ value: 1, interval: expect.anything() });
    expect(noteOf(result, 'verdict').warning).toBe(true);
  });

  test.each([
    ['student-t', range(30), 'degreesOfFreedom', /normal/],
    ['negative-binomial', COUNTS, 'size', /Poisson/],
  ])('%s at its limit says so in words, and leaves out the infinite value', async (family, x, name, words) => {
    const [result] = (await fitted('distribution', { arrays: { x } }, { family })).fits;
    expect(result.estimates).not.toHaveProperty(name);
    expect(noteOf(result, 'limit').message).toMatch(words);
  });

  test('a value outside the support is refused by its line, and heavy ties for Student t', async () => {
    expect(await refusal('distribution', { text: '1.2\n0\n3.4\n' }, { family: 'gamma' })).toMatchObject({ line: 2 });
    expect(fit([1, 1, 1, 2, 3, 4], { family: 'student-t' }).reason.message).toMatch(/no maximum/);
  });
});

describe('the fit test', () => {
  test.each([
    ['student-t', 0, 1, 4],
    ['gamma', 5, 1],
    ['beta', 1, 1],
  ])('tells %s from normal about as often as the textbook Anderson–Darling test', (family, ...parameters) => {
    const n = 50;
    const next = samplerOf({ family, parameters });
    const samples = range(400).map(() => next(n).sort());
    const textbook = samples.filter((x) => {
      const F = x.map((value) => normalCdf((value - mean(x)) / deviation(x)));
      const statistic = -n - sum(F, (p, i) => (2 * i + 1) * Math.log(p * (1 - F[n - 1 - i]))) / n;
      return statistic * (1 + 0.75 / n + 2.25 / n ** 2) > 0.752;
    });
    const own = samples.filter((x) => fit(x, { family: 'normal' }).statistics.pValue <= 0.05);
    expect(own.length).toBeGreaterThan(0.85 * textbook.length);
  });

  test.each([
    ['whole numbers', { n: 50, trials: 1000, record: Math.round }],
    ['steps as large as the SD', { n: 2000, trials: 600, record: (value) => 2 * Math.round(value / 2) }],
    ['two digits', { n: 50, trials: 1000, record: (value) => Number(value.toPrecision(2)) }],
  ])('keeps its level on values rounded to %s', (_, trials) => {
    const { rejected } = familyRates({ family: 'normal', parameters: [10, 2] }, trials);
    expect(Math.abs(rejected - 0.05)).toBeLessThanOrEqual(0.02);
  });

  test('sees one wild value among many, and names its line', () => {
    const result = fit(draw(20_000, 'normal', 0, 1).with(6, 10), { family: 'normal' });
    expect(noteOf(result, 'poor-fit').message).toMatch(/badly/);
    expect(noteOf(result, 'outlier').line).toBe(7);
  });

  test('on very many values, passes the true family and calls a slight misfit slight', () => {
    const x = draw(200_000, 'student-t', 0, 1, 20);
    expect(fit(x, { family: 'student-t' }).statistics.pValue).toBeGreaterThan(0.01);
    expect(noteOf(fit(x, { family: 'normal' }), 'poor-fit').message).toMatch(/slight/);
  });
});

describe('the ranking', () => {
  test.each([
    ['lognormal', 0, 1],
    ['weibull', 2.5, 3],
    ['student-t', 0, 1, 2.5],
    ['beta', 0.7, 2],
    ['negative-binomial', 6, 2],
  ])('puts %s first on its own data', (family, ...parameters) => {
    const { fits } = fit(draw(2000, family, ...parameters));
    expect(fits[0].family).toBe(family);
    const [first, second] = fits.map(({ statistics }) => statistics);
    expect(second.akaikeWeight / first.akaikeWeight).toEqual(near(Math.exp((first.aic - second.aic) / 2)));
    expect(sum(fits, ({ statistics }) => statistics.akaikeWeight)).toEqual(near(1));
  });

  test('lists each family that cannot take the data, with the reason', () => {
    const { fits, notes } = fit([0, 1.2, 3.4, 2.2]);
    expect(fits).toHaveLength(6);
    expect(notes.filter(({ code }) => code === 'outside-support').map(({ message }) => message)).toEqual([
      expect.stringMatching(/^Lognormal, gamma and Weibull .* line 1 holds "0"/),
      expect.stringMatching(/^Beta/),
      expect.stringMatching(/^Poisson and negative binomial .* line 2/),
    ]);
  });

  test('says which kind a few whole numbers were taken as, and offers the other', () => {
    const counts = fit(COUNTS);
    expect(counts.fits.map(({ family }) => family)).toEqual(['poisson', 'negative-binomial']);
    expect(fit(COUNTS, noteOf(counts, 'kind').fixes[0].options).fits.map(({ family }) => family)).toContain('normal');
    expect(noteOf(fit(SKEWED.slice(0, 10)), 'kind').fixes[0].options).toEqual({ kind: 'counts' });
  });

  test('warns when even the best family fits badly', async () => {
    const result = await fitted('distribution', IRIS, {}, { x: 'Petal.Length' });
    expect(noteOf(result, 'no-family')).toMatchObject({
      warning: true,
      message: expect.stringMatching(/Even the best/),
    });
  });

  test('refuses constant values, and reports progress on others', () => {
    expect(fit([2.5, 2.5, 2.5]).reason.code).toBe('constant');
    const reports = [];
    const { fits } = distribution.fit(summaryOf({ x: SKEWED }), { level: 0.95 }, (done) => reports.push(done));
    expect(reports).toHaveLength(fits.length);
    expect(reports).toEqual(reports.toSorted());
  });

  test('draws the chosen family beside the best one', () => {
    const { fits } = fit(SKEWED);
    const plotsOf = (family, view = {}) => {
      const shown = fits.find((candidate) => candidate.family === family);
      return distribution.plots(
        { summary: summaryOf({ x: SKEWED }), options: {}, fit: shown, state: shown.state, ranking: fits },
        view,
      );
    };
    const plots = plotsOf('exponential');
    expect(plots.map(({ id }) => id)).toEqual(['histogram', 'cdf', 'qq', 'likelihood']);
    expect(plots[0].marks.map(({ label }) => label)).toEqual([undefined, 'Exponential', 'Lognormal (best)']);
    expect(plotsOf('student-t', { pair: ['scale', 'degreesOfFreedom'] }).at(-1)).toMatchObject({
      x: { title: 'Scale' },
      y: { title: '1 / Degrees of freedom' },
    });
  });
});
