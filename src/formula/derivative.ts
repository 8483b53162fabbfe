import { add, call, constant, divide, either, multiply, negate, power, subtract, when } from './algebra';
import { mentions, namesIn, type Expression } from './expression';
import type { FunctionName } from './functions';

/** The exact partial derivative. It shares nodes with the original, so evaluating both costs little more than one. */
export function derivative(expression: Expression, name: string): Expression {
  const done = new Map<Expression, Expression>();
  const slopeOf = (node: Expression): Expression => {
    if (!namesIn(node).has(name)) return ZERO;
    const slope = done.get(node) ?? applyRule(node, slopeOf);
    done.set(node, slope);
    return slope;
  };
  return slopeOf(expression);
}

/** Names in which the expression is linear all at once, taken greedily in order: of a·b·x, only a. */
export function linearNames(expression: Expression, candidates: string[]): string[] {
  const linear: string[] = [];
  for (const name of candidates) {
    if (!mentions(derivative(expression, name), [...linear, name])) linear.push(name);
  }
  return linear;
}

const [ZERO, ONE, TWO] = [0, 1, 2].map(constant);

function applyRule(node: Expression, slopeOf: (node: Expression) => Expression): Expression {
  if (node.kind === 'number' || node.kind === 'text') return ZERO;
  if (node.kind === 'name') return ONE;
  if (node.kind === 'negate') return negate(slopeOf(node.argument));
  if (node.kind === 'call') return multiply(SLOPES[node.name](node.argument, node), slopeOf(node.argument));

  const { left: u, right: v } = node;
  const [du, dv] = [slopeOf(u), slopeOf(v)];
  switch (node.kind) {
    case '+':
      return add(du, dv);
    case '-':
      return subtract(du, dv);
    case '*':
      return add(multiply(du, v), multiply(u, dv));
    case '/':
      // Unlike (u′v − uv′)/v², this never squares v, which could overflow.
      return subtract(divide(du, v), multiply(node, divide(dv, v)));
    case '^':
      return add(multiply(power(u, subtract(v, ONE)), multiply(v, du)), multiply(multiply(node, call('ln', u)), dv));
    case 'min':
    case 'max':
      return either({ kind: node.kind === 'min' ? '<=' : '>=', left: u, right: v }, du, dv);
    case 'when':
      return when(u, dv);
    default:
      return ZERO;
  }
}

/** f′(u), given u and f(u). */
const SLOPES: Record<FunctionName, (u: Expression, f: Expression) => Expression> = {
  exp: (_, f) => f,
  ln: (u) => divide(ONE, u),
  log10: (u) => divide(constant(Math.LOG10E), u),
  log2: (u) => divide(constant(Math.LOG2E), u),
  sqrt: (_, f) => divide(constant(0.5), f),
  abs: (u) => call('sign', u),
  sign: () => ZERO,
  sin: (u) => call('cos', u),
  cos: (u) => negate(call('sin', u)),
  tan: (_, f) => add(ONE, power(f, TWO)),
  asin: arcsineSlope,
  acos: (u) => negate(arcsineSlope(u)),
  atan: (u) => divide(ONE, add(ONE, power(u, TWO))),
  sinh: (u) => call('cosh', u),
  cosh: (u) => call('sinh', u),
  tanh: (u) => power(call('cosh', u), constant(-2)),
  erf: errorFunctionSlope,
  erfc: (u) => negate(errorFunctionSlope(u)),
  gamma: (u, f) => multiply(f, call('digamma', u)),
  lgamma: (u) => call('digamma', u),
  digamma: (u) => call('trigamma', u),
  trigamma: () => constant(NaN),
  not: () => ZERO,
  diff: () => constant(NaN),
};

function arcsineSlope(u: Expression): Expression {
  return divide(ONE, call('sqrt', subtract(ONE, power(u, TWO))));
}

function errorFunctionSlope(u: Expression): Expression {
  return multiply(constant(2 / Math.sqrt(Math.PI)), call('exp', negate(power(u, TWO))));
}
