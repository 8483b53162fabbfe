import { MODELS } from '../models';
import type { Model, Options } from '../models/model';
import type { Summary } from '../numeric/summary';
import type { Drawing } from '../protocol/analysis';
import { declarationOf, type Hint, type Range } from '../protocol/declaration';
import type { View } from '../protocol/plot';
import type { Fit } from '../protocol/result';
import type { TaskContext } from '../threads/pool';
import { draw, linesBetween } from './draw';
import { fitGroups, type Batch } from './fit';

/** What every task on summaries is given. A model crosses to a worker as its id. */
export interface Job {
  model: string;
  groups: Summary[];
  options: Options;
}

/** The work on summaries, as functions of one cloneable value, so that each can run in any thread. */
export const fitTasks = {
  fit: (job: Job & { reference?: Summary }, { onProgress }: Pick<TaskContext, 'onProgress'>): Batch =>
    fitGroups(modelOf(job), job.groups, job.options, job.reference, onProgress),
  draw: (job: Job & { fits: Fit[]; fit: Fit; view: View }): Drawing =>
    draw(modelOf(job), job.groups, job.options, job.fits, job.fit, job.view),
  hints: (job: Job): Record<string, Hint> => modelOf(job).hints?.(job.groups[0], job.options) ?? {},
  linesBetween: (job: Job & { range: Range }): number[] => linesBetween(job.groups[0], job.range),
};

export type FitTasks = typeof fitTasks;

export function modelOf(job: Pick<Job, 'model'>): Model {
  return declarationOf(MODELS, job.model);
}
