import * as vscode from 'vscode';
import { documentOf, spanOf, type Resource } from './source';
import type { Change } from './spans';

export interface Listener {
  /** With its edits for an open document, and without when the file changed on disk. */
  onChange: (change?: Change) => void;
  /** The file was renamed, or an untitled document was saved. */
  onMove: (uri: string) => void;
}

export function watch(source: Resource, { onChange, onMove }: Listener): vscode.Disposable {
  const { workspace } = vscode;
  const uri = vscode.Uri.parse(source.uri);
  const isSource = (other: vscode.Uri): boolean => other.toString() === source.uri;
  const listeners = [
    workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      if (contentChanges.length === 0 || !isSource(document.uri)) return;
      const edits = contentChanges.map(({ range, text }) => ({ span: spanOf(range), text }));
      onChange({ edits, lengthOf: (line) => document.lineAt(Math.min(line, document.lineCount) - 1).text.length });
    }),
    // A document can open with unsaved edits, as after a reload, or in an encoding that the file was not read in.
    workspace.onDidOpenTextDocument((document) => isSource(document.uri) && onChange()),
    workspace.onDidRenameFiles(({ files }) => {
      const renamed = files.find(({ oldUri }) => `${source.uri}/`.startsWith(`${oldUri.toString()}/`));
      if (renamed) onMove(renamed.newUri.toString() + source.uri.slice(renamed.oldUri.toString().length));
    }),
    // Nothing links a saved file to the untitled document that it was, but its text.
    workspace.onDidSaveTextDocument((saved) => {
      if (uri.scheme === 'untitled' && documentOf(source)?.getText().trimEnd() === saved.getText().trimEnd())
        onMove(saved.uri.toString());
    }),
  ];

  if (workspace.fs.isWritableFileSystem(uri.scheme) !== undefined) {
    const disk = workspace.createFileSystemWatcher(new vscode.RelativePattern(vscode.Uri.joinPath(uri, '..'), '*'));
    const onDisk = (changed: vscode.Uri): unknown => isSource(changed) && !documentOf(source) && onChange();
    listeners.push(disk, disk.onDidChange(onDisk), disk.onDidCreate(onDisk), disk.onDidDelete(onDisk));
  }
  return vscode.Disposable.from(...listeners);
}
