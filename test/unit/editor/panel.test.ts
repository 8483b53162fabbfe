import { expect, test } from 'vitest';
import { withinAxes } from '../../../src/chart/axes';
import { DECLARATIONS } from '../../../src/engine/engine';
import { withFormula, withPreset } from '../../../src/panel/form/presets';
import { roundedEnds } from '../../../src/panel/sweep';

const curve = DECLARATIONS.find(({ id }) => id === 'curve');

test("a typed formula keeps a preset's quantities only while it has their parameters", () => {
  const analysis = { result: { status: 'fitted', fits: [{ estimates: { A: {}, sigma: {}, fwhm: {}, area: {} } }] } };
  const edited = withFormula(curve, { preset: 'gaussian-peak' }, 'exp(-x^2/(2*sigma^2))', analysis);
  expect(Object.keys(edited.derived)).toEqual(['fwhm']);
  expect(withFormula(curve, edited, 'm*x', analysis)).toEqual({ formula: 'm*x' });
});

test("another preset takes away the last one's quantities, and leaves the user's", () => {
  const analysis = { result: { status: 'fitted', fits: [{ estimates: { A: {}, tau: {}, halfLife: {} } }] } };
  const edited = withFormula(
    curve,
    { preset: 'exponential', derived: { twice: '2*A' } },
    'A*exp(-x/tau) + c',
    analysis,
  );
  expect(edited.derived).toEqual({ halfLife: 'ln(2)*tau', twice: '2*A' });
  expect(withPreset(curve, edited, 'power-law')).toEqual({ preset: 'power-law', derived: { twice: '2*A' } });
});

test('a log x axis leaves out what lies at x ≤ 0, with its error bars and its line', () => {
  const points = { type: 'points', x: [-1, 0, 2], y: [5, 6, 7], low: [4, 5, 6], high: [6, 7, 8], lines: [2, 3, 4] };
  const rule = { type: 'rule', axis: 'y', at: 0 };
  expect(withinAxes({ x: { log: true }, marks: [points, rule] }).marks).toEqual([
    { type: 'points', x: [2], y: [7], low: [6], high: [8], lines: [4] },
    rule,
  ]);
});

test('a drag is rounded outwards, on a log axis at the scale of each end', () => {
  expect(roundedEnds([0.01234, 876.5], false)).toEqual([0, 880]);
  expect(roundedEnds([0.01234, 876.5], true)).toEqual([0.012, 880]);
});
