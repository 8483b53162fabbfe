import * as vscode from 'vscode';
import type { Declaration } from '../../protocol/declaration';

/** One without options is a remark, and cannot be chosen. */
type Choice = vscode.QuickPickItem & { options?: Record<string, unknown> };

/** A preset or a typed formula. */
export async function askFormula(model: Declaration): Promise<Record<string, unknown> | undefined> {
  const option = model.options.find(({ name }) => name === 'preset');
  const choices = option?.kind === 'choice' ? option.choices : [];
  const presets = choices.map(({ value, label, detail }) => ({
    label,
    description: detail,
    options: { preset: value },
  }));
  return (await pickOrType(presets))?.options;
}

/** One box both filters the presets and takes a formula. */
function pickOrType(presets: Choice[]): Promise<Choice | undefined> {
  const box = vscode.window.createQuickPick<Choice>();
  box.placeholder = 'Choose a preset, or type a formula such as A*exp(-x/tau) + B';
  box.ignoreFocusOut = true;
  box.items = presets;
  box.onDidChangeValue((text) => {
    box.items = choicesFor(text, presets).map((choice) => ({ ...choice, alwaysShow: true }));
  });
  return new Promise((resolve) => {
    box.onDidAccept(() => {
      // Enter can come before the list has caught up with the text.
      const offered = choicesFor(box.value, presets);
      const choice = offered.find(({ label }) => label === box.selectedItems.at(0)?.label) ?? offered[0];
      if (!choice.options) return;
      resolve(choice);
      box.hide();
    });
    box.onDidHide(() => {
      resolve(undefined);
      box.dispose();
    });
    box.show();
  });
}

/** A formula is known by an operator. Without one it would be a constant, so a bare word is only ever a search. */
function choicesFor(text: string, presets: Choice[]): Choice[] {
  const typed = { label: text, description: 'Fit this formula', options: { formula: text } };
  if (/[*/+^(]/.test(text)) return [typed];
  const words = text.toLowerCase().split(/\s+/);
  const found = presets.filter(({ label }) => words.every((word) => label.toLowerCase().includes(word)));
  if (found.length > 0) return found;
  if (/[^\p{L}\p{N}\s_]/u.test(text)) return [typed];
  return [
    { label: `No preset is called "${text}"`, description: 'Choose one below, or type a formula of x' },
    ...presets,
  ];
}
