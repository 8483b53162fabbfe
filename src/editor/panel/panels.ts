import * as vscode from 'vscode';
import type { Session } from '../../protocol/session';
import type { Start } from '../commands/start';
import { tell } from '../messages';
import { PANEL_TYPE } from '../names';
import type { Services } from '../services';
import type { Target } from '../sources/source';
import { askForSample, Panel } from './panel';
import { REUSED_TITLE, titleOf } from './title';

/** Decides which webview an analysis is shown in. One is reused; a saved analysis and a kept one have their own. */
export class Panels {
  /** The one that was used last comes first. */
  private all: Panel[] = [];

  constructor(private readonly services: Services) {}

  /** The panel's own data, for a command that is run while the panel has the focus. */
  get target(): Target | undefined {
    return this.all.find(({ view }) => view.active)?.target;
  }

  /** Resolves when the analysis has been sent to the panel. */
  async open(start: Start): Promise<void> {
    const reused = this.all.find(({ view }) => view.title === REUSED_TITLE);
    // A panel that is moved to another group becomes a preview there, which the next file would replace.
    const wouldCoverData =
      reused && !reused.view.visible && reused.view.viewColumn === vscode.window.activeTextEditor?.viewColumn;
    if (wouldCoverData) reused.view.dispose();
    await (reused && !wouldCoverData ? this.reveal(reused) : this.create(REUSED_TITLE)).open(start);
  }

  /** A panel that already has this analysis comes to the front, with any changes that were made in it. */
  async openSaved(session: Session): Promise<void> {
    const isSame = ({ saved }: Session): boolean =>
      saved?.uri === session.saved?.uri && saved?.name === session.saved?.name;
    const known = this.all.find((panel) => panel.session && isSame(panel.session));
    if (known) this.reveal(known);
    else await this.create(titleOf(session)).show(session);
  }

  /** Takes over a panel that VS Code brings back after a reload. */
  restore(view: vscode.WebviewPanel, state: unknown): void {
    const { idle, logBug } = this.services;
    if (view.title === REUSED_TITLE && this.all.some((panel) => panel.view.title === REUSED_TITLE)) view.dispose();
    else idle.during(() => this.adopt(view).restore(state)).catch(logBug);
  }

  async export(): Promise<void> {
    await this.withCurrent('There is no result to export yet.', (panel) => panel.export());
  }

  async pin(): Promise<void> {
    await (this.current ? this.current.pin(true) : askForSample());
  }

  async save(): Promise<void> {
    await this.withCurrent('There is no analysis to save yet.', (panel) => panel.saveAs());
  }

  async keep(): Promise<void> {
    await this.withCurrent('There is no panel to keep yet.', (panel) => panel.keep());
  }

  /** Shows every panel what they have in common: the kept inputs. */
  refresh(): void {
    for (const panel of this.all) panel.refresh();
  }

  dispose(): void {
    for (const panel of this.all) panel.dispose();
  }

  private get current(): Panel | undefined {
    return this.all.find(({ view }) => view.active) ?? this.all.find(({ view }) => view.visible) ?? this.all.at(0);
  }

  private async withCurrent(otherwise: string, work: (panel: Panel) => Promise<void>): Promise<void> {
    if (this.current?.shown) await work(this.current);
    else void tell('information', otherwise);
  }

  private reveal(panel: Panel): Panel {
    if (!panel.view.visible) panel.view.reveal(undefined, true);
    return this.putFirst(panel);
  }

  private putFirst(panel: Panel): Panel {
    this.all = [panel, ...this.all.filter((other) => other !== panel)];
    return panel;
  }

  /** VS Code hands back a tab that was hidden at a reload only when it is shown. A new panel takes its place. */
  private create(title: string): Panel {
    const { tabGroups } = vscode.window;
    const isKnown = this.all.some(({ view }) => view.title === title);
    const hidden = tabGroups.all
      .flatMap(({ tabs }) => tabs)
      .filter(
        ({ input, label }) =>
          input instanceof vscode.TabInputWebview && input.viewType.endsWith(PANEL_TYPE) && label === title && !isKnown,
      );
    const viewColumn = hidden.find(({ group }) => !group.isActive)?.group.viewColumn ?? this.freeColumn();
    // The list may still hold a tab that has just been closed, and closing that again fails.
    for (const tab of hidden) tabGroups.close(tab, true).then(undefined, () => undefined);
    const place = { viewColumn, preserveFocus: true };
    return this.adopt(vscode.window.createWebviewPanel(PANEL_TYPE, title, place, { retainContextWhenHidden: true }));
  }

  /** Among the other panels, but never over one that is kept in sight. */
  private freeColumn(): vscode.ViewColumn {
    const visible = this.all.filter(({ view }) => view.visible);
    const columns = visible.map(({ view }) => view.viewColumn ?? vscode.ViewColumn.One);
    const free = visible.find(({ session }) => !session?.isKept)?.view.viewColumn;
    return free ?? (columns.length > 0 ? Math.max(...columns) + 1 : vscode.ViewColumn.Beside);
  }

  private adopt(view: vscode.WebviewPanel): Panel {
    const panel = new Panel(this.services, view, () => this.refresh());
    view.onDidDispose(() => (this.all = this.all.filter((other) => other !== panel)));
    view.onDidChangeViewState(() => view.active && this.putFirst(panel));
    return this.putFirst(panel);
  }
}
