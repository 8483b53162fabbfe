import { LRUCache } from 'lru-cache';
import { isSampled, type Keep } from '../numeric/summary';
import type { Control, Data, Format } from '../protocol/request';
import { isRefusal, refuse, type Refusal } from '../protocol/result';
import { WorkerDied } from '../threads/pool';
import { openArrays } from './arrays';
import { inFile, joinTables, labelsOf, placeAmong, type FileTable } from './files';
import { isHyperfine, transcribeHyperfine } from './hyperfine';
import { LIMITS } from './limits';
import { pickTable } from './parts';
import { shared, sizeOf } from './text/bytes';
import { AS_TRANSCRIBED, isWorkbook, sheetTables } from './transcripts';
import type { Sheet } from './workbook';
import type { Plan, Reduced } from './plan';
import { sampleLimit } from './reduce/groups';
import { Merger } from './reduce/merger';
import type { Table } from './table';
import { TUNING, warmFor, type Threads, type Tuning } from './text/chunks';
import { Documents, type Document } from './text/documents';
import { wholeOf } from './text/excerpt';
import { isFileError } from './text/file';
import { sectionsOf, type Section } from './text/sections';
import { textTables } from './text/table';

/** Data that has rows. */
export type Rows = Exclude<Data, { summary: unknown }>;

/** How to look for tables. */
interface Wish {
  /** Through all of the data, and not only its start. */
  isThorough?: boolean;
  /** The output of a benchmark tool is wanted run by run. */
  areRuns?: boolean;
}

const RUNS_IN_THREAD_BYTES = 100_000;
const TABLE_BYTES = 256 * 2 ** 20;
const REDUCED_BYTES = 768 * 2 ** 20;
const REFUSAL_BYTES = 1000;

/** Takes data to tables and tables to summaries, and remembers both steps. Cancelling rejects with the signal's reason. */
export class Reader {
  private readonly documents = new Documents();
  private readonly sections = new WeakMap<Document, LRUCache<string, Section[] | Refusal>>();
  private readonly sheets = new WeakMap<Document, Sheet[] | Refusal>();
  private readonly tables = new LRUCache<string, Table[] | Refusal>({
    max: 32,
    maxSize: TABLE_BYTES,
    sizeCalculation: weighTables,
  });
  private readonly reductions = new LRUCache<string, Reduced | Refusal>({
    max: 64,
    maxSize: REDUCED_BYTES,
    sizeCalculation: weighReduced,
  });

  constructor(
    private readonly pool: Threads['pool'],
    private readonly tuning: Tuning = TUNING,
  ) {}

  /** The tables that the start of the data shows. There is at least one. */
  async open(data: Rows, format: Format, control: Control, wish: Wish = {}): Promise<Table[] | Refusal> {
    control.signal?.throwIfAborted();
    try {
      if ('arrays' in data) return listOf(openArrays(data.arrays, format));
      if ('files' in data) return listOf(await this.openFiles(data.files, format, control, wish));
      const isNamedWorkbook = 'file' in data && /\.xlsx$/i.test(data.file);
      const document = await this.documents.find(data, isNamedWorkbook ? undefined : format.encoding, control.signal);
      if (isRefusal(document)) return document;
      warmFor(sizeOf(document.source), { pool: this.pool, tuning: this.tuning });
      const transcribed = (text: Rows, own?: Format): Promise<Table[] | Refusal> =>
        this.open(text, { ...AS_TRANSCRIBED, ...format, ...own, encoding: undefined }, control, {
          ...wish,
          areRuns: false,
        });
      if (isNamedWorkbook || isWorkbook(document.source)) {
        const sheets = await this.sheetsOf(document, control);
        const open = ({ name, bytes }: Sheet): Promise<Table[] | Refusal> =>
          transcribed({ bytes, identity: `sheet ${document.id} ${name}` });
        return isRefusal(sheets) ? sheets : await sheetTables(sheets, format, open);
      }
      if (wish.areRuns && isHyperfine(document.source)) {
        const runs = await this.runsOf(document, control);
        return isRefusal(runs) ? runs : await transcribed({ text: runs }, { decimal: '.', keepSummaryRows: true });
      }
      return await this.openDocument(document, format, control, wish.isThorough ?? false);
    } catch (error) {
      return refusalFor(error);
    }
  }

