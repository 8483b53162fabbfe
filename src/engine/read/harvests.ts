import type { Control } from '../../result/request';
import { LONGEST_RANGE } from '../../table/scan/stage';
import type { Pool } from '../node/pool';
import { allow, close, newClaims } from './claims';
import { pace } from './pace';
import { shared } from './source';
import { countRanges, harvester, type Harvest, type Job } from './tasks';

/** Which thread reads, and in what steps. It depends on the size of the text alone. */
export interface Tuning {
  /** Up to this size, reading in the calling thread is over before workers would have started. */
  inThreadBytes: number;
  /** Short enough that a range of odd rows does not stall the calling thread. */
  inThreadRangeBytes: number;
  workerRangeBytes: number;
}

export const TUNING: Tuning = { inThreadBytes: 12 << 20, inThreadRangeBytes: 1 << 15, workerRangeBytes: LONGEST_RANGE };

/** How much more a byte counts than in a table. A log is read as text; so is a list, and in one step. */
const COSTS = { table: 1, log: 16, list: 384 };

/** For each worker, how many ranges may be read before they are merged. */
const RANGES_AHEAD = 3;

/** What each range of a job holds, in order. Leaving the loop early stops the work. */
export async function* harvests(
  work: Omit<Job, 'rangeBytes'>,
  pool: Pool,
  tuning: Tuning,
  control: Control,
): AsyncGenerator<Harvest> {
  const { rules, start, end } = work.scan;
  const inThread = end - start <= tuning.inThreadBytes / COSTS[rules.kind];
  const job = { ...work, rangeBytes: inThread ? tuning.inThreadRangeBytes : tuning.workerRangeBytes };
  const count = countRanges(job);
  const crew = inThread
    ? undefined
    : new Crew({ ...job, source: await shared(job.source, control.signal) }, pool, control.signal);
  const harvest = inThread ? harvester(job) : undefined;
  try {
    for (let index = 0, from = start, reported = 0; index < count; index++) {
      await pace(control.signal);
      const next: Harvest | undefined = harvest?.(index, from) ?? (await crew?.take(index, from));
      if (!next) return;
      from = next.to;
      yield next;
      const done = (index + 1) / count;
      if ((crew || count > 16) && done >= reported + 0.01)
        control.onProgress?.({ stage: 'reading', done: (reported = done) });
    }
  } finally {
    crew?.dismiss();
  }
}

/** The workers on one job. They claim ranges as they come free, and so deliver them out of order. */
class Crew {
  private readonly claims = newClaims();
  private readonly arrived = new Map<number, Harvest>();
  private failure?: { error: unknown };
  private wake?: () => void;

  constructor(
    private readonly job: Job,
    private readonly pool: Pool,
    private readonly signal?: AbortSignal,
  ) {
    const onPart = (part: unknown): void => {
      this.arrived.set((part as Harvest).index, part as Harvest);
      this.wake?.();
    };
    for (let worker = 0; worker < Math.min(pool.size, countRanges(job)); worker++) {
      pool.run('harvest', { job, claims: this.claims }, { signal, onPart }).catch((error: unknown) => {
        this.failure ??= { error };
        this.wake?.();
      });
    }
  }

  /** The range with this index, whose first row starts at `from`. */
  async take(index: number, from: number): Promise<Harvest> {
    allow(this.claims, index + RANGES_AHEAD * this.pool.size);
    let harvest: Harvest | undefined;
    while (!(harvest = this.arrived.get(index))) {
      if (this.failure) throw this.failure.error;
      await new Promise<void>((resolve) => (this.wake = resolve));
    }
    this.arrived.delete(index);
    // The worker took a quoted line break for the start of a row.
    return harvest.from === from
      ? harvest
      : this.pool.run('reharvest', { job: this.job, index, from }, { signal: this.signal });
  }

  dismiss(): void {
    close(this.claims);
  }
}
