import { range, sum } from 'd3-array';
import katex from 'katex';
import { describe, expect, test } from 'vitest';
import { EXAMPLES, familyRates, samplerOf } from '../../../bench/calibration/families';
import { distribution } from '../../../src/models/distribution';
import { FAMILIES, familyOf } from '../../../src/distributions';
import { near } from '../estimating';
import { loneFit, summaryOf } from '../summaries';

/** For each example: x, and SciPy's log-density and CDF there. */
const REFERENCE = {
  normal: [4, -1.7370857137646, 0.69146246127401],
  lognormal: [4, -2.0016619003267, 0.74015519452788],
  exponential: [4, -2.4039728043259, 0.6988057880878],
  gamma: [4, -2.6709772315928, 0.15085496391539],
  weibull: [3, -1.6702463869067, 0.45838660538866],
  logistic: [4, -3.3524683107541, 0.88079707797788],
  gumbel: [12.5, -2.2296519774201, 0.75088347663939],
  laplace: [4, -2.8862943611199, 0.88843491992579],
  'student-t': [4, -4.6206139244258, 0.019970984035859],
  beta: [0.4, 0.44160415472404, 0.76672],
  poisson: [6, -2.2614850452908, 0.88932602159743],
  'negative-binomial': [6, -2.4763668289268, 0.46280411018668],
};

test('every family has an example', () => {
  expect(EXAMPLES.map(({ family }) => family)).toEqual(FAMILIES.map(({ id }) => id));
});

describe.each(EXAMPLES)('$family', (example) => {
  const family = familyOf(example.family);
  const isCounts = family.support === 'counts';
  const { logDensity, cdf, quantile } = family.at(example.parameters);
  const fit = (x, options = {}) =>
    loneFit(distribution.fit(summaryOf({ x }), { level: 0.95, family: family.id, ...options }));
  const logLikelihood = (x, parameters) => sum(x, family.at(parameters).logDensity);

  test("has SciPy's density and CDF, and a formula that typesets", () => {
    const [x, ...expected] = REFERENCE[family.id];
    expect([logDensity(x), cdf(x)]).toEqual(expected.map((value) => near(value, 12)));
    expect(katex.renderToString(family.formula)).toContain('katex');
  });

  test('has a density that integrates to 1', () => {
    const [low, high] = [quantile(1e-9), quantile(1 - 1e-9)];
    const step = isCounts ? 1 : (high - low) / 100_000;
    const positions = isCounts ? range(high + 1) : range(low + step / 2, high, step);
    expect(step * sum(positions, (x) => Math.exp(logDensity(x)))).toBeCloseTo(1, 6);
  });

  test('has a quantile that inverts the CDF, far into both tails', () => {
    for (const p of [1e-8, 0.01, 0.3, 0.5, 0.9, 1 - 2 ** -30]) {
      expect([cdf(quantile(p)), cdf(quantile(p), 'upper')]).toEqual([near(p, 6), near(1 - p, 6)]);
    }
  });

  test.each([8, 60, 20_000])('is fitted at a maximum of the likelihood of %d values', (n) => {
    const x = samplerOf(example)(n);
    const result = fit(x);
    const best = family.parameters.map(({ name }) => result.estimates[name].value);
    const top = logLikelihood(x, best);
    expect(result.statistics.logLikelihood).toEqual(near(top, 8));
    for (const [i, { name }] of family.parameters.entries()) {
      const { se } = result.estimates[name];
      if (se === undefined || best[i] === Infinity) continue;
      for (const step of [-0.01, 0.01]) {
        expect(logLikelihood(x, best.with(i, best[i] + step * se))).toBeLessThan(top + 1e-9);
      }
    }
  });

  if (!isCounts && family.id !== 'beta') {
    test.each([1e-9, 1e9])('follows a change of units by %d', (factor) => {
      const x = samplerOf(example)(60);
      const before = fit(x, { percentile: 99 });
      const after = fit(
        x.map((value) => value * factor),
        { percentile: 99 },
      );
      expect(after.statistics.pValue).toEqual(near(before.statistics.pValue, 5));
      for (const [name, { value, se, interval }] of Object.entries(after.estimates)) {
        const unit = factor ** (distribution.quantities[name].unitPower ?? 0);
        const back = (number) => near(number / unit - (name === 'meanLog' ? Math.log(factor) : 0), 5);
        expect(before.estimates[name]).toMatchObject({
          value: back(value),
          se: near(se / unit, 5),
          interval: { low: back(interval.low), high: back(interval.high) },
        });
      }
    });
  }

  test.each([[[1]], [[1, 2]], [[1, 2, 4]], [[3, 3, 3, 3]], [[0, 0, 0]], [[1, 1, 1, 1, 1, 2, 2, 5]]])(
    'gives a result or a plain refusal on %j',
    (values) => {
      const result = fit(family.id === 'beta' ? values.map((value) => value / 10) : values, {
        above: 2,
        percentile: 90,
      });
      if (result.status === 'refused') return expect(result.reason.message).toMatch(/one value|equal|line 1/);
      expect(result.statistics.logLikelihood).toBeGreaterThan(-Infinity);
      for (const { value, interval = { low: value, high: value } } of Object.values(result.estimates)) {
        expect(interval.low).toBeLessThanOrEqual(value);
        expect(interval.high).toBeGreaterThanOrEqual(value);
      }
    },
  );

  test('at n = 50, has intervals that cover 92 to 98% and a fit test that rejects 3 to 7%', () => {
    const { rejected, covered } = familyRates(example, { n: 50, trials: 1000 });
    expect(Math.abs(rejected - 0.05)).toBeLessThanOrEqual(0.02);
    for (const share of Object.values(covered)) expect(Math.abs(share - 0.95)).toBeLessThanOrEqual(0.03);
  });
});
