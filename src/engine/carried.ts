import { sum } from 'd3-array';
import { parseFormula } from '../formula/parse';
import { quantileFor } from '../inference/estimation';
import { inputsOf, pairOf, type Inputs } from '../inference/inputs';
import { IDENTITY, LOG } from '../inference/quantity';
import type { Settings } from '../inference/settings';
import { dot } from '../numeric/vector';
import { twoSided } from '../numeric/special';
import type { Request } from '../protocol/request';
import { isRefusal, type Estimate, type Fit, type Refusal } from '../protocol/result';
import type { Fits } from './fit';

/**
 * A measured input in a column's formula is one measurement, common to all rows. Its error is carried by the derivative
 * of each estimate, which comes from doing the whole analysis again to each side of it.
 */
export interface Carried {
  inputs: Inputs;
  /** The derived quantities of inputs alone, which the fit takes for exact, and the level of their intervals. */
  ofInputs: string[];
  level: number;
  /** The request with those inputs exact, one of them moved by so many standard deviations. */
  requestAt: (moved?: number, by?: number) => Request;
}

const STEP = 0.1;

/** Undefined unless a column uses an input that has an error. Those correlated with one are carried too. */
export function carriedInputs(request: Request, settings: Settings, inColumns: string[] = []): Carried | undefined {
  const names = new Set(inColumns.filter((name) => settings.given?.[name].error));
  const keys = Object.keys(settings.correlations ?? {});
  for (const name of names)
    for (const pair of keys.map(pairOf)) if (pair.includes(name)) pair.forEach((other) => names.add(other));
  if (names.size === 0) return undefined;
  const inputs = inputsOf({
    ...settings,
    given: Object.fromEntries(Object.entries(settings.given ?? {}).filter(([name]) => names.has(name))),
  });
  const correlations = Object.fromEntries(
    Object.entries(settings.correlations ?? {}).filter(([key]) => !names.has(pairOf(key)[0])),
  );
  const requestAt = (moved: number = -1, by: number = 0): Request => {
    const exact = inputs.names.map(
      (name, j) => [name, inputs.values[j] + (j === moved ? by * Math.hypot(...inputs.factor[j]) : 0)] as const,
    );
    return {
      ...request,
      options: {
        ...request.options,
        given: { ...(request.options?.given as object), ...Object.fromEntries(exact) },
        correlations,
      },
    };
  };
  const known = ['pi', ...Object.keys(settings.given ?? {})];
  const ofInputs = Object.entries(settings.derived ?? {}).flatMap(([name, text]) => {
    const formula = parseFormula(text);
    if (isRefusal(formula) || !formula.names.every((token) => known.includes(token.text))) return [];
    known.push(name);
    return [name];
  });
  return { inputs, ofInputs, level: settings.level, requestAt };
}

