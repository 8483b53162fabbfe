import { FUNCTIONS, OPERATORS, type FunctionName, type Operator } from './functions';

/** A formula as a tree. Nodes never change, so derivatives share them freely. */
export type Expression =
  | { kind: 'number'; value: number }
  | { kind: 'name'; name: string }
  | { kind: 'text'; text: string }
  | { kind: 'negate'; argument: Expression }
  | { kind: 'call'; name: FunctionName; argument: Expression }
  | { kind: Operator; left: Expression; right: Expression };

/** One of the terms of a sum (`sign` −1 is subtracted) or of the factors of a product (`sign` −1 divides). */
export interface Part {
  node: Expression;
  sign: number;
}

export function childrenOf(node: Expression): Expression[] {
  if ('left' in node) return [node.left, node.right];
  return 'argument' in node ? [node.argument] : [];
}

const knownNames = new WeakMap<Expression, ReadonlySet<string>>();

/** The names in an expression, in order of first appearance. */
export function namesIn(node: Expression): ReadonlySet<string> {
  let names = knownNames.get(node);
  if (!names) {
    names = new Set(node.kind === 'name' ? [node.name] : childrenOf(node).flatMap((child) => [...namesIn(child)]));
    knownNames.set(node, names);
  }
  return names;
}

export function mentions(node: Expression, names: readonly string[]): boolean {
  const present = namesIn(node);
  return names.some((name) => present.has(name));
}

/** Whether the node, or any node below it, passes a test. */
export function contains(node: Expression, test: (node: Expression) => boolean): boolean {
  return test(node) || childrenOf(node).some((child) => contains(child, test));
}

export function termsOf(node: Expression, sign: number = 1): Part[] {
  if (node.kind === 'negate') return termsOf(node.argument, -sign);
  if (node.kind !== '+' && node.kind !== '-') return [{ node, sign }];
  return [...termsOf(node.left, sign), ...termsOf(node.right, node.kind === '+' ? sign : -sign)];
}

/** The factors of a product, up to its sign. */
export function factorsOf(node: Expression, sign: number = 1): Part[] {
  if (node.kind === 'negate') return factorsOf(node.argument, sign);
  if (node.kind !== '*' && node.kind !== '/') return [{ node, sign }];
  return [...factorsOf(node.left, sign), ...factorsOf(node.right, node.kind === '*' ? sign : -sign)];
}

/** The value at one point. For many points, see `compile`. */
export function evaluate(node: Expression, valueOf: (name: string) => number): number {
  switch (node.kind) {
    case 'number':
      return node.value;
    case 'name':
      return valueOf(node.name);
    case 'text':
      return NaN;
    case 'negate':
      return -evaluate(node.argument, valueOf);
    case 'call':
      return FUNCTIONS[node.name](evaluate(node.argument, valueOf));
    default:
      return OPERATORS[node.kind](evaluate(node.left, valueOf), evaluate(node.right, valueOf));
  }
}

/** The same tree with other expressions in place of some nodes. What is put in is not searched. */
export function rewrite(node: Expression, replace: (node: Expression) => Expression | undefined): Expression {
  const replaced = replace(node);
  if (replaced) return replaced;
  if ('left' in node) return { ...node, left: rewrite(node.left, replace), right: rewrite(node.right, replace) };
  return 'argument' in node ? { ...node, argument: rewrite(node.argument, replace) } : node;
}

/** The same tree with other expressions in place of some names. */
export function substitute(expression: Expression, replace: (name: string) => Expression | undefined): Expression {
  return rewrite(expression, (node) => (node.kind === 'name' ? replace(node.name) : undefined));
}
