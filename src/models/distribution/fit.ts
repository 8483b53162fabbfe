import type { Distribution, Family, FamilyParameter } from '../../distributions/family';
import { estimationOf, type Estimation, type Parameter } from '../../inference/estimation';
import { byName, infer, type Inference, type Settings } from '../../inference/infer';
import { bestOf, finished, minimise, optimumAt } from '../../inference/optimum';
import { IDENTITY, LOG, LOGIT, type Quantities, type Quantity, type Transform } from '../../inference/quantity';
import { verdictOf } from '../../inference/verdict';
import { sampleTerm } from '../../likelihood/sample';
import type { Term } from '../../likelihood/term';
import type { Range } from '../../protocol/declaration';
import { isRefusal, type Estimate, type Note, type Refusal } from '../../protocol/result';
import { brief } from '../../report/round';
import type { Solved } from '../model';
import { fitTest } from './fit-test';
import { labelOf } from './labels';
import { obstacleTo, type SampleData } from './observations';

export interface DistributionOptions extends Settings {
  family?: string;
  kind?: 'counts' | 'continuous';
  above?: number;
  percentile?: number;
}

/** A family at the maximum of its likelihood. */
export interface FamilyFit {
  family: Family;
  data: SampleData;
  estimation: Estimation;
  /** It is taken from the values and the location alike, so that a large offset costs no digits. */
  origin: number;
  /** The distribution of x − origin at a point. */
  distributionAt: (theta: number[]) => Distribution;
}

export type DistributionState = FamilyFit & { inference: Inference };

/** A family that cannot take the data. The message of the reason is a clause, to follow the family's name. */
export interface Unfit {
  family: Family;
  reason: Note;
}

/** Two maxima come close in height in a sample smaller than this; in a larger one that would be a coincidence. */
const SMALL_SAMPLE = 40;

export function maximise(family: Family, data: SampleData, options: DistributionOptions): FamilyFit | Unfit {
  const reason = obstacleTo(family, data, options);
  if (reason) return { family, reason };
  const { sample } = data;
  const [fixed, bounds, start] = [byName(options.fixed), byName(options.bounds), byName(options.start)];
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
  const termFor = (fineness?: number): Term => ({
    ...sampleTerm(
      family,
      data.observed(origin, fineness),
      free.map(({ name }) => name),
      valuesAt,
    ),
    roughErrors: (theta) =>
      free.map(
        (each) =>
          (each.kind === 'location' ? valuesAt(theta)[family.parameters.indexOf(each) + 1] : 1) / Math.sqrt(sample.n),
      ),
    domain: free.map((each) => (each.kind === 'limit' ? [0, Infinity] : [-Infinity, Infinity])),
    corner: free.find(({ name }) => name === family.corner)?.name,
    coarse: (rows) => (rows <= 100 ? termFor(3) : undefined),
  });
  const term = termFor();

  const guesses = family.starts(sample);
  const starts = guesses.map((values) =>
    parameters.map(({ name, transform }) =>
      transform.toCoordinate(start.get(name) ?? values[family.parameters.findIndex((each) => each.name === name)]),
    ),
  );
  const effort = { bounds: parameters.map((each) => each.bounds), absolute: 1e-12 * sample.n, iterations: 100 };
  const isPlain = fixed.size + bounds.size + start.size === 0;
  const errors = isPlain ? family.errors?.(guesses[0]) : undefined;
  const optimum = errors
    ? optimumAt(
        starts[0],
        term.value(starts[0]),
        errors.map((error, j) =>
          [...errors, 0].map((_, k) =>
            k === j ? (Math.sqrt(sample.n) * parameters[j].transform.slope(guesses[0][j])) / error : 0,
          ),
        ),
      )
    : bestOf(starts.map((theta) => minimise(term, theta, effort)).filter(({ converged }) => converged));
  if (!optimum || optimum.value === Infinity)
    return { family, reason: { code: 'no-maximum', message: 'no maximum of the likelihood was found' } };
  // A start that is already the top, as a closed form is, keeps all its digits.
  const estimation = estimationOf(
    term,
    parameters,
    starts.some((theta) => theta.every((at, j) => at === optimum.theta[j])) ? optimum : finished(optimum),
  );
  const otherStarts = starts.length > 1 && sample.n < SMALL_SAMPLE ? starts : [];
  return {
    family,
    data,
    origin,
    estimation: { ...estimation, otherStarts },
    distributionAt: (theta) => family.at(valuesAt(theta)),
  };
}

export function isUnfit(outcome: object): outcome is Unfit {
  return 'reason' in outcome && 'family' in outcome;
}

