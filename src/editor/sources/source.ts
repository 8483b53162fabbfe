import * as vscode from 'vscode';
import type { Span } from '../../protocol/request';
import type { Source } from '../../protocol/session';
import { listed } from '../../protocol/words';
import { isSavedFile } from '../names';
import { folderOf, workspaceRoots } from '../workspace';
import { extentOf, type Lines } from './anchor';
import { cellOf } from './notebook';
import { isEmpty } from './spans';

const MOST_NAMED = 3;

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
    .filter((each) => !each.isEmpty)
    .sort((a, b) => a.start.compareTo(b.start))
    .map(spanOf);
  const uri = document.uri.toString();
  return { kind: 'resource', uri, selection: selection.length > 0 && !isWorkbook(uri) ? selection : undefined };
}

/** A workbook is read from its file, even where VS Code has been made to open it as text. */
export function isWorkbook(uri: string): boolean {
  return /\.xls[xm]?$/i.test(vscode.Uri.parse(uri).path);
}

/** One whole file, or several as one table. */
export function filesTarget(files: vscode.Uri[]): Target {
  const uris = files.map((uri) => uri.toString());
  return { source: uris.length > 1 ? { kind: 'files', uris } : { kind: 'resource', uri: uris[0] } };
}

export function urisOf(source: Source): string[] {
  return source.kind === 'resource' ? [source.uri] : source.kind === 'files' ? source.uris : [];
}

/** What is left of a source's selection. Undefined where it has none, and empty where edits have destroyed it. */
export function selectionOf(source: Source): Span[] | undefined {
  return source.kind === 'resource' ? source.selection?.filter((span) => !isEmpty(span)) : undefined;
}

export function spanOf({ start, end }: vscode.Range): Span {
  return [start.line + 1, start.character + 1, end.line + 1, end.character + 1];
}

/** The target of a command's arguments. An editor's menu passes its URI; the explorer's also passes a list. */
export function targetOf([uri, uris]: unknown[]): Target | undefined {
  const editor = vscode.window.activeTextEditor;
  if (Array.isArray(uris) && uris.length > 1) return filesTarget(uris as vscode.Uri[]);
  if (uri instanceof vscode.Uri && (Array.isArray(uris) || uri.toString() !== editor?.document.uri.toString()))
    return filesTarget([uri]);
  // The numbers in a file of saved analyses are no data.
  if (editor && isSavedFile(editor.document.uri)) return undefined;
  // A document too large for extensions has a tab but no editor.
  const tab = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
  if (editor) return { source: sourceOfEditor(editor), editor };
  const isFile = tab instanceof vscode.TabInputText || tab instanceof vscode.TabInputCustom;
  return isFile ? { source: { kind: 'resource', uri: tab.uri.toString() } } : undefined;
}

/** The editor beside the panel, for when the panel has the focus. */
export function visibleTarget(): Target | undefined {
  const editors = vscode.window.visibleTextEditors.filter(
    ({ document }) => document.uri.scheme !== 'output' && !isSavedFile(document.uri),
  );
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

/** A document out of sight may lag behind its file, or outlive it. */
export function isInSight(document: vscode.TextDocument): boolean {
  return vscode.window.visibleTextEditors.some((editor) => editor.document === document);
}

export function documentOf({ uri }: Pick<Resource, 'uri'>): vscode.TextDocument | undefined {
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
  if (source.kind === 'text') return source.label;
  const uris = urisOf(source);
  const bare = uris.map((uri) => fileNameOf({ uri }));
  const names =
    new Set(bare).size < bare.length ? uris.map((uri) => vscode.workspace.asRelativePath(vscode.Uri.parse(uri))) : bare;
  return listed(
    names.length > MOST_NAMED + 1 ? [...names.slice(0, MOST_NAMED), `${names.length - MOST_NAMED} more`] : names,
  );
}

/** Where a file that is made from a source belongs, and what to call it after. */
export function placeBeside(source: Source): { folder?: vscode.Uri; stem: string } {
  const [first] = urisOf(source).map((uri): vscode.Uri | undefined => vscode.Uri.parse(uri));
  const workspace = workspaceRoots().at(0);
  const isInWorkspace = first && vscode.workspace.getWorkspaceFolder(first)?.uri.scheme === first.scheme;
  return {
    folder: first && (isInWorkspace || (first.scheme === 'file' && !workspace)) ? folderOf(first) : workspace,
    stem: source.kind === 'resource' ? fileNameOf(source).replace(/\.[^.]*$/, '') : 'stima',
  };
}

/** "iris.csv, lines 2–51" or "notes.ipynb, cell 3" */
export function labelOf(source: Source): string {
  if (source.kind !== 'resource') return nameOf(source);
  const cell = cellOf(source.uri);
  const [first, last = 0] = source.selection?.length ? extentOf(source.selection) : [];
  const lines = first && (last > first ? `lines ${first}–${last}` : `line ${first}`);
  return [fileNameOf(source), cell && `cell ${cell.index + 1}`, lines].filter(Boolean).join(', ');
}
