import * as vscode from 'vscode';
import { EMPTY_FILE } from '../../saved/edit';
import { parseSaved, treeOf } from '../../saved/file';
import { fileNameOf } from '../sources/source';
import { exists } from '../workspace';

/** Changes a file of saved analyses through its document, so that Undo takes it back. Gives the reason where it cannot. */
export async function rewrite(uri: vscode.Uri, change: (text: string) => string): Promise<string | undefined> {
  if (!(await exists(uri))) await vscode.workspace.fs.writeFile(uri, new TextEncoder().encode(EMPTY_FILE));
  const document = await vscode.workspace.openTextDocument(uri);
  const [old, wasDirty, file] = [document.getText(), document.isDirty, fileNameOf({ uri: uri.toString() })];
  const text = old.trim() === '' ? EMPTY_FILE : old;
  const { analyses, faults } = parseSaved(text);
  const all = [...faults, ...[...analyses.values()].flatMap((each) => each.fault ?? [])];
  const fault =
    treeOf(text).errors.length > 0 ? (all.find(({ code }) => code === 'syntax') ?? all.at(0)) : faults.at(0);
  if (fault) return `Mend line ${fault.line} of ${file} first. ${fault.message}`;

  const next = change(text);
  let [start, kept] = [0, 0];
  while (start < old.length && old[start] === next[start]) start++;
  while (kept < Math.min(old.length, next.length) - start && old.at(-1 - kept) === next.at(-1 - kept)) kept++;
  // VS Code moves a range's end out of the middle of a line break.
  if (old[start - 1] === '\r') start--;
  if (old[old.length - kept - 1] === '\r' && kept > 0) kept--;
  const edit = new vscode.WorkspaceEdit();
  edit.replace(
    uri,
    new vscode.Range(document.positionAt(start), document.positionAt(old.length - kept)),
    next.slice(start, next.length - kept),
  );
  // Edits that the user has not saved are theirs to save.
  const isDone = next === old || ((await vscode.workspace.applyEdit(edit)) && (wasDirty || (await document.save())));
  return isDone ? undefined : `${file} could not be written.`;
}
