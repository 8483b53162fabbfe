import type * as vscode from 'vscode';
import { cellAt } from '../../engine/read/cell';
import type { Table } from '../../engine/read/reader';
import type { Control, Request } from '../../result/request';
import { isRefusal } from '../../result/result';
import type { Source } from '../../result/session';
import type { Services } from '../workbench';
import { inputOf } from './data';

export interface Opened {
  input: Pick<Request, 'data' | 'format'>;
  table: Table;
}

/** A source's columns, read with the corrections remembered for it. Undefined where the reading is refused. */
export async function openSource(
  { engine, store }: Services,
  source: Source,
  control: Control = {},
): Promise<Opened | undefined> {
  const input = await inputOf(source, store.formatOf(source));
  if (isRefusal(input) || 'summary' in input.data) return undefined;
  const table = await engine.reader.open(input.data, input.format, control);
  return isRefusal(table) ? undefined : { input, table };
}

/** The cell at a position, if its column holds numbers. */
export function numericCellAt(
  table: Table,
  document: vscode.TextDocument,
  { line, character }: vscode.Position,
): { name: string; start: number; end: number; header: boolean } | undefined {
  const cell = cellAt(table, document.lineAt(line).text, line + 1, character + 1);
  const column = cell && table.columns.at(cell.column);
  return cell && column?.numeric ? { ...cell, name: column.name } : undefined;
}
