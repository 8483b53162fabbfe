import * as vscode from 'vscode';
import { DECLARATIONS, suits } from '../../engine/engine';
import { mainRole, type Declaration } from '../../result/declaration';
import type { ColumnInfo } from '../../result/reading';
import type { Target } from '../sources/source';
import { openSource } from '../sources/table';
import type { Workbench } from '../workbench';
import { askColumns, columnAtCursor } from './columns';
import { askFormula } from './formula';

/** Asks only what the data leaves open, then shows the analysis. Escape at any question leaves all as it was. */
export async function analyse(workbench: Workbench, target: Target, offered: string[]): Promise<void> {
  const { panel } = workbench;
  const table = (await openSource(workbench, target.source))?.table;
  const models = DECLARATIONS.filter(({ id }) => offered.includes(id));
  const model = models.length > 1 ? await askModel(models, table?.columns ?? [], panel.awaitingData?.model) : models[0];
  if (!model) return;

  const columns = table ? await askColumns(model, table, target.column ?? columnAtCursor(table, target.editor)) : {};
  if (!columns) return;
  const explained = table?.columns.find(({ name }) => name === columns[mainRole(model).name]);
  const carried = panel.awaitingData?.model === model.id ? panel.awaitingData.options : {};
  const options = model.options.some(({ kind }) => kind === 'formula') ? await askFormula(model, explained) : carried;
  if (!options) return;
  const { source, by, level } = target;
  await panel.open({
    source,
    model: model.id,
    columns: { ...columns, ...(by && { by }) },
    options: { level, ...options },
  });
}

async function askModel(
  models: Declaration[],
  columns: ColumnInfo[],
  waiting?: string,
): Promise<Declaration | undefined> {
  const section = (
    label: string,
    belongs: (model: Declaration) => boolean,
  ): (vscode.QuickPickItem & { model?: Declaration })[] => [
    { label, kind: vscode.QuickPickItemKind.Separator },
    ...models.filter(belongs).map((model) => ({ label: model.title, description: model.description, model })),
  ];
  const items = [
    ...section('continues the update', ({ id }) => id === waiting),
    ...section('suits this data', ({ id }) => id !== waiting && suits(id, columns)),
    ...section('other models', ({ id }) => id !== waiting && !suits(id, columns)),
  ];
  return (await vscode.window.showQuickPick(items, { placeHolder: 'Choose a model', matchOnDescription: true }))?.model;
}
