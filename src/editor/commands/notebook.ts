import * as vscode from 'vscode';
import { ask, withoutIcons } from '../ask';
import { numericOutputs } from '../sources/notebook';
import { labelOf, sourceOfEditor, type Resource, type Target } from '../sources/source';

interface Choice extends vscode.QuickPickItem {
  target?: Target;
}

const PREVIEW_CHARACTERS = 80;

/**
 * The data of a notebook's current cell. VS Code tells extensions neither what is selected in an output nor that one
 * has the focus, so where the cell has printed numbers, the user says which are meant.
 */
export async function askNotebookData({ notebook, selection }: vscode.NotebookEditor): Promise<Target | undefined> {
  if (notebook.cellCount === 0) return undefined;
  const cell = notebook.cellAt(selection.start);
  const whole: Resource = { kind: 'resource', uri: cell.document.uri.toString() };
  const editor = vscode.window.activeTextEditor;
  const code = editor ? { source: sourceOfEditor(editor), editor } : { source: whole };
  const outputs = numericOutputs(cell);
  if (outputs.length === 0) return code;

  const printed = outputs.map((text): Choice => {
    const source = { kind: 'text', label: `${labelOf(whole)}, output`, text } as const;
    return { label: 'The whole output', description: previewOf(text), target: { source } };
  });
  const part: Choice = { label: 'Part of the output', description: 'Opens it as text, where you can select numbers' };
  const choices = code.source.selection
    ? [{ label: "The selection in the cell's source", target: code }, ...printed, part]
    : [...printed, part, { label: "The cell's source", target: code }];
  const placeHolder = 'Choose the data. Stima cannot see what is selected in an output';
  const choice = await ask<Choice>(choices, placeHolder);
  if (choice === part)
    await vscode.window.showTextDocument(await vscode.workspace.openTextDocument({ content: outputs.join('\n') }));
  return choice?.target;
}

function previewOf(text: string): string {
  return withoutIcons(text.trim().slice(0, PREVIEW_CHARACTERS).replace(/\s+/g, ' '));
}
