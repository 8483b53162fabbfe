// Constructors that fold constants and drop zeros and ones, which keeps derivatives small and shows which vanish.
import type { Expression } from './expression';
import { OPERATORS, type FunctionName, type Operator } from './functions';

export function constant(value: number): Expression {
  return { kind: 'number', value };
}

export function variable(name: string): Expression {
  return { kind: 'name', name };
}

export function isConstant(node: Expression, value: number): boolean {
  return node.kind === 'number' && node.value === value;
}

export function call(name: FunctionName, argument: Expression): Expression {
  return { kind: 'call', name, argument };
}

export function negate(argument: Expression): Expression {
  if (argument.kind === 'number') return constant(-argument.value);
  return argument.kind === 'negate' ? argument.argument : { kind: 'negate', argument };
}

export function add(left: Expression, right: Expression): Expression {
  if (isConstant(left, 0)) return right;
  return isConstant(right, 0) ? left : folded('+', left, right);
}

export function subtract(left: Expression, right: Expression): Expression {
  if (isConstant(left, 0)) return negate(right);
  return isConstant(right, 0) ? left : folded('-', left, right);
}

export function multiply(left: Expression, right: Expression): Expression {
  if (isConstant(left, 0) || isConstant(right, 1)) return left;
  return isConstant(right, 0) || isConstant(left, 1) ? right : folded('*', left, right);
}

export function divide(left: Expression, right: Expression): Expression {
  return isConstant(left, 0) || isConstant(right, 1) ? left : folded('/', left, right);
}

export function power(left: Expression, right: Expression): Expression {
  if (isConstant(right, 0)) return constant(1);
  return isConstant(right, 1) ? left : folded('^', left, right);
}

/** `yes` where the condition holds, and `no` elsewhere. */
export function either(condition: Expression, yes: Expression, no: Expression): Expression {
  return add(when(condition, yes), when(call('not', condition), no));
}

export function when(left: Expression, right: Expression): Expression {
  return isConstant(right, 0) ? right : { kind: 'when', left, right };
}

function folded(kind: Operator, left: Expression, right: Expression): Expression {
  if (left.kind === 'number' && right.kind === 'number') return constant(OPERATORS[kind](left.value, right.value));
  return { kind, left, right };
}
