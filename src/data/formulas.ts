import { constant } from '../formula/algebra';
import { compile, type Frame } from '../formula/compile';
import { contains, rewrite, type Expression } from '../formula/expression';

/** Works out a formula on every row. It is a bundle of its own for workers, since most reads have no formula. */
export function evaluateFormula(
  formula: Expression,
  frame: Frame,
  codeOf: (label: string) => number,
  into: Float64Array,
): void {
  const coded = contains(formula, ({ kind }) => kind === 'text')
    ? rewrite(formula, (node) => (node.kind === 'text' ? constant(codeOf(node.text)) : undefined))
    : formula;
  compile([coded], [], frame)([], ([block], first, rows) => into.set(block.subarray(0, rows), first));
}

export type Evaluator = typeof evaluateFormula;
