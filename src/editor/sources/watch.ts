import * as vscode from 'vscode';
import { documentOf, type Resource } from './source';
import type { Edit } from './spans';

/** Reports each change of a source: with its edits when it is an open document, and without when it changed on disk. */
export function watch(source: Resource, onChange: (edits: Edit[]) => void): vscode.Disposable {
  const typing = vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
    if (contentChanges.length === 0 || document.uri.toString() !== source.uri) return;
    onChange(
      contentChanges.map(({ range: { start, end }, text }) => ({
        span: [start.line + 1, start.character + 1, end.line + 1, end.character + 1],
        text,
      })),
    );
  });
  // A document can open with unsaved edits, as after a reload, or in an encoding that the file was not read in.
  const opening = vscode.workspace.onDidOpenTextDocument(({ uri }) => uri.toString() === source.uri && onChange([]));
  const inEditor = vscode.Disposable.from(typing, opening);
  const uri = vscode.Uri.parse(source.uri);
  if (vscode.workspace.fs.isWritableFileSystem(uri.scheme) === undefined) return inEditor;

  const disk = vscode.workspace.createFileSystemWatcher(
    new vscode.RelativePattern(vscode.Uri.joinPath(uri, '..'), '*'),
  );
  const onDisk = (changed: vscode.Uri): void => {
    if (changed.toString() === source.uri && !documentOf(source)) onChange([]);
  };
  return vscode.Disposable.from(
    inEditor,
    disk,
    disk.onDidChange(onDisk),
    disk.onDidCreate(onDisk),
    disk.onDidDelete(onDisk),
  );
}
