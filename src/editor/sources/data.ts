import { randomUUID } from 'node:crypto';
import { open } from 'node:fs/promises';
import { setImmediate as breathe } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import * as vscode from 'vscode';
import { concatenate } from '../../data/text/bytes';
import type { Data, TextBytes, Request, TypedSummary } from '../../protocol/request';
import { isRefusal, refuse, type Refusal } from '../../protocol/result';
import type { Source, SourceFormat, Stamp } from '../../protocol/session';
import { hasFileSystem, isOnDisk } from '../workspace';
import { stampOf, stampOfSelection } from './anchor';
import { documentOf, fileNameOf, isInSight, isWorkbook, labelOf, linesOf, selectionOf, type Resource } from './source';

/** VS Code decodes a file up to this size as it would for the user. It takes whole buffers, and is slow on large ones. */
const MOST_BYTES_DECODED = 2 * 2 ** 20;
/** A file that is not on disk has to come into memory whole. */
const MOST_BYTES_VIRTUAL = 256 * 2 ** 20;
/** A clean document with more lines is read from its file. */
const MOST_LINES_COPIED = 20_000;
const CHARACTERS_PER_SLICE = 2 ** 19;
/** How much of each end of a file its stamp is made from. */
const STAMPED_BYTES = 2 ** 16;
const BYTE_ORDER_MARKS = { efbbbf: 'utf8', fffe: 'utf16le', feff: 'utf16be' };

/** Text, or bytes with their encoding. Only VS Code and the data layer decode. */
interface Input {
  data: Data;
  encoding?: string;
}

const files = new LRUCache<string, Input>({ max: 2 });
let snapshots = new WeakMap<vscode.TextDocument, { version: number; text: Promise<TextBytes> }>();

/** Lets go of the copies of files and documents. */
export function releaseCopies(): void {
  files.clear();
  snapshots = new WeakMap();
}

/** A source's data as it is now, unsaved edits included, with the format to read it in. */
export async function inputOf(
  source: Source,
  format: SourceFormat,
): Promise<Required<Pick<Request, 'data' | 'format'>> | Refusal> {
  const selection = selectionOf(source);
  if (selection?.length === 0)
    return refuse('source-lost', 'The selected text was replaced or deleted. Select the data again.');
  const input = await dataOf(source, format.encoding);
  return isRefusal(input)
    ? input
    : { data: input.data, format: { ...format, ...(selection && { selection }), encoding: input.encoding } };
}

/** Identifies what a source holds now. Undefined where it cannot be read, and for a workbook, which has no lines. */
export async function stampOfSource(source: Resource): Promise<Stamp | undefined> {
  if (isWorkbook(source.uri)) return undefined;
  if (source.selection) {
    const document = documentOf(source);
    return document && source.selection.length > 0 ? stampOfSelection(source.selection, linesOf(document)) : undefined;
  }
  const input = await dataOf(source, undefined);
  const ends = isRefusal(input) ? undefined : await endsOf(input.data).catch(() => undefined);
  if (!ends) return undefined;
  const [head, tail] = [ends.head, ends.tail].map((bytes) => new TextDecoder().decode(bytes));
  return stampOf(head.split(/\r?\n/), [ends.size, head, tail]);
}

/** The encoding of a source's file, as a program that reads it from disk must be told. */
export async function encodingOf(source: Resource): Promise<string | undefined> {
  if (isWorkbook(source.uri)) return undefined;
  const input = await dataOf(source, undefined);
  const document = (): Thenable<vscode.TextDocument> => vscode.workspace.openTextDocument(vscode.Uri.parse(source.uri));
  const encoding = isRefusal(input) ? undefined : (input.encoding ?? (await document()).encoding);
  return encoding?.startsWith('utf8') ? undefined : encoding;
}

async function dataOf(source: Source, corrected: string | undefined): Promise<Input | Refusal> {
  if (source.kind === 'text') return { data: { text: source.text } };
  if (source.kind === 'summary') return { data: { summary: source.summary as TypedSummary } };
  if (source.kind === 'none') return refuse('source-lost', 'This model needs data. Open a data file beside the panel.');
  if (source.kind === 'files') return dataOfFiles(source.uris, corrected);
  const [uri, document] = [vscode.Uri.parse(source.uri), isWorkbook(source.uri) ? undefined : documentOf(source)];
  try {
    const isFile = hasFileSystem(uri);
    const isInUse = source.selection || (document && isInSight(document));
    // A corrected encoding applies to the file's bytes, so it rules out the text of a clean document.
    if (document && (!isFile || document.isDirty || (isInUse && !corrected))) return await dataOfDocument(document);
    if (isFile) return await dataOfFile(uri, corrected, document?.encoding);
    if (uri.scheme === 'untitled') return refuse('source-lost', `${uri.path} was closed.`);
    return await dataOfDocument(await vscode.workspace.openTextDocument(uri));
  } catch (error) {
    const isGone = error instanceof vscode.FileSystemError && error.code === 'FileNotFound';
    return refuse(
      'source-lost',
      `${labelOf(source)} ${isGone ? 'no longer exists' : `cannot be read: ${String(error)}`}.`,
    );
  }
}

