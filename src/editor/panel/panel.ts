import * as vscode from 'vscode';
import type { Range } from '../../protocol/declaration';
import type { ToHost, ToPanel } from '../../protocol/messages';
import { isRefusal } from '../../protocol/result';
import type { Session } from '../../protocol/session';
import { PANEL_TYPE } from '../names';
import { revealLines } from '../sources/reveal';
import { visibleTarget, type Target } from '../sources/source';
import type { Services } from '../workbench';
import { showing } from './abridge';
import { exportResult, saveBeside } from './export';
import { loadPage } from './html';
import { LiveAnalysis } from './live';

/** The one webview that every analysis is shown in. */
export class Panel {
  private current?: { view: vscode.WebviewPanel; live: LiveAnalysis };

  constructor(private readonly services: Services) {}

  /** The panel's own data, for a command that is run while the panel has the focus. */
  get target(): Target | undefined {
    if (!this.current?.view.active) return undefined;
    const { session, shown } = this.current.live;
    const { x, y = x, by } = shown?.analysis.chosen ?? {};
    const [column, group] = [y, by].map((chosen) => (typeof chosen === 'string' ? chosen : undefined));
    return session.source.kind === 'summary'
      ? undefined
      : { source: session.source, column, by: group, level: session.options.level };
  }

  /** The session, if it has a prior and is waiting for data. */
  get awaitingData(): Session | undefined {
    const session = this.current?.live.session;
    return session?.source.kind === 'summary' && session.source.summary.n === undefined ? session : undefined;
  }

  /** Resolves when the analysis has been sent to the panel. The focus stays in the editor unless a form needs it. */
  async open(start: Pick<Session, 'source' | 'model' | 'columns' | 'options'>, section?: number): Promise<void> {
    const priorFrom = this.awaitingData?.model === start.model ? this.awaitingData.priorFrom : undefined;
    const session: Session = {
      version: 1,
      ...start,
      priorFrom,
      format: { ...this.services.store.formatOf(start.source), ...(section && { section }) },
      view: {},
    };
    const beside = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true };
    const { view, live } =
      this.current ??
      this.adopt(
        vscode.window.createWebviewPanel(PANEL_TYPE, 'Stima', beside, { retainContextWhenHidden: true }),
        session,
      );
    const wouldCoverData = !view.visible && view.viewColumn === vscode.window.activeTextEditor?.viewColumn;
    if (!view.visible) view.reveal(wouldCoverData ? vscode.ViewColumn.Beside : undefined, true);

    await live.change(session);
    const result = live.shown?.analysis.result;
    if (isRefusal(result) && result.reason.code === 'missing-option') this.current?.view.reveal();
  }

  /** Takes over the panel that VS Code brings back after a reload. */
  restore(view: vscode.WebviewPanel, state: unknown): void {
    const session = state as Session | undefined;
    if (this.current || session?.version !== 1) view.dispose();
    else void this.adopt(view, session).live.change({});
  }

  async export(): Promise<void> {
    await exportResult(this.current?.live.shown);
  }

  async pin(pinned: boolean): Promise<void> {
    const { analysis, source } = this.current?.live.shown ?? {};
    const sample = pinned ? analysis?.sample : undefined;
    if (pinned && !sample)
      return void vscode.window.showInformationMessage('Analyse one column of numbers first, then pin it.');
    await this.services.store.pin(sample && { ...sample, label: [sample.label, source].filter(Boolean).join(' · ') });
    await this.current?.live.change({});
  }

  dispose(): void {
    this.current?.live.dispose();
  }

  private adopt(view: vscode.WebviewPanel, session: Session): { view: vscode.WebviewPanel; live: LiveAnalysis } {
    const { context, logBug } = this.services;
    const live = new LiveAnalysis(this.services, session, (message) => this.send(live, message));
    view.iconPath = vscode.Uri.joinPath(context.extensionUri, 'media', 'icon.png');
    view.webview.onDidReceiveMessage((message: ToHost) => this.receive(live, message).catch(logBug));
    view.onDidDispose(() => {
      live.dispose();
      this.current = undefined;
    });
    loadPage(view.webview, context.extensionUri);
    return (this.current = { view, live });
  }

  private send(from: LiveAnalysis, message: ToPanel): void {
    if (this.current?.live === from) void this.current.view.webview.postMessage(message);
  }

  private async receive(live: LiveAnalysis, message: ToHost): Promise<void> {
    const { store } = this.services;
    switch (message.type) {
      case 'ready':
        return live.shown && this.send(live, showing(live.shown));
      case 'change':
        if (message.change.format) void store.rememberFormat(live.session.source, message.change.format);
        return live.change(message.change, message.revision);
      case 'cancel':
        return live.cancel();
      case 'use-editor': {
        const source = visibleTarget()?.source;
        if (!source) return void vscode.window.showInformationMessage('Open a data file beside the panel first.');
        return live.change({ source, columns: {}, format: store.formatOf(source), view: {} });
      }
      case 'reveal':
        return this.reveal(live, message.lines);
      case 'reveal-range':
        return this.reveal(live, await this.linesBetween(live, message.range));
      case 'export':
        return this.export();
      case 'save-plot':
        return saveBeside(live.session.source, message.name, message.format, new Uint8Array(message.bytes));
      case 'pin':
        return this.pin(message.pinned);
    }
  }

  private async reveal({ session: { source } }: LiveAnalysis, lines: number[]): Promise<void> {
    if (source.kind === 'resource') await revealLines(source, lines, this.current?.view.viewColumn);
  }

  private async linesBetween(live: LiveAnalysis, range: Range): Promise<number[]> {
    const request = await live.requestOf(live.session);
    const { result, shown = 0 } = live.shown?.analysis ?? {};
    if (isRefusal(request) || result?.status !== 'fitted') return [];
    return this.services.engine.linesBetween(request, result.fits[shown].group, range);
  }
}
