import type { Summary } from '../numeric/summary';
import type { Control } from '../protocol/request';
import { hasEstimates, type Refusal } from '../protocol/result';
import { joined, type Batch, type Fits } from './fit';
import { fitTasks, modelOf, type FitTasks, type Job } from './fit-tasks';
import type { Pool } from '../threads/pool';

/** Closed-form work on this much data is done before a worker could have started. */
const MOST_ROWS_IN_THREAD = 10_000;
const MOST_GROUPS_IN_THREAD = 20;
/** Posting many more summaries or fits at once would itself stall the thread. */
const GROUPS_PER_BATCH = 100;

/** Runs work on summaries in this thread when it is brief, and in a worker when it could stall the thread. */
export class Fitter {
  /** Without a pool, everything runs in this thread. */
  constructor(private readonly pool?: Pool<FitTasks>) {}

  async fit(job: Job, { signal, onProgress }: Control): Promise<Fits | Refusal> {
    const batches: Batch[] = [];
    let reference: Summary | undefined;
    for (let start = 0; start < job.groups.length; start += GROUPS_PER_BATCH) {
      const groups = job.groups.slice(start, start + GROUPS_PER_BATCH);
      const share = (done: number): number => (start + done * groups.length) / job.groups.length;
      const batch = await this.run('fit', { ...job, groups, reference }, signal, (done) =>
        onProgress?.({ stage: 'fitting', done: share(done) }),
      );
      const first = batch.fits.find(hasEstimates);
      reference ??= first && groups.find(({ group }) => group === first.group);
      batches.push(batch);
    }
    return joined(batches);
  }

  async run<N extends keyof FitTasks>(
    task: N,
    job: Parameters<FitTasks[N]>[0] & Job,
    signal?: AbortSignal,
    onProgress?: (done: number) => void,
  ): Promise<ReturnType<FitTasks[N]>> {
    signal?.throwIfAborted();
    if (this.pool && !isBrief(task, job)) return this.pool.run(task, job, { signal, onProgress });
    return fitTasks[task](job as never, { onProgress: (done) => onProgress?.(done) }) as ReturnType<FitTasks[N]>;
  }
}

function isBrief(task: keyof FitTasks, job: Job): boolean {
  const { needs } = modelOf(job);
  if (task === 'hints' && needs !== 'rows') return true;
  if (needs === 'rows' || job.groups.length > MOST_GROUPS_IN_THREAD) return false;
  if (task === 'fit' && needs === 'moments' && job.options.first === undefined) return true;
  return job.groups.reduce((rows, { lines }) => rows + lines.length, 0) <= MOST_ROWS_IN_THREAD;
}