/** The engine joins files by their paths, so it cannot be given a document's text in place of one. */
function dataOfFiles(uris: string[], encoding: string | undefined): Input | Refusal {
  const virtual = uris.find((uri) => !isOnDisk(vscode.Uri.parse(uri)));
  const unsaved = uris.find((uri) => documentOf({ uri })?.isDirty);
  const rule = 'Several files are read together from disk.';
  if (virtual)
    return refuse('not-on-disk', `${fileNameOf({ uri: virtual })} is not on disk. ${rule} Save a local copy.`);
  if (unsaved)
    return refuse('unsaved-file', `${fileNameOf({ uri: unsaved })} has unsaved changes. ${rule} Save it to go on.`);
  return { data: { files: uris.map((uri) => vscode.Uri.parse(uri).fsPath) }, encoding };
}

async function dataOfDocument(document: vscode.TextDocument): Promise<Input> {
  const { uri, isDirty, encoding, version } = document;
  // Counting lines costs nothing, unlike measuring the text.
  if (uri.scheme === 'file' && !isDirty && document.lineCount > MOST_LINES_COPIED)
    return { data: { file: uri.fsPath }, encoding };
  const known = snapshots.get(document);
  const snapshot = known?.version === version ? known : { version, text: encode(document) };
  snapshots.set(document, snapshot);
  return { data: await snapshot.text };
}

/** `opened` is the encoding of the file's document, where it has one. */
async function dataOfFile(uri: vscode.Uri, corrected?: string, opened?: string): Promise<Input | Refusal> {
  const { size, mtime } = await vscode.workspace.fs.stat(uri);
  const usual = opened ?? vscode.workspace.getConfiguration('files', uri).get<string>('encoding');
  const isText = !isWorkbook(uri.toString());
  const undecoded = async (data: Data): Promise<Input> => ({
    data,
    encoding: isText ? (corrected ?? markedEncoding((await endsOf(data)).head) ?? usual) : undefined,
  });
  const isDecoded = isText && size <= MOST_BYTES_DECODED && !corrected;
  if (!isDecoded && uri.scheme === 'file') return undecoded({ file: uri.fsPath });
  if (size > MOST_BYTES_VIRTUAL)
    return refuse(
      'too-large',
      `A file that is not on disk may be at most ${MOST_BYTES_VIRTUAL / 2 ** 20} MB. Save a local copy.`,
    );

  const identity = JSON.stringify([uri.toString(), size, mtime, corrected, usual]);
  const known = files.get(identity);
  if (known) return known;
  const bytes = await vscode.workspace.fs.readFile(uri);
  // VS Code refuses to decode what is not text, and the engine then says what it is.
  const text = isDecoded ? await decode(bytes, uri, opened).then(undefined, () => undefined) : undefined;
  const input =
    text === undefined
      ? await undecoded({ bytes, identity })
      : { data: { bytes: new TextEncoder().encode(text), identity } };
  files.set(identity, input);
  return input;
}

function decode(bytes: Uint8Array, uri: vscode.Uri, encoding: string | undefined): Thenable<string> {
  return encoding ? vscode.workspace.decode(bytes, { encoding }) : vscode.workspace.decode(bytes, { uri });
}

function markedEncoding(head: Uint8Array): string | undefined {
  const start = Buffer.from(head.subarray(0, 3)).toString('hex');
  return Object.entries(BYTE_ORDER_MARKS).find(([mark]) => start.startsWith(mark))?.[1];
}

/** The first and last bytes of a file, or of its copy. */
async function endsOf(data: Data): Promise<{ size: number; head: Uint8Array; tail: Uint8Array }> {
  if (!('file' in data)) {
    const { bytes } = data as TextBytes;
    return { size: bytes.length, head: bytes.slice(0, STAMPED_BYTES), tail: bytes.slice(-STAMPED_BYTES) };
  }
  const handle = await open(data.file);
  try {
    const { size } = await handle.stat();
    const length = Math.min(size, STAMPED_BYTES);
    const read = async (position: number): Promise<Uint8Array> =>
      (await handle.read(new Uint8Array(length), 0, length, position)).buffer;
    return { size, head: await read(0), tail: await read(size - length) };
  } finally {
    await handle.close();
  }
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
