import { FUNCTIONS, type FunctionName } from './functions';

/** A formula as a tree. Nodes never change, so derivatives share them freely. */
export type Expression =
  | { kind: 'number'; value: number }
  | { kind: 'name'; name: string }
  | { kind: 'negate'; argument: Expression }
  | { kind: 'call'; name: FunctionName; argument: Expression }
  | { kind: Operator; left: Expression; right: Expression };

export type Operator = '+' | '-' | '*' | '/' | '^';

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
    case 'negate':
      return -evaluate(node.argument, valueOf);
    case 'call':
      return FUNCTIONS[node.name](evaluate(node.argument, valueOf));
    default:
      return operate(node.kind, evaluate(node.left, valueOf), evaluate(node.right, valueOf));
  }
}

export function operate(operator: Operator, a: number, b: number): number {
  if (operator === '+') return a + b;
  if (operator === '-') return a - b;
  if (operator === '*') return a * b;
  return operator === '/' ? a / b : a ** b;
}

/** The same tree with other expressions in place of some names. */
export function substitute(node: Expression, replace: (name: string) => Expression | undefined): Expression {
  if (node.kind === 'name') return replace(node.name) ?? node;
  if ('left' in node) return { ...node, left: substitute(node.left, replace), right: substitute(node.right, replace) };
  return 'argument' in node ? { ...node, argument: substitute(node.argument, replace) } : node;
}
