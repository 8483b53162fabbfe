import { range } from 'd3-array';
import type { Control } from '../protocol/request';
import { hasEstimates, type Refusal } from '../protocol/result';
import type { Pool } from '../threads/pool';
import { joined, type FitBatch, type Fits } from './fit';
import { fitTasks, modelOf, type FitTasks, type Job } from './fit-tasks';

/** Closed-form work on this much data is done before a worker could have started. */
const MOST_ROWS_IN_THREAD = 10_000;
const MOST_GROUPS_IN_THREAD = 20;
/** Posting many more summaries or fits at once would itself stall the thread. */
export const GROUPS_PER_BATCH = 100;

const MOST_GROUPS_IN_FULL = 1000;

/** Runs work on summaries in this thread when it is brief, and in workers when it could stall the thread. */
export class Fitter {
  /** With `mayStall`, workers serve only to share out many groups. */
  constructor(
    private readonly pool: Pool<FitTasks>,
    private readonly mayStall: boolean,
  ) {}

  async fit(job: Job, { signal, onProgress }: Control): Promise<Fits | Refusal> {
    const model = modelOf(job);
    const size = model.tiesGroups?.(job.options) ? job.groups.length : GROUPS_PER_BATCH;
    const options = job.groups.length > MOST_GROUPS_IN_FULL ? { ...job.options, isAbridged: true } : job.options;
    const starts = range(0, job.groups.length, size);
    const batches: FitBatch[] = [];
    const shares = starts.map(() => 0);
    let next = 0;
    const fitNext = async (): Promise<void> => {
      const index = next++;
      const first = batches.find((batch) => batch?.fits.some(hasEstimates))?.fits.find(hasEstimates);
      const reference = model.compare && first && job.groups.find(({ group }) => group === first.group);
      const part = {
        ...job,
        options,
        groups: job.groups.slice(starts[index], starts[index] + size),
        reference,
        dataId: index === 0 ? job.dataId : undefined,
      };
      batches[index] = await this.run('fit', part, signal, starts.length > 2 && model.needs === 'rows', (done) => {
        shares[index] = done;
        onProgress?.({ stage: 'fitting', done: shares.reduce((sum, share) => sum + share) / shares.length });
      });
      shares[index] = 1;
    };
    // Later groups are compared with the first that was fitted, so that one comes before the rest.
    while (model.compare && next < starts.length && !batches.some(({ fits }) => fits.some(hasEstimates)))
      await fitNext();
    await Promise.all(
      range(this.pool.size).map(async () => {
        while (next < starts.length) await fitNext();
      }),
    );
    return joined(batches);
  }

  async run<N extends keyof FitTasks>(
    task: N,
    job: Parameters<FitTasks[N]>[0] & Job,
    signal?: AbortSignal,
    isShared: boolean = false,
    onProgress: (done: number) => void = () => {},
  ): Promise<ReturnType<FitTasks[N]>> {
    signal?.throwIfAborted();
    const affinity = job.dataId === undefined ? undefined : job.model;
    if (isShared || (!this.mayStall && !isBrief(task, job)))
      return this.pool.run(task, job, { signal, onProgress, affinity });
    return fitTasks[task](job as never, { onProgress }) as ReturnType<FitTasks[N]>;
  }
}

function isBrief(task: keyof FitTasks, job: Job): boolean {
  const { needs } = modelOf(job);
  if (task === 'hints') return true;
  if (needs === 'rows' || job.options.simulate || job.groups.length > MOST_GROUPS_IN_THREAD) return false;
  if (task === 'fit' && needs === 'moments' && job.options.first === undefined) return true;
  return job.groups.reduce((rows, { lines }) => rows + lines.length, 0) <= MOST_ROWS_IN_THREAD;
}
