import { DECLARATIONS } from '../../engine/engine';
import type { Analysis } from '../../protocol/analysis';
import type { Shown, ToPanel } from '../../protocol/messages';
import { mapColumns, type Progress } from '../../protocol/request';
import { isRefusal, refuse } from '../../protocol/result';
import type { Session } from '../../protocol/session';
import { SavedLink } from '../saved/link';
import type { Services } from '../services';
import { Tracker } from '../sources/tracker';
import { showing } from './abridge';
import { Newest } from './newest';
import { analyseSession, bare, sourceLabelOf } from '../request';

const TYPING_SETTLES_MS = 200;
/** Progress is shown only for work that lasts longer than this, and is updated this often. */
const PROGRESS_EVERY_MS = 150;

/** An analysis that keeps itself current as its session changes and its source is edited. */
export class LiveAnalysis {
  /** The newest analysis that was sent to the panel. */
  shown?: Shown;
  private revision = 0;
  private opening = 0;
  private isDisposed = false;
  private progress?: Progress;
  private tracker: Tracker;
  private readonly link: SavedLink;
  private settling?: NodeJS.Timeout;
  private readonly runs = new Newest((signal) => this.services.idle.during(() => this.run(signal)));

  constructor(
    private readonly services: Services,
    public session: Session,
    private readonly send: (message: ToPanel) => void,
  ) {
    this.tracker = this.track();
    this.link = new SavedLink(services, this, () => this.runSoon());
  }

  /** Replaces the whole session. */
  open(session: Session): Promise<void> {
    this.opening++;
    return this.replace(session);
  }

  /** Replaces it with another form of the same analysis. */
  replace(session: Session): Promise<void> {
    this.adopt(session);
    return this.runs.request(true);
  }

  /** What is shown once it has caught up with a change that was made just before. */
  async settled(): Promise<Shown | undefined> {
    await this.runs.request(false);
    return this.shown;
  }

  /** Sends the analysis again, with what has changed around it. */
  refresh(): void {
    if (this.shown) this.show(this.shown);
  }

  /** `revision` numbers a change that came from the panel. */
  change(change: Partial<Session>, revision: number = this.revision): Promise<void> {
    this.session = { ...this.session, ...change, ...(change.source && { lastSeen: undefined }) };
    this.revision = revision;
    if (change.source) this.adopt(this.session);
    else if (change.format) this.tracker.corrected();
    // A read in progress is as good for the new options as for the old.
    const keepsData = Object.keys(change).every((part) =>
      ['options', 'carried', 'typedFor', 'view', 'isKept', 'origins'].includes(part),
    );
    return this.runs.request(!(keepsData && this.progress?.stage === 'reading'));
  }

  cancel(): void {
    this.runs.cancel();
  }

  dispose(): void {
    clearTimeout(this.settling);
    this.tracker.dispose();
    this.link.dispose();
    this.isDisposed = true;
    this.runs.cancel();
  }

  private track(): Tracker {
    return new Tracker(this, this.services.store.corrections, () => this.runSoon());
  }

  private adopt(session: Session): void {
    this.session = session;
    this.tracker.dispose();
    if (!this.isDisposed) this.tracker = this.track();
  }

  private runSoon(): void {
    clearTimeout(this.settling);
    this.settling = setTimeout(() => void this.runs.request(true), TYPING_SETTLES_MS);
  }

  private show(shown: Omit<Shown, 'serial'>): void {
    this.shown = { ...shown, serial: (this.shown?.serial ?? 0) + 1, keptInputs: this.services.kept.labels };
    this.send(showing(this.shown));
  }

  private async run(signal: AbortSignal): Promise<void> {
    const { store, logBug } = this.services;
    if (this.isDisposed) return;
    const edited = await this.link.check().catch(logBug);
    if (edited) this.adopt(edited);
    const checked = this.tracker;
    await checked.check().catch(logBug);
    if (checked !== this.tracker) return;

    const { session, revision, opening } = this;
    const { lapsed } = checked;
    const source = sourceLabelOf(session);
    const onProgress = (progress: Progress): void => void (this.progress = progress);
    const ticker = setInterval(
      () => this.send({ type: 'progress', progress: this.progress, source }),
      PROGRESS_EVERY_MS,
    );
    let analysis: Analysis;
    try {
      analysis = await analyseSession(this.services, session, { signal, onProgress });
    } catch (error) {
      if (signal.aborted && this.runs.isSuperseded) return;
      if (!signal.aborted) logBug(error);
      const columns = this.shown?.source === source ? this.shown.analysis.columns : [];
      analysis = { ...bare(signal.aborted ? CANCELLED : BUG), columns };
    } finally {
      clearInterval(ticker);
      this.progress = undefined;
    }
    if (opening !== this.opening || this.followRenaming(analysis)) return;
    const [{ baseline }, isUnsaved] = [store, this.link.isUnsaved(session)];
    this.show({ opening, models: DECLARATIONS, session, revision, source, analysis, baseline, lapsed, isUnsaved });
  }

  /** Follows a header that is being edited: a chosen name that is gone gives way to the new name in its place. */
  private followRenaming({ result, columns }: Analysis): boolean {
    const before = this.shown?.opening === this.opening ? this.shown.analysis.columns : [];
    const renamed = columns.flatMap(({ name }, i) =>
      name === before.at(i)?.name ? [] : [{ from: before.at(i)?.name, to: name }],
    );
    const isRenaming = isRefusal(result) && result.reason.code === 'unknown-column' && before.length === columns.length;
    if (!isRenaming || renamed.length !== 1) return false;
    const [{ from, to }] = renamed;
    const chosen = Object.values(this.session.columns).flat();
    if (!chosen.some((column) => column === from)) return false;
    void this.change({ columns: mapColumns(this.session.columns, (column) => (column === from ? to : column)) });
    return true;
  }
}

const AGAIN = { fixes: [{ label: 'Run again' }] };
const CANCELLED = refuse('cancelled', 'The analysis was cancelled.', AGAIN);
const BUG = refuse('bug', 'Something went wrong inside Stima. The details are in the Output view, under Stima.', AGAIN);
