import { range } from 'd3-array';
import { isMixture, mixtureOf } from '../../distributions/mixture';
import { constant, subtract, variable } from '../../formula/algebra';
import { infer, type Inference } from '../../inference/infer';
import { roughError } from '../../inference/profile';
import {
  constantQuantity,
  formulaQuantity,
  LOG,
  LOGIT,
  type Quantities,
  type Quantity,
} from '../../inference/quantity';
import { wantsPosterior } from '../../inference/settings';
import { SAMPLED, verdictOf } from '../../inference/verdict';
import { isRefusal, type Estimate, type Note, type Refusal } from '../../protocol/result';
import { brief } from '../../report/round';
import type { StatefulFit } from '../model';
import { fitTest } from './fit-test';
import { labelOf } from './labels';
import { fittedCount, isUnfit, maximise, type FamilyFit } from './maximise';
import type { DistributionOptions } from './options';

export type DistributionState = FamilyFit & { inference: Inference };

export type DistributionFit = StatefulFit<DistributionState>;

/** What a typed density adds to its fit. */
export interface Extras {
  quantities?: (known: Quantities) => Quantities;
  doubts?: string[];
  notes?: Note[];
}

/** The estimates, the fit test and the notes of a family that has been maximised. */
export function inferFamily(
  found: FamilyFit,
  options: DistributionOptions,
  extras: Extras = {},
  onProgress?: (done: number) => void,
): DistributionFit | Refusal {
  const { family, data } = found;
  const surplus = surplusComponent(found, options);
  const fitted =
    surplus && !wantsPosterior(options)
      ? { ...found, estimation: { ...found.estimation, withheld: [...found.estimation.parameters.keys()] } }
      : found;
  const { estimation } = fitted;
  const names = family.parameters.map(({ name }) => name);
  const count = isMixture(family) ? family.componentsAt([]).length : 0;
  if (isMixture(family)) names.splice(-family.base.parameters.length, 0, `weight${count}`);
  const quantities = (known: Quantities): Quantities =>
    new Map([
      ...lastWeight(count, known),
      ...(extras.quantities?.(known) ?? []),
      ...distributionQuantities(fitted, options),
    ]);
  const inference = infer(
    estimation,
    {
      names,
      quantities,
      derived: (): Record<string, string> => (family.mean ? { expectedValue: family.mean } : {}),
      onProgress,
    },
    options,
  );
  if (isRefusal(inference)) return inference;
  const { estimates } = inference.fit;
  if (estimates.percentile && family.support === 'counts') estimates.percentile = wholeNumbers(estimates.percentile);

  const test = data.censored ? { statistics: {}, notes: [] } : fitTest(fitted);
  const doubts = [...(extras.doubts ?? []), ...(surplus ? [surplus] : []), ...inference.doubts()];
  return {
    family: family.id,
    n: data.sample.n,
    ...inference.fit,
    statistics: { ...test.statistics, ...criteriaOf(fitted), ...inference.fit.statistics },
    notes: [
      ...(doubts.length > 0 || inference.posterior ? [verdictOf(doubts, SAMPLED)] : []),
      assumptionsOf(fitted),
      ...test.notes,
      ...(inference.posterior ? [] : notesOnLimits(fitted, estimates)),
      ...(extras.notes ?? []),
      ...inference.notes,
    ],
    state: { ...fitted, inference },
  };
}

/** The parameters' values and the information criteria alone, which take no work beyond the maximum. */
export function valuesAlone(fitted: FamilyFit): DistributionFit {
  const { parameters, optimum } = fitted.estimation;
  const values = parameters.map(
    ({ name, transform }, j) => [name, { value: transform.toValue(optimum.theta[j]) }] as const,
  );
  return {
    family: fitted.family.id,
    n: fitted.data.sample.n,
    estimates: Object.fromEntries(values),
    statistics: criteriaOf(fitted),
    notes: [],
  };
}

