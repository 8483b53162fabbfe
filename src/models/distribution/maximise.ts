import type { Distribution, Family, FamilyParameter } from '../../distributions/family';
import { flattened, isMixture, type Mixture } from '../../distributions/mixture';
import { onWholeLine, truncated } from '../../distributions/truncated';
import { estimationOf, type Estimation, type Parameter } from '../../inference/estimation';
import { inputsOf, withInputs } from '../../inference/inputs';
import { bestOf, finished, minimise, optimumAt, type Optimum } from '../../inference/optimum';
import { IDENTITY, LOG, LOGIT, type Transform } from '../../inference/quantity';
import { byName } from '../../inference/settings';
import { sampleTerm } from '../../likelihood/sample';
import type { Term } from '../../likelihood/term';
import { chiSquareQuantile, digamma, studentQuantile } from '../../numeric/special';
import type { Range } from '../../protocol/declaration';
import type { Note } from '../../protocol/result';
import { labelOf } from './labels';
import { guideFor, observationsFor, obstacleTo, windowFor, type SampleData } from './observations';
import type { DistributionOptions } from './options';

/** A family at the maximum of its likelihood. */
export interface FamilyFit {
  family: Family;
  data: SampleData;
  estimation: Estimation;
  /** It is taken from the values and the location alike, so that a large offset costs no digits. */
  origin: number;
  /** All of the family's parameters at a point, and there the distribution of x − origin: whole, and within the window. */
  valuesAt: (theta: number[]) => number[];
  distributionAt: (theta: number[]) => Distribution;
  seenAt: (theta: number[]) => Distribution;
}

/** A family that cannot take the data. The message of the reason is a clause, to follow the family's name. */
export interface Unfit {
  family: Family;
  reason: Note;
}

export function isUnfit(outcome: object): outcome is Unfit {
  return 'reason' in outcome && 'family' in outcome;
}

/** In a smaller sample, profiles also descend from the other starts, since a second maximum may be nearly as likely. */
const SMALL_SAMPLE = 40;

