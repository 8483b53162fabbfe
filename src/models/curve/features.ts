import { constant } from '../../formula/algebra';
import { derivative } from '../../formula/derivative';
import {
  childrenOf,
  contains,
  mentions,
  namesIn,
  substitute,
  termsOf,
  type Expression,
} from '../../formula/expression';
import { minimise, type Optimum } from '../../inference/optimum';
import { meanFunctionOf } from '../../likelihood/regression';
import { termOf, type Problem, type Shape } from './problem';

/** A term of the formula whose place in the data, or whose frequency, has to be searched for. */
export interface Feature {
  kind: 'peak' | 'wave';
  /** The indices of the parameters that scale it, and of all that only it has. */
  amplitudes: number[];
  own: number[];
  /** The parameter that places it. */
  place: number;
}

/** A sine or cosine with a parameter in its angle. */
export function isWave(node: Expression, parameters: string[]): boolean {
  return node.kind === 'call' && (node.name === 'sin' || node.name === 'cos') && mentions(node, parameters);
}

/** The angle of each wave in the formula. */
export function anglesOf({ expression, parameters }: Pick<Shape, 'expression' | 'parameters'>): Expression[] {
  const within = (node: Expression): Expression[] =>
    isWave(node, parameters) ? childrenOf(node) : childrenOf(node).flatMap(within);
  return within(expression);
}

export function hasWave(shape: Shape): boolean {
  return anglesOf(shape).length > 0;
}

/** A wave has a free frequency. A peak has the square of x − μ, and falls away from there. Terms with one place are one feature. */
export function featuresOf({ shape: { expression, parameters, linear }, curve: { data } }: Problem): Feature[] {
  const features: Feature[] = [];
  const indicesIn = (node: Expression): number[] =>
    [...namesIn(node)].map((name) => parameters.indexOf(name)).filter((j) => j >= 0);
  for (const { node } of data.length === 1 ? termsOf(expression) : []) {
    const frequency = anglesOf({ expression: node, parameters }).flatMap((angle) =>
      indicesIn(derivative(angle, data[0])),
    )[0] as number | undefined;
    const isCentredOn = (j: number): boolean =>
      contains(
        node,
        (square) =>
          square.kind === '^' &&
          contains(
            square.left,
            (gap) =>
              gap.kind === '-' &&
              mentions(gap.left, data) &&
              gap.right.kind === 'name' &&
              gap.right.name === parameters[j],
          ),
      );
    const falls = contains(
      node,
      (part) => (part.kind === 'call' && part.name === 'exp') || (part.kind === '/' && mentions(part.right, data)),
    );
    const place = frequency ?? (falls ? indicesIn(node).find(isCentredOn) : undefined);
    const amplitudes = indicesIn(node).filter((j) => linear[j]);
    if (place === undefined || amplitudes.length === 0) continue;
    const known = features.find((feature) => feature.place === place);
    if (!known)
      features.push({ kind: frequency === undefined ? 'peak' : 'wave', amplitudes, own: indicesIn(node), place });
    else
      Object.assign(known, {
        amplitudes: [...known.amplitudes, ...amplitudes],
        own: [...new Set([...known.own, ...indicesIn(node)])],
      });
  }
  return features;
}

/**
 * The chance that noise alone gives a feature as strong anywhere in the data: the look-elsewhere correction (Davies,
 * 1987). The expected number of upcrossings is Baluev's (2008) for a wave. For a peak of any width it is the Euler
 * characteristic of a scale-space field (Siegmund and Worsley, 1995). `share` is the part of the data that was searched.
 */
export function chanceOf(
  { kind, amplitudes }: Feature,
  problem: Problem,
  optimum: Optimum,
  dispersion: number,
  degrees: number,
  share: number,
): number {
  const { shape, rows } = problem;
  const absent = (name: string): boolean => amplitudes.includes(shape.parameters.indexOf(name));
  const without = meanFunctionOf(
    substitute(shape.expression, (name) => (absent(name) ? constant(0) : undefined)),
    shape.parameters,
  );
  const { value } = minimise(termOf({ ...problem, shape: { ...shape, ...without } }), optimum.theta, {
    bounds: shape.bounds,
    relative: 1e-6,
    iterations: 20,
  });
  const gain = Math.max(value - optimum.value, 0) / dispersion;
  // The likelihood ratio, which allows for a scatter that was estimated.
  const square = degrees < Infinity ? degrees * Math.log1p(gain / degrees) : gain;
  const places = rows.y.length * share;
  const upcrossings =
    kind === 'wave' ? 1 + 0.36 * places * Math.sqrt(square) : 1 + places * (0.127 * Math.sqrt(square) + 0.22);
  return square < Infinity ? -Math.expm1(-upcrossings * Math.exp(-square / 2)) : 0;
}
