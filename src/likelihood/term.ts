import type { Bounds } from '../numeric/bounds';
import type { Linearised } from '../numeric/least-squares';
import { emptyFactor, updateQr } from '../numeric/qr';

/** −2 ln L of some named parameters. Terms add, and parameters of one name are one parameter. */
export interface Term {
  parameters: string[];
  /** How many observations it holds, and how many rows one evaluation passes over. */
  count: number;
  cost: number;
  /** Infinite where the parameters are impossible. */
  value: (theta: number[]) => number;

  /** Gauss–Newton rows. Where a term has none, its derivatives come from differences. */
  linearise?: (theta: number[]) => Linearised;
  /** What those rows leave out of the observed information. */
  curvature?: (theta: number[]) => number[][];
  /** The value is exactly a paraboloid. */
  isQuadratic?: boolean;
  barriers?: Barrier[];
  /** A cheaper equivalent of about this cost, such as binned rows. */
  coarse?: (rows: number) => Term | undefined;

  /** For differences: a first guess at each standard error, and the values beyond which the term is not defined. */
  roughErrors?: (theta: number[]) => number[];
  domain?: Bounds;
  /** The parameter along which the value has corners, as a Laplace distribution's has along its location. */
  corner?: string;
}

/** Continues a term smoothly past a mean of zero, so that a descent can start from impossible values and slide along the edge. */
export interface Barrier {
  /** The scale of the continuation. At zero, the term is exact. */
  softness: number;
  /** Whether any row needed the continuation in the last evaluation. */
  touched: boolean;
}

export function sumOf(terms: Term[]): Term {
  if (terms.length === 1) return terms[0];
  const parameters = [...new Set(terms.flatMap((term) => term.parameters))];
  const places = terms.map((term) => term.parameters.map((name) => parameters.indexOf(name)));
  const own = (theta: number[], i: number): number[] => places[i].map((j) => theta[j]);
  const total = (of: (term: Term, i: number) => number): number => terms.reduce((sum, term, i) => sum + of(term, i), 0);
  /** For each parameter, what the first term that says anything of it says. */
  const gathered = <T>(of: (term: Term, i: number) => readonly T[] | undefined, otherwise: T): T[] => {
    const said = terms.map(of);
    return parameters.map(
      (_, j) => said.map((each, i) => each?.[places[i].indexOf(j)]).find((entry) => entry !== undefined) ?? otherwise,
    );
  };

  const linearise = (theta: number[]): Linearised => {
    const count = total((term) => term.parameters.length);
    const block = new Float64Array(count * (parameters.length + 1));
    let [value, row] = [0, 0];
    terms.forEach((term, i) => {
      const part = (term.linearise as NonNullable<Term['linearise']>)(own(theta, i));
      value += part.value;
      for (const entries of part.factor) {
        entries.forEach((entry, k) => (block[(places[i][k] ?? parameters.length) * count + row] = entry));
        row++;
      }
    });
    const factor = emptyFactor(parameters.length);
    if (value < Infinity) updateQr(factor, block, count);
    return { theta, value, factor };
  };
  const curvature = (theta: number[]): number[][] => {
    const sums = parameters.map(() => parameters.map(() => 0));
    terms.forEach((term, i) =>
      term
        .curvature?.(own(theta, i))
        .forEach((row, j) => row.forEach((entry, k) => (sums[places[i][j]][places[i][k]] += entry))),
    );
    return sums;
  };
  const coarse = (rows: number): Term | undefined => {
    const parts = terms.map((term) => term.coarse?.(rows) ?? term);
    return parts.some((part, i) => part !== terms[i]) ? sumOf(parts) : undefined;
  };
  const hasRows = terms.every((term) => term.linearise);
  return {
    parameters,
    count: total((term) => term.count),
    cost: total((term) => term.cost),
    value: (theta) => total((term, i) => term.value(own(theta, i))),
    linearise: hasRows ? linearise : undefined,
    curvature: terms.some((term) => term.curvature) ? curvature : undefined,
    isQuadratic: terms.every((term) => term.isQuadratic),
    barriers: terms.flatMap((term) => term.barriers ?? []),
    coarse,
    roughErrors: hasRows ? undefined : (theta) => gathered((term, i) => term.roughErrors?.(own(theta, i)), 1),
    domain: gathered((term) => term.domain, [-Infinity, Infinity]),
    corner: terms.find((term) => term.corner)?.corner,
  };
}

/** A term divided by a dispersion, as a sum of squares is by the variance of the scatter. */
export function dispersed(term: Term, dispersion: number): Term {
  const { value, linearise, curvature, coarse } = term;
  return {
    ...term,
    value: (theta) => value(theta) / dispersion,
    linearise: linearise && ((theta) => dividedBy(linearise(theta), dispersion)),
    curvature: curvature && ((theta) => curvature(theta).map((row) => row.map((entry) => entry / dispersion))),
    coarse: (rows) => {
      const smaller = coarse?.(rows);
      return smaller && dispersed(smaller, dispersion);
    },
  };
}

export function dividedBy<L extends Linearised>(at: L, dispersion: number): L {
  const root = Math.sqrt(dispersion);
  return { ...at, value: at.value / dispersion, factor: at.factor.map((row) => row.map((entry) => entry / root)) };
}

/** The sum of squares of a few residuals, with the gradient of each where it is known. */
export function residualTerm(
  parameters: string[],
  residuals: (theta: number[]) => number[],
  gradients?: (theta: number[]) => number[][],
): Term {
  const value = (theta: number[]): number =>
    finiteOrInfinity(residuals(theta).reduce((sum, residual) => sum + residual * residual, 0));
  const linearise = (theta: number[]): Linearised => {
    const [own, rows] = [residuals(theta), gradients?.(theta) ?? []];
    const block = Float64Array.from([...parameters.flatMap((_, j) => rows.map((row) => -row[j])), ...own]);
    const factor = emptyFactor(parameters.length);
    updateQr(factor, block, own.length);
    return { theta, value: block.every(Number.isFinite) ? value(theta) : Infinity, factor };
  };
  return { parameters, count: 0, cost: 1, value, linearise: gradients && linearise };
}

/** The paraboloid that Gauss–Newton rows describe. */
export function quadraticTerm(parameters: string[], { theta: centre, value: height, factor }: Linearised): Term {
  const size = centre.length;
  const residualsAt = (theta: number[]): number[] =>
    factor.map((row) => theta.reduce((rest, at, j) => rest - row[j] * (at - centre[j]), row[size]));
  const floor = factor.reduce((rest, row) => rest - row[size] ** 2, height);
  const value = (theta: number[]): number =>
    residualsAt(theta).reduce((sum, residual) => sum + residual * residual, floor);
  const linearise = (theta: number[]): Linearised => ({
    theta,
    value: value(theta),
    factor: residualsAt(theta).map((residual, i) => factor[i].with(size, residual)),
  });
  return { parameters, count: 0, cost: 1, value, linearise, isQuadratic: true };
}

export function finiteOrInfinity(value: number): number {
  return Number.isFinite(value) ? value : Infinity;
}
