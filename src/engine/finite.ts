import { filterRecord, mapRecord } from '../protocol/records';
import type { Comparison, Estimate, Fit } from '../protocol/result';

/** The fit without its numbers that JSON cannot carry. */
export function finiteFit<F extends Fit>(fit: F): F {
  const estimates = filterRecord(fit.estimates, ({ value }) => Number.isFinite(value));
  const lost = Object.keys(fit.estimates).filter((name) => !Object.hasOwn(estimates, name));
  const message = `No finite value was found for ${lost.join(', ')}.`;
  const needsNote =
    lost.some((name) => Number.isNaN(fit.estimates[name].value)) || (lost.length > 0 && fit.notes.length === 0);
  return withoutUndefined({
    ...fit,
    estimates: mapRecord(estimates, finiteEstimate),
    predictions: fit.predictions?.map(({ x, y }) => ({ x: finiteEstimate(x), y: finiteEstimate(y) })),
    statistics: filterRecord(fit.statistics, Number.isFinite),
    matrices: fit.matrices && filterRecord(fit.matrices, (matrix) => matrix.flat().every(Number.isFinite)),
    notes: [...fit.notes, ...(needsNote ? [{ code: 'not-finite', message, warning: true }] : [])].map(withoutUndefined),
  });
}

export function finiteEstimate({ value, se, interval, degreesOfFreedom, shares }: Estimate): Estimate {
  const finite = (n: number | undefined): number | undefined => (Number.isFinite(n) ? n : undefined);
  return withoutUndefined({
    value: value + 0, // Adding zero turns −0, which JSON cannot carry either, into 0.
    se: finite(se),
    degreesOfFreedom: finite(degreesOfFreedom),
    shares,
    interval: interval && withoutUndefined({ ...interval, low: finite(interval.low), high: finite(interval.high) }),
  });
}

export function finiteComparison({ difference, ratio, ...rest }: Comparison): Comparison {
  return withoutUndefined({
    ...rest,
    difference: finiteEstimate(difference),
    ratio: ratio && Number.isFinite(ratio.value) ? finiteEstimate(ratio) : undefined,
  });
}

function withoutUndefined<T extends object>(object: T): T {
  return filterRecord(object as Record<string, unknown>, (value) => value !== undefined) as T;
}
