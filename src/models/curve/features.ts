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
import type { Estimation } from '../../inference/estimation';
import { minimise, type Optimum } from '../../inference/optimum';
import { meanFunctionOf } from '../../likelihood/regression';
import type { CurveOptions } from './options';
import { termOf, type Problem, type BoundedMean } from './problem';
import type { Examined, Scatter } from './scatter';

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
export function anglesOf({ expression, parameters }: Pick<BoundedMean, 'expression' | 'parameters'>): Expression[] {
  const within = (node: Expression): Expression[] =>
    isWave(node, parameters) ? childrenOf(node) : childrenOf(node).flatMap(within);
  return within(expression);
}

export function hasWave(shape: BoundedMean): boolean {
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

/** A feature that chance explains, with that chance. */
export interface Unfound {
  feature: Feature;
  chance: number;
}

/** A feature whose amplitude is this many errors from zero is there, however much data was searched. */
const PLAINLY_THERE = 12;
const MOST_CHANCE = 0.05;

export function unfoundFeatures(
  fit: Examined & Scatter,
  estimation: Estimation,
  { start = {}, shared = [] }: CurveOptions,
): Unfound[] {
  const { problem, optimum, dispersion, inflation, degrees } = fit;
  const { parameters, bounds } = problem.shape;
  return featuresOf(problem).flatMap((feature) => {
    const { amplitudes, place, kind } = feature;
    const isPlaced =
      (Object.hasOwn(start, parameters[place]) && optimum.elsewhere !== 'replaced') ||
      shared.includes(parameters[place]);
    const isPlain =
      estimation.hasErrors &&
      amplitudes.some(
        (j) =>
          !estimation.unidentifiable.includes(j) &&
          Math.abs(optimum.theta[j]) > PLAINLY_THERE * Math.hypot(...estimation.covariance[j]),
      );
    if (isPlaced || isPlain || degrees === 0) return [];
    const { min = 0, max = 0 } = problem.rows.abscissa ?? {};
    const share = kind === 'peak' ? Math.min((bounds[place][1] - bounds[place][0]) / (max - min), 1) : 1;
    // Dependent residuals are worth fewer rows, so the degrees of freedom and the places searched shrink by their inflation.
    const chance = chanceOf(
      feature,
      problem,
      optimum,
      dispersion * inflation,
      degrees === Infinity ? degrees : fit.residualDegrees / inflation,
      share / inflation,
    );
    return chance > MOST_CHANCE ? [{ feature, chance }] : [];
  });
}
