import * as vscode from 'vscode';
import type { Start } from '../commands/start';
import { PANEL_TYPE } from '../names';
import type { Services } from '../services';
import type { Target } from '../sources/source';
import { exportResult } from './export';
import { askForSample, Panel } from './panel';

/** Decides which webview an analysis is shown in. There is one, and it is reused. */
export class Panels {
  private current?: Panel;

  constructor(private readonly services: Services) {}

  /** The panel's own data, for a command that is run while the panel has the focus. */
  get target(): Target | undefined {
    return this.current?.view.active ? this.current.target : undefined;
  }

  /** Resolves when the analysis has been sent to the panel. */
  async open(start: Start): Promise<void> {
    const view = this.current?.view;
    if (view && !view.visible) {
      // A panel that is moved to another group becomes a preview there, which the next file would replace.
      const wouldCoverData = view.viewColumn === vscode.window.activeTextEditor?.viewColumn;
      if (wouldCoverData) view.dispose();
      else view.reveal(undefined, true);
    }
    await (this.current ?? this.create()).open(start);
  }

  /** Takes over the panel that VS Code brings back after a reload. */
  restore(view: vscode.WebviewPanel, state: unknown): void {
    const { idle, logBug } = this.services;
    if (this.current) view.dispose();
    else idle.during(() => this.adopt(view).restore(state)).catch(logBug);
  }

  export(): Promise<void> {
    return exportResult(this.current?.shown);
  }

  async pin(): Promise<void> {
    await (this.current ? this.current.pin(true) : askForSample());
  }

  dispose(): void {
    this.current?.dispose();
  }

  /** VS Code hands back a tab that was hidden at a reload only when it is shown. A new panel takes its place. */
  private create(): Panel {
    const { tabGroups } = vscode.window;
    const hidden = tabGroups.all
      .flatMap(({ tabs }) => tabs)
      .filter(({ input }) => input instanceof vscode.TabInputWebview && input.viewType.endsWith(PANEL_TYPE));
    const viewColumn = hidden.find(({ group }) => !group.isActive)?.group.viewColumn ?? vscode.ViewColumn.Beside;
    // The list may still hold a tab that has just been closed, and closing that again fails.
    for (const tab of hidden) tabGroups.close(tab, true).then(undefined, () => undefined);
    const place = { viewColumn, preserveFocus: true };
    return this.adopt(vscode.window.createWebviewPanel(PANEL_TYPE, 'Stima', place, { retainContextWhenHidden: true }));
  }

  private adopt(view: vscode.WebviewPanel): Panel {
    view.onDidDispose(() => (this.current = undefined));
    return (this.current = new Panel(this.services, view));
  }
}
