import { range } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { svgOf } from '../../../src/chart/svg';
import { estimate as estimateWithWorkers } from '../data/reading';
import { engine, fitOf, fitted, noteOf, table, uncertain, warningsOf } from '../estimating';
import { textsIn } from '../svg';

test('a reading above a plateau is not read back from beyond the pole', async () => {
  const data = table({ x: [1, 2, 4, 8, 16], y: [2.4, 4.1, 5.6, 7.4, 8.3] });
  const fit = await fitOf('curve', data, { preset: 'michaelis-menten', invert: [12] });
  expect(fit.predictions).toEqual([]);
  expect(noteOf(fit, 'not-reached').warning).toBe(true);
});

test('a dose that is read back from a step lies inside its interval', async () => {
  const x = [1, 2.667, 4.333, 6, 7.667, 9.333].flatMap((dose) => [dose, dose]);
  const data = table({ x, y: [2, 2, 7, 5, 7, 9, 9, 8, 9, 7, 9, 9], n: x.map(() => 12) });
  const fit = await fitOf('curve', data, { preset: 'dose-response', invert: [0.5] }, { x: 'x', y: 'y', trials: 'n' });
  const { value, interval: { low = -Infinity, high = Infinity } = {} } = fit.predictions[0].x;
  expect([low < value, value < high]).toEqual([true, true]);
});

test('a prediction at dose 0 leaves the log axis drawable', async () => {
  const data = table({ x: [0.1, 0.3, 1, 3, 10, 30, 100], y: [5.2, 9.8, 24, 52, 79, 91, 95.5] });
  const request = { model: 'curve', data, options: { preset: 'dose-response', at: [0] } };
  const { plots } = await engine.analyse(request, {}, undefined, {});
  expect(textsIn(svgOf(plots.find(({ id }) => id === 'fit')))).toContain('10');
});

describe('a Weibull in a window, which becomes a power law as its scale grows', () => {
  const data = table({ x: [1.2, 2.5, 3.1, 4.4, 5.6, 6.3, 7.7, 8.1] });
  const options = { family: 'weibull', range: [0, 9] };

  test('has no upper limit on its scale or its mean', async () => {
    const { scale, expectedValue } = (await fitOf('distribution', data, options)).estimates;
    expect([scale.interval.high, expectedValue.interval?.high]).toEqual([undefined, undefined]);
  });

  test('has an improper posterior under flat priors', async () => {
    const fit = await fitOf('distribution', data, { ...options, priors: {} });
    expect(warningsOf(fit).join()).toMatch(/improper/);
    expect(uncertain(fit)).toEqual([]);
  });
});

test('two separate modes are weighed (NumPy, on a grid)', async () => {
  const data = table({ x: range(1, 9), y: [1.6, 2.9, 3.6, 4.4, 5.7, 6.5, 8.2, 10.1] });
  const options = { formula: 'a^2*x + 0.05*a', priors: { a: 'normal(0.5, 1)' }, probability: 'a > 0' };
  const { statistics } = await fitOf('curve', data, options, {}, { errors: { y: 0.6 } });
  expect(Math.abs(statistics.probability - 0.7707)).toBeLessThan(0.04);
});

test('two repeats against a hundred give no bounded interval without a warning', async () => {
  const rows = ['old,100.1', 'old,100.2', ...range(100).map((i) => `new,${95 + ((i * 37) % 100) / 8}`)];
  const result = await fitted('compare', { text: `build,time\n${rows.join('\n')}\n` });
  expect(noteOf(result, 'too-few').warning).toBe(true);
});

test('among over 1,000 groups, the ranking and the best fit are those of a group alone', async () => {
  const values = [2.1, 3.4, 1.2, 5.9, 2.8, 4.4, 3.1, 9.7, 2.5, 3.8].map((x) => x + Math.sqrt(x) / 100);
  const [x, by] = [range(1001).flatMap(() => values), range(1001 * values.length).map((row) => Math.floor(row / 10))];
  const alone = await fitted('distribution', table({ x: values }));
  const many = await estimateWithWorkers({
    model: 'distribution',
    data: { arrays: { x, by } },
    columns: { x: 'x', by: 'by' },
  });
  const last = many.fits.filter(({ group }) => group === '1000');
  expect(last.map(({ family, statistics }) => [family, statistics.aic])).toEqual(
    alone.fits.map(({ family, statistics }) => [family, expect.closeTo(statistics.aic, 8)]),
  );
  expect(last[0].estimates).toEqual(alone.fits[0].estimates);
  expect(noteOf(last[0], 'abridged').message).toContain('only the best family');
  expect(uncertain(last[1])).toEqual([]);
}, 60_000);
