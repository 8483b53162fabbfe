import type * as vscode from 'vscode';
import type { Rows } from '../../data/reader';
import type { Table } from '../../data/table';
import type { Control, Format } from '../../protocol/request';
import { isRefusal } from '../../protocol/result';
import type { Source } from '../../protocol/session';
import type { Services } from '../workbench';
import { inputOf } from './data';

export interface Opened {
  input: { data: Rows; format: Format };
  /** The table that `line` is in, or else the first. */
  table: Table;
}

/** A source's table, read with the corrections remembered for it. Undefined where the reading is refused. */
export async function openSource(
  { engine, store }: Services,
  source: Source,
  line?: number,
  control: Control = {},
): Promise<Opened | undefined> {
  const input = await inputOf(source, store.formatOf(source));
  if (isRefusal(input) || 'summary' in input.data) return undefined;
  const { data, format } = input;
  const tables = await engine.reader.open(data, format, control);
  if (isRefusal(tables)) return undefined;
  const pointed =
    line === undefined
      ? undefined
      : tables.find(({ part }) => part?.lines && part.lines[0] <= line && line <= part.lines[1]);
  return { input: { data, format: { ...format, ...pointed?.part?.format } }, table: pointed ?? tables[0] };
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
