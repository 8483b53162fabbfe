import { LRUCache } from 'lru-cache';
import { isSampled, type Keep } from '../../numeric/summary';
import type { Control, Data, Format, Span } from '../../result/request';
import { isRefusal, refuse, type Refusal } from '../../result/result';
import { isFileError } from '../node/file';
import { WorkerDied, type Pool } from '../node/pool';
import { spansOf } from './cuts';
import { Documents, type Document } from './documents';
import { wholeOf } from './excerpt';
import { openArrays, reduceArrays } from './given';
import { sampleLimit } from './groups';
import { harvests, TUNING, type Tuning } from './harvests';
import { findFooter, openText } from './open';
import { Pass } from './pass';
import type { Plan, Reduced } from './plan';
import { select } from './selection';
import type { Table, TextTable } from './table';

export type { Table } from './table';

const TABLE_BYTES = 256 * 2 ** 20;
const REDUCED_BYTES = 768 * 2 ** 20;

/** Takes data to summaries, and remembers both steps. Cancelling rejects with the signal's reason. */
export class Reader {
  private readonly documents = new Documents();
  private readonly tables = new LRUCache<string, TextTable | Refusal>({
    max: 32,
    maxSize: TABLE_BYTES,
    sizeCalculation: weighTable,
  });
  private readonly reductions = new LRUCache<string, Reduced | Refusal>({
    max: 64,
    maxSize: REDUCED_BYTES,
    sizeCalculation: weighReduced,
  });

  constructor(
    private readonly pool: Pool,
    private readonly tuning: Tuning = TUNING,
  ) {}

  /** Infers the layout from the start of the data. */
  async open(data: Exclude<Data, { summary: unknown }>, format: Format, control: Control): Promise<Table | Refusal> {
    control.signal?.throwIfAborted();
    if ('arrays' in data) return openArrays(data.arrays);
    try {
      const document = await this.documents.find(data, format.encoding, control.signal);
      return isRefusal(document) ? document : await this.openDocument(document, format, control);
    } catch (error) {
      return refusalFor(error);
    }
  }

  /** Reads the columns of a plan. A repeat gives the very same summaries. */
  async reduce(table: Table, plan: Plan, control: Control): Promise<Reduced | Refusal> {
    control.signal?.throwIfAborted();
    if ('arrays' in table) return reduceArrays(table, plan, control);
    const keyFor = (keep: Keep): string => JSON.stringify([plan.series, plan.by, plan.comoments, keep]) + table.key;
    const known = [plan.keep, 'sample', 'rows'] as const;
    for (const keep of known) {
      const reduced = this.reductions.get(keyFor(keep));
      if (reduced && (keep === plan.keep || serves(reduced, plan))) return reduced;
    }
    try {
      const reduced = await new Pass(
        table,
        plan,
        (job) => harvests(job, this.pool, this.tuning, control),
        control,
      ).run();
      this.reductions.set(keyFor(plan.keep), reduced);
      return reduced;
    } catch (error) {
      return refusalFor(error);
    }
  }

  private async openDocument(document: Document, format: Format, control: Control): Promise<TextTable | Refusal> {
    const { separator, decimal, header, skipUnreadable, keepSummaryRows } = format;
    const spans = spansOf(format);
    const key = JSON.stringify([document.id, separator, decimal, header, skipUnreadable, keepSummaryRows, spans]);
    const known = this.tables.get(key);
    if (known) return known;
    const table = spans
      ? await this.openSelection(document, spans, key, format, control)
      : await openText(wholeOf(document.source), key, format, this.pool, control);
    this.tables.set(key, table);
    return table;
  }

  private async openSelection(
    document: Document,
    spans: Span[],
    key: string,
    format: Format,
    control: Control,
  ): Promise<TextTable | Refusal> {
    const whole = await this.openDocument(document, { ...format, selection: undefined, lines: undefined }, control);
    const selection = await select(spans, isRefusal(whole) ? undefined : whole.found, document.lines, control.signal);
    if ('text' in selection) {
      const decimal = format.decimal ?? selection.overrides?.decimal;
      return openText(selection.text, key, { ...format, ...selection.overrides, decimal }, this.pool, control);
    }
    return isRefusal(whole)
      ? whole
      : { ...whole, ...selection, key, footer: findFooter(selection.rows, whole.found.rules) };
  }
}

/** Whether a reduction that was made with another `keep` holds just what the plan's own would, or more. */
function serves(reduced: Reduced | Refusal, { keep, series }: Plan): boolean {
  if (isRefusal(reduced)) return false;
  const rows = reduced.groups.reduce((sum, { n }) => sum + n, 0);
  return keep === 'moments' || (rows <= sampleLimit(series.length) && !reduced.groups.some(isSampled));
}

function refusalFor(error: unknown): Refusal {
  if (error instanceof WorkerDied) {
    return refuse(
      'worker-died',
      'A thread that was reading the data ended unexpectedly, perhaps for lack of memory. Try again.',
    );
  }
  if (isFileError(error)) return refuse(error.cause, error.message);
  throw error;
}

function weighTable(table: TextTable | Refusal): number {
  if (isRefusal(table)) return 1000;
  const { source } = table.rows;
  return (
    2 * table.key.length +
    500 * table.columns.length +
    ('bytes' in source ? Math.min(source.bytes.length, TABLE_BYTES / 2) : 0)
  );
}

function weighReduced(reduced: Reduced | Refusal): number {
  if (isRefusal(reduced)) return 1000;
  return reduced.groups.reduce(
    (sum, { series, lines }) => sum + series.length * (400 + 8 * lines.length) + 4 * lines.length,
    5000,
  );
}
