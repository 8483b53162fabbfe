import { derivative } from '../formula/derivative';
import { evaluate, namesIn, type Expression } from '../formula/expression';
import { parseFormula, refuseFormula } from '../formula/parse';
import type { Range } from '../protocol/declaration';
import { isRefusal, refuse, type Refusal } from '../protocol/result';
import { listed } from '../protocol/words';

/** A change of variable between a value and a coordinate. */
export interface Transform {
  toCoordinate: (value: number) => number;
  toValue: (coordinate: number) => number;
  /** d value / d coordinate, at a value. */
  slope: (value: number) => number;
  /** An interval whose end lies this far along the coordinate is open, since values soon overflow beyond it. */
  reach?: number;
}

export const IDENTITY: Transform = { toCoordinate: (value) => value, toValue: (at) => at, slope: () => 1 };
export const LOG: Transform = { toCoordinate: Math.log, toValue: Math.exp, slope: (value) => value, reach: 40 };
export const LOGIT: Transform = {
  toCoordinate: (p) => Math.log(p / (1 - p)),
  toValue: (at) => 1 / (1 + Math.exp(-at)),
  slope: (p) => p * (1 - p),
};

/** A function of the coordinates: a parameter, a derived quantity, a percentile or a curve's height at one x. */
export interface Quantity {
  value: (theta: number[]) => number;
  /** Without it, differences serve. */
  gradient?: (theta: number[]) => number[];
  /** The indices of the parameters that it depends on. */
  uses: number[];
  /** It is that one parameter itself. */
  isParameter?: boolean;
  /** A scale on which its profile is nearer to a parabola. */
  transform?: Transform;
  /** A fast path: the exact rise of its profile, and the values that it can take. */
  rise?: (value: number) => number;
  range?: Range;
}

export type Quantities = Map<string, Quantity>;

export function constantQuantity(value: number): Quantity {
  return { value: () => value, gradient: (theta) => theta.map(() => 0), uses: [] };
}

export function parameterQuantities(parameters: { name: string; transform: Transform }[]): Quantities {
  return new Map(
    parameters.map(({ name, transform: { toValue, slope } }, j): [string, Quantity] => {
      const gradient = (theta: number[]): number[] => theta.map((at, k) => (k === j ? slope(toValue(at)) : 0));
      return [name, { value: (theta) => toValue(theta[j]), gradient, uses: [j], isParameter: true }];
    }),
  );
}

/** A formula of other quantities, with its gradient by the chain rule. `pi` is π unless a quantity has that name. */
export function formulaQuantity(expression: Expression, known: Quantities): Quantity {
  const names = [...namesIn(expression)];
  const inner = names.map((name) => known.get(name) ?? constantQuantity(Math.PI));
  const valueOf = (theta: number[]): ((name: string) => number) => {
    const values = inner.map(({ value }) => value(theta));
    return (name) => values[names.indexOf(name)];
  };
  let slopes: Expression[] | undefined;
  const gradient = (theta: number[]): number[] => {
    const [at, sums] = [valueOf(theta), theta.map(() => 0)];
    (slopes ??= names.map((name) => derivative(expression, name))).forEach((slope, i) => {
      const [outer, own] = inner[i].uses.length > 0 ? [evaluate(slope, at), inner[i].gradient?.(theta) ?? []] : [0, []];
      // A slope that is not finite where the formula is, as for x^k at x = 0, has the limit 0.
      for (const j of inner[i].uses) sums[j] += outer * own[j] || 0;
    });
    return sums;
  };
  return {
    value: (theta) => evaluate(expression, valueOf(theta)),
    gradient: inner.every((each) => each.gradient) ? gradient : undefined,
    uses: [...new Set(inner.flatMap(({ uses }) => uses))],
  };
}

/** A formula that may name only what is known. `later` are the derived quantities that are not defined yet. */
export function parseQuantity(
  text: string,
  subject: string,
  known: Quantities,
  later: string[] = [],
  isCondition: boolean = false,
): Expression | Refusal {
  const formula = parseFormula(text, subject, isCondition);
  if (isRefusal(formula)) return formula;
  const stray = formula.names.find((token) => token.text !== 'pi' && !known.has(token.text));
  if (!stray) return formula.expression;
  const fault = later.includes(stray.text)
    ? 'is not defined yet. A derived quantity can use only those before it, so definitions cannot be circular.'
    : `is not one of ${known.size > 0 ? listed([...known.keys()]) : 'the names, as there are none yet'}. A measured input can give it a value.`;
  return refuseFormula(text, stray.position, `“${stray.text}” ${fault}`, subject);
}

/** Adds derived quantities in order, so that each can use those before it, and gives their formulas. */
export function addDerived(known: Quantities, derived: Record<string, string>): Map<string, Expression> | Refusal {
  const formulas = new Map<string, Expression>();
  for (const [name, text] of Object.entries(derived)) {
    if (known.has(name))
      return refuse(
        'option',
        `The derived quantity “${name}” needs a name that is not taken by a parameter or an input.`,
      );
    const expression = parseQuantity(text, `The formula for “${name}”`, known, Object.keys(derived));
    if (isRefusal(expression)) return expression;
    formulas.set(name, expression);
    known.set(name, formulaQuantity(expression, known));
  }
  return formulas;
}
