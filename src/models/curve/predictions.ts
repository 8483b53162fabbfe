import { least, pairs } from 'd3-array';
import { constant } from '../../formula/algebra';
import { derivative } from '../../formula/derivative';
import { evaluate, substitute } from '../../formula/expression';
import { formulaQuantity, parameterQuantities, type Quantity } from '../../inference/quantity';
import { binomialNoise } from '../../likelihood/noise/binomial';
import { findRoot, rootNear } from '../../numeric/root';
import { refuse, type Fit, type Note, type Refusal } from '../../protocol/result';
import { listed } from '../../protocol/words';
import { brief } from '../../report/round';
import { spaced } from '../plots/graph';
import type { CurveFit } from './fit';
import type { CurveOptions } from './options';

/** The curve's height at one x. */
export function heightAt({ problem: { shape, curve }, inference }: CurveFit, x: number): Quantity {
  const expression = substitute(shape.expression, (name) => (curve.data.includes(name) ? constant(x) : undefined));
  return formulaQuantity(expression, parameterQuantities(inference.estimator.estimation.parameters));
}

/** The curve at each x of `at`, and for each y of `invert` the x of one new reading. */
export function predictionsOf(
  fitted: CurveFit,
  { at = [], invert = [] }: CurveOptions,
): Pick<Fit, 'predictions' | 'notes'> | Refusal {
  const { problem, inference } = fitted;
  const { abscissa } = problem.rows;
  if (at.length + invert.length === 0) return { notes: [] };
  if (!abscissa)
    return refuse(
      'option',
      'A formula of several columns has no one curve to read values from. Use a derived quantity.',
    );

  const forward = at.map((x) => ({ x: { value: x }, y: inference.estimate(heightAt(fitted, x)) }));
  const crossings = invert.map((y) => crossingsOf(fitted, y));
  const back = invert.flatMap((y, i) =>
    crossings[i].slice(0, 1).map((x) => ({ x: inference.estimate(readBack(fitted, y, x), true), y: { value: y } })),
  );
  const predictions = [...forward, ...back].filter(({ x, y }) => Number.isFinite(x.value + y.value));
  const warn = (code: string, values: number[], say: (list: string) => string): Note[] =>
    values.length > 0 ? [{ code, message: say(listed(values.map((value) => brief(value)))), warning: true }] : [];
  const notes = [
    ...warn(
      'no-value',
      at.filter((_, i) => !Number.isFinite(forward[i].y.value)),
      (list) => `The curve has no value at ${list}.`,
    ),
    ...warn(
      'not-reached',
      invert.filter((_, i) => crossings[i].length === 0),
      (list) => `The curve never reaches ${list}, so no ${abscissa.name} can be read back.`,
    ),
    ...warn(
      'several-crossings',
      invert.filter((_, i) => crossings[i].length > 1),
      (list) => `The curve reaches ${list} more than once, and the first is given. A range picks another.`,
    ),
    ...warn(
      'extrapolated',
      predictions.map(({ x }) => x.value).filter((x) => x < abscissa.min || x > abscissa.max),
      (list) => `The data does not reach ${abscissa.name} = ${list}, so the formula is untested there.`,
    ),
  ];
  return { predictions, notes };
}

function valueAt({ problem: { shape } }: CurveFit, theta: number[], x: number, expression = shape.expression): number {
  return evaluate(expression, (name) => theta[shape.parameters.indexOf(name)] ?? x);
}

/** Within the data, or else the nearest within ten times its span that no pole of the formula cuts off. */
function crossingsOf(fitted: CurveFit, y: number): number[] {
  const { min = 0, max = 0 } = fitted.problem.rows.abscissa ?? {};
  const gap = (x: number): number => valueAt(fitted, fitted.optimum.theta, x) - y;
  const signChanges = (from: number, to: number): number[] =>
    pairs(spaced([from, to], 501).map((x): [number, number] => [x, gap(x)]))
      .filter(([before, after], i) => before[1] * after[1] < 0 || after[1] === 0 || (i === 0 && before[1] === 0))
      .map(([before, after]) => findRoot(gap, before, after, 0));
  const isRoot = (x: number): boolean => Math.abs(gap(x)) <= 1e-6 * Math.abs(y || 1);
  const within = signChanges(min, max).filter(isRoot);
  if (within.length > 0) return within;
  const lowest = Math.max(min - 10 * (max - min), min >= 0 && Number.isNaN(gap(-max)) ? 0 : -Infinity);
  const beyond = [signChanges(min, lowest), signChanges(max, max + 10 * (max - min))]
    .flatMap((outwards) => outwards.slice(0, 1))
    .filter(isRoot);
  return beyond.sort((a, b) => Math.abs(a - (min + max) / 2) - Math.abs(b - (min + max) / 2)).slice(0, 1);
}

/** The root of f(x) = y + σ·ε near a known one, where ε is the reading's own error. A probability is no reading, and has none. */
function readBack(fitted: CurveFit, y: number, root: number): Quantity {
  const { problem, optimum, inference, rows, dispersion } = fitted;
  const means = fitted.means();
  const { shape, curve, noise } = problem;
  const nearest = least(means.keys(), (row) => Math.abs(means[row] / (rows.exposure?.[row] ?? 1) - y)) ?? 0;
  const exposure = rows.exposure?.[nearest] ?? 1;
  const sigma =
    noise === binomialNoise
      ? 0
      : Math.sqrt(dispersion * noise.variance(y * exposure, problem.rows.sigma ? problem.rows : rows, nearest)) /
        exposure;
  const slope = derivative(shape.expression, curve.data[0]);
  const last = inference.estimator.estimation.parameters.length;
  const steepness = valueAt(fitted, optimum.theta, root, slope);
  // Where the formula ends at zero, as a dose does, the root is sought on a log scale.
  const isPositive = root > 0 && Number.isNaN(valueAt(fitted, optimum.theta, -root));
  const value = (theta: number[]): number => {
    const gap = (x: number): number => Math.sign(steepness) * (valueAt(fitted, theta, x) - y - sigma * theta[last]);
    const step = Math.abs(gap(root) / steepness) || 1;
    return isPositive
      ? root * Math.exp(rootNear((u) => gap(root * Math.exp(u)), 0, Math.min(step / root, 1), 0))
      : rootNear(gap, root, step, 0);
  };
  const gradient = (theta: number[]): number[] => {
    const x = value(theta);
    const along = valueAt(fitted, theta, x, slope);
    return theta.map(
      (_, j) =>
        (j === last ? sigma : j < shape.jacobian.length ? -valueAt(fitted, theta, x, shape.jacobian[j]) : 0) / along ||
        0,
    );
  };
  return { value, gradient, uses: [...shape.parameters.keys(), last] };
}
