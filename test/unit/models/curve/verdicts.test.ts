import { range } from 'd3-array';
import { expect, test } from 'vitest';
import { fitOf, near, noteOf, valuesOf } from '../../estimating';
import { DECAY, fitCurve, LINE, refusalOf, sampled } from './fitting';

const doubt = (pattern) => ({ code: 'verdict', warning: true, message: expect.stringMatching(pattern) });
const withErrors = ({ estimates }) => Object.keys(estimates).filter((name) => estimates[name].se !== undefined);

test('parameters that cannot be told apart lose their errors, and the others keep theirs', async () => {
  const [fit, line] = [await fitCurve(LINE, { formula: 'a*b*x + c' }), await fitCurve(LINE, { preset: 'line' })];
  expect(fit.notes[0]).toEqual(doubt(/cannot tell a and b apart/));
  expect(withErrors(fit)).toEqual(['c']);
  expect(fit.estimates.c.se).toEqual(near(line.estimates.q.se));
});

test('a parameter at its bound has an interval that ends there, and no error', async () => {
  const fit = await fitCurve(LINE, { preset: 'line', bounds: { m: [null, 0.9] } });
  expect(fit.notes[0]).toEqual(doubt(/m is at its upper bound, 0.9/));
  expect(fit.estimates.m).toEqual({ value: 0.9, interval: expect.objectContaining({ high: 0.9 }) });
  expect(valuesOf(fit).q).toEqual(near(15.1 / 6 - 0.9 * 2.5));
});

test('a fit that runs away has not converged, and has neither errors nor intervals', async () => {
  const fit = await fitCurve(sampled(Math.exp, 30), { preset: 'gaussian-peak' });
  expect(fit.notes[0]).toEqual(doubt(/did not converge/));
  expect(Object.values(fit.estimates).flatMap(Object.keys)).toEqual(Array(6).fill('value'));
});

test('a parameter that the data bounds on one side only has an open interval', async () => {
  const fit = await fitCurve(LINE, { preset: 'michaelis-menten' });
  expect(fit.notes[0]).toEqual(doubt(/open end/));
  expect(fit.estimates.Km.interval).not.toHaveProperty('high');
  expect(fit.estimates.Km.interval.low).toBeGreaterThan(5);
  expect(withErrors(fit)).toEqual([]);
});

test('constant data determines no lifetime', async () => {
  const fit = await fitCurve({ x: range(10), y: Array(10).fill(2.5) }, { preset: 'exponential' });
  expect(fit.notes[0]).toEqual(doubt(/determine/));
  expect(withErrors(fit)).not.toContain('tau');
});

test('two points give a line without errors', async () => {
  const fit = await fitCurve({ x: [1, 2], y: [1.5, 3.5] }, { preset: 'line' });
  expect(fit.notes[0]).toEqual(doubt(/passes through every point/));
  expect(fit.estimates.m).toEqual({ value: near(2) });
});

test('a curve that misses the error bars is a poor fit', async () => {
  const fit = await fitOf('curve', { arrays: { ...DECAY, sigma: DECAY.y.map(Math.sqrt) } }, { preset: 'line' });
  expect(fit.notes.filter(({ warning }) => warning)).toEqual([doubt(/fit is poor/)]);
});

test('e to a power is pointed out as a parameter', async () => {
  expect(noteOf(await fitCurve(DECAY, { formula: 'A*e^(-k*x)' }), 'e').message).toMatch(/write exp/);
});

test.each([
  [{ formula: 'a*x + (b' }, { position: 7 }, /never closed/],
  [{ formula: 'a*`time`' }, { position: 3 }, /no column .* “time”/],
  [{ formula: `${range(31).map((k) => `p${k}`)}`.replaceAll(',', '+') }, { position: 111 }, /at most 30 parameters/],
  [{ formula: 'a*ln(x)' }, { line: 1 }, /no finite value on line 1/],
  [{ preset: 'line', fixed: { b: 0 } }, { fixes: [{ options: { fixed: {} } }] }, /parameters are m and q/],
  [{ preset: 'line', fixed: { q: 5 }, bounds: { q: [0, 1] } }, {}, /outside its bounds/],
  [{ preset: 'line', derived: { z: '-q/n' } }, {}, /“z” has a mistake at character 4/],
  [{ preset: 'line', derived: { m: 'q' } }, {}, /needs a name/],
  [{ preset: 'line', range: [7, 9] }, {}, /runs from 0 to 5/],
  [{ preset: 'gaussian-peak', range: [0, 2] }, {}, /at least 4 points, and the range holds only 3/],
  [{ preset: 'line', likelihood: 'poisson' }, { line: 1 }, /line 1 has “0.1”/],
])('%j is refused in plain words', async (options, details, message) => {
  expect(await refusalOf(LINE, options)).toMatchObject({ ...details, message: expect.stringMatching(message) });
});

test('a count where the formula must be zero is refused by its line', async () => {
  const reason = await refusalOf(DECAY, { preset: 'proportional', likelihood: 'poisson' });
  expect(reason.message).toMatch(/expects no counts on line 1/);
});
