import { MODELS } from '../models';
import { gaussian } from '../models/gaussian';
import type { Model } from '../models/model';
import { robust } from '../models/robust';
import { isSampled } from '../numeric/summary';
import type { Analysis, Glance, Sample } from '../result/analysis';
import type { Declaration, Range } from '../result/declaration';
import type { View } from '../result/plot';
import type { ColumnInfo } from '../result/reading';
import type { Control, Request } from '../result/request';
import { isRefusal, refuse, type Fitted, type Refusal, type Result } from '../result/result';
import { sampleOf, versusBaseline } from './baseline';
import type { Fits } from './fit';
import { modelOf, type Job } from './fit-tasks';
import { Fitter } from './fitter';
import { Pool, WorkerDied } from './node/pool';
import { prepare, type Prepared } from './prepare';
import type { Reduced } from './read/plan';
import { Reader } from './read/reader';
import { checkRequest } from './request';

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
    private readonly pool: Pool = new Pool(),
  ) {
    this.reader = new Reader(pool);
    this.fitter = new Fitter(mayStall ? undefined : pool);
  }

  async estimate(request: Request, control: Control = {}): Promise<Result> {
    const model = checkRequest(request);
    if (isRefusal(model)) return model;
    const { reduced, options } = await prepare(this.reader, model, request, 'result', control);
    if (isRefusal(reduced)) return reduced;
    const fits = await this.fitter
      .run('fit', { model: model.id, groups: reduced.groups, options }, control)
      .catch(lostWorker);
    return isRefusal(fits) ? fits : fitted(model, reduced, fits);
  }

  /** The result with its plots and all else that the panel shows. */
  async analyse(request: Request, view: View, baseline: Sample | undefined, control: Control): Promise<Analysis> {
    const model = checkRequest(request);
    if (isRefusal(model)) return { result: model, columns: [], chosen: {}, hints: {} };
    const prepared = await prepare(this.reader, model, request, 'display', control);
    const { columns, chosen, reading } = prepared;
    const shown = await this.display(model, prepared, view, control).catch((error) => ({ result: lostWorker(error) }));
    const analysis: Analysis = { columns, chosen, reading, hints: {}, ...shown };
    if (baseline && analysis.sample)
      analysis.versus = versusBaseline(analysis.sample, baseline, prepared.options.level);
    return analysis;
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
    const job = { model: gaussian.id, groups: reduced.groups, options, missing: reduced.reading.skipped };
    return this.fitter.once('glance', job, control);
  }

  /** The source lines of a group's values in a range. */
  async linesBetween(request: Request, group: string | undefined, range: Range): Promise<number[]> {
    const { reduced, options } = await prepare(this.reader, modelOf(request), request, 'display', {});
    const groups = isRefusal(reduced) ? [] : reduced.groups.filter((summary) => summary.group === group);
    return groups.length > 0 ? this.fitter.run('linesBetween', { model: gaussian.id, groups, options, range }, {}) : [];
  }

  dispose(): void {
    this.pool.dispose();
  }

  private async display(
    model: Model,
    { reduced, options, fault }: Prepared,
    view: View,
    control: Control,
  ): Promise<Partial<Analysis> & { result: Result }> {
    if (isRefusal(reduced)) return { result: reduced };
    const job: Job = { model: model.id, groups: reduced.groups, options };
    const fits = fault ?? (await this.fitter.once('fit', job, control));
    const group = isRefusal(fits) ? undefined : fits.fits[view.shown ?? 0]?.group;
    const summary = reduced.groups.find((candidate) => candidate.group === group) ?? reduced.groups[0];
    const hints = model.hints ? await this.fitter.run('hints', { ...job, groups: [summary] }, control) : {};
    if (isRefusal(fits)) return { result: fits, hints };

    const isOneColumn = model.roles.length === 1 && !model.roles[0].many;
    const canStep = model.intervals === 'credible' && !reduced.groups.some(isSampled);
    const wantsRobust = isOneColumn && model !== robust && model.intervals === 'confidence';
    const [drawing, percentiles] = await Promise.all([
      this.fitter.run('draw', { ...job, fits: fits.fits, view }, control),
      wantsRobust
        ? this.fitter.once('fit', { model: robust.id, groups: [summary], options: { level: options.level } }, control)
        : undefined,
    ]);
    return {
      result: fitted(model, reduced, fits),
      hints,
      ...drawing,
      steps: canStep
        ? { count: summary.n, latest: summary.series[0].values[(options.first ?? summary.n) - 1] }
        : undefined,
      robust: isRefusal(percentiles) ? undefined : percentiles?.fits[0],
      sample: isOneColumn && model.intervals === 'confidence' ? sampleOf(summary) : undefined,
    };
  }
}

function fitted(model: Model, { reading, notes }: Reduced, fits: Fits): Fitted {
  // The reading belongs to the cache, and the result to the caller.
  const read = structuredClone({ reading, notes });
  return { status: 'fitted', model: model.id, data: read.reading, ...fits, notes: [...read.notes, ...fits.notes] };
}

function lostWorker(error: unknown): Refusal {
  if (!(error instanceof WorkerDied)) throw error;
  return refuse(
    'worker-died',
    'The thread that ran the fit ended unexpectedly, perhaps for lack of memory. Try again.',
  );
}
