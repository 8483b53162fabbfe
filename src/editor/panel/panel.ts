import * as vscode from 'vscode';
import { DECLARATIONS } from '../../engine/engine';
import type { Range } from '../../protocol/declaration';
import type { Shown, ToHost, ToPanel } from '../../protocol/messages';
import { isRefusal } from '../../protocol/result';
import type { Session } from '../../protocol/session';
import { readSession } from '../../protocol/stored';
import { askStart, openTarget, type Start } from '../commands/start';
import { namesInUse } from '../inputs/names';
import { withCorrelationsFollowed } from '../inputs/options';
import { carriedOn, dropped, keptOf, resumed } from '../prior';
import { saveAs, saveBack } from '../saved/save';
import type { Services } from '../services';
import { nameOf, visibleTarget, type Target } from '../sources/source';
import { rememberedFormat } from '../sources/table';
import { showing } from './abridge';
import { exportResult, saveBeside } from './export';
import { loadPage } from './html';
import { keepInput } from './inputs';
import { LiveAnalysis } from './live';
import { goToLines, shownFile } from './places';
import { analyseSession, modelOf, requestOf, takesData } from '../request';
import { titleOf } from './title';

/** One webview, and the analysis that it shows. */
export class Panel {
  private live?: LiveAnalysis;
  /** Why the stored analysis is not shown, until another is. */
  private failure?: ToPanel;
  private isDisposed = false;

  constructor(
    private readonly services: Services,
    readonly view: vscode.WebviewPanel,
    private readonly onKeptInputs: () => void,
  ) {
    const { context, idle, logBug } = services;
    view.iconPath = vscode.Uri.joinPath(context.extensionUri, 'media', 'icon.png');
    view.webview.onDidReceiveMessage((message: ToHost) => idle.during(() => this.receive(message)).catch(logBug));
    view.onDidDispose(() => this.dispose());
    loadPage(view.webview, context.extensionUri);
  }

  get shown(): Shown | undefined {
    return this.live?.shown;
  }

  get session(): Session | undefined {
    return this.live?.session;
  }

  get target(): Target | undefined {
    if (!this.live || ['summary', 'none'].includes(this.live.session.source.kind)) return undefined;
    const { source, options } = this.live.session;
    const { x, y = x, by } = this.shown?.analysis.chosen ?? {};
    const [column, group] = [y, by].map((chosen) => (typeof chosen === 'string' ? chosen : undefined));
    return { source, column, by: group, level: options.level };
  }

  /** Resolves when the analysis has been sent. The focus stays in the editor unless a form needs it. */
  async open({ table, ...start }: Start): Promise<void> {
    const format = {
      ...(await rememberedFormat(this.services, start.source, table?.section)),
      sheet: table?.sheet,
      ...start.format,
    };
    const session: Session = { version: 2, ...start, format, view: {} };
    await this.show(session);
    const result = this.shown?.analysis.result;
    if (!this.isDisposed && isRefusal(result) && result.reason.code === 'missing-option') this.view.reveal();
  }

  /** `state` is what the page stored before a reload. */
  async restore(state: unknown): Promise<void> {
    const session = await readSession(state, DECLARATIONS, (old) => analyseSession(this.services, old, {}));
    if (this.live) return;
    if (!isRefusal(session)) return this.show(session);
    this.failure = { type: 'not-restored', message: session.reason.message };
    this.send(this.failure);
  }

  async pin(pinned: boolean): Promise<void> {
    const { analysis, source } = this.shown ?? {};
    const sample = pinned ? analysis?.sample : undefined;
    if (pinned && !sample) return askForSample();
    await this.services.store.pin(sample && { ...sample, label: [sample.label, source].filter(Boolean).join(' · ') });
    await this.live?.change({});
  }

  export(options?: vscode.QuickPickOptions): Promise<void> {
    return exportResult(this.services, this.shown, () => this.saveAs(), options);
  }

  saveAs(): Promise<void> {
    return this.save((shown) => saveAs(this.services, shown));
  }

  /** Leaves the panel as it is when the next command is run. */
  async keep(): Promise<void> {
    await (this.live && this.change(this.live, { isKept: true }));
  }

  refresh(): void {
    this.live?.refresh();
  }

  dispose(): void {
    this.isDisposed = true;
    this.live?.dispose();
  }

  async show(session: Session): Promise<void> {
    if (this.isDisposed) return;
    this.noted(session);
    this.live ??= new LiveAnalysis(this.services, session, (message) => this.send(message));
    await this.live.open(session);
  }

  private send(message: ToPanel): void {
    if (this.isDisposed) return;
    if (this.live) this.view.title = titleOf(this.live.session);
    void this.view.webview.postMessage(message);
  }

