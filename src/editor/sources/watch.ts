import * as vscode from 'vscode';
import { folderOf, hasFileSystem } from '../workspace';
import { documentOf, spanOf } from './source';
import type { Change } from './spans';

export interface Listener {
  /** The open document changed, or only became dirty. */
  onEdit: (change: Change, event: vscode.TextDocumentChangeEvent) => void;
  /** The source may hold something else, and no edits say what. */
  onChange: () => void;
  /** Files were renamed, or an untitled document was saved. `renamed` gives the URI that each has now. */
  onRename: (renamed: (uri: string) => string) => void;
}

export function watch(source: string, { onEdit, onChange, onRename }: Listener): vscode.Disposable {
  const { workspace } = vscode;
  const uri = vscode.Uri.parse(source);
  const isSource = (other: vscode.Uri): boolean => other.toString() === source;
  const listeners = [
    workspace.onDidChangeTextDocument((event) => {
      const { document, contentChanges } = event;
      if (!isSource(document.uri)) return;
      const edits = contentChanges.map(({ range, text }) => ({ span: spanOf(range), text }));
      onEdit({ edits, lengthOf: (line) => document.lineAt(Math.min(line, document.lineCount) - 1).text.length }, event);
    }),
    // A document can open with unsaved edits, as after a reload, or in an encoding that the file was not read in.
    workspace.onDidOpenTextDocument((document) => isSource(document.uri) && onChange()),
    workspace.onDidRenameFiles((event) => onRename(renaming(event))),
    // Nothing links a saved file to the untitled document that it was, but its text.
    workspace.onDidSaveTextDocument((saved) => {
      if (uri.scheme === 'untitled' && documentOf({ uri: source })?.getText().trimEnd() === saved.getText().trimEnd())
        onRename((other) => (other === source ? saved.uri.toString() : other));
    }),
  ];

  if (hasFileSystem(uri)) {
    const disk = workspace.createFileSystemWatcher(new vscode.RelativePattern(folderOf(uri), '*'));
    const onDisk = (changed: vscode.Uri): unknown => isSource(changed) && onChange();
    listeners.push(disk, disk.onDidChange(onDisk), disk.onDidCreate(onDisk), disk.onDidDelete(onDisk));
  }
  return vscode.Disposable.from(...listeners);
}

/** Takes a URI to what it is after files or their folders were renamed. */
export function renaming({ files }: vscode.FileRenameEvent): (uri: string) => string {
  return (uri) => {
    const renamed = files.find(({ oldUri }) => `${uri}/`.startsWith(`${oldUri.toString()}/`));
    return renamed ? renamed.newUri.toString() + uri.slice(renamed.oldUri.toString().length) : uri;
  };
}