export function maximise(family: Family, data: SampleData, options: DistributionOptions): FamilyFit | Unfit {
  const reason = obstacleTo(family, data, options);
  if (reason) return { family, reason };
  const { sample } = data;
  const [given, bounds, start] = [byName(options.given), byName(options.bounds), byName(options.start)];
  const fixed = new Map([
    ...byName(options.fixed),
    ...[...given].flatMap(([name, { value, error }]) => (error === 0 ? [[name, value] as const] : [])),
  ]);
  const origin =
    family.support === 'real' && family.parameters.some(({ kind }) => kind === 'location') ? sample.median : 0;
  const free = family.parameters.filter(({ name }) => !fixed.has(name));
  const parameters = free.map((each) => parameterOf(each, origin, bounds.get(each.name)));
  const readers = family.parameters.map((each) => {
    const [j, { toValue }] = [free.indexOf(each), transformOf(each, 0)];
    const known = (fixed.get(each.name) ?? 0) - (each.kind === 'location' ? origin : 0);
    return (theta: number[]): number => (j < 0 ? known : toValue(theta[j]));
  });
  const valuesAt = (theta: number[]): number[] => readers.map((read) => read(theta));
  const coordinatesOf = (values: number[]): number[] =>
    free.map((each, j) => parameters[j].transform.toCoordinate(values[family.parameters.indexOf(each)]));
  const termFor = (fineness?: number): Term => ({
    ...sampleTerm(
      family,
      observationsFor(family, data, origin, fineness),
      free.map(({ name }) => name),
      valuesAt,
    ),
    roughErrors: (theta) =>
      free.map((each) =>
        each.kind === 'free'
          ? each.error
          : (each.kind === 'location' ? valuesAt(theta)[family.parameters.indexOf(each) + 1] : 1) / Math.sqrt(sample.n),
      ),
    domain: free.map((each) =>
      each.kind === 'limit' ? [0, Infinity] : each.kind === 'free' ? each.range : [-Infinity, Infinity],
    ),
    corner: data.isRounded ? undefined : free.find(({ name }) => name === family.corner)?.name,
    coarse: (rows) => termFor(rows <= 100 ? 3 : family.hasFeatures ? 4 : 6),
  });
  const term = termFor();

  const guesses = family.starts(guideFor(family, data));
  const starts = guesses.map((values) =>
    coordinatesOf(family.parameters.map(({ name }, j) => start.get(name) ?? given.get(name)?.value ?? values[j])),
  );
  const effort = { bounds: parameters.map((each) => each.bounds), absolute: 1e-12 * sample.n, iterations: 100 };
  const isFree = family.parameters.every(
    ({ name }) => ![fixed, bounds, start, given].some((setting) => setting.has(name)),
  );
  const isPlain = isFree && !data.censored && !data.window && (!data.isRounded || family.support === 'counts');
  const errors = isPlain ? family.errors?.(guesses[0]) : undefined;
  const descend = (theta: number[]): Optimum => minimise(term, theta, effort);
  let optima: Optimum[];
  if (errors) {
    // The family knows its maximum and its errors, which are independent, so the R factor is diagonal.
    const factor = errors.map((error, j) =>
      [...errors, 0].map((_, k) =>
        k === j ? (Math.sqrt(sample.n) * parameters[j].transform.slope(guesses[0][j])) / error : 0,
      ),
    );
    optima = [optimumAt(starts[0], term.value(starts[0]), factor)];
  } else if (isMixture(family)) {
    const coarse = termFor(3);
    const found = starts.map((theta) =>
      minimise(coarse, theta, { ...effort, absolute: 1e-3, iterations: 40, damping: 1e-2 }),
    );
    const best = bestOf(
      found.filter(({ converged, theta }) => converged && !hasCollapsed(family, valuesAt(theta), data)),
    );
    const shift = (values: number[]): number[] =>
      values.map((value, j) => value + (family.parameters[j].kind === 'location' ? origin : 0));
    const theta = best && isFree ? coordinatesOf(shift(inOrder(family, valuesAt(best.theta)))) : best?.theta;
    optima = theta ? [descend(theta)].filter((each) => !hasCollapsed(family, valuesAt(each.theta), data)) : [];
  } else optima = starts.map(descend);
  const optimum = bestOf(optima.filter(({ converged }) => converged));
  if (!optimum || optimum.value === Infinity) {
    const message = isMixture(family)
      ? 'from every start, a component collapses onto a few values or fades away. The data does not hold so many'
      : 'no maximum of the likelihood was found';
    return { family, reason: { code: 'no-maximum', message } };
  }

  // A start that is already the maximum, as a closed form is, keeps all its digits.
  const top = starts.some((theta) => theta.every((at, j) => at === optimum.theta[j])) ? optimum : finished(optimum);
  const count = data.censored?.events ?? sample.n;
  const estimation: Estimation = {
    ...estimationOf(term, isPlain && family.isNormal ? withPivots(parameters, top.theta, count) : parameters, top),
    otherStarts: starts.length > 1 && sample.n < SMALL_SAMPLE && !isMixture(family) ? starts : [],
    bartlett: family.support === 'counts' ? undefined : bartlettFactor(count, free.length),
    admits:
      isMixture(family) && isFree
        ? (theta) => inOrder(family, valuesAt(theta)).every((value, j) => value === valuesAt(theta)[j])
        : undefined,
  };
  const window = family.domain ? undefined : windowFor(family, data, origin);
  const distributionAt = (theta: number[]): Distribution => onWholeLine(family.at(valuesAt(theta)), family.support);
  return {
    ...{ family, data, origin, valuesAt, distributionAt },
    estimation: free.some(({ name }) => given.has(name)) ? withInputs(estimation, inputsOf(options)) : estimation,
    seenAt: (theta) => (window ? truncated(distributionAt(theta), window) : distributionAt(theta)),
  };
}

