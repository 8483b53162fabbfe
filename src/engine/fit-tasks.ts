import { MODELS } from '../models';
import type { FittedGroup, Model, Options, StatefulFit } from '../models/model';
import { simulationPlots } from '../models/simulation';
import type { Summary } from '../numeric/summary';
import type { Drawing } from '../protocol/analysis';
import { declarationOf, type Hint, type Range } from '../protocol/declaration';
import type { View } from '../protocol/plot';
import { hasEstimates, type Fit } from '../protocol/result';
import type { TaskContext } from '../threads/pool';
import { fitGroups, firstObservations, optionsOf, withoutState, type FitBatch, type SolvedBatch } from './fit';

/** What every task on summaries is given. A model crosses to a worker as its id. */
export interface Job {
  model: string;
  groups: Summary[];
  options: Options;
  /** The same for the same summaries. With it, a thread keeps its last fit for the plots that will be asked for. */
  dataId?: number;
}

const MOST_LINES_REVEALED = 1000;

/** The work on summaries, as functions of one cloneable value, so that each can run in any thread. */
export const fitTasks = {
  fit: (job: Job & { reference?: Summary }, { onProgress }: Pick<TaskContext, 'onProgress'>): FitBatch =>
    withoutState(solve(job, job.reference, onProgress)),
  draw,
  hints: (job: Job): Record<string, Hint> => modelOf(job).hints?.(job.groups[0], job.options) ?? {},

  /** The first source lines behind a bar of the histogram. */
  linesBetween({
    groups: [
      {
        series: [{ values }],
        lines,
      },
    ],
    range: [low, high],
  }: Job & { range: Range }): number[] {
    const found: number[] = [];
    for (let row = 0; row < values.length && found.length < MOST_LINES_REVEALED; row++)
      if (values[row] >= low && values[row] < high) found.push(lines[row]);
    return found;
  },
};

export type FitTasks = typeof fitTasks;

export function modelOf(job: Pick<Job, 'model'>): Model {
  return declarationOf(MODELS, job.model);
}

const lastSolved = new Map<string, { key: string; batch: SolvedBatch }>();

export function forgetFits(): void {
  lastSolved.clear();
}

function solve(job: Job, reference?: Summary, onProgress?: (done: number) => void): SolvedBatch {
  const { model, groups, options, dataId } = job;
  const key = JSON.stringify([dataId, options, groups.map(({ group, each }) => [group, each])]);
  const last = lastSolved.get(model);
  if (dataId !== undefined && last?.key === key) return last.batch;
  const batch = fitGroups(modelOf(job), groups, options, reference, onProgress);
  if (dataId !== undefined && !reference) lastSolved.set(model, { key, batch });
  return batch;
}

/** The plots and the working of one fit, and the plots of the job's groups together. */
function draw(job: Job & { shown: Pick<Fit, 'group' | 'each' | 'family'>; view: View }): Drawing {
  const { groups, options, shown, view } = job;
  const model = modelOf(job);
  const isShown = ({ group, each, family }: Fit): boolean =>
    group === shown.group && each === shown.each && family === shown.family;
  const batch = solve(job);
  const fitted = batch.fits.flatMap((ranking, i): FittedGroup[] => {
    const fit = ranking.find(isShown) ?? ranking[0];
    return hasEstimates(fit)
      ? [
          {
            summary: firstObservations(groups[i], options),
            options: optionsOf(groups[i], options),
            fit,
            ranking,
            state: fit.state,
            isShown: isShown(fit),
          },
        ]
      : [];
  });
  const group = fitted.find((each) => each.isShown) ?? fitted[0];
  const { simulation, repeats }: StatefulFit = group.fit;
  const suffix = [group.fit.each, group.fit.group]
    .flatMap((label) => (label === undefined ? [] : [` · ${label}`]))
    .join('');
  return {
    plots: [
      ...(simulation && repeats ? simulationPlots(model, simulation, repeats, options.level) : []),
      ...((fitted.length > 1 && model.groupPlots?.(fitted, view, batch)) || []),
      ...model.plots(group, view).map((plot) => ({ ...plot, title: plot.title + suffix })),
    ],
    working: model.working(group),
    network: model.network?.(group),
  };
}
