import { range } from 'd3-array';
import { EigenvalueDecomposition, Matrix, SingularValueDecomposition } from 'ml-matrix';
import type { Term } from '../likelihood/term';
import { DEPENDENT, type Bounds } from '../numeric/bounded-step';
import { columnLengths, errorAxes, withColumns } from '../numeric/qr';
import { normalQuantile, studentQuantile } from '../numeric/special';
import type { Range } from '../protocol/declaration';
import { minimise, type Optimum } from './optimum';
import { IDENTITY, type Transform } from './quantity';

/** One of a term's parameters. The term sees its coordinate, in which the likelihood is nearer to a paraboloid. */
export interface Parameter {
  name: string;
  /** For an axis, where that is not its name. */
  label?: string;
  transform: Transform;
  /** Of the coordinate. */
  bounds: Range;
  /** It may fit again on the far side of zero, as a width does, but its interval does not cross a poor fit at zero to get there. */
  keepsSign?: boolean;
  /** What it means that its best value is infinite, where that is a proper answer. */
  atInfinity?: string;
  /** It is a measured input, whose error owes nothing to the scatter of the data. */
  isInput?: boolean;
  /** Fast paths: the exact rise of −2 ln L along its profile, and an interval of the coordinate from an exact pivot. */
  rise?: (coordinate: number) => number;
  pivot?: (level: number) => { ends: Range; method: string };
}

/**
 * A covariance matrix C as a factor F with C = FFᵀ, one row for each parameter. Errors propagate through F without the
 * cancellation that C suffers when parameters are nearly dependent.
 */
export type CovarianceFactor = number[][];

/** A likelihood at its maximum, with how well that determines the parameters. */
export interface Estimation {
  term: Term;
  parameters: Parameter[];
  optimum: Optimum;
  /** Over the directions that the data determines. The rows of parameters at a bound are zero. */
  covariance: CovarianceFactor;
  /** Whether symmetric errors hold: the optimum is a rounded peak, away from any barrier. */
  hasErrors: boolean;
  atBound: number[];
  /** The parameters that can change, alone or together, without changing the likelihood. */
  unidentifiable: number[];
  /** Those that belong to a feature which chance explains. */
  withheld?: number[];
  /** Of the dispersion, where that is estimated, and else infinite. */
  degrees: number;
  /** Bartlett's factor on the rise that ends an interval. */
  bartlett?: number;
  /** Points from which a descent may lead to another minimum. */
  otherStarts?: number[][];

  /** For a posterior. The scatter that the term was divided by, and how many independent rows it rests on. */
  dispersion?: { scatter: number; count: number };
  /** The part of the term's value that measured inputs add. */
  measured?: (theta: number[]) => number;
  /** Other minima that are nearly as low. */
  otherModes?: number[][];
  /** Picks one of the labellings that give the same likelihood. */
  admits?: (theta: number[]) => boolean;
  /** The likelihood has a finite integral, so flat priors need no limits. */
  isProper?: boolean;
}

export function plainParameter(name: string, bounds: Range = [-Infinity, Infinity]): Parameter {
  return { name, transform: IDENTITY, bounds };
}

export function boundsOf({ parameters }: Pick<Estimation, 'parameters'>): Bounds {
  return parameters.map(({ bounds }) => bounds);
}

/** The covariance is the inverse of the observed information, or of JᵀJ for a term that gives no further curvature. */
export function estimationOf(
  term: Term,
  parameters: Parameter[],
  optimum: Optimum,
  degrees: number = Infinity,
): Estimation {
  const inverse = inverseOf(parameters, optimum);
  const isPeak = optimum.converged && !optimum.onBarrier && degrees > 0;
  const observed =
    isPeak && term.curvature && inverse.covariance[0]?.length
      ? withCurvature(inverse.covariance, term.curvature(optimum.theta))
      : inverse.covariance;
  return {
    term,
    parameters,
    optimum,
    ...inverse,
    covariance: observed ?? inverse.covariance,
    hasErrors: isPeak && observed !== undefined,
    degrees,
  };
}

/** How many independent directions the data determines. */
export function rankOf({ covariance }: Pick<Estimation, 'covariance'>): number {
  return covariance[0]?.length ?? 0;
}

/** How many standard errors reach a level: Student's t on so many degrees of freedom, or the normal quantile. */
export function quantileFor(level: number, degrees: number): number {
  const key = `${level} ${degrees}`;
  if (lastQuantile.key !== key)
    lastQuantile = {
      key,
      value: -(degrees < 1e12 ? studentQuantile((1 - level) / 2, degrees) : normalQuantile((1 - level) / 2)),
    };
  return lastQuantile.value;
}