  private async receive(message: ToHost): Promise<void> {
    const { live } = this;
    if (message.type === 'ready') this.send({ type: 'models', models: DECLARATIONS });
    if (!live) return this.failure && this.send(this.failure);
    switch (message.type) {
      case 'ready':
        return live.shown && this.send(showing(live.shown));
      case 'change':
        return this.change(live, await this.completed(live.session, message.change), message.revision);
      case 'cancel':
        return live.cancel();
      case 'use-editor':
        return this.useEditor(live.session);
      case 'carry-prior':
        return this.carryPrior(live);
      case 'drop-prior': {
        const change = dropped(live.session);
        if (live.session.carried) this.services.store.keepPrior(live.session.model, undefined);
        return this.change(live, change);
      }
      case 'reveal':
        return live.shown && goToLines(live.shown, message.lines, message.file, this.view.viewColumn);
      case 'reveal-range': {
        const { shown } = live;
        return (
          shown &&
          goToLines(shown, await this.linesBetween(live, message.range), shownFile(shown), this.view.viewColumn)
        );
      }
      case 'export':
        // A button opened it and not the palette, so it may close on a loss of focus, like a menu.
        return this.export({ ignoreFocusOut: false });
      case 'save':
        return this.save((shown) =>
          shown.session.saved ? saveBack(this.services, shown.session) : saveAs(this.services, shown),
        );
      case 'use-as-input':
        await (live.shown && keepInput(this.services, live.shown, message.name));
        return this.onKeptInputs();
      case 'drop-inputs':
        this.services.kept.drop();
        return this.onKeptInputs();
      case 'take-inputs':
        return this.takeInputs(live);
      case 'save-plot':
        return saveBeside(live.session.source, message.name, message.format, new Uint8Array(message.bytes));
      case 'pin':
        return this.pin(message.pinned);
    }
  }

  private change(live: LiveAnalysis, change: Partial<Session>, revision?: number): Promise<void> {
    const done = live.change(change, revision);
    this.noted(live.session);
    return done;
  }

  /** Brings the title and the kept prior up to date with a session. */
  private noted(session: Session): void {
    if (!this.isDisposed) this.view.title = titleOf(session);
    if (!session.saved) this.keepPrior(session);
  }

  private async save(write: (shown: Shown) => Promise<Session | undefined>): Promise<void> {
    const shown = await this.live?.settled();
    const saved = shown && (await write(shown));
    if (!saved || this.live?.shown?.opening !== shown.opening) return;
    this.noted(saved);
    await this.live.replace(saved);
  }

  private async takeInputs(live: LiveAnalysis): Promise<void> {
    const shown = await live.settled();
    const model = modelOf(live.session);
    if (!model.options.some(({ name }) => name === 'given')) return;
    await this.change(
      live,
      this.services.kept.takeInto(live.session, namesInUse(model, live.session, shown?.analysis)),
    );
    this.onKeptInputs();
  }

  /** A change from the page, with what only the host knows: another model's prior, or another table's corrections. */
  private async completed(session: Session, change: Partial<Session>): Promise<Partial<Session>> {
    const { model = session.model, format: { section } = session.format } = change;
    if (model !== session.model) {
      const kept = this.services.store.priorOf(model);
      // A role that the last model lacked, such as the exposure, comes back where the table has its column.
      const names = this.shown?.analysis.columns.map(({ name }): unknown => name) ?? [];
      const columns = Object.entries(kept?.columns ?? {}).filter(([, name]) => name === null || names.includes(name));
      return {
        ...change,
        // Going on from a saved fit to a formula of its estimates must not save over that fit.
        ...(takesData(session) && !takesData({ model }) && { saved: undefined }),
        ...resumed(kept, nameOf(session.source)),
        columns: { ...Object.fromEntries(columns), ...change.columns },
        options: { ...change.options, ...kept?.options, level: change.options?.level },
      };
    }
    if (change.options) change = { ...change, options: withCorrelationsFollowed(session, change.options) };
    const isOtherSheet = change.format && change.columns && change.format.sheet !== session.format.sheet;
    if (section === session.format.section) return isOtherSheet ? { ...change, prepare: undefined } : change;
    const format = { ...(await rememberedFormat(this.services, session.source, section)), sheet: change.format?.sheet };
    return { ...change, format, columns: {}, prepare: undefined, view: {} };
  }

  /** A carried prior stays until it is dropped, whatever else is tried with its model meanwhile. */
  private keepPrior(session: Session): void {
    const { store } = this.services;
    if (modelOf(session).intervals === 'credible' && (session.carried || !store.priorOf(session.model)?.carried))
      store.keepPrior(session.model, keptOf(session, nameOf(session.source)));
  }

  private async carryPrior(live: LiveAnalysis): Promise<void> {
    const shown = await live.settled();
    const change = shown && carriedOn({ ...shown, model: modelOf(shown.session) });
    if (change) await this.change(live, { ...change, saved: undefined });
  }

  private async useEditor(session: Session): Promise<void> {
    const target = visibleTarget();
    if (!target) return void vscode.window.showInformationMessage('Open a data file beside the panel first.');
    const opened = await openTarget(this.services, target);
    const start = await askStart(this.services, modelOf(session), { ...target, opened }, session);
    const { saved, isKept, origins } = session;
    if (start) await this.open({ ...start, saved, isKept, origins });
  }

  private async linesBetween(live: LiveAnalysis, range: Range): Promise<number[]> {
    const resolved = await requestOf(this.services, live.session, {});
    const { result, shown = 0 } = live.shown?.analysis ?? {};
    if (isRefusal(resolved) || result?.status !== 'fitted') return [];
    return this.services.engine.linesBetween(resolved.request, result.fits[shown].group, range);
  }
}

export function askForSample(): void {
  void vscode.window.showInformationMessage('Analyse one column of numbers first, then pin it.');
}