/** Adds the inputs' errors to every estimate of fits that took them as exact. */
export async function withCarried(
  fits: Fits,
  { inputs, ofInputs, level, requestAt }: Carried,
  refit: (request: Request) => Promise<Fits | Refusal>,
): Promise<Fits | Refusal> {
  const sides: Fits[][] = [];
  for (const j of inputs.names.keys()) {
    const pair = [await refit(requestAt(j, -STEP)), await refit(requestAt(j, STEP))];
    const refusal = pair.find(isRefusal);
    if (refusal) return refusal;
    sides.push(pair as Fits[]);
  }
  const slopesOf = (find: (other: Fits) => Estimate | undefined): number[] =>
    sides.map(
      ([before, after], j) =>
        ((find(after)?.value ?? NaN) - (find(before)?.value ?? NaN)) / (2 * STEP * Math.hypot(...inputs.factor[j])) ||
        0,
    );
  const componentsOf = (slopes: number[]): number[] =>
    slopes.map((_, k) => sum(slopes, (slope, j) => slope * inputs.factor[j][k]));
  const carry = <E extends Estimate | undefined>(estimate: E, find: (other: Fits) => Estimate | undefined): E =>
    (estimate && widened(estimate, slopesOf(find), componentsOf(slopesOf(find)), inputs)) as E;

  const carryFit = (fit: Fit): Fit => {
    const twin = ({ fits: all }: Fits): Fit | undefined =>
      all.find(({ group, family }) => group === fit.group && family === fit.family);
    const estimates = Object.entries(fit.estimates).map(([name, estimate]) => {
      const { value, interval = { low: value, high: value, level, method: 'propagated error' } } = estimate;
      const own = ofInputs.includes(name) ? { se: 0, ...estimate, interval } : estimate;
      const whole = carry(own, (other) => twin(other)?.estimates[name]);
      return [name, whole === own ? estimate : whole] as const;
    });
    const predictions = fit.predictions?.map(({ x, y }, i) => ({
      x: carry(x, (other) => twin(other)?.predictions?.[i]?.x),
      y: carry(y, (other) => twin(other)?.predictions?.[i]?.y),
    }));
    const parts = fit.matrixNames?.map((name) => componentsOf(slopesOf((other) => twin(other)?.estimates[name]))) ?? [];
    const covariance = fit.matrices?.covariance?.map((row, i) =>
      row.map((entry, j) => entry + dot(parts[i], parts[j])),
    );
    const correlation = covariance?.map((row, i) =>
      row.map((entry, j) => entry / Math.sqrt(covariance[i][i] * covariance[j][j])),
    );
    return {
      ...fit,
      estimates: Object.fromEntries(estimates),
      ...(predictions && { predictions }),
      ...(covariance && correlation && { matrices: { correlation, covariance } }),
    };
  };
  const comparisons = fits.comparisons?.map((each, i) => {
    const difference = carry(each.difference, (other) => other.comparisons?.[i]?.difference);
    const { value, se, degreesOfFreedom } = difference;
    return {
      ...each,
      difference,
      ...(each.ratio && { ratio: carry(each.ratio, (other) => other.comparisons?.[i]?.ratio) }),
      ...(se && difference !== each.difference && { pValue: twoSided(value / se, degreesOfFreedom) }),
    };
  });
  return { ...fits, fits: fits.fits.map(carryFit), ...(comparisons && { comparisons }) };
}

function widened(estimate: Estimate, slopes: number[], components: number[], { names, factor }: Inputs): Estimate {
  const { value, interval, degreesOfFreedom = Infinity, shares = {} } = estimate;
  const extra = Math.hypot(...components);
  // An estimate with no interval was withheld.
  if (!(extra > 1e-9 * Math.abs(value)) || !interval) return estimate;
  const before = quantileFor(interval.level, degreesOfFreedom);
  const own = estimate.se ?? ((interval.high ?? Infinity) - (interval.low ?? -Infinity)) / (2 * before);
  const se = Math.hypot(own, extra);
  // Welch and Satterthwaite's degrees of freedom.
  const degrees = degreesOfFreedom * (se / own) ** 4 || Infinity;
  const after = quantileFor(interval.level, degrees);
  // A spread has no ± error and cannot be negative, so it is widened on a log scale.
  const { toCoordinate, toValue, slope } = estimate.se === undefined && (interval.low ?? 0) > 0 ? LOG : IDENTITY;
  const centre = toCoordinate(value);
  const moved = (end: number, side: number): number =>
    toValue(centre + side * after * Math.hypot((toCoordinate(end) - centre) / before, extra / slope(value)));
  const added = names
    .map((name, j) => [name, (slopes[j] * dot(factor[j], components)) / se ** 2] as const)
    .filter(([, share]) => Math.abs(share) > 1e-9);
  return {
    ...estimate,
    ...(estimate.se !== undefined && {
      se,
      shares: Object.fromEntries([
        ...Object.entries(shares).map(([name, share]) => [name, share * (own / se) ** 2] as const),
        ...added,
      ]),
    }),
    ...(degrees < Infinity && { degreesOfFreedom: degrees }),
    interval: {
      ...interval,
      ...(interval.low !== undefined && { low: moved(interval.low, -1) }),
      ...(interval.high !== undefined && { high: moved(interval.high, 1) }),
    },
  };
}
