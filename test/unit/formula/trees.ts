import fc from 'fast-check';
import { FUNCTIONS } from '../../../src/formula/functions';
import { parseFormula } from '../../../src/formula/parse';

export const SMOOTH_FUNCTIONS = Object.keys(FUNCTIONS).filter(
  (name) => !['trigamma', 'digamma', 'diff', 'not'].includes(name),
);

export function treeOf(text) {
  const formula = parseFormula(text);
  if (formula.status === 'refused') throw new Error(formula.reason.message);
  return formula.expression;
}

/** Well-formed formulas in a, b and x, with every operator and function. */
export const formulas = fc.letrec((tie) => ({
  any: fc.oneof(
    { maxDepth: 4, depthSize: 'large' },
    fc.constantFrom('a', 'a', 'b', 'x', '2', '0.5', '3'),
    fc.tuple(tie('any'), fc.constantFrom(...'+-*/^'), tie('any')).map((parts) => `(${parts.join(' ')})`),
    fc.tuple(fc.constantFrom('-', ...SMOOTH_FUNCTIONS), tie('any')).map(([name, inner]) => `${name}(${inner})`),
  ),
})).any;
