import { sum } from 'd3-array';
import { MODELS } from '../models';
import { gaussian } from '../models/gaussian';
import type { Analysis, ColumnSummary, PinnedSample } from '../protocol/analysis';
import { BY, type Declaration, type Range } from '../protocol/declaration';
import type { View } from '../protocol/plot';
import type { ColumnInfo } from '../protocol/reading';
import type { Control, Request } from '../protocol/request';
import { isRefusal, refuse, type Fit, type Fitted, type Refusal, type Result } from '../protocol/result';
import { versusBaseline } from './baseline';
import { carriedInputs, withCarried } from './carried';
import { display } from './display';
import { withExpected } from './expected';
import type { Fits } from './fit';
import { withCellNames } from '../data/transcripts';
import type { Reduced } from '../data/plan';
import type { Model } from '../models/model';
import { TUNING } from '../data/text/chunks';
import type { textTasks } from '../data/text/tasks';
import { forgetFits, modelOf, type FitTasks, type Job } from './fit-tasks';
import { Fitter } from './fitter';
import { summariseColumn } from './column-summary';
import { idOf, once } from './memo';
import { Pool, WorkerDied } from '../threads/pool';
import { planRequest, readData, type Planned, type DataRead } from './read';
import { Reader, type Rows } from '../data/reader';
import { SAMPLE_ROWS } from '../data/reduce/groups';
import { checkOptions, checkRequest } from './request';

/** Every model's declaration, as plain data. */
export const DECLARATIONS = JSON.parse(JSON.stringify(MODELS)) as Declaration[];

export function suits(model: string, columns: ColumnInfo[]): boolean {
  return modelOf({ model }).suits(columns);
}

/** Takes requests to results. It owns the caches and the worker threads. Cancelling rejects with the signal's reason. */
export class Engine {
  readonly reader: Reader;
  private readonly fitter: Fitter;

  /** `mayStall` suits a process with nothing else to do: long fits then run in the calling thread. */
  constructor(
    { mayStall = false }: { mayStall?: boolean } = {},
    private readonly pool: Pool<FitTasks & typeof textTasks> = new Pool(),
  ) {
    this.reader = new Reader(pool, { ...TUNING, mayStall });
    this.fitter = new Fitter(pool, mayStall);
  }

  async estimate(request: Request, control: Control = {}): Promise<Result> {
    const model = checkRequest(request);
    if (isRefusal(model)) return model;
    const read = await readData(this.reader, model, request, 'result', control);
    if (isRefusal(read.reduced)) return withSheetCells(read.reduced, read);
    const fits = await this.fit(model, request, read, control).catch(lostWorker);
    return withSheetCells(isRefusal(fits) ? fits : resultOf(model, request, read.reduced, fits), read);
  }

  /** The result with its plots and all else that the panel shows. */
  async analyse(request: Request, view: View, baseline: PinnedSample | undefined, control: Control): Promise<Analysis> {
    const model = checkRequest(request);
    if (isRefusal(model)) return { result: model, columns: [], chosen: {}, hints: {} };
    const read = await readData(this.reader, model, request, 'display', control);
    const { columns = [], chosen = {}, reading, reduced, fault } = read;
    const shown = async (): Promise<Partial<Analysis> & Pick<Analysis, 'result'>> => {
      if (isRefusal(reduced)) return { result: reduced };
      const job = jobOf(model, request, read, true);
      const fits = fault ?? (await this.fit(model, request, read, control, job));
      return {
        result: isRefusal(fits) ? fits : resultOf(model, request, reduced, fits),
        ...(await display(this.fitter, job, fits, view, control)),
      };
    };
    const analysis: Analysis = {
      columns,
      chosen,
      reading,
      hints: {},
      ...(await shown().catch((error) => ({ result: lostWorker(error) }))),
    };
    analysis.result = withSheetCells(analysis.result, read);
    if (baseline && analysis.sample) analysis.versus = versusBaseline(analysis.sample, baseline, read.options.level);
    return analysis;
  }

  /** The fits of a model's companion on the same values. Above a million they take a second pass, and are given only on request. */
  async accompany(
    request: Request,
    { fits, data }: Fitted,
    isRequested?: boolean,
    control: Control = {},
  ): Promise<Fit[] | undefined> {
    const { companion } = modelOf(request);
    const rows = sum(new Map(fits.map(({ group, n }) => [group, n])).values());
    const roles = [...(companion?.roles ?? []), BY].map(({ name }) => name);
    const isPlain = data.used.length > 0 && data.used.every(({ role }) => [...roles, 'pair'].includes(role));
    if (!companion || !isPlain || request.options?.given || !(isRequested ?? rows <= SAMPLE_ROWS)) return undefined;
    const columns = Object.fromEntries(
      data.used.flatMap(({ role, name }) => (roles.includes(role) ? [[role, request.columns?.[role] ?? name]] : [])),
    );
    const result = await this.estimate(
      {
        ...request,
        model: companion.id,
        columns,
        options: { level: request.options?.level, independent: request.options?.independent },
      },
      control,
    );
    return isRefusal(result) ? undefined : result.fits;
  }

