import type * as vscode from 'vscode';
import { DECLARATIONS } from '../../engine/engine';
import type { Analysis } from '../../protocol/analysis';
import type { Shown, ToPanel } from '../../protocol/messages';
import { mapColumns, type Progress, type Request } from '../../protocol/request';
import { isRefusal, refuse, type Refusal } from '../../protocol/result';
import type { Session } from '../../protocol/session';
import { inputOf } from '../sources/data';
import { labelOf } from '../sources/source';
import { followed, followedLines, type Change } from '../sources/spans';
import { watch } from '../sources/watch';
import type { Services } from '../workbench';
import { showing } from './abridge';
import { Newest } from './newest';

const TYPING_SETTLES_MS = 200;
/** Progress is shown only for work that lasts longer than this, and is updated this often. */
const PROGRESS_EVERY_MS = 150;

/** An analysis that keeps itself current as its session changes and its source is edited. */
export class LiveAnalysis {
  /** The newest analysis that was sent to the panel. */
  shown?: Shown;
  private revision = 0;
  private progress?: Progress;
  private watcher?: vscode.Disposable;
  private settling?: NodeJS.Timeout;
  private readonly runs = new Newest((signal) => this.run(signal));

  constructor(
    private readonly services: Services,
    public session: Session,
    private readonly send: (message: ToPanel) => void,
  ) {
    this.watchSource();
  }

  /** `revision` numbers a change that came from the panel. */
  change(change: Partial<Session>, revision: number = this.revision): Promise<void> {
    this.session = { ...this.session, ...change };
    this.revision = revision;
    if (change.source) this.watchSource();
    // A read in progress is as good for the new options as for the old.
    const keepsData = Object.keys(change).every((part) => part === 'options' || part === 'view');
    return this.runs.request(!(keepsData && this.progress?.stage === 'reading'));
  }

  cancel(): void {
    this.runs.cancel();
  }

  async requestOf({ source, format, model, columns, options }: Session): Promise<Request | Refusal> {
    const input = await inputOf(source, format);
    return isRefusal(input) ? input : { ...input, model, columns, options };
  }

  dispose(): void {
    clearTimeout(this.settling);
    this.watcher?.dispose();
    this.runs.cancel();
  }

  private async run(signal: AbortSignal): Promise<void> {
    const { session, revision } = this;
    const { engine, store, logBug } = this.services;
    const source = labelOf(session.source);
    const onProgress = (progress: Progress): void => void (this.progress = progress);
    const ticker = setInterval(
      () => this.send({ type: 'progress', progress: this.progress, source }),
      PROGRESS_EVERY_MS,
    );
    let analysis: Analysis;
    try {
      const request = await this.requestOf(session);
      analysis = isRefusal(request)
        ? bare(request)
        : await engine.analyse(request, session.view, store.baseline, { signal, onProgress });
    } catch (error) {
      if (signal.aborted && this.runs.isSuperseded) return;
      if (!signal.aborted) logBug(error);
      const columns = this.shown?.source === source ? this.shown.analysis.columns : [];
      analysis = { ...bare(signal.aborted ? CANCELLED : BUG), columns };
    } finally {
      clearInterval(ticker);
      this.progress = undefined;
    }
    if (this.followRenaming(analysis)) return;
    const serial = (this.shown?.serial ?? 0) + 1;
    this.shown = { serial, models: DECLARATIONS, session, revision, source, analysis, baseline: store.baseline };
    this.send(showing(this.shown));
  }

  private watchSource(): void {
    const { source } = this.session;
    this.watcher?.dispose();
    if (source.kind !== 'resource') return;
    this.watcher = watch(source, { onChange: (change) => this.follow(change), onMove: (uri) => this.move(uri) });
  }

  private follow(change?: Change): void {
    const { source, format } = this.session;
    if (change && source.kind === 'resource') {
      const spans = source.selection?.map((span) => followed(span, change));
      const selection = spans && (spans.every((span) => span !== undefined) ? spans : []);
      const lines = format.lines && followedLines(format.lines, change);
      this.session = { ...this.session, source: { ...source, selection }, format: { ...format, lines } };
      if (lines) void this.services.store.rememberFormat(source, this.session.format);
    }
    clearTimeout(this.settling);
    this.settling = setTimeout(() => void this.runs.request(true), TYPING_SETTLES_MS);
  }

  private move(uri: string): void {
    const source = { ...this.session.source, uri };
    void this.services.store.rememberFormat(source, this.session.format);
    void this.change({ source });
  }

  /** Follows a header that is being edited: a chosen name that is gone gives way to the new name in its place. */
  private followRenaming({ result, columns }: Analysis): boolean {
    const before = this.shown?.analysis.columns ?? [];
    const renamed = columns.flatMap(({ name }, i) =>
      name === before.at(i)?.name ? [] : [{ from: before.at(i)?.name, to: name }],
    );
    const isRenaming = isRefusal(result) && result.reason.code === 'unknown-column' && before.length === columns.length;
    if (!isRenaming || renamed.length !== 1) return false;
    const [{ from, to }] = renamed;
    if (
      !Object.values(this.session.columns)
        .flat()
        .some((column) => column === from)
    )
      return false;
    void this.change({ columns: mapColumns(this.session.columns, (column) => (column === from ? to : column)) });
    return true;
  }
}

const AGAIN = { fixes: [{ label: 'Run again' }] };
const CANCELLED = refuse('cancelled', 'The analysis was cancelled.', AGAIN);
const BUG = refuse('bug', 'Something went wrong inside Stima. The details are in the Output view, under Stima.', AGAIN);

function bare(result: Refusal): Analysis {
  return { result, columns: [], chosen: {}, hints: {} };
}
