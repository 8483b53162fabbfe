import { randomUUID } from 'node:crypto';
import { setImmediate as breathe } from 'node:timers/promises';
import * as vscode from 'vscode';
import { concatenate } from '../../engine/read/source';
import type { Data, EncodedText, Request, TypedSummary } from '../../result/request';
import { isRefusal, refuse, type Refusal } from '../../result/result';
import type { Session, Source } from '../../result/session';
import { documentOf, labelOf } from './source';
import { isEmpty } from './spans';

/** Up to this size a file is decoded by VS Code; beyond, the engine streams its bytes from disk. */
const MOST_BYTES_DECODED = 2 * 2 ** 20;
/** A file that is not on disk has to come into memory whole. */
const MOST_BYTES_VIRTUAL = 256 * 2 ** 20;
const CHARACTERS_PER_SLICE = 2 ** 19;

const snapshots = new WeakMap<vscode.TextDocument, { version: number; text: Promise<EncodedText> }>();

/** A source's data as it is now, unsaved edits included, with the format to read it in. */
export async function inputOf(
  source: Source,
  format: Session['format'],
): Promise<Required<Pick<Request, 'data' | 'format'>> | Refusal> {
  const selection = source.kind === 'resource' ? source.selection?.filter((span) => !isEmpty(span)) : undefined;
  if (selection?.length === 0)
    return refuse('source-lost', 'The selected text was replaced or deleted. Select the data again.');
  const data = await dataOf(source);
  return isRefusal(data) ? data : { data, format: { ...format, selection } };
}

async function dataOf(source: Source): Promise<Data | Refusal> {
  if (source.kind === 'text') return { text: source.text };
  if (source.kind === 'summary') return { summary: source.summary as TypedSummary };
  const document = documentOf(source);
  try {
    return await (document ? dataOfDocument(document) : dataOfFile(vscode.Uri.parse(source.uri)));
  } catch (error) {
    const isGone = error instanceof vscode.FileSystemError && error.code === 'FileNotFound';
    return refuse(
      'source-lost',
      `${labelOf(source)} ${isGone ? 'no longer exists' : `cannot be read: ${String(error)}`}.`,
    );
  }
}

async function dataOfDocument(document: vscode.TextDocument): Promise<Data> {
  const { uri, isDirty, encoding, version } = document;
  const isOnDisk = uri.scheme === 'file' && !isDirty && encoding.startsWith('utf8');
  // Counting lines costs nothing, unlike measuring the text.
  if (isOnDisk && document.lineCount > 20_000) return { file: uri.fsPath };
  const known = snapshots.get(document);
  const snapshot = known?.version === version ? known : { version, text: encode(document) };
  snapshots.set(document, snapshot);
  return snapshot.text;
}

async function dataOfFile(uri: vscode.Uri): Promise<Data | Refusal> {
  if (uri.scheme === 'untitled') return refuse('source-lost', `${uri.path} was closed.`);
  // A cell of a closed notebook is not a file, but VS Code can bring it back.
  if (vscode.workspace.fs.isWritableFileSystem(uri.scheme) === undefined) {
    return dataOfDocument(await vscode.workspace.openTextDocument(uri));
  }
  const { size } = await vscode.workspace.fs.stat(uri);
  if (size > MOST_BYTES_DECODED && uri.scheme === 'file') return { file: uri.fsPath };
  if (size > MOST_BYTES_VIRTUAL) {
    return refuse(
      'too-large',
      `A file that is not on disk may be at most ${MOST_BYTES_VIRTUAL / 2 ** 20} MB. Save a local copy.`,
    );
  }
  const bytes = await vscode.workspace.fs.readFile(uri);
  return size > MOST_BYTES_DECODED
    ? { utf8: bytes, identity: randomUUID() }
    : { text: await vscode.workspace.decode(bytes, { uri }) };
}

/** Copies a document into memory that workers can share, a slice at a time so that the host never stalls. */
async function encode(document: vscode.TextDocument): Promise<EncodedText> {
  const { version } = document;
  const slices: Uint8Array[] = [];
  for (let line = 0; line < document.lineCount;) {
    if (line > 0) await breathe();
    if (document.version !== version) return encode(document);
    const start = new vscode.Position(line, 0);
    line = document.positionAt(document.offsetAt(start) + CHARACTERS_PER_SLICE).line + 1;
    slices.push(new TextEncoder().encode(document.getText(new vscode.Range(start, new vscode.Position(line, 0)))));
  }
  const { bytes } = await concatenate(slices);
  return { utf8: bytes, identity: randomUUID() };
}
