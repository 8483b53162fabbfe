// Expected values are SciPy's: curve_fit for errors, and brentq over Nelder–Mead or SLSQP for profile intervals.
import { sum } from 'd3-array';
import { expect, test } from 'vitest';
import { ends, fitOf, fitted, near, noteOf, valuesOf } from '../../estimating';
import { bell, DECAY, fitCurve, LINE, sampled } from './fitting';

const preset = 'exponential-background';

test('counts get observed-information errors, profile intervals and a half-life', async () => {
  const { estimates, statistics, notes } = await fitCurve(DECAY, { preset, likelihood: 'poisson' });
  expect(estimates).toMatchObject({
    A: { value: near(74.0244417, 7), se: near(5.660358, 6), interval: ends(63.620876, 85.86374, 4) },
    tau: { value: near(47.0305022, 7), se: near(4.308991, 6), interval: ends(39.376277, 56.517962, 4) },
    B: { value: near(3.3064108, 7), se: near(0.6638765, 6), interval: ends(2.045271, 4.659137, 4) },
    halfLife: { se: near(Math.LN2 * 4.308991, 6), interval: ends(Math.LN2 * 39.376277, Math.LN2 * 56.517962, 4) },
  });
  expect(statistics).toMatchObject({ deviance: near(18.065618981), degreesOfFreedom: 27 });
  expect(statistics.pValue).toBeGreaterThan(0.8);
  expect(notes[0]).toEqual({ code: 'verdict', message: expect.stringMatching(/converged/) });
});

test('without error bars the scatter sets the errors, and the intervals follow Student t', async () => {
  const fit = await fitCurve(DECAY, { preset, likelihood: 'gaussian', derived: { total: 'A*tau' } });
  expect(fit.estimates).toMatchObject({
    tau: { value: near(45.228558, 7), se: near(2.247257, 6), interval: ends(40.755627, 50.290559, 4) },
    B: { se: near(0.674344, 5), interval: ends(2.166483, 4.973049, 4) },
    total: { value: near(3386.4975, 7), se: near(156.6247, 6) },
  });
  expect(fit.statistics.residualSumOfSquares).toEqual(near(149.7435377));
  expect(fit.matrixNames).toEqual(['A', 'tau', 'B']);
  expect(fit.matrices.correlation[0][1]).toEqual(near(-0.381272, 5));
});

test('error bars are taken as they are, and test the fit', async () => {
  const arrays = { ...DECAY, sigma: DECAY.y.map(Math.sqrt) };
  const { estimates, statistics } = await fitOf('curve', { arrays }, { preset });
  expect(estimates.tau).toMatchObject({ value: near(46.625666, 7), se: near(4.125515, 6) });
  expect(statistics).toMatchObject({ chiSquare: near(26.06825518), pValue: near(0.51481477, 7) });
});

test('a Poisson mean stops at zero, where errors are withheld and intervals remain', async () => {
  const arrays = { x: [...Array(12).keys()], y: [20, 11, 6, 4, 1, 1, 0, 0, 0, 0, 0, 0] };
  const fit = await fitCurve(arrays, { preset, likelihood: 'poisson' });
  const { A, tau, B } = valuesOf(fit);
  expect(A * Math.exp(-11 / tau) + B).toBeGreaterThanOrEqual(0);
  expect(fit.statistics.deviance).toEqual(near(2.14748585, 7));
  expect(fit.estimates.B).toEqual({
    value: near(-0.01321374, 5),
    interval: expect.objectContaining(ends(-0.099436, 0.335609, 3)),
  });
  expect(fit.notes[0]).toMatchObject({ warning: true, message: expect.stringMatching(/boundary/) });
});

test('on sparse counts the line preset agrees with the exact Poisson line, on the boundary too', async () => {
  let onBoundary = 0;
  for (let seed = 1; seed <= 40; seed++) {
    const x = Array.from({ length: 5 + (seed % 9) }, (_, i) => (seed % 2) * 2000 + i);
    const y = x.map((_, i) => Math.floor(((((seed + i * i) * Math.SQRT2) % 1) * (i + seed / 10)) / 2));
    if (sum(y) === 0) continue;
    const line = await fitOf('poisson-line', { arrays: { x, y } });
    const curve = await fitCurve({ x, y }, { preset: 'line', likelihood: 'poisson' });
    const { low, high } = line.estimates.slope.interval;
    expect(curve.statistics.deviance).toBeCloseTo(line.statistics.deviance, 6);
    expect(curve.estimates.m.interval).toMatchObject({ low: expect.closeTo(low, 3), high: expect.closeTo(high, 3) });
    expect(curve.estimates.m.se === undefined).toBe(line.estimates.slope.se === undefined);
    if (line.estimates.slope.se === undefined) onBoundary++;
  }
  expect(onBoundary).toBeGreaterThan(5);
});

