import type * as vscode from 'vscode';
import type { Rows } from '../../data/reader';
import type { Table } from '../../data/table';
import type { Control, Format } from '../../protocol/request';
import { isRefusal } from '../../protocol/result';
import { isCorrected, type Correction, type Source, type SourceFormat, type Stamp } from '../../protocol/session';
import type { Services } from '../services';
import { inputOf, stampOfSource } from './data';
import type { Resource } from './source';

export interface Opened {
  input: { data: Rows; format: Format };
  /** The corrections that it was read with. */
  format: SourceFormat;
  /** The table that `line` is in, or else the first. */
  table: Table;
}

/** A source's table, read with the corrections remembered for it. Undefined where the reading is refused. */
export async function openSource(
  services: Services,
  source: Source,
  line?: number,
  control: Control = {},
): Promise<Opened | undefined> {
  const opened = await openAs(services, source, await rememberedFormat(services, source), line, control);
  const section = opened?.input.format.section;
  if (section === undefined) return opened;
  return openAs(services, source, await rememberedFormat(services, source, section), line, control);
}

/** The corrections that hold for a source, or for one of its tables. */
export async function rememberedFormat(services: Services, source: Source, section?: number): Promise<SourceFormat> {
  const { corrections } = services.store;
  const stamp = source.kind === 'resource' && corrections.mayHave(source.uri) && (await stampOfSource(source));
  if (!stamp) return { section };
  const own = await corrections.find(subjectOf(source, stamp, section));
  if (own) return { ...own, section };
  if (source.selection) return { ...(await inheritedFormat(services, source)), section };
  return { ...(section && (await corrections.find(subjectOf(source, stamp)))), section };
}

export function subjectOf({ uri, selection }: Resource, stamp: Stamp, section?: number): Omit<Correction, 'format'> {
  return { uri, stamp, part: selection ? 'selection' : section };
}

/** Selected rows are read like the table or the log that they are in. Numbers in code or prose stand alone. */
async function inheritedFormat(services: Services, source: Resource): Promise<SourceFormat> {
  const whole = await openSource(services, { ...source, selection: undefined }, source.selection?.[0][0]);
  const format = { ...whole?.format, lines: undefined, section: undefined };
  if (!whole || !isCorrected(format)) return {};
  const { layout } = whole.table.reading;
  const selected = layout === 'list' ? undefined : await openAs(services, source, format);
  return selected?.table.reading.layout === layout ? format : { encoding: format.encoding };
}

async function openAs(
  { engine }: Services,
  source: Source,
  format: SourceFormat,
  line?: number,
  control: Control = {},
): Promise<Opened | undefined> {
  const input = await inputOf(source, format);
  if (isRefusal(input) || 'summary' in input.data) return undefined;
  const tables = await engine.reader.open(input.data, input.format, control);
  if (isRefusal(tables)) return undefined;
  const pointed =
    line === undefined
      ? undefined
      : tables.find(({ part }) => part?.lines && part.lines[0] <= line && line <= part.lines[1]);
  return {
    input: { data: input.data, format: { ...input.format, ...pointed?.part?.format } },
    format,
    table: pointed ?? tables[0],
  };
}

/** The cell at a position, if its column holds numbers. */
export function numericCellAt(
  table: Table,
  document: vscode.TextDocument,
  { line, character }: vscode.Position,
): { name: string; start: number; end: number; header: boolean } | undefined {
  const cell = table.cellAt?.(document.lineAt(line).text, line + 1, character + 1);
  const column = cell && table.columns.at(cell.column);
  return cell && column?.numeric ? { ...cell, name: column.name } : undefined;
}
