import { range } from 'd3-array';
import { Matrix, solve } from 'ml-matrix';
import { checkCorrelations } from '../inference/inputs';
import { clamp } from '../numeric/bounds';
import { dot } from '../numeric/vector';
import type { Request } from '../protocol/request';
import { isRefusal, type Estimate, type Fit, type Note, type Result } from '../protocol/result';
import { labelsOf, type Input, type Origin } from './inputs';

export type Estimator = (request: Request) => Promise<Result>;

/** Below this, a correlation is rounding. */
const NEGLIGIBLE = 1e-7;
/**
 * An estimate and a formula of it alone correlate fully, and such a matrix has no Cholesky factor. So all correlations
 * shrink by the first of these fractions that gives it one.
 */
const SHRINKINGS = [0, 1e-12, 1e-9, 1e-6, 1e-3];

/**
 * The covariances of estimates, to first order. Two estimates vary together when they come from one fit, from groups
 * with parameters or inputs in common, or from analyses of which one feeds the other or that have a common ancestor.
 * Separate analyses of the same data are taken as independent.
 */
export class Correlations {
  private readonly known = new WeakMap<Input, WeakMap<Input, Promise<number>>>();

  constructor(private readonly estimate: Estimator) {}

  /** The option `correlations` for these inputs, and a warning for each pair whose correlation cannot be had. */
  async among(inputs: Map<string, Input>): Promise<{ correlations: Record<string, number>; notes: Note[] }> {
    const entries = [...inputs].filter(([, { error }]) => error > 0);
    const [found, notes]: [[string, number][], Note[]] = [[], []];
    for (const [i, [a, x]] of entries.entries()) {
      for (const [b, y] of entries.slice(i + 1)) {
        const correlation = (await this.covariance(x, y)) / (x.error * y.error);
        const message = `${a} and ${b} may be correlated, but by how much is not known. They are taken as independent.`;
        if (Number.isNaN(correlation)) notes.push({ code: 'input-origin', message, warning: true });
        else if (Math.abs(correlation) > NEGLIGIBLE) found.push([`${a} & ${b}`, clamp(correlation, -1, 1)]);
      }
    }
    const given = Object.fromEntries(entries);
    const candidates = SHRINKINGS.map((by) => Object.fromEntries(found.map(([key, value]) => [key, value * (1 - by)])));
    return {
      correlations: candidates.find((correlations) => !checkCorrelations({ given, correlations })) ?? candidates[0],
      notes,
    };
  }

  /** NaN where it cannot be had. */
  private covariance(x: Input, y: Input): Promise<number> {
    const own = this.known.get(x) ?? new WeakMap<Input, Promise<number>>();
    const covariance = own.get(y) ?? this.compute(x, y);
    this.known.set(x, own.set(y, covariance));
    return covariance;
  }

  private async compute(x: Input, y: Input): Promise<number> {
    if (x.error === 0 || y.error === 0) return 0;
    if (x.origin !== y.origin)
      return isAncestor(x.origin, y.origin) ? this.throughInputs(y, x) : this.throughInputs(x, y);
    if (x.fit === y.fit) return x.name === y.name ? x.error ** 2 : (await this.inFit(x, [y.name]))[0][1];
    return x.fit.group === y.fit.group && x.fit.each === y.fit.each ? NaN : this.acrossGroups(x, y);
  }

  /** x is linear in its analysis's inputs, plus a noise of its own that y has no part in. */
  private async throughInputs(x: Input, y: Input): Promise<number> {
    const inputs = [...x.origin.inputs].filter(([, { error }]) => error > 0);
    const withEach = (other: Input): Promise<number[]> =>
      Promise.all(inputs.map(([, input]) => this.covariance(input, other)));
    const withY = await withEach(y);
    if (withY.every((covariance) => covariance === 0)) return 0;
    const names = inputs.map(([name]) => name);
    const [[, ...withX]] = await this.inFit(x, names);
    return dot(regression(await Promise.all(inputs.map(([, input]) => withEach(input))), withX), withY);
  }