test('with exposures the formula is a rate', async () => {
  const arrays = { y: [3, 10, 7], exposure: [1, 4, 5] };
  const { estimates } = await fitOf('curve', { arrays }, { formula: 'r', likelihood: 'poisson' });
  expect(estimates.r).toMatchObject({ value: near(20 / 10), se: near(Math.sqrt(20) / 10, 7) });
});

test('a fixed parameter is reported without an error and frees a degree of freedom', async () => {
  const fit = await fitCurve({ x: [1, 2, 3], y: [2, 4.1, 5.9] }, { preset: 'line', fixed: { q: 0 } });
  expect(fit.estimates).toMatchObject({ m: { value: near(27.9 / 14) } });
  expect(fit.estimates.q).toEqual({ value: 0 });
  expect(fit.statistics.degreesOfFreedom).toBe(2);
});

test('a range keeps the rows at its ends', async () => {
  const fit = await fitCurve(LINE, { preset: 'line', range: [1, 3] });
  expect(fit).toMatchObject({ n: 3, estimates: { m: { value: near(1.025) } } });
});

test('a polynomial of degree 10 keeps its digits', async () => {
  const x = Array.from({ length: 41 }, (_, i) => i / 10);
  const y = x.map((at) => sum(Array.from({ length: 11 }, (_, k) => at ** k)));
  const fit = await fitCurve({ x, y }, { preset: 'polynomial', degree: 10 });
  expect(Object.values(valuesOf(fit))).toEqual(Array(11).fill(expect.closeTo(1, 6)));
});

test('growth has a doubling time, and a power law may pass through x = 0', async () => {
  const growth = await fitCurve({ x: [0, 3, 6, 9], y: [1, 2, 4, 8] }, { preset: 'exponential' });
  expect(valuesOf(growth)).toEqual({ A: near(1), tau: near(-3 / Math.LN2), doublingTime: near(3) });
  const roots = await fitCurve({ x: [0, 1, 4, 9], y: [0, 2, 4, 6] }, { preset: 'power-law' });
  expect(valuesOf(roots)).toEqual({ A: near(2), k: near(0.5) });
});

test('columns are data, whatever they are called, and an unused x drops no rows', async () => {
  const text = 'x,time (s),u,y\n,1,0,2\n1,2,1,7\n2,3,0,6\n3,4,2,14\n';
  const options = { formula: '__proto__*`time (s)` + constructor*u' };
  const { fits } = await fitted('curve', { text }, options, { y: 'y' });
  expect(fits[0].n).toBe(4);
  expect(Object.entries(valuesOf(fits[0]))).toEqual([
    ['__proto__', near(2)],
    ['constructor', near(3)],
  ]);
  expect(noteOf(fits[0], 'model').message).toMatch(/Data: time \(s\) and u\. Parameters: __proto__ and constructor\./);
});

test('a name in a preset or in the start is a parameter even if a column has it', async () => {
  const arrays = { ...LINE, m: LINE.x.map(Math.cos) };
  const expected = valuesOf(await fitCurve(LINE, { preset: 'line' })).m;
  for (const options of [{ preset: 'line' }, { formula: 'm*x + q', start: { m: 1 } }]) {
    expect(valuesOf(await fitCurve(arrays, options)).m).toEqual(near(expected));
  }
});

test('on many rows, binned data gives the intervals that all the rows give', async () => {
  const { x, y } = sampled((at) => 3 * bell(at, 4, 0.5) + 1, 30_000, 3);
  const binned = await fitCurve({ x, y }, { preset: 'gaussian-peak' });
  // A formula of two columns cannot be binned.
  const formula = 'A*exp(-(x - mu)^2/(2*sigma^2)) + B*one';
  const whole = await fitCurve({ x, y, one: x.map(() => 1) }, { formula, start: { A: 3, mu: 4, sigma: 0.5, B: 1 } });
  for (const [name, { value, se, interval }] of Object.entries(whole.estimates)) {
    const other = binned.estimates[name];
    const gaps = [
      other.value - value,
      other.se - se,
      other.interval.low - interval.low,
      other.interval.high - interval.high,
    ];
    expect(Math.max(...gaps.map(Math.abs))).toBeLessThan(0.005 * se);
  }
});
