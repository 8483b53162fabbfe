import { max, range, sum } from 'd3-array';
import { derivative } from '../../formula/derivative';
import { evaluate, mentions, namesIn, termsOf } from '../../formula/expression';
import { byName } from '../../inference/settings';
import { clamp } from '../../numeric/bounded-step';
import type { Linearised } from '../../numeric/least-squares';
import { columnLengths } from '../../numeric/qr';
import { meansOf } from '../../likelihood/regression';
import type { Problem, BoundedMean } from './problem';
import { thinned } from './search/sample';
import { separableOf } from './search/separable';
import { anglesOf } from './features';

/** The first candidate that draws the same curve within the bounds, if need be with other linear parameters. */
type Equivalent = (candidates: number[][]) => number[] | undefined;

/**
 * Of the parameter values that draw one and the same curve, those nearest the start. Without a start, widths and
 * frequencies are positive, phases lie within ±π, and interchangeable terms are in ascending order.
 */
export function relabelled(problem: Problem, at: Linearised, start: Map<string, number>): number[] {
  const { shape } = problem;
  if (shape.linear.every(Boolean)) return at.theta;
  // Most fits need no change, so the means to test one are made on first use.
  let prepared: Equivalent | undefined;
  const equivalent: Equivalent = (candidates) => (prepared ??= equivalents(problem, at.theta))(candidates);
  const wanted = shape.parameters.map((name) => start.get(name));
  const signed = (theta: number[]): number[] => withSigns(problem, theta, wanted, equivalent);
  const theta = signed(inOrder(shape, signed(at.theta), wanted, columnLengths(at.factor), equivalent));
  const changes = byName(problem.curve.preset?.mirrored?.((name) => theta[shape.parameters.indexOf(name)]));
  return (changes.size > 0 && equivalent([shape.parameters.map((name, j) => changes.get(name) ?? theta[j])])) || theta;
}

function equivalents(problem: Problem, theta: number[]): Equivalent {
  const { shape } = problem;
  const few = { ...thinned(problem.rows, 200), exposure: undefined };
  const curveAt = meansOf(shape, few);
  const y = curveAt(theta).slice();
  const tolerance = 1e-9 * (max(y, Math.abs) ?? 0);
  const { settle } = separableOf(shape, { ...few.frame, y, weights: y.map(() => 1), cycles: [] });
  const isSame = (candidate: number[]): boolean =>
    clamp(candidate, shape.bounds).every((value, j) => value === candidate[j]) &&
    curveAt(candidate).every((value, row) => Math.abs(value - y[row]) <= tolerance);
  return (candidates) => candidates.flatMap((candidate) => [candidate, settle(candidate).theta]).find(isSame);
}

function withSigns(problem: Problem, from: number[], wanted: (number | undefined)[], equivalent: Equivalent): number[] {
  const { linear } = problem.shape;
  const periods = periodsOf(problem, from);
  const all = range(from.length);
  let theta = from;
  const isWrong = (j: number, point: number[] = theta): boolean => point[j] * (wanted[j] || 1) < 0;
  const wrongAmplitudes = (point: number[]): number => all.filter((j) => linear[j] && isWrong(j, point)).length;

  for (const j of all.filter((k) => !linear[k] && !periods.has(k))) {
    if (!isWrong(j)) continue;
    const others = all.filter((k) => k !== j && !linear[k] && (periods.has(k) || isWrong(k)));
    const companions = [[], ...others.map((k) => [k])];
    theta = equivalent(companions.map((more) => flipped(theta, [j, ...more]))) ?? theta;
  }
  for (const [j, period] of periods) {
    const turned = wrongAmplitudes(theta) > 0 && equivalent([theta.with(j, theta[j] + period / 2)]);
    if (turned && wrongAmplitudes(turned) < wrongAmplitudes(theta)) theta = turned;
    const turns = Math.round((theta[j] - (wanted[j] ?? 0)) / period);
    if (turns !== 0) theta = equivalent([theta.with(j, theta[j] - turns * period)]) ?? theta;
  }
  return theta;
}

/** The parameters that only shift the angle of a wave, each with the change that makes one full turn. */
export function periodsOf({ shape, curve }: Problem, theta: number[]): Map<number, number> {
  const { parameters } = shape;
  const periods = new Map<number, number>();
  for (const angle of anglesOf(shape)) {
    parameters.forEach((name, j) => {
      const slope = derivative(angle, name);
      if (!mentions(angle, [name]) || mentions(slope, [name, ...curve.data])) return;
      periods.set(j, (2 * Math.PI) / Math.abs(evaluate(slope, (other) => theta[parameters.indexOf(other)])));
    });
  }
  return periods;
}

/** Exchanges groups of parameters until their order is the start's. Each counts by its effect on the curve. */
function inOrder(
  shape: BoundedMean,
  from: number[],
  wanted: (number | undefined)[],
  weights: number[],
  equivalent: Equivalent,
): number[] {
  const { linear } = shape;
  const singles = range(from.length).flatMap((j) => (linear[j] ? [] : [[j]]));
  const exchanges = [...pairsOf(interchangeableParts(shape)), ...pairsOf(singles)].filter(
    ([a, b]) => a.length === b.length,
  );
  let theta = from;
  for (const [a, b] of exchanges) {
    const matched = a.map((j, k) => [j, b[k]]).filter(([j]) => !linear[j]);
    const agreement = sum(matched, ([j, k]) => {
      const middle = (theta[j] + theta[k]) / 2;
      return (theta[j] - theta[k]) * ((wanted[j] ?? middle) - (wanted[k] ?? middle)) * weights[j] * weights[k];
    });
    if ((agreement || theta[matched[0][1]] - theta[matched[0][0]]) >= 0) continue;
    const swapped = theta.map((_, j) => theta[b[a.indexOf(j)] ?? a[b.indexOf(j)] ?? j]);
    theta = equivalent([swapped]) ?? theta;
  }
  return theta;
}

/** The parameters of each term, with terms that share a nonlinear parameter taken together. */
function interchangeableParts({ expression, parameters, linear }: BoundedMean): number[][] {
  const features: number[][] = [];
  for (const { node } of termsOf(expression)) {
    const own = [...namesIn(node)].map((name) => parameters.indexOf(name)).filter((j) => j >= 0);
    const shared = features.find((feature) => feature.some((j) => !linear[j] && own.includes(j)));
    if (shared) shared.push(...own.filter((j) => !shared.includes(j)));
    else if (own.some((j) => !linear[j])) features.push(own);
  }
  return features;
}

function flipped(theta: number[], indices: number[]): number[] {
  return theta.map((value, j) => (indices.includes(j) ? -value : value));
}

function pairsOf<T>(items: T[]): [T, T][] {
  return items.flatMap((first, i) => items.slice(i + 1).map((second): [T, T] => [first, second]));
}