  /** Reads the columns of a plan. A repeat gives the very same summaries. */
  async reduce(table: Table, plan: Plan, format: Format, control: Control): Promise<Reduced | Refusal> {
    control.signal?.throwIfAborted();
    const keyFor = (keep: Keep): string => JSON.stringify({ ...plan, keep }) + table.key;
    for (const keep of table.key ? ([plan.keep, 'sample', 'rows'] as const) : []) {
      const known = this.reductions.get(keyFor(keep));
      if (known && (keep === plan.keep || serves(known, plan))) return known;
    }
    try {
      for (const pass = table.pass(plan); ;) {
        const merger = new Merger(table, plan, format);
        const outcome = await pass(merger, control);
        if (outcome === 'again') continue;
        const reduced = outcome ?? (await merger.finish(control.signal));
        if (table.key) this.reductions.set(keyFor(plan.keep), reduced);
        return reduced;
      }
    } catch (error) {
      return refusalFor(error);
    }
  }

  /** Forgets all that it has read. */
  clear(): void {
    for (const cache of [this.documents, this.tables, this.reductions]) cache.clear();
  }

  private async openFiles(paths: string[], format: Format, control: Control, wish: Wish): Promise<Table | Refusal> {
    const files: FileTable[] = [];
    const isLikeFirst = ({ columns }: Table): boolean =>
      files.length === 0 || files[0].table.columns.some((column) => column.numeric && placeAmong(columns, column) >= 0);
    for (const [i, label] of labelsOf(paths).entries()) {
      const opened = await this.open({ file: paths[i] }, format, control, wish);
      const picked = isRefusal(opened) ? opened : pickTable(opened, format, isLikeFirst);
      if (isRefusal(picked)) return inFile(label, picked);
      files.push({ label, ...picked });
    }
    return joinTables(files);
  }

  private async sheetsOf(document: Document, { signal }: Control): Promise<Sheet[] | Refusal> {
    if (sizeOf(document.source) > LIMITS.workbookBytes)
      return refuse(
        'too-large',
        `A workbook may be at most ${LIMITS.workbookBytes / 2 ** 20} MB. Save the sheet as CSV, which may be any size.`,
      );
    const sheets =
      this.sheets.get(document) ??
      (await this.pool.run('readWorkbook', { source: await shared(document.source, signal) }, { signal }));
    this.sheets.set(document, sheets);
    return sheets;
  }

  private async runsOf({ source }: Document, { signal }: Control): Promise<string | Refusal> {
    if (sizeOf(source) <= RUNS_IN_THREAD_BYTES) return transcribeHyperfine(source);
    return this.pool.run('readRuns', { source: await shared(source, signal) }, { signal });
  }

  private async openDocument(
    document: Document,
    format: Format,
    control: Control,
    isThorough: boolean,
  ): Promise<Table[] | Refusal> {
    const keyFor = (own: Format): string => JSON.stringify([document.id, isThorough, { ...own, section: undefined }]);
    const search = { pool: this.pool, tuning: this.tuning, format, control, isThorough };
    const whole = async (): Promise<Section[] | Refusal> => {
      const unselected = { ...format, selection: undefined, lines: undefined };
      const known = this.sections.get(document) ?? new LRUCache<string, Section[] | Refusal>({ max: 4 });
      const sections =
        known.get(keyFor(unselected)) ??
        (await sectionsOf(wholeOf(document.source), { ...search, format: unselected }));
      this.sections.set(document, known.set(keyFor(unselected), sections));
      return sections;
    };
    const tables = this.tables.get(keyFor(format)) ?? (await textTables(document, keyFor(format), search, whole));
    this.tables.set(keyFor(format), tables);
    return tables;
  }
}

function listOf(table: Table | Refusal): Table[] | Refusal {
  return isRefusal(table) ? table : [table];
}

/** Whether a reduction that was made with another `keep` holds just what the plan's own would, or more. */
function serves(reduced: Reduced | Refusal, { keep, series }: Plan): boolean {
  if (isRefusal(reduced)) return false;
  const rows = reduced.groups.reduce((sum, { n }) => sum + n, 0);
  return keep === 'moments' || (rows <= sampleLimit(series.length) && !reduced.groups.some(isSampled));
}

function refusalFor(error: unknown): Refusal {
  if (error instanceof WorkerDied)
    return refuse(
      'worker-died',
      'A thread that was reading the data ended unexpectedly, perhaps for lack of memory. Try again.',
    );
  if (isFileError(error)) return refuse(error.cause, error.message);
  throw error;
}

function weighTables(tables: Table[] | Refusal): number {
  return isRefusal(tables) ? REFUSAL_BYTES : Math.min(1 + tables[0].weight, TABLE_BYTES / 2);
}

/** Roughly, in bytes: the kept rows, and an allowance for each series and for the whole. */
function weighReduced(reduced: Reduced | Refusal): number {
  if (isRefusal(reduced)) return REFUSAL_BYTES;
  return reduced.groups.reduce(
    (sum, { series, lines }) => sum + series.length * (400 + 8 * lines.length) + 4 * lines.length,
    5000,
  );
}
