import type { Dependence } from '../numeric/dependence';
import { summaryOfMoments, type Summary } from '../numeric/summary';
import type { Declaration } from '../protocol/declaration';
import type { TypedSummary } from '../protocol/request';
import { refuse, type Refusal } from '../protocol/result';
import { listed } from '../protocol/words';
import type { Reduced } from '../data/plan';

/** A typed summary in place of a pass over data. */
export function reduceTyped(model: Declaration, typed: TypedSummary): Reduced | Refusal {
  const { n, mean, sd } = typed;
  if (!model.takesSummary) return refuse('needs-values', `${model.title} needs the values themselves, not a summary.`);
  const missing = model.takesSummary.filter((name) => typed[name] === undefined && !(name === 'sd' && n === 1));
  if (missing.length > 0) return refuse('missing-option', `Give the sample's ${listed(missing)}.`);
  if (!Number.isInteger(n) || n < 1)
    return refuse('bad-summary', "A summary's n must be a whole number of at least 1.");
  if (!Number.isFinite(mean)) return refuse('bad-summary', "A summary's mean must be a number.");
  if (sd !== undefined && !(Number.isFinite(sd) && sd >= 0)) {
    return refuse('bad-summary', "A summary's sd must be a number of at least 0.");
  }
  if (model.roles[0].accepts === 'count' && mean < 0)
    return refuse('bad-summary', 'The mean of counts cannot be negative.');
  return { ...reduceNothing(), groups: [summaryOfTyped(typed)] };
}

/** For a model that takes no data. */
export function reduceNothing(): Reduced {
  return {
    groups: [summaryOfTyped({ n: 1, mean: 0 })],
    reading: { layout: 'given', used: [], skipped: 0, passedOver: [], preview: [] },
    notes: [],
  };
}

export function summaryOfTyped({ n, mean, sd = 0 }: TypedSummary, dependence?: Dependence): Summary {
  return { ...summaryOfMoments(n, mean, (n - 1) * sd ** 2), dependence };
}
