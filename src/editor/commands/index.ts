import * as vscode from 'vscode';
import { DECLARATIONS } from '../../engine/engine';
import { decodeLink } from '../hover/content';
import type { CommandName } from '../names';
import { sourceOfEditor, targetOf, terminalTarget, visibleTarget, type Target } from '../sources/source';
import { analyse } from './analyse';
import type { CommandContext } from './context';
import { askNotebookData } from './notebook';
import { openSample } from './samples';

type Command = (context: CommandContext, ...args: unknown[]) => Promise<void>;

/** The models that each analysing command offers. Where there are several, it asks. */
const MODELS_OF = {
  analyze: DECLARATIONS.map(({ id }) => id),
  gaussian: ['gaussian'],
  bayes: DECLARATIONS.filter(({ intervals }) => intervals === 'credible').map(({ id }) => id),
  poissonLine: ['poisson-line'],
  distribution: ['distribution'],
  curve: ['curve'],
};

export const COMMANDS: Record<CommandName, Command> = {
  analyze: analysing(MODELS_OF.analyze),
  gaussian: analysing(MODELS_OF.gaussian),
  bayes: analysing(MODELS_OF.bayes, { source: { kind: 'summary', summary: {} } }),
  poissonLine: analysing(MODELS_OF.poissonLine),
  distribution: analysing(MODELS_OF.distribution),
  curve: analysing(MODELS_OF.curve),
  openSample,
  export: ({ panels }) => panels.export(),
  pin: ({ panels }) => panels.pin(),

  async analyzeTerminal(context) {
    const target = await terminalTarget();
    if (target) await analyse(context, target, MODELS_OF.analyze);
    else void vscode.window.showInformationMessage('Select some numbers in the terminal first.');
  },

  async openFromHover(context, argument) {
    const { command, uri, selected, column } = decodeLink(argument);
    const editor = vscode.window.visibleTextEditors.find(({ document }) => document.uri.toString() === uri);
    const source: Target['source'] = selected && editor ? sourceOfEditor(editor) : { kind: 'resource', uri };
    await analyse(context, { source, column }, MODELS_OF[command]);
  },
};

function analysing(models: string[], withoutData?: Target): Command {
  return async (context, ...args) => {
    const notebook = args[0] instanceof vscode.Uri ? undefined : vscode.window.activeNotebookEditor;
    if (notebook) {
      const chosen = await askNotebookData(notebook);
      return chosen && analyse(context, chosen, models);
    }
    const target = targetOf(args) ?? context.panels.target ?? visibleTarget() ?? withoutData;
    if (target) return analyse(context, target, models);
    const message = 'Open a data file or select some numbers first.';
    void vscode.window.showInformationMessage(message, 'Open a Sample').then((answer) => answer && openSample(context));
  };
}