/** The estimates, the fit test and the notes of a family that has been maximised. */
export function report(fitted: FamilyFit, options: DistributionOptions): Solved<DistributionState> | Refusal {
  const { family, estimation, data } = fitted;
  const names = family.parameters.map(({ name }) => name);
  const inference = infer(
    estimation,
    { names, quantities: () => tailQuantities(fitted, options), derived: { expectedValue: family.mean } },
    options,
  );
  if (isRefusal(inference)) return inference;
  const { estimates, matrices, matrixNames, doubts } = inference;
  if (estimates.percentile && family.support === 'counts') estimates.percentile = wholeNumbers(estimates.percentile);

  const { n } = data.sample;
  const [k, logLikelihood] = [estimation.parameters.length, -estimation.optimum.value / 2];
  const test = fitTest(fitted);
  return {
    family: family.id,
    n,
    estimates,
    statistics: {
      ...test.statistics,
      logLikelihood,
      aic: 2 * k - 2 * logLikelihood,
      bic: k * Math.log(n) - 2 * logLikelihood,
    },
    matrices,
    matrixNames,
    notes: [
      ...(doubts.length > 0 ? [verdictOf(doubts)] : []),
      ...test.notes,
      ...notesOnLimits(family, estimates),
      ...inference.notes,
    ],
    state: { ...fitted, inference },
  };
}

/** A location is measured from the origin, a scale or a shape by its logarithm, and a ν that may be infinite as ln(1 + 1/ν). */
function transformOf({ kind }: FamilyParameter, origin: number): Transform {
  if (kind === 'location')
    return { ...IDENTITY, toCoordinate: (value) => value - origin, toValue: (at) => at + origin };
  if (kind !== 'limit') return LOG;
  return {
    toCoordinate: (value) => Math.log1p(1 / value),
    toValue: (at) => 1 / Math.expm1(at),
    slope: (value) => -value * (value + 1),
  };
}

function parameterOf(
  parameter: FamilyParameter,
  origin: number,
  [low, high]: Range = [-Infinity, Infinity],
): Parameter {
  const { name, kind } = parameter;
  const transform = transformOf(parameter, origin);
  const least = kind === 'location' ? -Infinity : kind === 'limit' ? parameter.least : 0;
  const bounds = [Math.max(low, least), Math.max(high, least)]
    .map(transform.toCoordinate)
    .sort((a, b) => a - b) as Range;
  return {
    name,
    label: labelOf(name),
    transform,
    bounds,
    atInfinity: kind === 'limit' ? parameter.atInfinity : undefined,
  };
}

/** P(X > a), and the smallest x with P(X ≤ x) ≥ percentile/100. For counts that runs smoothly until it is reported. */
function tailQuantities(
  { family: { support }, estimation, origin, distributionAt }: FamilyFit,
  { above, percentile }: DistributionOptions,
): Quantities {
  const uses = [...estimation.parameters.keys()];
  const quantities = new Map<string, Quantity>();
  if (above !== undefined) {
    const x = support === 'counts' ? Math.floor(above) : above - origin;
    const isCertain = support !== 'real' && x < 0;
    quantities.set('probabilityAbove', {
      value: (theta) => (isCertain ? 1 : distributionAt(theta).cdf(x, 'upper')),
      uses: isCertain ? [] : uses,
      transform: LOGIT,
    });
  }
  if (percentile !== undefined) {
    const transform = { real: undefined, unit: LOGIT, positive: LOG, 'non-negative': LOG, counts: undefined }[support];
    quantities.set('percentile', {
      value: (theta) => distributionAt(theta).quantile(percentile / 100) + origin,
      uses,
      transform,
    });
  }
  return quantities;
}

function wholeNumbers({ value, interval }: Estimate): Estimate {
  const whole = (x: number = NaN): number => Math.max(Math.ceil(x), 0);
  return {
    value: whole(value),
    interval: interval && { ...interval, low: whole(interval.low), high: whole(interval.high) },
  };
}

/** Why a value or an end of an interval is missing. */
function notesOnLimits({ parameters }: Family, estimates: Record<string, Estimate>): Note[] {
  const notes = parameters.flatMap((parameter): Note[] => {
    const { value, interval } = estimates[parameter.name];
    const name = labelOf(parameter.name).toLowerCase();
    if (parameter.kind !== 'limit' || interval?.high !== Infinity) return [];
    if (value < Infinity) return [{ code: 'open-interval', message: `The data sets no upper limit on the ${name}.` }];
    return [
      {
        code: 'limit',
        message: `${parameter.atInfinity} The best value of the ${name} is infinite, and its interval runs from ${brief(interval.low ?? parameter.least, 2)} up.`,
      },
    ];
  });
  if (!estimates.probabilityAbove || estimates.probabilityAbove.interval) return notes;
  return [
    ...notes,
    {
      code: 'certain',
      message: 'The threshold is out of the reach of this distribution, so the probability has no interval.',
    },
  ];
}
