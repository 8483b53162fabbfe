import type { Model, Options, Ranking } from '../models/model';
import { firstRows, isSampled, type Summary } from '../numeric/summary';
import { isRefusal, refuse, type Comparison, type Fitted, type Refusal } from '../protocol/result';
import { finiteEstimate, finiteFit } from './finite';
import type { Reduced } from '../data/plan';

export type Fits = Pick<Fitted, 'fits' | 'comparisons' | 'notes'>;

/** The fits of some of the groups. */
export interface Batch extends Required<Fits> {
  /** The first group's, if none could be fitted. */
  refusal?: Refusal;
}

/**
 * Fits each group; one that cannot be fitted gets a note and no estimates. Groups are compared with `reference`, or
 * else with the first that was fitted.
 */
export function fitGroups(
  model: Model,
  whole: Summary[],
  options: Options,
  reference: Summary | undefined,
  onProgress?: (done: number) => void,
): Batch {
  const groups = whole.map((summary) => observed(summary, options));
  const outcomes = groups.map((summary, i) =>
    fitGroup(model, summary, optionsOf(summary, options), (done) => onProgress?.((i + done) / groups.length)),
  );
  const rankings = outcomes.map((outcome, i): Ranking => {
    const { group, n } = groups[i];
    const { fits, notes }: Ranking = isRefusal(outcome)
      ? { fits: [{ n, estimates: {}, statistics: {}, notes: [{ ...outcome.reason, warning: true }] }], notes: [] }
      : outcome;
    return {
      fits: fits.map((fit) => finiteFit({ group, ...fit })),
      notes: notes.map((note) =>
        group === undefined ? note : { ...note, group, message: `${group}: ${note.message}` },
      ),
    };
  });
  const fitted = groups.filter((_, i) => !isRefusal(outcomes[i]));
  const [first, ...others] = reference ? [reference, ...fitted] : fitted;
  const comparisons = others.flatMap((other) => {
    const comparison = compared(model, first, other, options);
    return comparison ? [{ group: other.group ?? '', ...comparison }] : [];
  });
  return {
    fits: rankings.flatMap(({ fits }) => fits),
    comparisons,
    refusal: outcomes.every(isRefusal) ? outcomes[0] : undefined,
    notes: rankings.flatMap(({ notes }) => notes),
  };
}

/** Only when every group fails is the whole a refusal. */
export function joined(batches: Batch[]): Fits | Refusal {
  if (batches[0].refusal && batches.every(({ refusal }) => refusal)) return batches[0].refusal;
  const comparisons = batches.flatMap((batch) => batch.comparisons);
  return {
    fits: batches.flatMap(({ fits }) => fits),
    ...(comparisons.length > 0 && { comparisons }),
    notes: batches.flatMap(({ notes }) => notes),
  };
}

export function resultOf(model: Model, { reading, notes }: Reduced, fits: Fits): Fitted {
  // The reading belongs to the cache, and the result to the caller.
  const read = structuredClone({ reading, notes });
  return { status: 'fitted', model: model.id, data: read.reading, ...fits, notes: [...read.notes, ...fits.notes] };
}

export function compared(
  model: Model,
  first: Summary,
  other: Summary,
  options: Options,
): Omit<Comparison, 'group'> | undefined {
  const { difference, ratio } = model.compare?.(first, other, options) ?? {};
  if (!difference || !Number.isFinite(difference.value)) return undefined;
  return {
    difference: finiteEstimate(difference),
    ...(ratio && Number.isFinite(ratio.value) && { ratio: finiteEstimate(ratio) }),
  };
}

/** The options with a group's own prior, where it has one. */
export function optionsOf({ group }: Summary, options: Options): Options {
  const own = Object.entries(options.groupPriors ?? {}).filter(([key]) => key.slice(0, key.lastIndexOf('.')) === group);
  return { ...options, ...Object.fromEntries(own.map(([key, value]) => [key.slice(key.lastIndexOf('.') + 1), value])) };
}

/** The observations that a stepped update has reached. */
export function observed(summary: Summary, { first = Infinity }: Options): Summary {
  return first < summary.n && !isSampled(summary) ? firstRows(summary, first) : summary;
}

function fitGroup(
  model: Model,
  summary: Summary,
  options: Options,
  onProgress: (done: number) => void,
): Ranking | Refusal {
  if ((options.first ?? Infinity) < summary.n) {
    return refuse('cannot-step', 'Stepping through observations needs every value, and so at most a million of them.');
  }
  const extreme = summary.series.find(
    ({ squares, min, max }) => !Number.isFinite(squares) || (min < max && squares < 1e-300),
  );
  if (extreme && model.needs === 'moments') {
    return refuse(
      'out-of-range',
      `The variance of "${extreme.name}" is beyond double precision. Give it in another unit.`,
    );
  }
  const outcome = model.fit(summary, options, onProgress);
  return isRefusal(outcome) || 'fits' in outcome ? outcome : { fits: [outcome], notes: [] };
}
