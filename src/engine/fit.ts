import type { Model, Options, Ranking, StatefulFit } from '../models/model';
import { simulated } from '../models/simulation';
import { grouped } from '../protocol/words';
import { firstRows, isSampled, type Summary } from '../numeric/summary';
import { isRefusal, refuse, type Fit, type Fitted, type Refusal } from '../protocol/result';
import { finiteComparison, finiteEstimate, finiteFit } from './finite';

/** A result without what the reading adds. */
export type Fits = Omit<Fitted, 'status' | 'model' | 'data'>;

/** The fits of some of the groups. */
export interface FitBatch extends Fits {
  /** The first group's, if none could be fitted. */
  refusal?: Refusal;
}

/** The same in the thread that made it, where each group's fits still have their state. */
export interface SolvedBatch extends Omit<FitBatch, 'fits'> {
  fits: StatefulFit[][];
}

/**
 * Fits each group; one that cannot be fitted gets a note and no estimates. Groups are compared with `reference`, or
 * else with the first that was fitted.
 */
export function fitGroups(
  model: Model,
  whole: Summary[],
  options: Options,
  reference?: Summary,
  onProgress?: (done: number) => void,
): SolvedBatch {
  const groups = whole.map((summary) => firstObservations(summary, options));
  const joint = model.tiesGroups?.(options) ? model.fitTogether?.(groups, options, onProgress) : undefined;
  if (isRefusal(joint)) return { fits: [], notes: [], refusal: joint };
  const outcomes = groups.map((summary, i) => {
    const outcome =
      joint?.fits[i] ??
      fitGroup(model, summary, optionsOf(summary, options), (done) => onProgress?.((i + done) / groups.length));
    return isRefusal(outcome) || 'fits' in outcome ? outcome : { fits: [outcome], notes: [] };
  });
  const rankings = outcomes.map((outcome, i): Ranking => {
    const { group, each, n } = groups[i];
    const stepped =
      n < whole[i].n
        ? [
            {
              code: 'first',
              message: `Only the first ${grouped(n)} of the ${grouped(whole[i].n)} observations are used.`,
            },
          ]
        : [];
    const { fits, notes }: Ranking = isRefusal(outcome)
      ? { fits: [{ n, estimates: {}, statistics: {}, notes: [{ ...outcome.reason, warning: true }] }], notes: [] }
      : outcome;
    return {
      fits: fits.map((fit) => finiteFit({ group, each, ...fit, notes: [...fit.notes, ...stepped] })),
      notes: notes.map((note) =>
        group === undefined ? note : { ...note, group, message: `${group}: ${note.message}` },
      ),
    };
  });
  const fitted = groups.filter((_, i) => !isRefusal(outcomes[i]));
  const [first, ...others] = reference ? [reference, ...fitted] : fitted;
  const contrasts = others.map((other) => ({
    group: other.group ?? '',
    ...(!joint?.comparisons && model.compare?.(first, other, options)),
  }));
  const comparisons =
    joint?.comparisons ??
    contrasts.flatMap(({ group, difference, ratio, pValue }) =>
      difference && Number.isFinite(difference.value) ? [{ group, difference, ratio, pValue }] : [],
    );
  return {
    ...joint,
    ...(joint?.overall && {
      overall: joint.overall.map(({ group, ratio }) => ({ group, ratio: finiteEstimate(ratio) })),
    }),
    fits: rankings.map(({ fits }) => fits),
    comparisons: comparisons.map(finiteComparison),
    refusal: outcomes.every(isRefusal) ? outcomes[0] : undefined,
    notes: [...(joint?.notes ?? []), ...[...rankings, ...contrasts].flatMap(({ notes = [] }) => notes)],
  };
}

/** What can leave the thread. */
export function withoutState({ fits, ...batch }: SolvedBatch): FitBatch {
  return {
    ...batch,
    fits: fits
      .flat()
      .map(
        (fit) => Object.fromEntries(Object.entries(fit).filter(([key]) => key !== 'state' && key !== 'repeats')) as Fit,
      ),
  };
}

/** Only when every group fails is the whole a refusal. */
export function joined(batches: FitBatch[]): Fits | Refusal {
  const [{ refusal, comparisons: first, ...rest }] = batches;
  if (refusal && batches.every((batch) => batch.refusal)) return refusal;
  const comparisons = [first ?? [], ...batches.slice(1).map((batch) => batch.comparisons ?? [])].flat();
  return {
    ...rest,
    fits: batches.flatMap(({ fits }) => fits),
    ...(comparisons.length > 0 && { comparisons }),
    notes: batches.flatMap(({ notes }) => notes),
  };
}

/** The options with a group's own prior, where it has one. */
export function optionsOf({ group }: Summary, options: Options): Options {
  const own = Object.entries(options.groupPriors ?? {}).filter(([key]) => key.slice(0, key.lastIndexOf('.')) === group);
  return { ...options, ...Object.fromEntries(own.map(([key, value]) => [key.slice(key.lastIndexOf('.') + 1), value])) };
}

/** The observations that a stepped update has reached. */
export function firstObservations(summary: Summary, { first = Infinity }: Options): Summary {
  return first < summary.n && !isSampled(summary) ? firstRows(summary, first) : summary;
}

function fitGroup(
  model: Model,
  summary: Summary,
  options: Options,
  onProgress: (done: number) => void,
): StatefulFit | Ranking | Refusal {
  if ((options.first ?? Infinity) < summary.n)
    return refuse('cannot-step', 'Stepping through observations needs every value, and so at most a million of them.');
  const extreme = summary.series.find(
    ({ squares, min, max }) => !Number.isFinite(squares) || (min < max && squares < 1e-300),
  );
  if (extreme && model.needs === 'moments')
    return refuse(
      'out-of-range',
      `The variance of "${extreme.name}" is beyond double precision. Give it in another unit.`,
    );
  const fit = model.fit(summary, options, onProgress);
  if (!options.simulate || !model.experiment || !('estimates' in fit)) return fit;
  return { ...fit, ...simulated(model, model.experiment({ summary, options, fit }), options.simulate, options) };
}