let lastQuantile = { key: '', value: NaN };

/** How a quantity with this gradient changes along each independent direction. Their length is its standard error. */
export function componentsOf(covariance: CovarianceFactor, gradient: number[]): number[] {
  return (covariance[0] ?? []).map((_, k) =>
    gradient.reduce((sum, slope, j) => sum + (covariance[j][k] && slope * covariance[j][k]), 0),
  );
}

/**
 * The same estimation on a cheaper term, such as binned rows, that is moved to have the same minimum. It stays as it
 * is unless the cheaper term reproduces every standard error to within `tolerance` of itself.
 */
export function withCoarseTerm(estimation: Estimation, rows: number, tolerance: number): Estimation {
  const { parameters, optimum, hasErrors } = estimation;
  const coarse =
    estimation.term.cost > 2 * rows && hasErrors && !estimation.term.isQuadratic && estimation.term.coarse?.(rows);
  if (!coarse) return estimation;
  const own = minimise(coarse, optimum.theta, {
    bounds: boundsOf(estimation),
    absolute: 1e-8,
    iterations: 10,
    near: optimum.factor,
  });
  if (!own.converged || own.onBarrier) return estimation;

  const shift = own.theta.map((value, j) => value - optimum.theta[j]);
  const [exact, rough] = [optimum, own].map((at) =>
    inverseOf(parameters, at).covariance.map((row) => Math.hypot(...row)),
  );
  if (!exact.every((se, j) => Math.abs(shift[j]) <= 100 * tolerance * se && Math.abs(rough[j] - se) <= tolerance * se))
    return estimation;
  const [moved, lift, { linearise }] = [
    (theta: number[]): number[] => theta.map((value, j) => value + shift[j]),
    optimum.value - own.value,
    coarse,
  ];
  const term: Term = {
    ...coarse,
    count: estimation.term.count,
    value: (theta) => coarse.value(moved(theta)) + lift,
    linearise:
      linearise &&
      ((theta) => {
        const at = linearise(moved(theta));
        return { ...at, theta, value: at.value + lift };
      }),
    coarse: estimation.term.coarse,
  };
  return { ...estimation, term };
}

/** Beyond this ratio of a column's length to its pivot, the rank is taken from singular values. */
const WELL_CONDITIONED = 1e4;

function inverseOf(
  parameters: Parameter[],
  { theta, factor }: Optimum,
): Pick<Estimation, 'covariance' | 'atBound' | 'unidentifiable'> {
  const all = range(theta.length);
  const atBound = all.filter((j) => parameters[j].bounds.includes(theta[j]));
  const free = all.filter((j) => !atBound.includes(j));
  const own = atBound.length > 0 ? withColumns(factor, free) : factor;
  const lengths = columnLengths(own);
  if (own.every((row, k) => Math.abs(row[k]) * WELL_CONDITIONED > lengths[k])) {
    const axes = errorAxes(own);
    return { covariance: all.map((j) => axes.map((axis) => axis[free.indexOf(j)] ?? 0)), atBound, unidentifiable: [] };
  }

  const scaled = own.map((row) => free.map((_, k) => row[k] / (lengths[k] || 1)));
  const { diagonal: values, rightSingularVectors } = new SingularValueDecomposition(scaled);
  const vectors = rightSingularVectors.to2DArray();
  const rank = values.filter((value) => value > 10 * DEPENDENT).length;
  // How much of a null vector rounding can leak into a parameter that is well determined.
  const leak = Math.min((10 * DEPENDENT) / (values[rank - 1] ?? 1), 1e-3);
  return {
    covariance: all.map((j) =>
      range(rank).map((k) => (vectors[free.indexOf(j)]?.[k] ?? 0) / (values[k] * (lengths[free.indexOf(j)] || 1))),
    ),
    atBound,
    unidentifiable: free.filter((_, i) => Math.hypot(...vectors[i].slice(rank)) > leak),
  };
}

/** Undefined where the information is not positive, so that the point is no maximum. */
function withCurvature(covariance: CovarianceFactor, curvature: number[][]): CovarianceFactor | undefined {
  const first = new Matrix(covariance);
  const whitened = first.transpose().mmul(new Matrix(curvature)).mmul(first).add(Matrix.eye(first.columns));
  if (!whitened.to1DArray().every(Number.isFinite)) return undefined;
  const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(whitened, { assumeSymmetric: true });
  return realEigenvalues.every((value) => value > 0)
    ? first.mmul(eigenvectorMatrix).divRowVector(realEigenvalues.map(Math.sqrt)).to2DArray()
    : undefined;
}