  /** Given the parameters and the inputs that they share, groups are independent. */
  private async acrossGroups(x: Input, y: Input): Promise<number> {
    const { shared = [], given = {} } = (x.origin.request.options ?? {}) as { shared?: string[]; given?: object };
    const common = [...new Set([...shared, ...Object.keys(given)])];
    if (common.length === 0) return 0;
    const [[[, ...withX], ...rows], [[, ...withY]]] = [await this.inFit(x, common), await this.inFit(y, common)];
    const amongCommon = rows.map((row) => row.slice(1));
    return dot(regression(amongCommon, withX), withY);
  }

  /**
   * The covariance matrix of an estimate and other names of its fit. A result lists it only for parameters. For the
   * rest, the analysis is asked for the errors of 2a + b and 2a − b, and cov(a, b) = (var(2a + b) − var(2a − b))/8.
   * Without the 2, the difference of two that correlate fully would be all rounding, and have no error.
   */
  private async inFit({ origin, fit, name }: Input, others: string[]): Promise<number[][]> {
    const names = [name, ...others];
    const scales = names.map((each) => scaleOf(each, origin, fit));
    const matrix = (entry: (i: number, j: number) => number): number[][] =>
      range(names.length).map((i) => range(names.length).map((j) => entry(i, j) * scales[i] * scales[j]));
    const places = names.map((each) => fit.matrixNames?.indexOf(each) ?? -1);
    const listed = fit.matrices?.correlation;
    if (listed && !places.includes(-1)) return matrix((i, j) => listed[places[i]][places[j]]);

    const probeName = (i: number, j: number, sign: string): string =>
      `probe ${Math.min(i, j)} ${sign} ${Math.max(i, j)}`;
    const term = (i: number): string => `\`${names[i].replaceAll('`', '``')}\`/${scales[i]}`;
    const probes = names.flatMap((_, j) =>
      range(j + 1).flatMap((i) =>
        ['+', '-'].map((sign) => [probeName(i, j, sign), `2*${term(i)} ${sign} ${term(j)}`] as const),
      ),
    );
    const { request, result: first } = origin;
    const options = {
      ...request.options,
      ...(fit.family && labelsOf(fit, first).includes(fit.family) && { family: fit.family }),
      derived: { ...(request.options?.derived as object | undefined), ...Object.fromEntries(probes) },
    };
    const result = await this.estimate({ ...request, options });
    const again = isRefusal(result) ? undefined : result.fits.find(({ group }) => group === fit.group);
    const variance = (i: number, j: number, sign: string): number =>
      varianceOf(again?.estimates[probeName(i, j, sign)]);
    return matrix((i, j) => (variance(i, j, '+') - variance(i, j, '-')) / 8);
  }
}

function isAncestor(origin: Origin, of: Origin, seen: Set<Origin> = new Set()): boolean {
  const parents = seen.has(of) ? [] : [...of.inputs.values()].map((input) => input.origin);
  seen.add(of);
  return parents.some((parent) => parent === origin || isAncestor(origin, parent, seen));
}

/** The size of a name's error, which keeps a sum of unlike quantities from losing the smaller. */
function scaleOf(name: string, { inputs }: Origin, { estimates }: Fit): number {
  const { se, interval } = Object.hasOwn(estimates, name)
    ? estimates[name]
    : { se: inputs.get(name)?.error, interval: undefined };
  return se || ((interval?.high ?? 0) - (interval?.low ?? 0)) / 4 || 1;
}

/** One with neither an error nor an interval is a constant. */
function varianceOf(estimate: Estimate | undefined): number {
  return (estimate?.se ?? (estimate && !estimate.interval ? 0 : NaN)) ** 2;
}

/** The slopes of a quantity on others, from their covariance matrix and its covariances with them. */
function regression(matrix: number[][], covariances: number[]): number[] {
  if ([...matrix.flat(), ...covariances].some(Number.isNaN)) return covariances.map(() => NaN);
  const scales = matrix.map((row, i) => Math.sqrt(row[i]) || 1);
  const scaled = matrix.map((row, i) => row.map((entry, j) => entry / (scales[i] * scales[j])));
  const slopes = solve(scaled, Matrix.columnVector(covariances.map((entry, i) => entry / scales[i])), true);
  return slopes.to1DArray().map((slope, i) => slope / scales[i]);
}