export function criteriaOf(fitted: FamilyFit): Record<'logLikelihood' | 'aic' | 'bic', number> {
  const [k, { value }] = [fittedCount(fitted), fitted.estimation.optimum];
  return { logLikelihood: -value / 2, aic: value + 2 * k, bic: value + k * Math.log(fitted.data.sample.n) };
}

function assumptionsOf({ family, data: { isRounded, step = 0, window } }: FamilyFit): Note {
  const hasCells = isRounded && family.support !== 'counts';
  const rounding = hasCells ? `, rounded to steps of ${brief(step)}` : '';
  const seen = window
    ? `, seen only ${[window[0] > -Infinity && `from ${brief(window[0])}`, window[1] < Infinity && `up to ${brief(window[1])}`].filter(Boolean).join(' ')}`
    : '';
  const fixes = hasCells ? [{ label: 'Take the values as exact', options: { rounded: false } }] : undefined;
  return {
    code: 'errors',
    message: `Errors assume independent values from this distribution${rounding}${seen}.`,
    ...(fixes && { fixes }),
  };
}

/**
 * Says so if one component fewer fits nearly as well. The likelihood ratio of mixtures is not χ², so the threshold is a
 * rule of thumb: 3 for each added parameter, and 2 more.
 */
function surplusComponent({ family, data, estimation }: FamilyFit, { level }: DistributionOptions): string | undefined {
  if (!isMixture(family)) return undefined;
  const count = family.componentsAt([]).length;
  const fewer = maximise(count > 2 ? mixtureOf(family.base, count - 1) : family.base, data, { level });
  const gain = isUnfit(fewer) ? Infinity : fewer.estimation.optimum.value - estimation.optimum.value;
  if (gain > 3 * (family.base.parameters.length + 1) + 2) return undefined;
  return `The data does not show ${count} components: ${count - 1} ${count > 2 ? 'fit' : 'fits'} about as well, so these values mean little.`;
}

function lastWeight(count: number, known: Quantities): [string, Quantity][] {
  const rest = range(1, count).reduce((left, k) => subtract(left, variable(`weight${k}`)), constant(1));
  return count > 0 ? [[`weight${count}`, { ...formulaQuantity(rest, known), transform: LOGIT }]] : [];
}

/** P(X > a), and the smallest x with P(X ≤ x) ≥ percentile/100. For counts the quantile is continuous here, and is rounded up afterwards. */
function distributionQuantities(
  { family: { support, mean }, data, estimation, origin, distributionAt }: FamilyFit,
  { above, percentile }: DistributionOptions,
): Quantities {
  const uses = [...estimation.parameters.keys()];
  const quantities = new Map<string, Quantity>();
  if (above !== undefined) {
    const x = support === 'counts' ? Math.floor(above) : above - origin;
    const isCertain = support !== 'real' && x < 0;
    quantities.set('probabilityAbove', {
      value: (theta) => distributionAt(theta).cdf(x, 'upper'),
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
  const meanAt = (theta: number[]): number => distributionAt(theta).mean ?? NaN;
  const { theta } = estimation.optimum;
  if (!mean && Number.isFinite(meanAt(theta))) {
    // Symmetry can hold the mean still, and what quadrature leaves of its changes is rounding.
    const rounding = 1e-10 * data.sample.sd;
    const isStill = uses.every(
      (j) => Math.abs(meanAt(theta.with(j, theta[j] + roughError(estimation, j) / 10)) - meanAt(theta)) < rounding,
    );
    const still = Math.abs(meanAt(theta)) < rounding ? 0 : meanAt(theta);
    quantities.set('expectedValue', isStill ? constantQuantity(still) : { value: meanAt, uses });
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
function notesOnLimits({ family: { parameters }, estimation }: FamilyFit, estimates: Record<string, Estimate>): Note[] {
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
  if (!estimates.probabilityAbove || estimates.probabilityAbove.interval || estimation.withheld) return notes;
  const message = 'The threshold is out of the reach of this distribution, so the probability has no interval.';
  return [...notes, { code: 'certain', message }];
}
