import { CholeskyDecomposition, inverse, Matrix, solve } from 'ml-matrix';
import { residualTerm, sumOf, type Term } from '../likelihood/term';
import { dot } from '../numeric/vector';
import { emptyFactor } from '../numeric/qr';
import { refuse, type Refusal } from '../protocol/result';
import { boundsOf, estimationOf, plainParameter, type Estimation, type Parameter } from './estimation';
import { finished, minimise, optimumAt } from './optimum';
import { IDENTITY, type Transform } from './quantity';
import { byName, type Settings } from './settings';

/** Measured values with errors, and the lower Cholesky factor of their covariance. */
export interface Inputs {
  names: string[];
  values: number[];
  factor: number[][];
}

/** The inputs that have an error. */
export function inputsOf(settings: Pick<Settings, 'given' | 'correlations'>): Inputs {
  const given = [...byName(settings.given)].filter(([, { error }]) => error > 0);
  const names = given.map(([name]) => name);
  const lower = names.length > 0 ? correlationOf(names, settings).lowerTriangularMatrix.to2DArray() : [];
  return {
    names,
    values: given.map(([, { value }]) => value),
    factor: lower.map((row, i) => row.map((entry) => entry * given[i][1].error)),
  };
}

/** The two names of a key such as `m & q`. */
export function pairOf(key: string): string[] {
  return key.split('&').map((name) => name.trim());
}

export function checkCorrelations(settings: Pick<Settings, 'given' | 'correlations'>): Refusal | undefined {
  const names = Object.keys(settings.given ?? {});
  const keys = Object.keys(settings.correlations ?? {});
  const stray = keys.find(
    (key) => new Set(pairOf(key).filter((name) => names.includes(name))).size !== 2 || pairOf(key).length !== 2,
  );
  if (stray !== undefined)
    return refuse('option', `A correlation joins two measured inputs, as in “m & q”, and “${stray}” does not.`);
  if (keys.length === 0 || correlationOf(names, settings).isPositiveDefinite()) return undefined;
  return refuse(
    'option',
    'No measurements can have these correlations. Each must lie strictly between −1 and 1, and they must agree with one another.',
  );
}

function correlationOf(names: string[], { correlations }: Pick<Settings, 'correlations'>): CholeskyDecomposition {
  const matrix = Matrix.eye(names.length);
  for (const [key, correlation] of byName(correlations)) {
    const [i, j] = pairOf(key).map((name) => names.indexOf(name));
    if (i >= 0 && j >= 0) matrix.set(i, j, correlation).set(j, i, correlation);
  }
  return new CholeskyDecomposition(matrix);
}

/** χ² of the inputs, which is ((θ − value)/σ)² for one alone. */
export function inputsTerm(
  { names, values, factor }: Inputs,
  transforms: Transform[] = names.map(() => IDENTITY),
): Term {
  const whitening = inverse(factor).to2DArray();
  const valuesAt = (theta: number[]): number[] => theta.map((at, j) => transforms[j].toValue(at));
  const residuals = (theta: number[]): number[] => {
    const gaps = valuesAt(theta).map((value, j) => value - values[j]);
    return whitening.map((row) => dot(row, gaps));
  };
  const gradients = (theta: number[]): number[][] => {
    const slopes = valuesAt(theta).map((value, j) => transforms[j].slope(value));
    return whitening.map((row) => row.map((entry, j) => entry * slopes[j]));
  };
  const roughErrors = factor.map((row, j) => Math.abs(Math.hypot(...row) / transforms[j].slope(values[j])));
  return {
    ...residualTerm(names, residuals, gradients),
    isQuadratic: transforms.every((each) => each === IDENTITY),
    roughErrors: () => roughErrors,
  };
}

/** An estimation of nothing, for inputs that stand alone. */
export function noEstimation(): Estimation {
  return estimationOf(
    {
      ...residualTerm(
        [],
        () => [],
        () => [],
      ),
      isQuadratic: true,
    },
    [],
    optimumAt([], 0),
  );
}

/** Adds the inputs as parameters with a term of their own. Where the likelihood has one of them too, both have their say. */
export function withInputs(estimation: Estimation, inputs: Inputs, isInput: boolean = true): Estimation {
  const { names, values, factor } = inputs;
  if (names.length === 0) return estimation;
  const { optimum, covariance } = estimation;
  const added = names.filter((name) => !estimation.parameters.some((parameter) => parameter.name === name));
  const parameters = [...estimation.parameters, ...added.map((name) => plainParameter(name))].map((each): Parameter =>
    names.includes(each.name) ? { ...each, isInput } : each,
  );
  const places = names.map((name) => parameters.findIndex((parameter) => parameter.name === name));
  const own = inputsTerm(
    inputs,
    places.map((j) => parameters[j].transform),
  );
  const term = sumOf([estimation.term, own]);
  const theta = [...optimum.theta, ...added.map((name) => values[names.indexOf(name)])];
  const measured = (at: number[]): number => own.value(places.map((j) => at[j]));
  if (added.length < names.length) {
    const best = finished(
      minimise(term, theta, { bounds: boundsOf({ parameters }), absolute: 1e-12, iterations: 100 }),
    );
    return {
      ...estimation,
      ...estimationOf(term, parameters, best, estimation.degrees),
      otherStarts: undefined,
      measured,
    };
  }

  const [size, rank] = [optimum.theta.length, covariance[0]?.length ?? 0];
  const zeros = (count: number): number[] => new Array<number>(count).fill(0);
  const { factor: rows = emptyFactor(names.length) } = own.linearise?.(values) ?? {};
  const joined = [
    ...optimum.factor.map((row) => row.toSpliced(size, 0, ...zeros(names.length))),
    ...rows.map((row) => [...zeros(size), ...row]),
  ];
  return {
    ...estimation,
    term,
    parameters,
    optimum: { ...optimum, theta, next: theta, factor: joined },
    covariance: [
      ...covariance.map((row) => [...row, ...zeros(names.length)]),
      ...factor.map((row) => [...zeros(rank), ...row]),
    ],
    otherStarts: estimation.otherStarts?.map((start) => [...start, ...values]),
    measured: (at) => measured(at) + (estimation.measured?.(at) ?? 0),
  };
}

/** Each input's share of a variance. They add up, so one of two correlated inputs can have a negative share. */
export function sharesOf(
  { parameters, covariance }: Estimation,
  components: number[],
): [name: string, share: number][] {
  const own = [...parameters.keys()].filter((j) => parameters[j].isInput && Math.hypot(...covariance[j]) > 0);
  const se = Math.hypot(...components);
  if (own.length === 0 || !(se > 0 && se < Infinity)) return [];
  const units = own.map((j) => covariance[j].map((entry) => entry / Math.hypot(...covariance[j])));
  const correlations = units.map((unit) => dot(unit, components) / se);
  const slopes = solve(
    units.map((a) => units.map((b) => dot(a, b))),
    Matrix.columnVector(correlations),
    true,
  ).to1DArray();
  return own
    .map((j, k): [string, number] => [parameters[j].name, slopes[k] * correlations[k]])
    .filter(([, share]) => Math.abs(share) > 1e-12);
}
