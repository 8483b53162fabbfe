import { max, range } from 'd3-array';
import katex from 'katex';
import { expect, test } from 'vitest';
import { curve } from '../../../../src/models/curve';
import { PRESETS } from '../../../../src/models/curve/presets';
import { near } from '../../estimating';
import { summaryOf } from '../../summaries';
import { bell, DECAY, LINE, sampled } from './fitting';
import { simulated, TRUTHS } from './simulated';

const preset = 'exponential-background';

function fittedGroup(arrays, given) {
  const summary = summaryOf(arrays);
  for (const series of summary.series.slice(2)) series.role = series.role === 'sigma' ? 'error' : 'named';
  const options = { level: 0.95, ...given };
  const fit = curve.fit(summary, options);
  return { summary, options, fit, state: fit.state, ranking: [fit] };
}

const plotsOf = (arrays, options, view = {}) => curve.plots(fittedGroup(arrays, options), view);
const markOf = ({ marks }, type) => marks.find((mark) => mark.type === type);

test('the curve has the band that SciPy’s covariance gives, over points that know their lines', () => {
  const [data, residuals] = plotsOf(DECAY, { preset, likelihood: 'gaussian' });
  const [line, band] = [markOf(data, 'line'), markOf(data, 'band')];
  expect(line.y[0]).toEqual(near(74.875203 + 3.601034, 6));
  expect(band.high[0] - line.y[0]).toEqual(near(3.799932, 5));
  expect(markOf(data, 'points')).toMatchObject({ ...DECAY, lines: range(1, 31) });
  expect(markOf(residuals, 'points').y[0]).toBeCloseTo(81 - line.y[0], 9);
});

test.each([{ preset }, { preset: 'polynomial' }])('contours of %j reach as far as the interval', (options) => {
  const fitted = fittedGroup({ ...DECAY, sigma: DECAY.y.map(Math.sqrt) }, options);
  const [, second, third] = Object.keys(fitted.fit.estimates);
  const plot = curve.plots(fitted, { pair: [third, second] })[2];
  expect(plot).toMatchObject({ x: { title: third }, y: { title: second }, controls: ['pair'] });

  const { values } = markOf(plot, 'region');
  const nodes = Math.sqrt(values.length);
  const [bottom, top] = plot.y.domain;
  const reached = range(nodes).filter((row) => max(values.slice(row * nodes, (row + 1) * nodes)) > Math.exp(-3.84 / 2));
  const { low, high } = fitted.fit.estimates[second].interval;
  const rowOf = (value) => ((value - bottom) / (top - bottom)) * (nodes - 1);
  expect(Math.abs(reached[0] - rowOf(low))).toBeLessThan(1.5);
  expect(Math.abs(reached.at(-1) - rowOf(high))).toBeLessThan(1.5);
});

test('parameters that cannot be told apart have no contours, and their curve keeps its band', () => {
  const plots = plotsOf(LINE, { formula: 'a*b*x' });
  expect(plots.map(({ id }) => id)).toEqual(['fit', 'residuals']);
  expect(markOf(plots[0], 'band').high.at(-1)).toEqual(
    near(markOf(plotsOf(LINE, { formula: 'a*x' })[0], 'band').high.at(-1)),
  );
});

test('a formula of several columns is drawn against its fitted values', () => {
  const [data] = plotsOf({ x: [1, 2, 3, 4], y: [2, 7, 6, 14], u: [0, 1, 0, 2] }, { formula: 'a*x + b*u' });
  expect(data.x.title).toBe('Fitted value');
  expect(markOf(data, 'points').x).toEqual([2, 7, 6, 14].map((value) => near(value)));
});

test('many rows are thinned, and the caption says so', () => {
  const plots = plotsOf(
    sampled((x) => bell(x, 5, 1), 20_000, 0.1),
    { preset: 'gaussian-peak' },
  );
  expect(markOf(plots[0], 'points').x.length).toBeLessThan(2100);
  expect(plots[0].caption).toMatch(/of the 20,000 rows/);
  expect(max(markOf(plots[2], 'region').values)).toBeGreaterThan(0.95);
});

test('counts over three decades start on a log axis, which can be turned off', () => {
  const arrays = { x: range(12), y: range(12).map((x) => Math.round(5000 * Math.exp(-x))) };
  const options = { preset: 'exponential', likelihood: 'poisson' };
  expect(plotsOf(arrays, options)[0]).toMatchObject({ y: { log: true }, caption: expect.stringMatching(/Zeros/) });
  expect(plotsOf(arrays, options, { logAxis: false })[0].y.log).toBeUndefined();
});

test.each(PRESETS.map(({ id }) => id))('%s has finite plots and valid TeX with each kind of noise', (id) => {
  for (const seed of [1, 2, 3]) {
    const { columns, likelihood } = simulated(TRUTHS[id], seed);
    const fitted = fittedGroup(columns, { preset: id, likelihood });
    expect(JSON.stringify(curve.plots(fitted, {}))).not.toContain('null');
    for (const step of curve.working(fitted)) expect(katex.renderToString(step.tex)).not.toContain('undefined');
  }
});

test('the hints offer the formula in use', () => {
  expect(curve.hints(summaryOf(DECAY), { preset: 'polynomial', degree: 1 })).toEqual({
    formula: { offer: 'c0 + c1*x' },
  });
});
