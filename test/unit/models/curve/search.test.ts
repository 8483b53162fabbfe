import { range } from 'd3-array';
import { expect, test } from 'vitest';
import { PRESETS } from '../../../../src/models/curve/presets';
import { fitOf, near, noteOf, valuesOf } from '../../estimating';
import { bell, DECAY, fitCurve, sampled } from './fitting';
import { isRecovered, simulated, TRUTHS } from './simulated';

const { exp, sin, cos, sqrt, PI } = Math;

const nearAll = (values, digits) =>
  Object.fromEntries(Object.entries(values).map(([name, value]) => [name, near(value, digits)]));

test.each(PRESETS.map(({ id }) => id))('%s recovers 49 of 50 simulated data sets with no start', async (preset) => {
  const missed = [];
  for (const seed of range(1, 51)) {
    const data = simulated(TRUTHS[preset], seed);
    const fit = await fitOf('curve', { arrays: data.columns }, { preset, likelihood: data.likelihood });
    if (!isRecovered(data, fit)) missed.push(seed);
  }
  expect(missed.slice(1)).toEqual([]);
});

test.each([
  ['a*exp(-x/s) + b*exp(-x/t) + c', { a: 5, s: 0.4, b: 2, t: 3, c: 1 }, (x) => 5 * exp(-x / 0.4) + 2 * exp(-x / 3) + 1],
  [
    'a*exp(-((x - m)/s)^2/2) + b*exp(-((x - n)/t)^2/2)',
    { a: 2, m: 3, s: 0.2, b: 7, n: 6, t: 1 },
    (x) => 2 * bell(x, 3, 0.2) + 7 * bell(x, 6, 1),
  ],
  ['A*cos(2*pi*x/T + p)', { A: 3, T: 0.37, p: -2 }, (x) => 3 * cos((2 * PI * x) / 0.37 - 2)],
  ['a*sin(v*x) + b*sin(w*x)', { a: -1, v: 3, b: 4, w: 17 }, (x) => -sin(3 * x) + 4 * sin(17 * x)],
  ['A/sqrt((w^2 - x^2)^2 + (g*x)^2)', { A: 9, w: 6, g: 0.5 }, (x) => 9 / sqrt((36 - x * x) ** 2 + (x / 2) ** 2)],
  ['l + (h - l)/(1 + (x/K)^n)', { l: 1, h: 8, K: 2, n: 3 }, (x) => 1 + 7 / (1 + (x / 2) ** 3)],
  ['(a + b*x)/(1 + c*x + d*x^2)', { a: 2, b: 3, c: -0.4, d: 0.1 }, (x) => (2 + 3 * x) / (1 - 0.4 * x + 0.1 * x * x)],
  [
    'I*(sin(k*(x - c))/(k*(x - c)))^2',
    { I: 7, k: 3, c: 4.32 },
    (x) => 7 * (sin(3 * (x - 4.32)) / (3 * (x - 4.32))) ** 2,
  ],
  ['a*b^x', { a: 4e8, b: 0.7 }, (x) => 4e8 * 0.7 ** x],
])('%s is found with no start, in its plainest labelling', async (formula, truth, f) => {
  expect(valuesOf(await fitCurve(sampled(f), { formula }))).toEqual(nearAll(truth, 6));
});

test('a wave on evenly spaced points is not taken for a faster alias', async () => {
  for (const omega of range(0.5, 15, 0.5)) {
    const data = sampled((x) => exp(-x / 2) * sin(omega * x - 0.6), 50, 0.01);
    expect(valuesOf(await fitCurve(data, { preset: 'damped-sine' })).omega).toBeCloseTo(omega, 0);
  }
});

test('the same data gives the same fit', async () => {
  const fit = () => fitCurve({ ...DECAY }, { preset: 'exponential-background', likelihood: 'poisson' });
  expect(await fit()).toEqual(await fit());
});

test('a start keeps its labelling of interchangeable terms, and its signs', async () => {
  const data = sampled((x) => 5 * exp(-x / 0.4) + 2 * exp(-x / 3));
  const formula = 'a*exp(-x/s) + b*exp(-x/t)';
  for (const start of [{ a: 1, s: 50, b: 1, t: 20 }, { s: 4 }]) {
    expect(valuesOf(await fitCurve(data, { formula, start }))).toEqual(nearAll({ a: 2, s: 3, b: 5, t: 0.4 }, 6));
  }
  const peak = sampled((x) => bell(x, 5, 1));
  expect(valuesOf(await fitCurve(peak, { preset: 'gaussian-peak', start: { sigma: -2 } })).sigma).toEqual(near(-1, 6));
});

test('a start picks the lower of two peaks, and is told of the better fit', async () => {
  const data = sampled((x) => 6 * bell(x, 2, 0.2) + 9 * bell(x, 7, 0.2), 200, 0.05);
  const fit = await fitCurve(data, { preset: 'gaussian-peak', start: { mu: 2.1 } });
  expect(valuesOf(fit).mu).toBeCloseTo(2, 1);
  expect(fit.notes[0]).toMatchObject({ warning: true, message: expect.stringMatching(/not overall/) });
  const { options } = noteOf(fit, 'start').fixes[0];
  expect(valuesOf(await fitCurve(data, { preset: 'gaussian-peak', ...options })).mu).toBeCloseTo(7, 1);
});

test('a start that leads nowhere gives way to the search', async () => {
  const start = { A: 0, tau: 1e-9, B: 0 };
  const fit = await fitCurve(DECAY, { preset: 'exponential-background', likelihood: 'gaussian', start });
  expect(valuesOf(fit).tau).toEqual(near(45.228558, 7));
  expect(noteOf(fit, 'start').message).toMatch(/search without them/);
});

test('dead channels do not mislead the search on counts', async () => {
  const x = range(300);
  const y = x.map((channel) => (channel < 5 ? 0 : Math.round(2e4 * exp(-channel / 30))));
  const fit = await fitCurve({ x, y }, { preset: 'exponential-background', likelihood: 'poisson' });
  expect(valuesOf(fit).tau).toSatisfy((tau) => tau > 30 && tau < 40);
});

test('among many rows, a narrow peak and a fast wave are both found', async () => {
  const spectrum = sampled((x) => 8 * bell(x, 3.7, 0.004), 20_000, 1);
  expect(valuesOf(await fitCurve(spectrum, { preset: 'gaussian-peak' })).mu).toBeCloseTo(3.7, 2);
  const hum = sampled((x) => sin(2 * PI * 250.3 * x), 20_000, 1);
  expect(valuesOf(await fitCurve(hum, { formula: 'A*sin(2*pi*f*x + p)' })).f).toBeCloseTo(250.3, 2);
});
