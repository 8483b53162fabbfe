import { bisectRight, range } from 'd3-array';
import { holding } from '../numeric/bounds';
import { tailsOf } from '../numeric/special';
import { dot } from '../numeric/vector';
import type { Range } from '../protocol/declaration';
import { Estimator } from './estimate';
import { withCoarseTerm, boundsOf, componentsOf, quantileFor, type Estimation } from './estimation';
import { quantileOfSorted } from '../numeric/quantile';
import type { Inference } from './infer';
import type { Posterior } from './posterior';
import { minimise } from './optimum';
import { MANY_ROWS, roughError } from './profile';
import type { Quantity } from './quantity';

/** The profile likelihood of one or two coordinates, with the others at their best. */
export interface Surface {
  rise: (coordinates: number[]) => number;
  /** It is taken from the covariance, since the data is too large to refit at every point. */
  isApproximate: boolean;
  /** About how many rows one point costs. */
  cost: number;
}

/** Undefined where only the covariance is affordable, and that does not hold. */
export function surfaceOf(whole: Estimation, held: number[]): Surface | undefined {
  const estimation = forDrawing(whole);
  const { term, optimum, hasErrors, atBound, parameters } = estimation;
  const expected = expectation(estimation, held);
  const isApproximate = term.cost > MANY_ROWS && !term.isQuadratic;
  if (isApproximate && !(hasErrors && atBound.length === 0)) return undefined;
  if (isApproximate || (term.isQuadratic && !boundsOf(estimation).flat().some(Number.isFinite)))
    return { rise: (at) => expected(at).rise, isApproximate, cost: 0 };

  const rise = (coordinates: number[]): number => {
    const bounds = holding(boundsOf(estimation), held, coordinates);
    const { point } = expected(coordinates);
    if (held.length === parameters.length) return term.value(bounds.map(([at]) => at)) - optimum.value;
    // A rise known to a fraction of a unit is as good as exact in a picture, and mostly takes a single pass.
    const { value, gain, converged } = minimise(term, point, {
      bounds,
      absolute: 0.5,
      iterations: 4,
      isRough: true,
      near: optimum.factor,
    });
    return value - (converged ? gain : 0) - optimum.value;
  };
  return {
    rise,
    isApproximate,
    cost: term.cost * (term.linearise || held.length === parameters.length ? 1 : parameters.length ** 2),
  };
}

/** About three standard errors of a coordinate to each side, or the same share of a lopsided interval. */
export function extentOf(estimator: Estimator, j: number): Range | undefined {
  const { estimation, level } = estimator;
  const { optimum, parameters, unidentifiable, withheld = [], degrees } = estimation;
  if (!optimum.converged || degrees === 0 || [...unidentifiable, ...withheld].includes(j)) return undefined;
  const [best, [least, most]] = [optimum.theta[j], parameters[j].bounds];
  const sides = estimator.parameterInterval(j).ends.map((end) => Math.abs(end - best));
  const known = Math.max(...sides.filter(Number.isFinite));
  if (!(known > 1e-12 * Math.abs(best))) return undefined;
  // A tiny sample's interval can be so wide that the peak would shrink to a dot.
  const furthest = parameters[j].transform.slope(2) === 1 ? Infinity : 4 * roughError(estimation, j);
  const [below, above] = sides.map((side) =>
    Math.min((3.2 * (side < Infinity ? side : 3 * known)) / quantileFor(level, degrees), furthest),
  );
  return [Math.max(best - below, least), Math.min(best + above, most)];
}

/** A function of x and of the parameters, at ascending positions. */
export interface Graph {
  x: number[];
  /** Its values, and on request its gradients, at every position. */
  heights: (theta: number[]) => number[];
  gradients: (theta: number[]) => number[][];
  at: (position: number) => Quantity;
}

interface Edges {
  low: number[];
  high: number[];
}

const DRAWS_FOR_A_BAND = 400;

