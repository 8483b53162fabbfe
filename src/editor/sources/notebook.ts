import { stripVTControlCharacters } from 'node:util';
import { least } from 'd3-array';
import * as vscode from 'vscode';
import type { LastSeen } from '../../protocol/session';
import { digestOf } from './anchor';

type CellMark = NonNullable<LastSeen['cell']>;

const TEXT_TYPES = ['application/vnd.code.notebook.stdout', 'text/plain'];

export function cellOf(uri: string): vscode.NotebookCell | undefined {
  if (!uri.startsWith('vscode-notebook-cell:')) return undefined;
  return vscode.workspace.notebookDocuments
    .flatMap((notebook) => notebook.getCells())
    .find(({ document }) => document.uri.toString() === uri);
}

/** A cell's URI holds a counter that is given out anew at each load of the notebook, so a cell is known by its text. */
export function markOfCell({ notebook, index, document }: vscode.NotebookCell): CellMark {
  return { notebook: notebook.uri.toString(), index, digest: digestOf(document.getText()) };
}

/** The cell with the same text, nearest to where it was. */
export async function findCell({ notebook, index, digest }: CellMark): Promise<vscode.NotebookCell | undefined> {
  const opened = await vscode.workspace
    .openNotebookDocument(vscode.Uri.parse(notebook))
    .then(undefined, () => undefined);
  const alike = opened?.getCells().filter((cell) => markOfCell(cell).digest === digest) ?? [];
  return least(alike, (cell) => Math.abs(cell.index - index));
}

/** The outputs of a cell that are text with a number in it. */
export function numericOutputs({ outputs }: vscode.NotebookCell): string[] {
  return outputs
    .map(({ items }) => items.filter(({ mime }) => TEXT_TYPES.includes(mime)))
    .map((items) => stripVTControlCharacters(items.map(({ data }) => new TextDecoder().decode(data)).join('')))
    .filter((text) => /\d/.test(text));
}