/** From so many values on, the plain threshold covers to within a point. */
const ENOUGH = 30;

/** The mean of the likelihood ratio (Bartlett, 1937): exact for a normal's SD and an exponential's rate, and close for the rest. */
function bartlettFactor(count: number, parameters: number): number | undefined {
  if (count >= ENOUGH) return undefined;
  const n = Math.max(count, 2);
  return parameters > 1 ? n * (Math.log(n / 2) - digamma((n - 1) / 2)) - 1 : 1 + 1 / (6 * n);
}

/** The t interval of a normal's location and the χ² interval of its scale, for few values. */
function withPivots([location, scale]: Parameter[], [mean, logSd]: number[], n: number): Parameter[] {
  if (n >= ENOUGH) return [location, scale];
  const tails = (level: number): number[] => [(1 - level) / 2, (1 + level) / 2];
  return [
    {
      ...location,
      pivot: (level) => ({
        ends: tails(level).map((p) => mean + (studentQuantile(p, n - 1) * Math.exp(logSd)) / Math.sqrt(n - 1)) as Range,
        method: 'Student t',
      }),
    },
    {
      ...scale,
      pivot: (level) => ({
        ends: tails(level).map((p) => logSd + Math.log(n / chiSquareQuantile(p, n - 1, 'upper')) / 2) as Range,
        method: 'chi-square',
      }),
    },
  ];
}

/** The likelihood is unbounded where a component sits on a few values, so such a maximum means nothing. */
function hasCollapsed({ base, componentsAt }: Mixture, values: number[], { sample, step = 0 }: SampleData): boolean {
  return componentsAt(values).some(({ weight, values: own }) => {
    const { quantile } = base.at(own);
    const isNarrow =
      base.support !== 'counts' && !(quantile(0.75) - quantile(0.25) > Math.max(step / 2, 1e-4 * sample.core.width));
    return isNarrow || weight * sample.n < own.length + 2;
  });
}

/** The same mixture with its components in ascending order of location, or of their median where the family has none. */
function inOrder({ base, componentsAt }: Mixture, values: number[]): number[] {
  const placeOf = (own: number[]): number =>
    base.parameters[0].kind === 'location' ? own[0] : base.at(own).quantile(0.5);
  const components = componentsAt(values).map((component) => ({ ...component, place: placeOf(component.values) }));
  return flattened(components.sort((a, b) => a.place - b.place));
}

/** A location is measured from the origin, a scale or a shape by its logarithm, and a ν that may be infinite as ln(1 + 1/ν). */
function transformOf({ kind }: FamilyParameter, origin: number): Transform {
  if (kind === 'free') return IDENTITY;
  if (kind === 'location')
    return { ...IDENTITY, toCoordinate: (value) => value - origin, toValue: (at) => at + origin };
  if (kind !== 'limit') return kind === 'share' ? LOGIT : LOG;
  return {
    toCoordinate: (value) => Math.log1p(1 / value),
    toValue: (at) => 1 / Math.expm1(at),
    slope: (value) => -value * (value + 1),
  };
}

function parameterOf(parameter: FamilyParameter, origin: number, given: Range = [-Infinity, Infinity]): Parameter {
  const { name, kind } = parameter;
  const transform = transformOf(parameter, origin);
  const [least, most] =
    kind === 'free'
      ? parameter.range
      : [kind === 'location' ? -Infinity : kind === 'limit' ? parameter.least : 0, kind === 'share' ? 1 : Infinity];
  const bounds = given
    .map((end) => transform.toCoordinate(Math.min(Math.max(end, least), most)))
    .sort((a, b) => a - b) as Range;
  return {
    name,
    label: labelOf(name),
    transform,
    bounds,
    keepsSign: kind === 'free' && parameter.keepsSign,
    atInfinity: kind === 'limit' ? parameter.atInfinity : undefined,
  };
}
