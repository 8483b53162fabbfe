import * as vscode from 'vscode';
import { DECLARATIONS, suits } from '../../engine/engine';
import type { Declaration } from '../../protocol/declaration';
import type { ColumnInfo } from '../../protocol/reading';
import type { Format } from '../../protocol/request';
import type { Target } from '../sources/source';
import { openSource } from '../sources/table';
import type { Workbench } from '../workbench';
import { askColumns, columnAtCursor, movedCursor } from './columns';
import { askFormula } from './formula';

/** Asks only what the data leaves open, then shows the analysis. Escape at any question leaves all as it was. */
export async function analyse(workbench: Workbench, target: Target, offered: string[]): Promise<void> {
  const { panel, engine } = workbench;
  const { source, by, level, editor } = target;
  const cursor = movedCursor(editor);
  const opened = await openSource(workbench, source, cursor && cursor.line + 1);
  const models = DECLARATIONS.filter(({ id }) => offered.includes(id));
  const model =
    models.length > 1 ? await askModel(models, opened?.table.columns ?? [], panel.awaitingData?.model) : models[0];
  if (!model) return;

  const carried = panel.awaitingData?.model === model.id ? panel.awaitingData.options : {};
  const options = model.options.some(({ name }) => name === 'preset') ? await askFormula(model) : carried;
  if (!options) return;
  const start = { model: model.id, columns: { ...(by && { by }) }, options: { level, ...options } };
  const request: (typeof start & { format?: Format }) | undefined = opened
    ? await askColumns(
        engine,
        model,
        { ...start, ...opened.input },
        target.column ?? columnAtCursor(opened.table, editor),
      )
    : start;
  if (request)
    await panel.open(
      { source, model: model.id, columns: request.columns, options: request.options },
      request.format?.section,
    );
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