/** The equal-tailed band of a graph over evenly spaced draws. */
export function credibleBand({ draws }: Posterior, heights: Graph['heights'], level: number): Edges | undefined {
  const stride = Math.ceil(draws.length / DRAWS_FOR_A_BAND);
  const graphs = draws.filter((_, i) => i % stride === 0).map(heights);
  const tails = tailsOf(level);
  const columns = graphs.at(0)?.map((_, i) => new Float64Array(graphs.map((graph) => graph[i])).sort());
  const [low, high] = tails.map((p) => columns?.map((column) => quantileOfSorted(column, p)) ?? [NaN]);
  return [...low, ...high].every(Number.isFinite) ? { low, high } : undefined;
}

/** At so many positions the profile is traced. */
const KNOTS = 25;
/** A band that is off by less than this share of its width looks the same. */
const BAND_TOLERANCE = 0.04;

/**
 * The pointwise band of a graph, by the rule for any derived quantity. Where the profile differs from the propagated
 * error, it is found at a few positions, and its ratio to that error is interpolated between them.
 */
export function bandOf(
  { estimator: { estimation: whole, level }, posterior }: Inference,
  graph: Graph,
): Edges | undefined {
  if (posterior) return credibleBand(posterior, graph.heights, level);
  const estimation = forDrawing(whole);
  const { optimum, covariance, hasErrors, degrees, term, withheld = [] } = estimation;
  if (!optimum.converged || degrees === 0 || withheld.length > 0 || covariance.length === 0) return undefined;
  const heights = graph.heights(optimum.theta);
  const errors = graph
    .gradients(optimum.theta)
    .map((gradient) =>
      hasErrors ? quantileFor(level, degrees) * Math.hypot(...componentsOf(covariance, gradient)) : 1,
    );
  // A curve can be well determined although its parameters are not.
  const isTraced = term.cost <= MANY_ROWS && estimation.unidentifiable.length === 0;
  if (!errors.every(Number.isFinite) || (!hasErrors && !isTraced && !graph.at(graph.x[0]).rise)) return undefined;

  const estimator = new Estimator(estimation, level, BAND_TOLERANCE);
  const knots = [...new Set(range(KNOTS).map((k) => Math.round((k * (heights.length - 1)) / (KNOTS - 1))))];
  const ratios = knots.map((i) => {
    const quantity = graph.at(graph.x[i]);
    const { low = NaN, high = NaN } = isTraced || quantity.rise ? (estimator.estimate(quantity).interval ?? {}) : {};
    return [heights[i] - low, high - heights[i]].map((reach) =>
      reach / errors[i] < Infinity ? reach / errors[i] : Number(hasErrors),
    );
  });
  const edge = (side: number): number[] =>
    heights.map((height, i) => {
      const k = Math.max(Math.min(bisectRight(knots, i), knots.length - 1), 1);
      const [before, after] = [ratios[k - 1][side], (ratios[k] ?? ratios[0])[side]];
      return (
        height +
        (2 * side - 1) * errors[i] * (before + ((after - before) * (i - knots[k - 1])) / (knots[k] - knots[k - 1] || 1))
      );
    });
  return { low: edge(0), high: edge(1) };
}

/** On as few rows as still give the errors to 2%. */
function forDrawing(estimation: Estimation): Estimation {
  const coarsest = withCoarseTerm(estimation, 100, 0.02);
  return coarsest === estimation ? withCoarseTerm(estimation, 1000, 0.02) : coarsest;
}

/** Where the covariance expects all coordinates given the held ones, and the rise that it expects. */
function expectation(
  { optimum: { theta }, covariance }: Estimation,
  held: number[],
): (at: number[]) => { point: number[]; rise: number } {
  // Gram–Schmidt: what is left of each held coordinate's row once the earlier ones are known.
  const directions: number[][] = [];
  for (const j of held) {
    const rest = directions.reduce(
      (row, unit) => row.map((entry, k) => entry - dot(row, unit) * unit[k]),
      covariance[j],
    );
    directions.push(rest.map((entry) => entry / Math.hypot(...rest) || 0));
  }
  const moves = directions.map((unit) => covariance.map((row) => dot(row, unit)));
  return (at) => {
    const point = theta.slice();
    let rise = 0;
    held.forEach((j, i) => {
      const steps = moves[i][j] ? (at[i] - point[j]) / moves[i][j] : 0;
      moves[i].forEach((move, k) => (point[k] += steps * move));
      rise += steps * steps;
    });
    return { point, rise };
  };
}
