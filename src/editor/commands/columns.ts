import * as vscode from 'vscode';
import type { Table } from '../../engine/read/reader';
import { mainRole, type Declaration } from '../../result/declaration';
import type { Columns } from '../../result/request';
import { numericCellAt } from '../sources/table';

/** The numeric column under the cursor. At the edge of selected rows, the cursor points at no column. */
export function columnAtCursor(table: Table, editor: vscode.TextEditor | undefined): string | undefined {
  if (!editor || table.selected) return undefined;
  const { document, selection } = editor;
  const { start, end } = document.lineAt(selection.active).range;
  const isAtEdge = !selection.isEmpty && (selection.active.isEqual(start) || selection.active.isEqual(end));
  return isAtEdge ? undefined : numericCellAt(table, document, selection.active)?.name;
}

/** The columns for a model: the one pointed at, the only one that fits, or else the user's pick. */
export async function askColumns(model: Declaration, table: Table, pointedAt?: string): Promise<Columns | undefined> {
  const role = mainRole(model);
  const numeric = table.columns.filter((column, i) => column.numeric && (table.selected?.includes(i) ?? true));
  const names = numeric.map(({ name }) => name);
  if (role.many || names.length === 0) return {};
  if (role.name !== 'y' || names.length === 1) {
    const name = pointedAt ?? (await askColumn(table, names, 'Choose a column'));
    return name === undefined ? undefined : { [role.name]: name };
  }

  // Tables put what is varied first, and a cursor that was never moved is there too.
  const namesake = (wanted: string): string | undefined => names.find((name) => name.toLowerCase() === wanted);
  const x = namesake('x') ?? names.find((name) => name !== namesake('y'));
  const exposure = names.length > 2 ? namesake('exposure') : undefined;
  const others = names.filter((name) => name !== x && name !== exposure);
  const y =
    others.find((name) => name === pointedAt) ??
    namesake('y') ??
    (await askColumn(table, others, `Choose the column to fit against ${x}`));
  return x === undefined || y === undefined ? undefined : { x, y, ...(exposure && { exposure }) };
}

async function askColumn({ columns }: Table, names: string[], placeHolder: string): Promise<string | undefined> {
  if (names.length === 1) return names[0];
  const items = columns
    .filter(({ name }) => names.includes(name))
    // In a quick pick, $(name) would become an icon.
    .map(({ name, unit }) => ({ name, label: name.replaceAll('$(', '\\$('), description: unit }));
  return (await vscode.window.showQuickPick(items, { placeHolder }))?.name;
}
