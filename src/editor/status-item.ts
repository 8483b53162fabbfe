import * as vscode from 'vscode';
import { plain, rounded } from '../report/round';
import type { ColumnSummary } from '../protocol/analysis';
import { isRefusal } from '../protocol/result';
import { grouped } from '../protocol/words';
import { DRIFT } from './hover/content';
import { sourceOfEditor } from './sources/source';
import { openSource } from './sources/table';
import type { Services } from './services';

/** Shows n and the mean with its error while numbers are selected, and nothing otherwise. */
export class StatusItem {
  private readonly item = vscode.window.createStatusBarItem('stima.selection', vscode.StatusBarAlignment.Right, 101);
  private latest?: AbortController;

  constructor(private readonly services: Services) {
    this.item.name = 'Stima: Selected Numbers';
  }

  async update(editor: vscode.TextEditor | undefined): Promise<void> {
    this.latest?.abort();
    const { signal } = (this.latest = new AbortController());
    const summary = await this.services.idle
      .during(() => this.summariseColumn(editor, signal))
      .catch((error) => void (signal.aborted || this.services.logBug(error)));
    if (signal.aborted) return;
    if (!summary || summary.n < 2) return this.item.hide();

    const { n, mean, sd = 0, median, unit, drifts } = summary;
    // In a status item, $(name) would become an icon.
    const shown = `${rounded(mean).estimate} ${unit?.replaceAll('$(', '$ (') ?? ''}`.trim();
    this.item.text = `n = ${grouped(n)}, mean ${shown}`;
    this.item.tooltip = `SD ${plain(sd, 3)}, median ${plain(median)}. ${drifts ? `${DRIFT} ` : ''}Click to open in Stima.`;
    this.item.command = { title: 'Open in Stima', command: 'stima.gaussian', arguments: [editor?.document.uri] };
    this.item.show();
  }

  dispose(): void {
    this.item.dispose();
  }

  private async summariseColumn(
    editor: vscode.TextEditor | undefined,
    signal: AbortSignal,
  ): Promise<ColumnSummary | undefined> {
    const source = editor && sourceOfEditor(editor);
    const opened = source?.selection && (await openSource(this.services, source, undefined, { signal }));
    const summary = opened && (await this.services.engine.summarise(opened.input, { signal }));
    return isRefusal(summary) ? undefined : summary;
  }
}
