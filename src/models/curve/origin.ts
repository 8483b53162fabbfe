import { max, min, range } from 'd3-array';
import { add, call, constant, divide, multiply, negate, power, subtract, variable } from '../../formula/algebra';
import {
  childrenOf,
  factorsOf,
  mentions,
  rewrite,
  substitute,
  termsOf,
  type Expression,
} from '../../formula/expression';
import type { Series } from '../../numeric/summary';
import type { Curve } from './names';
import type { BoundedMean } from './problem';

/** The same family of curves, with some parameters taken at an x within the data and not at x = 0. */
export interface Origin {
  at: number;
  expression: Expression;
  /** Each of those parameters at x = 0, as a formula of the new ones. */
  atZero: Map<string, Expression>;
}

/** Data this many times its own span from zero, as years and timestamps are, would lose digits or overflow there. */
const FAR = 2;

/** Undefined where x is near zero or the formula has nothing to move. Only a `movable` parameter that occurs once is moved. */
export function originFor(
  { expression, data }: Curve,
  shape: BoundedMean,
  movable: string[],
  abscissas: Series[],
): Origin | undefined {
  const [low = 0, high = 0] = [min(abscissas, (x) => x.min), max(abscissas, (x) => x.max)];
  const at = low > 0 ? low : Math.min(high, 0);
  // QR solves a straight line well enough as it stands.
  const isLine = shape.parameters.length <= 2 && shape.linear.every(Boolean);
  if (data.length !== 1 || isLine || Math.abs(at) <= FAR * (high - low)) return undefined;

  const [x] = data;
  const atZero = new Map<string, Expression>();
  const shifted = (node: Expression): Expression =>
    substitute(node, (name) => (name === x ? subtract(variable(x), constant(at)) : undefined));
  const ownFactor = (node: Expression): { name: string; sign: number } | undefined =>
    factorsOf(node).flatMap(({ node: factor, sign }) =>
      factor.kind === 'name' && movable.includes(factor.name) && occurrences(expression, factor.name) === 1
        ? [{ name: factor.name, sign }]
        : [],
    )[0];

  /** Σ aₖxᵏ, where each power below the highest has a parameter of its own to take up the change. */
  const polynomial = (node: Expression): Expression | undefined => {
    const terms = termsOf(node).flatMap((term) => monomialOf(term.node, x, term.sign) ?? []);
    const degree = max(terms, (term) => term.degree) ?? 0;
    const takers = range(degree).flatMap(
      (j) => terms.find((term) => term.degree === j && ownFactor(term.coefficient)?.sign === 1) ?? [],
    );
    if (
      takers.length < degree ||
      !terms.some((term) => term.degree > 0 && mentions(term.coefficient, shape.parameters))
    )
      return undefined;
    for (const { degree: j, coefficient } of takers) {
      const { name = '' } = ownFactor(coefficient) ?? {};
      const gains = terms
        .filter((term) => term.degree > j)
        .map(({ degree: k, coefficient: a }) => multiply(a, constant(binomial(k, j) * (-at) ** (k - j))));
      atZero.set(
        name,
        add(
          variable(name),
          divide(
            gains.reduce(add),
            substitute(coefficient, (each) => (each === name ? constant(1) : undefined)),
          ),
        ),
      );
    }
    const parts = termsOf(node).map((term) => term.node);
    return rewrite(node, (part) =>
      terms.some((term) => term.node === part)
        ? shifted(part)
        : parts.includes(part)
          ? rewrite(part, moved)
          : undefined,
    );
  };

  /** A·exp(a·x) or A·b^(a·x), where A takes up the change. */
  const exponential = (node: Expression): Expression | undefined => {
    const own = ownFactor(node);
    const growths = factorsOf(node).flatMap(({ node: factor, sign }) => {
      const [base, exponent] =
        factor.kind === '^'
          ? [factor.left, factor.right]
          : factor.kind === 'call' && factor.name === 'exp'
            ? [undefined, factor.argument]
            : [];
      const rate = exponent && !(base && mentions(base, data)) ? monomialOf(exponent, x, 1) : undefined;
      if (rate?.degree !== 1 || !own) return [];
      const back = multiply(rate.coefficient, constant(-at * sign * own.sign));
      return [{ factor, change: base ? power(base, back) : call('exp', back) }];
    });
    if (!own || growths.length === 0) return undefined;
    atZero.set(
      own.name,
      growths.reduce((product, { change }) => multiply(product, change), variable(own.name)),
    );
    const parts = factorsOf(node).map((part) => part.node);
    return rewrite(node, (part) =>
      growths.some(({ factor }) => factor === part)
        ? shifted(part)
        : parts.includes(part)
          ? rewrite(part, moved)
          : undefined,
    );
  };

  const moved = (node: Expression): Expression | undefined => {
    if (!mentions(node, data)) return node;
    return node.kind === '+' || node.kind === '-'
      ? polynomial(node)
      : node.kind === '*' || node.kind === '/'
        ? exponential(node)
        : undefined;
  };
  const rewritten = rewrite(expression, moved);
  return atZero.size > 0 ? { at, expression: rewritten, atZero } : undefined;
}

/** A term as a coefficient times a whole power of x, if it is one. */
function monomialOf(
  node: Expression,
  x: string,
  sign: number,
): { node: Expression; degree: number; coefficient: Expression } | undefined {
  let degree = 0;
  for (const { node: factor, sign: side } of factorsOf(node)) {
    if (!mentions(factor, [x])) continue;
    const [base, exponent] = factor.kind === '^' ? [factor.left, factor.right] : [factor, constant(1)];
    if (
      base.kind !== 'name' ||
      exponent.kind !== 'number' ||
      !Number.isInteger(exponent.value) ||
      exponent.value * side < 0
    )
      return undefined;
    degree += exponent.value * side;
  }
  const coefficient = substitute(node, (name) => (name === x ? constant(1) : undefined));
  return { node, degree, coefficient: sign > 0 ? coefficient : negate(coefficient) };
}

function occurrences(node: Expression, name: string): number {
  return node.kind === 'name'
    ? Number(node.name === name)
    : childrenOf(node).reduce((count, child) => count + occurrences(child, name), 0);
}

function binomial(k: number, j: number): number {
  return range(j).reduce((product, i) => (product * (k - i)) / (i + 1), 1);
}
