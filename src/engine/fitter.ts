import type { Summary } from '../numeric/summary';
import type { Control } from '../result/request';
import { fitTasks, modelOf, type FitTasks, type Job } from './fit-tasks';
import type { Pool } from './node/pool';
import type { TaskInput, TaskOutput } from './node/protocol';

/** Closed-form work on this much data is done before a worker could have started. */
const MOST_ROWS_IN_THREAD = 10_000;
const MOST_GROUPS_IN_THREAD = 20;

interface Remembered {
  key: string;
  output: unknown;
}

/** Runs work on summaries in this thread when it is brief, and in a worker when it could stall the thread. */
export class Fitter {
  /** The latest output of each task and model, for as long as the reader's cache holds the summary. */
  private readonly latest = new WeakMap<Summary, Map<string, Remembered>>();

  /** Without a pool, everything runs in this thread. */
  constructor(private readonly pool?: Pool) {}

  /** As `run`, but a repeat, as when only the view changes, is not redone. Do not write to the output. */
  async once<N extends 'fit' | 'glance'>(task: N, job: TaskInput<N> & Job, control: Control): Promise<TaskOutput<N>> {
    const known = this.latest.get(job.groups[0]) ?? new Map<string, Remembered>();
    this.latest.set(job.groups[0], known);
    const slot = `${task} ${job.model}`;
    const key = JSON.stringify([job.groups.length, job.options]);
    const last = known.get(slot);
    const output = last?.key === key ? (last.output as TaskOutput<N>) : await this.run(task, job, control);
    known.set(slot, { key, output });
    return output;
  }

  async run<N extends keyof FitTasks>(task: N, job: TaskInput<N> & Job, control: Control): Promise<TaskOutput<N>> {
    const { signal } = control;
    const onProgress = (done: number): void => control.onProgress?.({ stage: 'fitting', done });
    signal?.throwIfAborted();
    if (this.pool && !isBrief(task, job)) return this.pool.run(task, job, { signal, onProgress });
    return fitTasks[task](job as never, onProgress) as TaskOutput<N>;
  }
}

function isBrief(task: keyof FitTasks, job: Job): boolean {
  const { needs } = modelOf(job);
  if (task === 'hints' && needs !== 'rows') return true;
  if (needs === 'rows' || job.groups.length > MOST_GROUPS_IN_THREAD) return false;
  if (task === 'fit' && needs === 'moments' && job.options.first === undefined) return true;
  return job.groups.reduce((rows, { lines }) => rows + lines.length, 0) <= MOST_ROWS_IN_THREAD;
}
