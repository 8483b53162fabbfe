import { dsvFormat } from 'd3-dsv';
import * as vscode from 'vscode';
import { DECLARATIONS } from '../../engine/engine';

import type { Data, Request, TypedSummary } from '../../protocol/request';
import { optionsInForce, type Session, type Source } from '../../protocol/session';
import { canonical } from '../../saved/edit';
import { takesData } from '../request';
import { digestOf } from '../sources/anchor';
import { selectionOf, urisOf } from '../sources/source';
import { folderOf, pathFrom, uriFrom } from '../workspace';

// Between the panel's session and the request that a file holds. `uri` is that file's.

export function sessionOf(request: Request, uri: string, name: string): Session {
  const { model, columns = {}, prepare, options = {} } = request;
  const session: Session = {
    version: 2,
    ...sourceOf(request, folderOf(vscode.Uri.parse(uri))),
    model,
    columns,
    prepare,
    options,
    view: {},
  };
  return { ...session, saved: { uri, name, digest: digestOfSession(session, uri) } };
}

/** A session from a file, with the parts of the panel's that no file holds. */
export function withPanelState(session: Session, { view, isKept, origins }: Session): Session {
  return { ...session, view, isKept, origins };
}

/** The data of a request whose paths start from `folder`. */
export function sourceOf(
  { model, data, format = {} }: Request,
  folder: vscode.Uri,
): Pick<Session, 'source' | 'format'> {
  const { selection, ...corrections } = format;
  const uriOf = (file: string): string => uriFrom(folder, file).toString();
  if (data && 'file' in data)
    return { source: { kind: 'resource', uri: uriOf(data.file), selection }, format: corrections };
  if (data && 'files' in data) return { source: { kind: 'files', uris: data.files.map(uriOf) }, format };
  if (data && 'summary' in data) return { source: { kind: 'summary', summary: data.summary }, format };
  const text = data && ('text' in data ? data.text : 'arrays' in data ? tableOf(data.arrays) : undefined);
  if (text !== undefined) return { source: { kind: 'text', label: 'Saved values', text }, format };
  const takesTally = DECLARATIONS.some(({ id, intervals }) => id === model && intervals === 'credible');
  return { source: takesTally ? { kind: 'summary', summary: {} } : { kind: 'none' }, format };
}

/** Without what is empty or left out, so that sessions that ask the same give equal requests. */
export function savedRequestOf(session: Session, uri: string): Request {
  const { source, model, columns, format, prepare } = session;
  const stated = (part: object = {}, keepsNull: boolean = false): object | undefined => {
    const entries = Object.entries(part).filter(([, value]) => value !== undefined && (keepsNull || value !== null));
    return entries.length > 0 ? Object.fromEntries(entries) : undefined;
  };
  const reading = takesData(session) && {
    data: dataOf(source, folderOf(vscode.Uri.parse(uri))),
    columns: stated(columns, true),
    format: stated({ selection: selectionOf(source), ...format }),
    prepare: stated(prepare),
  };
  return JSON.parse(JSON.stringify({ model, ...reading, options: stated(optionsInForce(session)) })) as Request;
}

export function digestOfSession(session: Session, uri: string): string {
  return digestOf(canonical(savedRequestOf(session, uri)));
}

function dataOf(source: Source, folder: vscode.Uri): Data | undefined {
  const paths = urisOf(source).map((uri) => pathFrom(folder, vscode.Uri.parse(uri)) ?? vscode.Uri.parse(uri).fsPath);
  switch (source.kind) {
    case 'resource':
      return { file: paths[0] };
    case 'files':
      return { files: paths };
    case 'text':
      return { text: source.text };
    case 'summary':
      return Object.keys(source.summary).length > 0 ? { summary: source.summary as TypedSummary } : undefined;
    case 'none':
      return undefined;
  }
}

function tableOf(arrays: Record<string, ArrayLike<number>>): string {
  const columns = Object.values(arrays);
  const length = Math.max(0, ...columns.map((column) => column.length));
  const rows = Array.from({ length }, (_, i) => columns.map((column) => String(column[i] ?? 'NA')));
  return dsvFormat('\t').formatRows([Object.keys(arrays), ...rows]);
}
