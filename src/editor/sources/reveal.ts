import * as vscode from 'vscode';
import { documentOf } from './source';

let highlight: vscode.Disposable | undefined;

/**
 * Goes to lines of a source, in the editor that shows it or else away from the panel. They are highlighted until the
 * user moves on, and not selected, since a selection would become the next command's data.
 */
export async function revealLines(uri: string, lines: number[], panelColumn?: vscode.ViewColumn): Promise<void> {
  const groups = vscode.window.tabGroups.all.filter(({ viewColumn }) => viewColumn !== panelColumn);
  const showing = groups.find(({ tabs }) =>
    tabs.some(({ input }) => input instanceof vscode.TabInputText && input.uri.toString() === uri),
  );
  const viewColumn = (showing ?? groups.at(0))?.viewColumn ?? vscode.ViewColumn.Beside;
  const ranges = [...new Set(lines)].map((line) => new vscode.Range(line - 1, 0, line - 1, 0));
  // Unlike showTextDocument, this also opens a file too large for extensions.
  await vscode.commands.executeCommand('vscode.open', vscode.Uri.parse(uri), {
    viewColumn,
    selection: ranges[0],
    preserveFocus: true,
  });

  const document = documentOf({ uri });
  const editor = vscode.window.visibleTextEditors.find((visible) => visible.document === document);
  const decoration = vscode.window.createTextEditorDecorationType({
    isWholeLine: true,
    backgroundColor: new vscode.ThemeColor('editor.findMatchHighlightBackground'),
    outlineColor: new vscode.ThemeColor('editor.findMatchHighlightBorder'),
    outlineStyle: 'dotted',
    outlineWidth: '1px',
    overviewRulerColor: new vscode.ThemeColor('editorOverviewRuler.findMatchForeground'),
  });
  highlight?.dispose();
  highlight = vscode.Disposable.from(
    decoration,
    vscode.window.onDidChangeTextEditorSelection(({ selections }) => {
      if (!selections[0].isEqual(ranges[0])) highlight?.dispose();
    }),
  );
  editor?.setDecorations(decoration, ranges);
}
