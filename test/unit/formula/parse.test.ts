import fc from 'fast-check';
import katex from 'katex';
import { expect, test } from 'vitest';
import { evaluate } from '../../../src/formula/expression';
import { DEEPEST_FORMULA, LONGEST_FORMULA, parseFormula } from '../../../src/formula/parse';
import { typeset, typesetName } from '../../../src/formula/typeset';
import { formulas, treeOf } from './trees';

const VALUES = { x: 3, a: 2, τ: 4, pi: Math.PI, 'time (s)': 5, 'a`b': 7 };

test.each([
  ['1 + 2*3', 7],
  ['8 - 3 - 2', 3],
  ['8/4/2', 1],
  ['2^3^2', 512],
  ['-x^2', -9],
  ['-2^2', -4],
  ['2^-x*8', 1],
  ['a*-x', -6],
  ['+x - -a', 5],
  ['1.5e2 + .5 + 2.', 152.5],
  ['x**2', 9],
  ['−x² + a³ + a⁻¹', -0.5],
  ['a·x × τ ÷ 8', 3],
  ['cos(π)', -1],
  ['y = a*x', 6],
  ['f(x) = a*x', 6],
  ['`count rate` = a', 2],
  ['a*`time (s)` + `a``b`', 17],
  ['log(exp(a)) + log10(1000)', 5],
  ['4*arctan(1)', Math.PI],
])('%s is %d', (text, value) => {
  expect(evaluate(treeOf(text), (name) => VALUES[name])).toBeCloseTo(value, 12);
});

test.each([
  ['', 1, /ends/],
  ['a*x +', 6, /ends/],
  ['2x', 2, /\* is missing/],
  ['a*(x + 1', 3, /never closed/],
  ['a*x)', 4, /closes nothing/],
  ['a*/x', 3, /should come before/],
  ['a(x + 1)', 1, /write a\*\(…\)/],
  ['2*Exp(x)', 3, /as exp/],
  ['sin x', 1, /is a function/],
  ['1,5*x', 2, /point/],
  ['a*[x]', 3, /round brackets/],
  ['a*`time', 3, /backtick/],
  ['y = a = b', 7, /right of/],
  ['1e999*x', 1, /too large/],
  ['a*x + process.exit(1)', 7, /not a function/],
  ['constructor(1)', 1, /not a function/],
])('%j is refused at character %d', (text, position, message) => {
  expect(parseFormula(text).reason).toMatchObject({ position, message: expect.stringMatching(message) });
});

test('length and depth are limited, and the longest formula is still evaluated', () => {
  const longest = 'x+'.repeat(LONGEST_FORMULA / 2 - 1) + '10';
  expect(evaluate(treeOf(longest), () => 1)).toBe(LONGEST_FORMULA / 2 + 9);
  expect(parseFormula(`${longest}0`).reason.message).toMatch(/at most 1000 characters/);
  const nested = (depth) => `${'('.repeat(depth)}x${')'.repeat(depth)}`;
  expect(treeOf(nested(DEEPEST_FORMULA - 1))).toEqual({ kind: 'name', name: 'x' });
  for (const text of [nested(DEEPEST_FORMULA), `${'-'.repeat(900)}x`, `${'x^'.repeat(400)}x`]) {
    expect(parseFormula(text).reason.message).toMatch(/levels deep/);
  }
});

test('any text gives a formula, or a refusal that points into it', () => {
  const pieces = fc.constantFrom(...'()+-*/^`=.,²⁻ ', 'x', 'exp', '1', 'e', '**', 'π');
  const texts = fc.oneof(fc.string({ unit: 'binary' }), fc.string({ unit: pieces, maxLength: 12 }));
  const property = fc.property(texts, (text) => {
    const { expression, reason } = parseFormula(text);
    return expression !== undefined || (reason.position >= 1 && reason.position <= text.length + 1);
  });
  fc.assert(property, { numRuns: 5000 });
});

test('TeX has the brackets that the meaning needs, and no others', () => {
  const written = (text) => typeset(treeOf(text), { name: String, number: String }).replace(/\\left|\\right| /g, '');
  expect(written('(a*x) - (b - c)')).toBe('a\\cdotx-(b-c)');
  expect(written('(-x)^2/(a + b)')).toBe('\\frac{{(-x)}^{2}}{a+b}');
  expect(written('a*-x')).toBe('a\\cdot(-x)');
});

test('every formula typesets, and a name is never taken for a command', () => {
  const render = (source) => katex.renderToString(source, { strict: false, output: 'mathml' });
  const lettering = { name: typesetName, number: String };
  fc.assert(fc.property(formulas, (text) => render(typeset(treeOf(text), lettering)).includes('<math')));
  fc.assert(fc.property(fc.string({ minLength: 1 }), (name) => render(typesetName(name)).includes('<math')));
  expect(render(typesetName('\\frac{a}{b}'))).not.toContain('<mfrac');
  expect(['tau', 'b12', 'Vmax'].map(typesetName)).toEqual(['{\\tau}', '{b_{12}}', '\\text{Vmax}']);
});
