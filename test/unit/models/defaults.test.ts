import { deviation, range } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { diceOf } from '../../../bench/calibration/experiments';
import { ends, fitOf, fitted, near, noteOf, table, wandering, warningsOf } from '../estimating';

const DRIFTING = wandering(diceOf(1), 4000, 0.8);
const textbookError = (values) => deviation(values) / Math.sqrt(values.length);

describe("a mean's error", () => {
  test('on well-behaved values is s/√n (SciPy)', async () => {
    const { estimates, statistics } = await fitOf('gaussian', {
      arrays: { x: [20, 20.6, 19.5, 18.2, 19.1, 18, 20.1, 22.7, 19, 18.8, 21, 20.7] },
    });
    expect(estimates.mean).toMatchObject({
      value: near(19.80833333, 8),
      se: near(0.3838517575, 8),
      interval: ends(18.96348131, 20.65318536, 8),
    });
    expect(statistics.independentSe).toBeUndefined();
  });

  test('on independent values is seldom anything else', async () => {
    const { normal } = diceOf(2);
    let widened = 0;
    for (let set = 0; set < 200; set++)
      if ((await fitOf('gaussian', { arrays: { x: range(50).map(normal) } })).statistics.independentSe) widened++;
    expect(widened).toBeLessThan(6);
  });

  test('allows for drift, and keeps the textbook figure beside it', async () => {
    const fit = await fitOf('gaussian', { arrays: { x: DRIFTING } });
    // With memory ρ and unit steps, the true error is 1/((1 − ρ)√n).
    expect(fit.estimates.mean.se * 0.2 * Math.sqrt(4000)).toSatisfy((ratio) => ratio > 0.75 && ratio < 1.25);
    expect(fit.statistics.independentSe).toEqual(near(textbookError(DRIFTING)));
    expect(noteOf(fit, 'errors').fixes).toMatchObject([{ options: { independent: true } }]);
  });

  test('is the textbook one on request, with a warning', async () => {
    const fit = await fitOf('gaussian', { arrays: { x: DRIFTING } }, { independent: true });
    expect(fit.estimates.mean.se).toEqual(near(textbookError(DRIFTING)));
    expect(warningsOf(fit)).toEqual([expect.stringMatching(/as asked, but each value resembles/)]);
  });

  test('takes sorted values for no series', async () => {
    const fit = await fitOf('gaussian', { arrays: { x: DRIFTING.toSorted((a, b) => a - b) } });
    expect(fit.estimates.mean.se).toEqual(near(textbookError(DRIFTING)));
  });

  test('follows the order of a table only where a column says that it is time', async () => {
    const v = DRIFTING.slice(0, 300);
    const beside = (name, options) => fitOf('gaussian', table({ [name]: range(1, 301), v }), options, { x: 'v' });
    const [timed, numbered] = [await beside('time'), await beside('id')];
    expect(timed.estimates.mean.se).toBeGreaterThan(1.5 * textbookError(v));
    expect(numbered.estimates.mean.se).toEqual(near(textbookError(v)));
    const [{ options }] = noteOf(numbered, 'errors').fixes;
    expect((await beside('id', options)).estimates.mean).toEqual(timed.estimates.mean);
  });
});

test("a median's interval allows for drift", async () => {
  const width = async (options) => {
    const { low, high } = (await fitOf('robust', { arrays: { x: DRIFTING } }, options)).estimates.median.interval;
    return high - low;
  };
  expect((await width()) / (await width({ independent: true }))).toSatisfy((ratio) => ratio > 1.7 && ratio < 3.5);
});

test("counts that vary more than Poisson's widen a rate by their dispersion (NumPy)", async () => {
  const fit = await fitOf('bayes-rate', {
    arrays: { x: [59, 23, 29, 55, 64, 44, 53, 46, 56, 27, 78, 44, 72, 46, 55, 107, 54, 45, 59, 17] },
  });
  expect(fit.estimates.rate.value / 51.65).toBeCloseTo(1, 1);
  expect(fit.estimates.rate.se / 4.54467589).toBeCloseTo(1, 1);
});

test("counts that vary as Poisson's do keep the gamma posterior of Jeffreys' prior", async () => {
  const { estimates } = await fitOf('bayes-rate', { arrays: { x: [7, 12, 9, 10, 14, 8, 6, 11] } });
  expect(estimates.rate).toMatchObject({ value: near(77.5 / 8), se: near(Math.sqrt(77.5) / 8) });
});

describe('a distribution', () => {
  test("of four normal values has Student's interval (SciPy)", async () => {
    const { estimates } = await fitOf('distribution', { arrays: { x: [20, 20.6, 19.5, 18.2] } }, { family: 'normal' });
    expect(estimates.mean).toMatchObject({ value: near(19.575, 6), interval: ends(17.950315, 21.199685, 6) });
  });

  test('of coarsely rounded values is fitted by their cells (SciPy, as censored intervals)', async () => {
    const x = [5, 27, 41, 22, 5].flatMap((count, i) =>
      Array(count)
        .fill(24.8 + i / 10)
        .map((v) => v.toFixed(1)),
    );
    const { fits } = await fitted('distribution', table({ x }));
    const normal = fits.find(({ family }) => family === 'normal');
    expect(normal.estimates).toMatchObject({ mean: { value: near(24.99502, 5) }, sd: { value: near(0.08962015, 5) } });
    expect(fits[0].family).not.toBe('laplace');
  });

  test("that leads a ranking has a percentile's interval that allows for its rivals", async () => {
    const { normal } = diceOf(3);
    const data = { arrays: { x: range(30).map(() => Math.exp(1 + 0.4 * normal())) } };
    const [leader, rival] = (await fitted('distribution', data, { percentile: 99 })).fits;
    expect(rival.statistics.aic - leader.statistics.aic).toBeLessThan(4);
    for (const { family } of [leader, rival]) {
      const { low, high } = (await fitOf('distribution', data, { percentile: 99, family })).estimates.percentile
        .interval;
      expect(leader.estimates.percentile.interval.low).toBeLessThanOrEqual(low * 1.000001);
      expect(leader.estimates.percentile.interval.high).toBeGreaterThanOrEqual(high / 1.000001);
    }
  });

  test('asks whether the percentile 0.99 means 99', async () => {
    const options = { family: 'normal', percentile: 0.99 };
    const result = await fitted(
      'distribution',
      { arrays: { x: [20, 20.6, 19.5, 18.2, 19.1, 18, 20.1, 22.7, 19, 18.8, 21, 20.7] } },
      options,
    );
    const notes = [...result.notes, ...result.fits[0].notes];
    expect(noteOf({ notes }, 'fraction').fixes).toMatchObject([{ options: { percentile: 99 } }]);
  });
});

test('percentiles of more than a million rows are exact', async () => {
  // The squares of 0 to n − 1 in a scrambled order, where 0.999·(n − 1) is whole.
  const n = 1_200_001;
  const x = Float64Array.from({ length: n }, (_, i) => ((i * 741_637) % n) ** 2);
  const { estimates } = await fitOf('robust', { arrays: { x } });
  expect([estimates.median, estimates.p99, estimates.p999].map(({ value }) => value)).toEqual(
    [600_000, 1_188_000, 1_198_800].map((rank) => near(rank ** 2, 12)),
  );
});
