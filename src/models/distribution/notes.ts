import type { Fit, Note } from '../../protocol/result';
import type { Family } from './family';
import type { Peak } from './likelihood';
import { labelOf } from './quantities';

/** Why a family's fit lacks a value, an error, an end of an interval or a p-value. */
export function notesOnEstimates(family: Family, peak: Peak, { estimates, statistics }: Fit): Note[] {
  const notes: Note[] = [];
  const last = family.parameters[family.parameters.length - 1];
  const { value, interval } = estimates[last.name];
  if (last.kind === 'limit') {
    const name = labelOf(last.name).toLowerCase();
    if (value === Infinity) {
      const message = `${last.atInfinity} The best value of the ${name} is infinite, and its interval runs from ${short(interval?.low ?? last.least)} up.`;
      notes.push({ code: 'limit', message });
    } else if (peak.isAtBound) {
      const message = `The best value of the ${name} is on the boundary, ${last.least}, so it has no symmetric error. The data's tails may be heavier still.`;
      notes.push({ code: 'boundary', message, warning: true });
    }
  }
  for (const [name, estimate] of Object.entries(estimates)) {
    const { low = 0, high = 0 } = estimate.interval ?? {};
    if (estimate.value === Infinity || Number.isFinite(high - low)) continue;
    const side = high === Infinity ? 'upper' : 'lower';
    notes.push({
      code: 'open-interval',
      message: `The data sets no ${side} limit on the ${labelOf(name).toLowerCase()}.`,
    });
  }
  if (estimates.probabilityAbove && !estimates.probabilityAbove.interval) {
    const message = 'The threshold is out of the reach of this distribution, so the probability has no interval.';
    notes.push({ code: 'certain', message });
  }
  if (peak.errorAxes.length === 0) {
    const message = 'The likelihood is too flat at its top for symmetric errors, so read the intervals.';
    notes.push({ code: 'flat', message, warning: true });
  }
  if (statistics.pValue === undefined) {
    notes.push({
      code: 'no-fit-test',
      message: 'There are too few values, or too few different ones, to test the fit, so it has no p-value.',
    });
  }
  return notes;
}

/** Whether to trust a fit. `subject` names it at the start of a sentence. */
export function verdictOn(fit: Fit, subject: string): Note[] {
  const { n, statistics } = fit;
  const count = n === 1 ? 'one value' : `${n} values`;
  const few = `With only ${count}, the intervals tend to be too narrow, and a wrong family is hard to detect.`;
  return [
    ...(statistics.pValue < 0.05 ? [{ code: 'poor-fit', message: `${subject} ${misfitOf(fit)}`, warning: true }] : []),
    ...(n < 15 ? [{ code: 'few-values', message: few }] : []),
  ];
}

function misfitOf({ n, statistics: { pValue, largestGap }, notes }: Fit): string {
  const test = `fit test p ${pValue < 0.001 ? '< 0.001' : `= ${short(pValue)}`}`;
  const gap = `Its cumulative share differs from the data's by up to ${short(100 * largestGap)} percentage points.`;
  const isSlight = n >= 5000 && largestGap < 0.01 && !notes.some(({ code }) => code === 'outlier');
  return isSlight
    ? `does not fit exactly (${test}), but so many values reveal even a slight misfit. ${gap}`
    : `fits badly (${test}). ${gap} Look at the Q-Q plot before relying on it, above all in the tails.`;
}

function short(value: number): number {
  return Number(value.toPrecision(2));
}
