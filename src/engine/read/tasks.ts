import type { Refusal } from '../../result/result';
import { inferLayout, type Overrides } from '../../table/infer/layout';
import type { Layout } from '../../table/layout';
import { Scanner, type Extent, type Range, type Scan } from '../../table/scan/scanner';
import { stretchesOf, type Stretch } from './audit';
import { claim, type Claims } from './claims';
import { Reducer, type Part, type Recipe } from './part';
import { bytesOf, type Source } from './source';

/** One pass over a text, as any thread needs it. */
export interface Job {
  source: Source;
  scan: Scan;
  recipe: Recipe;
  /** The text is cut at the multiples of this, whatever the number of threads. */
  rangeBytes: number;
  /** Whether to give the stretches that summary rows are checked against. */
  audits: boolean;
}

/** What one range holds. */
export interface Harvest extends Part, Extent {
  index: number;
  stretches?: Stretch[][];
}

/** The work of reading that can run in a worker. */
export const readTasks = {
  infer: ({ head, overrides }: { head: string; overrides: Overrides }): Layout | Refusal =>
    inferLayout(head, overrides),

  /** Claims ranges until none is left, and sends what each holds. */
  harvest: ({ job, claims }: { job: Job; claims: Claims }, _?: unknown, send?: (harvest: Harvest) => void): void => {
    const harvest = harvester(job);
    for (let index; (index = claim(claims)) < countRanges(job);) send?.(harvest(index));
  },

  /** One range, whose first row is known to start at `from`. */
  reharvest: ({ job, index, from }: { job: Job; index: number; from: number }): Harvest => harvester(job)(index, from),
};

export function countRanges({ scan, rangeBytes }: Job): number {
  return scan.rules.kind === 'list'
    ? 1
    : Math.max(Math.ceil(scan.end / rangeBytes) - Math.floor(scan.start / rangeBytes), 1);
}

/** A function that reads a job's ranges by index. */
export function harvester(job: Job): (index: number, from?: number) => Harvest {
  const scanner = new Scanner(bytesOf(job.source), job.scan);
  const reducer = new Reducer(scanner.batch, job.recipe);
  return (index, from = index === 0 ? job.scan.start : undefined) => {
    const extent = scanner.read({ ...rangeOf(job, index), from });
    const stretches = job.audits ? stretchesOf(scanner.batch) : undefined;
    return { index, ...extent, ...reducer.reduce(), stretches };
  };
}

/** Ranges start on page boundaries, where a file is read fastest. */
function rangeOf({ scan, rangeBytes }: Job, index: number): Range {
  const start = (Math.floor(scan.start / rangeBytes) + index) * rangeBytes;
  return { start: Math.max(start, scan.start), end: Math.min(start + rangeBytes, scan.end) };
}
