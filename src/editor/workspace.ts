import { realpath } from 'node:fs/promises';
import path from 'node:path';
import * as vscode from 'vscode';

// Paths and where they lead.

/** Stima's own storage has the second scheme in desktop VS Code. */
export function isOnDisk({ scheme }: vscode.Uri): boolean {
  return scheme === 'file' || scheme === 'vscode-userdata';
}

/** False for what exists only as a document, such as an untitled one or a notebook's cell. */
export function hasFileSystem({ scheme }: vscode.Uri): boolean {
  return vscode.workspace.fs.isWritableFileSystem(scheme) !== undefined;
}

export function folderOf(uri: vscode.Uri): vscode.Uri {
  return vscode.Uri.joinPath(uri, '..');
}

export function workspaceRoots(): vscode.Uri[] {
  return (vscode.workspace.workspaceFolders ?? []).map(({ uri }) => uri);
}

export function uriFrom(folder: vscode.Uri, file: string): vscode.Uri {
  return path.isAbsolute(file) ? vscode.Uri.file(path.normalize(file)) : vscode.Uri.joinPath(folder, file);
}

/** With forward slashes, which every system reads. Undefined where no path leads there. */
export function pathFrom(folder: vscode.Uri, uri: vscode.Uri): string | undefined {
  if (isOnDisk(folder) && isOnDisk(uri)) return path.relative(folder.fsPath, uri.fsPath).replaceAll(path.sep, '/');
  const isAlike = folder.scheme === uri.scheme && folder.authority === uri.authority;
  return isAlike ? path.posix.relative(folder.path, uri.path) : undefined;
}

export async function exists(uri: vscode.Uri): Promise<boolean> {
  return vscode.workspace.fs.stat(uri).then(Boolean, () => false);
}

/**
 * Whether a file lies under one of the roots, both by its path and once links are followed. A path that leads outside
 * is never accessed, since it may name a server.
 */
export async function isInside(uri: vscode.Uri, roots: vscode.Uri[]): Promise<boolean> {
  const root = roots.find((each) => holds(each, uri));
  if (!root) return false;
  if (!isOnDisk(uri)) return !(await hasLink(uri, root));
  const [real, ...realRoots] = await Promise.all(
    [uri, ...roots.filter(isOnDisk)].map(({ fsPath }) => resolved(fsPath)),
  );
  return realRoots.some((each) => holds(vscode.Uri.file(each), vscode.Uri.file(real)));
}

function holds(folder: vscode.Uri, uri: vscode.Uri): boolean {
  const relative = pathFrom(folder, uri);
  return relative !== undefined && !path.isAbsolute(relative) && relative.split('/')[0] !== '..';
}

/** The real path. For a file that does not exist, links are followed in the part of its path that does. */
async function resolved(file: string): Promise<string> {
  const parent = path.dirname(file);
  return realpath(file).catch(async () =>
    parent === file ? file : path.join(await resolved(parent), path.basename(file)),
  );
}

/** Another file system says that an entry is a link, and not where it leads. */
async function hasLink(uri: vscode.Uri, root: vscode.Uri): Promise<boolean> {
  if (!pathFrom(root, uri)) return false;
  const { type } = await vscode.workspace.fs.stat(uri).then(undefined, () => ({ type: vscode.FileType.Unknown }));
  return (type & vscode.FileType.SymbolicLink) !== 0 || hasLink(folderOf(uri), root);
}
