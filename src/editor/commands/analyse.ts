import * as vscode from 'vscode';
import { DECLARATIONS, suits } from '../../engine/engine';
import { declarationOf, type Declaration } from '../../protocol/declaration';
import type { ColumnInfo } from '../../protocol/reading';
import { filterRecord } from '../../protocol/records';
import { ask } from '../ask';
import type { Target } from '../sources/source';
import type { CommandContext } from './context';
import { askFormula } from './formula';
import { askStart, openTarget } from './start';

/** Asks only what the data leaves open, then shows the analysis. Escape at any question leaves all as it was. */
export async function analyse(
  context: CommandContext,
  target: Target,
  offered: string[],
  options: Record<string, unknown> = {},
): Promise<void> {
  const { panels, store } = context;
  const opened = await openTarget(context, target);
  const models = offered.map((id) => declarationOf(DECLARATIONS, id));
  const waiting = offered.filter((id) => store.priorOf(id)?.carried);
  const model = models.length > 1 ? await askModel(models, opened?.table.columns ?? [], waiting) : models[0];
  if (!model) return;

  const has = (option: string): boolean => model.options.some(({ name }) => name === option);
  const formula = has('formula') ? await askFormula(model) : {};
  if (!formula) return;
  const settings = store.priorOf(model.id) ?? {
    options: { ...filterRecord(options, (_, name) => has(name)), ...formula },
    columns: {},
  };
  const start = await askStart(context, model, { ...target, opened }, settings);
  if (start) await panels.open(start);
}

async function askModel(
  models: Declaration[],
  columns: ColumnInfo[],
  waiting: string[],
): Promise<Declaration | undefined> {
  const section = (
    label: string,
    belongs: (model: Declaration) => boolean,
  ): (vscode.QuickPickItem & { model?: Declaration })[] => [
    { label, kind: vscode.QuickPickItemKind.Separator },
    ...models.filter(belongs).map((model) => ({ label: model.title, description: model.description, model })),
  ];
  const items = [
    ...section('continues the update', ({ id }) => waiting.includes(id)),
    ...section('suits this data', ({ id }) => !waiting.includes(id) && suits(id, columns)),
    ...section('other models', ({ id }) => !waiting.includes(id) && !suits(id, columns)),
  ];
  return (await ask(items, 'Choose a model', { matchOnDescription: true }))?.model;
}
