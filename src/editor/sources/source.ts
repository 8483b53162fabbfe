import * as vscode from 'vscode';
import type { Span } from '../../protocol/request';
import type { Source } from '../../protocol/session';
import { extentOf, type Lines } from './anchor';
import { cellOf } from './notebook';

export type Resource = Extract<Source, { kind: 'resource' }>;

/** What a command was pointed at: the source, and the editor that shows it, if one does. */
export interface Target {
  source: Source;
  editor?: vscode.TextEditor;
  /** What is already settled, by a link in a hover or by the panel. */
  column?: string;
  by?: string;
  level?: unknown;
}

/** The selection of all cursors, or else the whole document. */
export function sourceOfEditor({ document, selections }: vscode.TextEditor): Resource {
  const selection = selections
    .filter(({ isEmpty }) => !isEmpty)
    .sort((a, b) => a.start.compareTo(b.start))
    .map(spanOf);
  return { kind: 'resource', uri: document.uri.toString(), selection: selection.length > 0 ? selection : undefined };
}

export function spanOf({ start, end }: vscode.Range): Span {
  return [start.line + 1, start.character + 1, end.line + 1, end.character + 1];
}

/** The target of a command's arguments. An editor's menu passes its URI; the explorer's also passes a list. */
export function targetOf([uri, uris]: unknown[]): Target | undefined {
  const editor = vscode.window.activeTextEditor;
  if (uri instanceof vscode.Uri && (Array.isArray(uris) || uri.toString() !== editor?.document.uri.toString())) {
    return { source: { kind: 'resource', uri: uri.toString() } };
  }
  // A document too large for extensions has a tab but no editor.
  const tab = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
  if (editor) return { source: sourceOfEditor(editor), editor };
  const isFile = tab instanceof vscode.TabInputText || tab instanceof vscode.TabInputCustom;
  return isFile ? { source: { kind: 'resource', uri: tab.uri.toString() } } : undefined;
}

/** The editor beside the panel, for when the panel has the focus. */
export function visibleTarget(): Target | undefined {
  const editors = vscode.window.visibleTextEditors.filter(({ document }) => document.uri.scheme !== 'output');
  const editor = editors.find(({ selection }) => !selection.isEmpty) ?? editors.at(0);
  return editor && { source: sourceOfEditor(editor), editor };
}

/** VS Code offers the terminal's selection only through the clipboard, which is put back afterwards. */
export async function terminalTarget(): Promise<Target | undefined> {
  const { clipboard } = vscode.env;
  const saved = await clipboard.readText();
  try {
    await clipboard.writeText('');
    await vscode.commands.executeCommand('workbench.action.terminal.copySelection');
    const text = await clipboard.readText();
    return text === '' ? undefined : { source: { kind: 'text', label: 'Terminal selection', text } };
  } finally {
    await clipboard.writeText(saved);
  }
}

export function documentOf({ uri }: Resource): vscode.TextDocument | undefined {
  return vscode.workspace.textDocuments.find((document) => document.uri.toString() === uri);
}

/** Beyond the end, a line is empty. */
export function linesOf(document: vscode.TextDocument): Lines {
  const count = document.lineCount;
  return { count, at: (line) => (line <= count ? document.lineAt(line - 1).text : '') };
}

export function fileNameOf({ uri }: Pick<Resource, 'uri'>): string {
  return vscode.Uri.parse(uri).path.split('/').at(-1) ?? uri;
}

/** "iris.csv", whatever part of it is meant. Empty for a typed summary. */
export function nameOf(source: Source): string {
  return source.kind === 'resource' ? fileNameOf(source) : source.kind === 'text' ? source.label : '';
}

/** "iris.csv, lines 2–51" or "notes.ipynb, cell 3" */
export function labelOf(source: Source): string {
  if (source.kind !== 'resource') return nameOf(source);
  const cell = cellOf(source.uri);
  const [first, last = 0] = source.selection?.length ? extentOf(source.selection) : [];
  const lines = first && (last > first ? `lines ${first}–${last}` : `line ${first}`);
  return [fileNameOf(source), cell && `cell ${cell.index + 1}`, lines].filter(Boolean).join(', ');
}
