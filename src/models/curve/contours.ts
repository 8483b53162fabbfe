import { greatest } from 'd3-array';
import type { Range } from '../../protocol/declaration';
import type { Plot, View } from '../../protocol/plot';
import type { Estimate } from '../../protocol/result';
import type { FittedGroup } from '../model';
import { contourPlot } from '../plots/contours';
import { covarianceBetween } from './covariance';
import type { Solved } from './intervals';
import { MANY_ROWS } from './optimum';
import { byName, type CurveOptions } from './options';
import { isLinearLeastSquares } from './problem';
import { standIn } from './stand-in';

/** The likelihood of two parameters with the others at their best: the pair asked for, or else the first two. */
export function pairContours(solved: Solved, { fit }: FittedGroup<CurveOptions>, view: View): Plot[] {
  const { problem, optimum, errors } = solved;
  const { parameters, bounds } = problem.shape;
  const estimates = byName(fit.estimates);
  const axes = parameters.flatMap((title, index) => {
    const domain = domainOf(estimates.get(title), errors.quantile, bounds[index]);
    return domain ? [{ title, index, domain, best: optimum.theta[index] }] : [];
  });
  const asked = (view.pair ?? []).flatMap((name) => axes.filter(({ title }) => title === name));
  const [x, y] = new Set([...asked, ...axes]);
  if (!y) return [];

  const isQuadratic = isLinearLeastSquares(problem);
  const traced = isQuadratic ? solved : (standIn(solved, 100, 0.02) ?? standIn(solved, 1000, 0.02) ?? solved);
  const { rows } = traced.problem.table;
  const isApproximate = !isQuadratic && rows > MANY_ROWS;
  if (isApproximate && !(errors.scaled && errors.pinned.length === 0)) return [];
  const rise = (isQuadratic || isApproximate ? quadraticRise : profiledRise)(traced, x.index, y.index);
  const plot = contourPlot({
    title: `Likelihood of ${x.title} and ${y.title}`,
    x,
    y,
    logHeight: (first, second) => -rise(first, second) / (2 * errors.unit),
    nodes: isQuadratic || isApproximate ? 49 : rows <= 200 ? 33 : 25,
  });
  const caption = isApproximate
    ? 'Drawn from the covariance, which is close to exact with this many rows.'
    : parameters.length > 2
      ? 'The other parameters take their best values at each point.'
      : undefined;
  return [{ ...plot, caption, controls: ['pair'] }];
}

/** About three standard errors to each side, or the same share of a lopsided interval. */
function domainOf(estimate: Estimate | undefined, quantile: number, [least, most]: Readonly<Range>): Range | undefined {
  if (!estimate?.interval) return undefined;
  const { value, interval } = estimate;
  const [below, above] = [value - (interval.low ?? NaN), (interval.high ?? NaN) - value];
  const known = greatest([below, above]) ?? 0;
  if (!(known > 1e-12 * Math.abs(value))) return undefined;
  const reach = (side: number): number => (3 * (Number.isNaN(side) ? 3 * known : side)) / quantile;
  return [Math.max(value - reach(below), least), Math.min(value + reach(above), most)];
}

type Rise = (first: number, second: number) => number;

/** Where the covariance expects all parameters, given two of them, and the rise of the objective that it expects. */
function expectation(
  { optimum: { theta }, errors: { factor } }: Solved,
  j: number,
  k: number,
): (first: number, second: number) => { point: number[]; rise: number } {
  const withFirst = theta.map((_, i) => covarianceBetween(factor, j, i));
  // What is left of the second parameter's row once the first is known.
  const leftover = factor[k].map((value, i) => value - (withFirst[k] / withFirst[j] || 0) * factor[j][i]);
  const withSecond = theta.map((_, i) => covarianceBetween([leftover, factor[i]], 0, 1));
  const variance = Math.hypot(...leftover) ** 2;
  return (first, second) => {
    const a = withFirst[j] > 0 ? (first - theta[j]) / withFirst[j] : 0;
    const b = variance > 0 ? (second - theta[k] - a * withFirst[k]) / variance : 0;
    const point = theta.map((value, i) => value + a * withFirst[i] + b * withSecond[i]);
    return { point, rise: a * a * withFirst[j] + b * b * variance };
  };
}

function quadraticRise(solved: Solved, j: number, k: number): Rise {
  const expected = expectation(solved, j, k);
  return (first, second) => expected(first, second).rise;
}

function profiledRise(solved: Solved, j: number, k: number): Rise {
  const { problem, objective, optimum, errors } = solved;
  const expected = expectation(solved, j, k);
  return (first, second) => {
    const bounds = problem.shape.bounds.with(j, [first, first]).with(k, [second, second]);
    // A rise known to a fraction of a unit is as good as exact in a picture, and mostly takes a single pass.
    const effort = { bounds, absolute: errors.unit / 2, iterations: 4, isRough: true };
    const { value, gain, converged } = objective.descend(expected(first, second).point, effort);
    return value - (converged ? gain : 0) - optimum.value;
  };
}