  /** Fits the groups, then adds what is the same for every model: the errors of inputs in columns, and expected values. */
  private async fit(
    model: Model,
    request: Request,
    read: DataRead,
    control: Control,
    kept?: Job,
  ): Promise<Fits | Refusal> {
    const plain = await (kept
      ? once('fit', kept, (job) => this.fitter.fit(job, control))
      : this.fitter.fit(jobOf(model, request, read), control));
    const carried = carriedInputs(request, read.options, read.inputsUsed);
    const refit = async (moved: Request): Promise<Fits | Refusal> => {
      const again = await readData(this.reader, model, moved, 'result', control);
      return isRefusal(again.reduced) ? again.reduced : this.fitter.fit(jobOf(model, moved, again), control);
    };
    const fits = carried && !isRefusal(plain) ? await withCarried(plain, carried, refit) : plain;
    return isRefusal(fits) ? fits : withExpected(fits, read.options);
  }

  /** The table and the columns that a request comes to, or the question that it leaves open. */
  async plan(request: Request & { data: Rows }, control: Control = {}): Promise<Planned | Refusal> {
    const model = modelOf(request);
    return planRequest(this.reader, model, request, checkOptions(model, request.options).options, control);
  }

  /** One column in brief. */
  async summarise(request: Omit<Request, 'model'>, control: Control): Promise<ColumnSummary | Refusal> {
    const { reduced, options } = await readData(
      this.reader,
      gaussian,
      { ...request, model: gaussian.id },
      'display',
      control,
    );
    if (isRefusal(reduced)) return reduced;
    const job = { model: gaussian.id, groups: reduced.groups, options };
    return once('summary', job, () => summariseColumn(reduced.groups[0], reduced.reading.skipped, control.signal));
  }

  /** The source lines of a group's values in a range. */
  async linesBetween(request: Request, group: string | undefined, range: Range): Promise<number[]> {
    const { reduced, options } = await readData(this.reader, modelOf(request), request, 'display', {});
    const groups = isRefusal(reduced) ? [] : reduced.groups.filter((summary) => summary.group === group);
    return groups.length > 0 ? this.fitter.run('linesBetween', { model: gaussian.id, groups, options, range }) : [];
  }

  /** Lets go of the caches and the idle threads. The engine can still be used. */
  dispose(): void {
    this.reader.clear();
    forgetFits();
    this.pool.dispose();
  }
}

/**
 * Inputs that formulas of columns use are passed without their errors, which `withCarried` adds afterwards. A job that
 * is kept leaves its fit in its thread for the plots.
 */
function jobOf(
  model: Model,
  request: Request,
  { reduced, options, inputsUsed }: DataRead,
  isKept: boolean = false,
): Job {
  const { groups } = reduced as Reduced;
  const exact = carriedInputs(request, options, inputsUsed)?.requestAt();
  return {
    model: model.id,
    groups,
    options: exact ? checkOptions(model, exact.options).options : options,
    dataId: isKept ? idOf(groups) : undefined,
  };
}

function resultOf(
  model: Model,
  { options = {}, prepare: steps = {} }: Request,
  { reading, notes }: Reduced,
  fits: Fits,
): Fitted {
  const stated = (part: object): object | undefined => {
    const entries = Object.entries(part).filter(([, value]) => value !== undefined && value !== null);
    return entries.length > 0 ? Object.fromEntries(entries) : undefined;
  };
  // The reading belongs to the cache, and the result to the caller.
  const copy = JSON.parse(
    JSON.stringify({ data: reading, options: stated(options), prepare: stated(steps), notes }),
  ) as Pick<Fitted, 'data' | 'options' | 'prepare' | 'notes'>;
  return { status: 'fitted', model: model.id, ...copy, ...fits, notes: [...copy.notes, ...fits.notes] };
}

function withSheetCells(result: Result, { reading }: DataRead): Result {
  return reading?.sheet === undefined ? result : withCellNames(result);
}

function lostWorker(error: unknown): Refusal {
  if (!(error instanceof WorkerDied)) throw error;
  return refuse(
    'worker-died',
    'The thread that ran the fit ended unexpectedly, perhaps for lack of memory. Try again.',
  );
}
