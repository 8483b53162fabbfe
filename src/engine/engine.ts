import { MODELS } from '../models';
import { gaussian } from '../models/gaussian';
import type { Analysis, Glance, Sample } from '../protocol/analysis';
import type { Declaration, Range } from '../protocol/declaration';
import type { View } from '../protocol/plot';
import type { ColumnInfo } from '../protocol/reading';
import type { Control, Request } from '../protocol/request';
import { isRefusal, refuse, type Refusal, type Result } from '../protocol/result';
import { versusBaseline } from './baseline';
import { display, resultOf } from './display';
import type { textTasks } from '../data/text/tasks';
import { forgetFits, modelOf, type FitTasks } from './fit-tasks';
import { Fitter } from './fitter';
import { glanceAt } from './glance';
import { once } from './memo';
import { Pool, WorkerDied } from '../threads/pool';
import { planRequest, prepare, type Planned } from './prepare';
import { Reader, type Rows } from '../data/reader';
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
    this.reader = new Reader(pool);
    this.fitter = new Fitter(pool, mayStall);
  }

  async estimate(request: Request, control: Control = {}): Promise<Result> {
    const model = checkRequest(request);
    if (isRefusal(model)) return model;
    const { reduced, options } = await prepare(this.reader, model, request, 'result', control);
    if (isRefusal(reduced)) return reduced;
    const fits = await this.fitter.fit({ model: model.id, groups: reduced.groups, options }, control).catch(lostWorker);
    return isRefusal(fits) ? fits : resultOf(model, reduced, fits);
  }

  /** The result with its plots and all else that the panel shows. */
  async analyse(request: Request, view: View, baseline: Sample | undefined, control: Control): Promise<Analysis> {
    const model = checkRequest(request);
    if (isRefusal(model)) return { result: model, columns: [], chosen: {}, hints: {} };
    const prepared = await prepare(this.reader, model, request, 'display', control);
    const { columns = [], chosen = {}, reading } = prepared;
    const shown = await display(this.fitter, model, prepared, view, control).catch((error) => ({
      result: lostWorker(error),
    }));
    const analysis: Analysis = { columns, chosen, reading, hints: {}, ...shown };
    if (baseline && analysis.sample)
      analysis.versus = versusBaseline(analysis.sample, baseline, prepared.options.level);
    return analysis;
  }

  /** The table and the columns that a request comes to, or the question that it leaves open. */
  async plan(request: Request & { data: Rows }, control: Control = {}): Promise<Planned | Refusal> {
    const model = modelOf(request);
    return planRequest(this.reader, model, request, checkOptions(model, request.options).options, control);
  }

  /** One column in brief. */
  async glance(request: Omit<Request, 'model'>, control: Control): Promise<Glance | Refusal> {
    const { reduced, options } = await prepare(
      this.reader,
      gaussian,
      { ...request, model: gaussian.id },
      'display',
      control,
    );
    if (isRefusal(reduced)) return reduced;
    const job = { model: gaussian.id, groups: reduced.groups, options };
    return once('glance', job, () => glanceAt(reduced.groups[0], reduced.reading.skipped, control.signal));
  }

  /** The source lines of a group's values in a range. */
  async linesBetween(request: Request, group: string | undefined, range: Range): Promise<number[]> {
    const { reduced, options } = await prepare(this.reader, modelOf(request), request, 'display', {});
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

function lostWorker(error: unknown): Refusal {
  if (!(error instanceof WorkerDied)) throw error;
  return refuse(
    'worker-died',
    'The thread that ran the fit ended unexpectedly, perhaps for lack of memory. Try again.',
  );
}
