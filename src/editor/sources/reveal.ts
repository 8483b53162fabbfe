import * as vscode from 'vscode';
import { documentOf, type Resource } from './source';

/** Selects lines of a source, in the editor that shows it or else away from the panel. */
export async function revealLines(source: Resource, lines: number[], panelColumn?: vscode.ViewColumn): Promise<void> {
  if (lines.length === 0) return;
  const groups = vscode.window.tabGroups.all.filter(({ viewColumn }) => viewColumn !== panelColumn);
  const showing = groups.find(({ tabs }) =>
    tabs.some(({ input }) => input instanceof vscode.TabInputText && input.uri.toString() === source.uri),
  );
  const viewColumn = (showing ?? groups.at(0))?.viewColumn ?? vscode.ViewColumn.Beside;
  const selection = new vscode.Range(lines[0] - 1, 0, lines[0] - 1, 0);
  // Unlike showTextDocument, this also opens a file too large for extensions.
  await vscode.commands.executeCommand('vscode.open', vscode.Uri.parse(source.uri), {
    viewColumn,
    selection,
    preserveFocus: true,
  });

  const document = documentOf(source);
  const editor = vscode.window.visibleTextEditors.find((visible) => visible.document === document);
  if (!editor) return;
  const ranges = [...new Set(lines)]
    .filter((line) => line <= editor.document.lineCount)
    .map((line) => editor.document.lineAt(line - 1).range);
  if (ranges.length === 0) return;
  editor.selections = ranges.map(({ start, end }) => new vscode.Selection(start, end));
  editor.revealRange(ranges[0], vscode.TextEditorRevealType.InCenterIfOutsideViewport);
}
