import type { Model, Options } from '../models/model';
import { MOST_GROUPS_LISTED } from '../models/plots/groups';
import { isSampled, type Summary } from '../numeric/summary';
import type { Analysis, Drawing } from '../protocol/analysis';
import type { View } from '../protocol/plot';
import type { Control } from '../protocol/request';
import { hasEstimates, isRefusal, type Fit, type Refusal } from '../protocol/result';
import { sampleOf } from './baseline';
import { firstObservations, optionsOf, type Fits } from './fit';
import { modelOf, type Job } from './fit-tasks';
import { GROUPS_PER_BATCH, type Fitter } from './fitter';
import { once } from './memo';

/** What the panel shows beside a result, of the group that the view chooses. */
export async function display(
  fitter: Fitter,
  job: Job,
  outcome: Fits | Refusal,
  view: View,
  control: Control,
): Promise<Partial<Analysis>> {
  const { groups, options } = job;
  const model = modelOf(job);
  const fit = (wanted: Job): Promise<Fits | Refusal> => once('fit', wanted, () => fitter.fit(wanted, control));
  const fits = isRefusal(outcome) ? [] : outcome.fits;
  const group = fits.some((each) => each.group === view.group)
    ? view.group
    : (fits.find(hasEstimates) ?? fits.at(0))?.group;
  const picked = fits.findIndex(
    (each) => each.group === group && each.family === view.family && each.each === view.each,
  );
  const shown = Math.max(picked >= 0 ? picked : fits.findIndex((each) => each.group === group), 0);
  const summary =
    groups.find(({ group, each }) => group === fits.at(shown)?.group && each === fits.at(shown)?.each) ?? groups[0];
  const hints = model.hints ? await fitter.run('hints', { ...job, groups: [summary] }, control.signal) : {};
  const isBayesian = model.intervals === 'credible';
  const latest = summary.series[0].values.at((options.first ?? summary.n) - 1);
  const steps = isBayesian && !groups.some(isSampled) ? { count: summary.n, latest } : undefined;
  if (isRefusal(outcome)) return { hints, steps };

  const [drawing, percentiles] = await Promise.all([
    drawn(fitter, job, fits[shown], view, control),
    model.companion && isPlain(summary) && (!isSampled(summary) || summary.tally)
      ? fit({
          model: model.companion.id,
          groups: [summary],
          options: { level: options.level, independent: options.independent },
        })
      : undefined,
  ]);
  return {
    hints,
    shown,
    ...drawing,
    steps,
    fingerprint: JSON.stringify(
      groups
        .slice(0, MOST_GROUPS_LISTED)
        .map(({ series: [{ n, sum, min, max }] }) => [n, sum.toPrecision(12), min, max]),
    ),
    nextPrior: nextPriorOf(
      model,
      groups.filter((each) => fits.some((fit) => fit.group === each.group && hasEstimates(fit))),
      options,
    ),
    robust: isRefusal(percentiles) ? undefined : percentiles?.fits[0],
    sample: model.isSample && isPlain(summary) ? sampleOf(summary, options) : undefined,
  };
}

/** No value is only a limit. */
function isPlain({ series }: Summary): boolean {
  return series.every(({ role }) => role === 'x' || role === 'pair');
}

function nextPriorOf(model: Model, groups: Summary[], options: Options): Analysis['nextPrior'] {
  if (!model.nextPrior) return undefined;
  const priors = groups.map(
    (summary) =>
      model.nextPrior?.({ summary: firstObservations(summary, options), options: optionsOf(summary, options) }) ?? {},
  );
  if (groups[0].group === undefined) return priors[0];
  const entries = priors.flatMap((prior, i) =>
    Object.entries(prior).map(([name, value]) => [`${groups[i].group}.${name}`, value] as const),
  );
  return { groupPriors: { ...options.groupPriors, ...Object.fromEntries(entries) } };
}

/** The first batch is drawn as it was fitted. A later group is fitted again, beside as many as a plot can show. */
async function drawn(
  fitter: Fitter,
  job: Job,
  fit: Fit,
  view: View,
  { signal }: Control,
): Promise<Drawing | undefined> {
  if (!hasEstimates(fit)) return undefined;
  const index = job.groups.findIndex(({ group, each }) => group === fit.group && each === fit.each);
  const isTied = modelOf(job).tiesGroups?.(job.options);
  const groups = isTied
    ? job.groups
    : index < GROUPS_PER_BATCH
      ? job.groups.slice(0, GROUPS_PER_BATCH)
      : [...job.groups.slice(0, MOST_GROUPS_LISTED + 1), job.groups[index]];
  return fitter.run(
    'draw',
    { ...job, groups, shown: { group: fit.group, each: fit.each, family: fit.family }, view },
    signal,
  );
}
