import { setImmediate } from 'node:timers/promises';
import type { Control } from '../../protocol/request';
import { allow, close, newClaims, tryClaim } from '../../threads/claims';
import { pace } from '../../threads/pace';
import type { Pool } from '../../threads/pool';
import { evaluateFormula } from '../formulas';
import { isSequential } from '../prepare';
import { sampleLimit } from '../reduce/groups';
import { FINEST, type Grain } from '../reduce/reducer';
import { shared } from './bytes';
import { LONGEST_RANGE } from './scan/stage';
import { countRanges, detached, rangeScanner, type ScanJob, type TextChunk, textTasks } from './tasks';

/** Which thread reads, and in what steps. It depends on the size of the text alone. */
export interface Tuning {
  /** Up to this size, reading in the calling thread is over before workers would have started. */
  inThreadBytes: number;
  /** Short enough that a range of odd rows does not stall the calling thread. */
  inThreadRangeBytes: number;
  workerRangeBytes: number;
  /** The calling thread has nothing else to do, and so takes the place of one worker. It changes no result. */
  mayStall?: boolean;
}

export const TUNING: Tuning = { inThreadBytes: 12 << 20, inThreadRangeBytes: 1 << 15, workerRangeBytes: LONGEST_RANGE };

/** The threads that reading may use, and how. */
export interface Threads {
  pool: Pool<typeof textTasks>;
  tuning: Tuning;
}

/** The time that a byte takes to read, relative to a table's. A log may leave the fast path, and a list has none. */
const COSTS = { table: 1, log: 4, list: 384 };
/** For each worker, how many ranges may be read before they are merged. */
const RANGES_AHEAD = 6;
const TRACE_BLOCK = 256;
/** Work of at most this many ranges in the calling thread reports no progress. */
const SILENT_RANGES = 16;

/** Inference on more characters than this would stall the calling thread. */
export const LONGEST_IN_THREAD = 32_000;

/** Runs a task of inference in the calling thread if its text is short, and else in a worker. */
export async function runSized<N extends 'infer' | 'inferList' | 'findBlocks'>(
  pool: Threads['pool'],
  name: N,
  input: Parameters<(typeof textTasks)[N]>[0],
  size: number,
  signal?: AbortSignal,
): Promise<ReturnType<(typeof textTasks)[N]>> {
  if (size > LONGEST_IN_THREAD) return pool.run(name, input, { signal });
  return textTasks[name](input as never) as ReturnType<(typeof textTasks)[N]>;
}

/** Starts the workers that a text of this size will need. */
export function warmFor(size: number, { pool, tuning }: Threads): void {
  if (size > tuning.inThreadBytes) pool.warm(pool.size - Number(tuning.mayStall ?? false));
}

/** What each range of a text holds, in order. Leaving the loop early stops the work. */
export async function* chunksOf(
  work: Omit<ScanJob, 'rangeBytes' | 'grain'> & { rowBytes: number },
  { pool, tuning }: Threads,
  control: Control,
): AsyncGenerator<TextChunk> {
  const { rules, start, end } = work.scan;
  const isSmall = end - start <= tuning.inThreadBytes / COSTS[rules.kind];
  const inThread = isSmall || (isSequential(work.plan) && (rules.kind !== 'list' || work.plan.sequences !== undefined));
  const grain = isSmall ? FINEST : grainOf(work);
  const job = { ...work, grain, rangeBytes: inThread ? tuning.inThreadRangeBytes : tuning.workerRangeBytes };
  const count = countRanges(job);
  const workers = inThread
    ? undefined
    : new Workers({ ...job, source: await shared(job.source, control.signal) }, { pool, tuning }, control.signal);
  const scanRange = inThread ? rangeScanner(job, evaluateFormula) : undefined;
  try {
    for (let index = 0, from = start, reported = 0; index < count; index++) {
      await pace(control.signal);
      const next: TextChunk | undefined = scanRange?.(index, from) ?? (await workers?.take(index, from));
      if (!next) return;
      from = next.to;
      yield next;
      const done = (index + 1) / count;
      if ((workers || count > SILENT_RANGES) && done >= reported + 0.01)
        control.onProgress?.({ stage: 'reading', done: (reported = done) });
    }
  } finally {
    workers?.dismiss();
  }
}

/** Where far more rows are expected than a sample holds, each worker thins its own. */
function grainOf({ scan, plan, rowBytes }: Pick<ScanJob, 'scan' | 'plan'> & { rowBytes: number }): Grain {
  const excess = (scan.end - scan.start) / rowBytes / sampleLimit(plan.series.length);
  const thins = plan.keep === 'sample' && !plan.keys?.length && !plan.where && excess >= 4;
  return { stride: thins ? 2 ** Math.ceil(Math.log2(excess)) : 1, block: scan.rules.kind === 'list' ? 1 : TRACE_BLOCK };
}

/** The workers on one job. They claim ranges as they come free, and so deliver them out of order. */
class Workers {
  private readonly claims = newClaims();
  private readonly arrived = new Map<number, TextChunk>();
  private readonly tasks: Promise<void>[] = [];
  private failure?: { error: unknown };
  private wake?: () => void;
  private readonly pool: Threads['pool'];
  private readonly scanHere?: ReturnType<typeof rangeScanner>;

  constructor(
    private readonly job: ScanJob,
    { pool, tuning }: Threads,
    private readonly signal?: AbortSignal,
  ) {
    this.pool = pool;
    if (tuning.mayStall) this.scanHere = rangeScanner(job, evaluateFormula);
    const onPart = (part: unknown): void => {
      this.arrived.set((part as TextChunk).index, part as TextChunk);
      this.wake?.();
    };
    for (let worker = this.scanHere ? 1 : 0; worker < Math.min(pool.size, countRanges(job)); worker++) {
      const task = pool.run('scanRanges', { job, claims: this.claims }, { signal, onPart });
      this.tasks.push(task);
      task.catch((error: unknown) => {
        this.failure ??= { error };
        this.wake?.();
      });
    }
  }

  /** The range with this index, whose first row starts at `from`. */
  async take(index: number, from: number): Promise<TextChunk> {
    allow(this.claims, index + RANGES_AHEAD * this.pool.size);
    let chunk: TextChunk | undefined;
    while (!(chunk = this.arrived.get(index))) {
      if (this.failure) throw this.failure.error;
      const own = this.scanHere && tryClaim(this.claims, countRanges(this.job));
      if (own === undefined) await new Promise<void>((resolve) => (this.wake = resolve));
      else {
        if (this.scanHere) this.arrived.set(own, detached(this.scanHere(own)));
        await setImmediate();
      }
    }
    this.arrived.delete(index);
    if (chunk.from === from) return chunk;
    // The worker took a quoted line break for the start of a row, so the range is read again.
    return (
      this.scanHere?.(index, from) ??
      this.pool.run('scanRange', { job: this.job, index, from }, { signal: this.signal })
    );
  }

  dismiss(): void {
    close(this.claims);
    this.pool.expectEnd(this.tasks);
  }
}
