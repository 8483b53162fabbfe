import type { Refusal } from '../../protocol/result';
import { claim, type Claims } from '../../threads/claims';
import type { TaskContext } from '../../threads/pool';
import type { Evaluator } from '../formulas';
import { transcribeHyperfine } from '../hyperfine';
import type { Plan } from '../plan';
import { hasFormulas } from '../prepare';
import { Reducer, type Chunk, type Grain } from '../reduce/reducer';
import type { Sheet } from '../workbook';
import { bytesOf, firstBytes, type Source } from './bytes';
import type { Excerpt } from './excerpt';
import { inferLayout } from './infer';
import { isNested, listLayout } from './infer/list';
import { contentOf, headOf } from './infer/rows';
import { blocksOf, type Block } from './infer/sections';
import type { Layout, Overrides } from './layout';
import { Scanner, type Extent, type Range, type Scan } from './scan/scanner';
import { Window } from './scan/window';
import { stretchesOf, type Stretch } from './summary-rows';

/** One pass over a text, as any thread needs it. */
export interface ScanJob {
  source: Source;
  scan: Scan;
  plan: Plan;
  grain: Grain;
  /** The text is cut at the multiples of this, whatever the number of threads. */
  rangeBytes: number;
  /** Whether to give the stretches that summary rows are checked against. */
  audits: boolean;
}

/** What one range of a text holds. */
export interface TextChunk extends Chunk, Extent {
  index: number;
  stretches?: Stretch[][];
}

/** The work of reading that can run in a worker. */
export const textTasks = {
  infer: ({ head, overrides }: { head: string; overrides: Overrides }): Layout | Refusal =>
    inferLayout(head, overrides),

  /** The stretches of a head that may each be a table. The last ends at infinity if it reaches the head's end. */
  findBlocks: ({ head, heedsTitles }: { head: string; heedsTitles: boolean }): Block[] => {
    const lines = headOf(head);
    const blocks = isNested(contentOf(lines)) ? [] : blocksOf(lines, heedsTitles);
    return blocks.map(([start, end]) => [start, end === lines.lines.length ? Infinity : end]);
  },

  inferList: ({ text, overrides }: { text: Excerpt; overrides: Overrides }): Layout | Refusal =>
    listLayout(new Window(bytesOf(text.source)).load(text.start, text.end).text(), overrides),

  readWorkbook: async ({ source }: { source: Source }): Promise<Sheet[] | Refusal> => {
    const { transcribeWorkbook } = await import('../workbook');
    return transcribeWorkbook(firstBytes(source, Infinity));
  },

  readRuns: ({ source }: { source: Source }): string | Refusal => transcribeHyperfine(source),

  /** Claims ranges until none is left, and sends what each holds. */
  scanRanges: async ({ job, claims }: { job: ScanJob; claims: Claims }, { send }: TaskContext): Promise<void> => {
    const scanRange = rangeScanner(job, await evaluatorFor(job));
    for (let index; (index = claim(claims)) < countRanges(job);) {
      const chunk = detached(scanRange(index));
      const arrays = [chunk.moments, ...(chunk.kept ? [...chunk.kept.columns, chunk.kept.lines] : [])];
      const buffers = arrays.map(({ buffer }) => buffer as ArrayBuffer);
      send(chunk, buffers);
    }
  },

  /** One range, whose first row is known to start at `from`. */
  scanRange: async ({ job, index, from }: { job: ScanJob; index: number; from: number }): Promise<TextChunk> =>
    rangeScanner(job, await evaluatorFor(job))(index, from),
};

async function evaluatorFor({ plan }: ScanJob): Promise<Evaluator | undefined> {
  return hasFormulas(plan) ? (await import('../formulas')).evaluateFormula : undefined;
}

/** With its kept rows copied out of the scanner's arrays. */
export function detached({ kept, ...chunk }: TextChunk): TextChunk {
  return {
    ...chunk,
    kept: kept && { columns: kept.columns.map((column) => column.slice()), lines: kept.lines.slice() },
  };
}

export function countRanges({ scan, rangeBytes }: ScanJob): number {
  return scan.rules.kind === 'list'
    ? 1
    : Math.max(Math.ceil(scan.end / rangeBytes) - Math.floor(scan.start / rangeBytes), 1);
}

/** A function that reads a job's ranges by index. */
export function rangeScanner(
  job: ScanJob,
  evaluator: Evaluator | undefined,
): (index: number, from?: number) => TextChunk {
  const scanner = new Scanner(bytesOf(job.source), job.scan);
  const reducer = new Reducer(scanner.batch, job.plan, evaluator, job.grain);
  return (index, from = index === 0 ? job.scan.start : undefined) => {
    const extent = scanner.read({ ...rangeOf(job, index), from });
    const chunk = reducer.reduce();
    return { index, ...extent, ...chunk, stretches: job.audits ? stretchesOf(scanner.batch) : undefined };
  };
}

/** Ranges start on page boundaries, where a file is read fastest. */
function rangeOf({ scan, rangeBytes }: ScanJob, index: number): Range {
  const start = (Math.floor(scan.start / rangeBytes) + index) * rangeBytes;
  return { start: Math.max(start, scan.start), end: Math.min(start + rangeBytes, scan.end) };
}
