import { randomUUID } from 'node:crypto';
import { setImmediate as breathe } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import * as vscode from 'vscode';
import { concatenate } from '../../data/text/bytes';
import type { Data, TextBytes, Request, TypedSummary } from '../../protocol/request';
import { isRefusal, refuse, type Refusal } from '../../protocol/result';
import type { Session, Source } from '../../protocol/session';
import { documentOf, labelOf } from './source';
import { isEmpty } from './spans';

/** A closed file up to this size is opened as a document, so that VS Code decodes it as it would for the user. */
const MOST_BYTES_OPENED = 2 * 2 ** 20;
/** A file that is not on disk has to come into memory whole. */
const MOST_BYTES_VIRTUAL = 256 * 2 ** 20;
const CHARACTERS_PER_SLICE = 2 ** 19;

const virtualFiles = new LRUCache<string, Uint8Array>({
  max: 2,
  ttl: 5 * 60_000,
  ttlAutopurge: true,
  updateAgeOnGet: true,
});
const snapshots = new WeakMap<vscode.TextDocument, { version: number; text: Promise<TextBytes> }>();

/** A source's data as it is now, unsaved edits included, with the format to read it in. */
export async function inputOf(
  source: Source,
  format: Session['format'],
): Promise<Required<Pick<Request, 'data' | 'format'>> | Refusal> {
  const selection = source.kind === 'resource' ? source.selection?.filter((span) => !isEmpty(span)) : undefined;
  if (selection?.length === 0)
    return refuse('source-lost', 'The selected text was replaced or deleted. Select the data again.');
  const input = await dataOf(source, format.encoding);
  return isRefusal(input) ? input : { data: input.data, format: { ...format, selection, encoding: input.encoding } };
}

/** Text, or bytes with their encoding. Only VS Code and the data layer decode. */
interface Input {
  data: Data;
  encoding?: string;
}

async function dataOf(source: Source, encoding: string | undefined): Promise<Input | Refusal> {
  if (source.kind === 'text') return { data: { text: source.text } };
  if (source.kind === 'summary') return { data: { summary: source.summary as TypedSummary } };
  const [uri, document] = [vscode.Uri.parse(source.uri), documentOf(source)];
  try {
    const isFile = vscode.workspace.fs.isWritableFileSystem(uri.scheme) !== undefined;
    // A corrected encoding applies to the bytes, which an edited document no longer has.
    if (isFile && (!document || (encoding && !document.isDirty))) return await dataOfFile(uri, encoding);
    if (!document && uri.scheme === 'untitled') return refuse('source-lost', `${uri.path} was closed.`);
    // A cell of a closed notebook is not a file, but VS Code can bring it back.
    return await dataOfDocument(document ?? (await vscode.workspace.openTextDocument(uri)));
  } catch (error) {
    const isGone = error instanceof vscode.FileSystemError && error.code === 'FileNotFound';
    return refuse(
      'source-lost',
      `${labelOf(source)} ${isGone ? 'no longer exists' : `cannot be read: ${String(error)}`}.`,
    );
  }
}

async function dataOfDocument(document: vscode.TextDocument): Promise<Input> {
  const { uri, isDirty, encoding, version } = document;
  // Counting lines costs nothing, unlike measuring the text.
  if (uri.scheme === 'file' && !isDirty && document.lineCount > 20_000) return { data: { file: uri.fsPath }, encoding };
  const known = snapshots.get(document);
  const snapshot = known?.version === version ? known : { version, text: encode(document) };
  snapshots.set(document, snapshot);
  return { data: await snapshot.text };
}

async function dataOfFile(uri: vscode.Uri, corrected: string | undefined): Promise<Input | Refusal> {
  const { size, mtime } = await vscode.workspace.fs.stat(uri);
  // VS Code refuses to open what is not text, and the engine then says what it is.
  const document =
    size <= MOST_BYTES_OPENED && !corrected
      ? await vscode.workspace.openTextDocument(uri).then(undefined, () => undefined)
      : undefined;
  if (document) return dataOfDocument(document);
  const encoding = corrected ?? vscode.workspace.getConfiguration('files', uri).get<string>('encoding');
  if (uri.scheme === 'file') return { data: { file: uri.fsPath }, encoding };
  if (size > MOST_BYTES_VIRTUAL)
    return refuse(
      'too-large',
      `A file that is not on disk may be at most ${MOST_BYTES_VIRTUAL / 2 ** 20} MB. Save a local copy.`,
    );
  const identity = [uri.toString(), size, mtime].join(' ');
  const bytes = virtualFiles.get(identity) ?? (await vscode.workspace.fs.readFile(uri));
  virtualFiles.set(identity, bytes);
  return { data: { bytes, identity }, encoding };
}

/** Copies a document into memory that workers can share, a slice at a time so that the host never stalls. */
async function encode(document: vscode.TextDocument): Promise<TextBytes> {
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
  return { bytes, identity: randomUUID() };
}
