import fc from 'fast-check';
import { expect, test } from 'vitest';
import { BLOCK, compile, tabulate } from '../../../src/formula/compile';
import { derivative, linearNames } from '../../../src/formula/derivative';
import { exponentials } from '../../../src/formula/exponential';
import { evaluate } from '../../../src/formula/expression';
import { formulas, SMOOTH_FUNCTIONS, treeOf } from './trees';

const POINT = { a: 0.613, b: 1.379, x: 0.827 };

const at = (tree, changes = {}) => evaluate(tree, (name) => changes[name] ?? POINT[name]);
const tableOf = (x) => ({ rows: x.length, columns: new Map([['x', Float64Array.from(x)]]) });
const difference = (tree, name, step) =>
  (at(tree, { [name]: POINT[name] + step }) - at(tree, { [name]: POINT[name] - step })) / (2 * step);

test.each(SMOOTH_FUNCTIONS)('the derivative of %s is its slope', (name) => {
  const tree = treeOf(`${name}(a*x)`);
  expect(at(derivative(tree, 'a'))).toBeCloseTo(difference(tree, 'a', 1e-5), 8);
});

test('first and second derivatives of any formula agree with finite differences', () => {
  const property = fc.property(formulas, fc.constantFrom('a', 'b'), fc.boolean(), (text, name, isSecond) => {
    const tree = isSecond ? derivative(treeOf(text), 'a') : treeOf(text);
    const [coarse, fine, exact] = [
      difference(tree, name, 1e-4),
      difference(tree, name, 1e-5),
      at(derivative(tree, name)),
    ];
    // Only where the formula is smooth and moderate can finite differences be the judge.
    fc.pre(Math.abs(at(tree)) < 1e4 && Math.abs(coarse - fine) < 1e-4 && Number.isFinite(exact));
    expect(exact).toBeCloseTo(fine, 4);
  });
  fc.assert(property, { numRuns: 2000 });
});

test('evaluation over arrays agrees with evaluation point by point', () => {
  const x = [0.31, 0.827, 1.9];
  const property = fc.property(formulas, (text) => {
    const tree = treeOf(text);
    const expected = x.map((value) => at(tree, { x: value }));
    const nudged = x.map((value) => at(tree, { x: value + 1e-9, a: POINT.a + 1e-9 }));
    fc.pre(expected.every((value, row) => Math.abs(value) < 1e4 && Math.abs(value - nudged[row]) < 1e-4));
    const [values] = tabulate([tree], ['a', 'b'], tableOf(x), [POINT.a, POINT.b]);
    expect([...values]).toEqual(expected.map((value) => expect.closeTo(value, 7)));
  });
  fc.assert(property, { numRuns: 1000 });
});

test.each([5, BLOCK, 2 * BLOCK + 3])('a program can be run again with other parameters on %d rows', (rows) => {
  const x = Array.from({ length: rows }, (_, row) => row);
  const program = compile([treeOf('a*x^2 + x'), treeOf('2*a')], ['a'], tableOf(x));
  for (const a of [2, 0, -3]) {
    const seen = [];
    program([a], ([curve, level], first, count) => {
      for (let i = 0; i < count; i++) seen[first + i] = [curve[i], level[i]];
    });
    expect(seen).toEqual(x.map((value) => [a * value ** 2 + value, 2 * a]));
  }
});

test('the array exponential is within two units in the last place, from underflow to overflow', () => {
  const ofArray = (argument) => {
    const out = new Float64Array(1);
    exponentials(out, 1, Float64Array.of(argument));
    return out[0];
  };
  for (let argument = -745; argument < 709.7; argument += 0.0137) {
    const expected = Math.exp(argument);
    if (!(Math.abs(ofArray(argument) - expected) <= 2 * Number.EPSILON * expected)) expect.fail(`exp(${argument})`);
  }
  expect([0, -800, 710, -Infinity, Infinity, NaN].map(ofArray)).toEqual([1, 0, Infinity, 0, Infinity, NaN]);
});

test.each([
  ['A*exp(-x/t) + B', ['A', 'B']],
  ['(A + B*x)/(1 + t*x)', ['A', 'B']],
  ['A*B*x + t^2', ['A']],
  ['exp(A + B*x + t)', []],
])('%s is linear in %j', (text, linear) => {
  expect(linearNames(treeOf(text), ['A', 'B', 't'])).toEqual(linear);
});
