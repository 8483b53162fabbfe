import * as vscode from 'vscode';
import type { Declaration } from '../../protocol/declaration';

type Choice = vscode.QuickPickItem & { options: Record<string, unknown> };

/** A preset or a typed formula. */
export async function askFormula(model: Declaration): Promise<Record<string, unknown> | undefined> {
  return (await pickOrType(choicesOf(model, 'preset')))?.options;
}

function choicesOf(model: Declaration, name: string): Choice[] {
  const option = model.options.find((candidate) => candidate.name === name);
  const choices = option?.kind === 'choice' ? option.choices : [];
  return choices.map(({ value, label, detail }) => ({ label, description: detail, options: { [name]: value } }));
}

/** One box both filters the presets and takes a formula, which it knows by an operator. */
function pickOrType(presets: Choice[]): Promise<Choice | undefined> {
  const box = vscode.window.createQuickPick<Choice>();
  box.placeholder = 'Choose a preset, or type a formula such as A*exp(-x/tau) + B';
  box.items = presets;
  box.onDidChangeValue((formula) => {
    const typed = { label: formula, description: 'Fit this formula', alwaysShow: true, options: { formula } };
    box.items = /[*/+^(]|\s-/.test(formula) ? [typed] : presets;
  });
  return new Promise((resolve) => {
    box.onDidAccept(() => {
      resolve(box.selectedItems.at(0) ?? { label: box.value, options: { formula: box.value } });
      box.hide();
    });
    box.onDidHide(() => {
      resolve(undefined);
      box.dispose();
    });
    box.show();
  });
}
