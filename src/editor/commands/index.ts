import * as vscode from 'vscode';
import { DECLARATIONS } from '../../engine/engine';
import { declarationOf } from '../../protocol/declaration';
import { decodeLink } from '../hover/content';
import type { CommandName } from '../names';
import { sourceOfEditor, targetOf, terminalTarget, visibleTarget, type Target } from '../sources/source';
import { analyse } from './analyse';
import { askRuns } from './compare';
import type { CommandContext } from './context';
import { askNotebookData } from './notebook';
import { propagate } from './propagate';
import { openSample } from './samples';
import { openSaved } from './saved';

type Command = (context: CommandContext, ...args: unknown[]) => Promise<void> | void;

/** The models that take data. A command that offers several asks which. */
const WITH_DATA = DECLARATIONS.filter(({ roles }) => roles.length > 0).map(({ id }) => id);

/** The conjugate models, then those that take a prior on any parameter. */
const BAYESIAN = [
  ...DECLARATIONS.filter(({ intervals }) => intervals === 'credible'),
  ...DECLARATIONS.filter(({ options }) => options.some(({ name }) => name === 'priors')),
].map(({ id }) => id);

export const COMMANDS: Record<CommandName, Command> = {
  analyze: analysing(WITH_DATA),
  gaussian: analysing(['gaussian']),
  bayes: analysing(BAYESIAN, { priors: {} }),
  poissonLine: analysing(['poisson-line']),
  distribution: analysing(['distribution']),
  curve: analysing(['curve']),
  propagate,
  openSample,
  openSaved,
  save: ({ panels }) => panels.save(),
  keepPanel: ({ panels }) => panels.keep(),
  toggleRun: ({ lenses }, uri) => lenses.toggle(String(uri)),
  export: ({ panels }) => panels.export(),
  pin: ({ panels }) => panels.pin(),

  async compare(context, ...args) {
    const target = await askRuns(args);
    if (target) await analyse(context, target, ['compare']);
  },

  async analyzeTerminal(context) {
    const target = await terminalTarget();
    if (target) await analyse(context, target, WITH_DATA);
    else void vscode.window.showInformationMessage('Select some numbers in the terminal first.');
  },

  async openFromHover(context, argument) {
    const { command, uri, selected, column } = decodeLink(argument);
    const editor = vscode.window.visibleTextEditors.find(({ document }) => document.uri.toString() === uri);
    const source: Target['source'] = selected && editor ? sourceOfEditor(editor) : { kind: 'resource', uri };
    await analyse(context, { source, column }, command === 'analyze' ? WITH_DATA : [command]);
  },
};

/** `options` go to those of the models that have them. Without data, a conjugate prior is updated with a typed summary. */
function analysing(models: string[], options?: { priors: object }): Command {
  return async (context, ...args) => {
    const notebook = args[0] instanceof vscode.Uri ? undefined : vscode.window.activeNotebookEditor;
    if (notebook) {
      const chosen = await askNotebookData(notebook);
      return chosen && analyse(context, chosen, models, options);
    }
    const target = targetOf(args) ?? context.panels.target ?? visibleTarget();
    if (target) return analyse(context, target, models, options);
    const conjugate = options ? models.filter((id) => declarationOf(DECLARATIONS, id).intervals === 'credible') : [];
    if (conjugate.length > 0) return analyse(context, { source: { kind: 'summary', summary: {} } }, conjugate);
    const message = 'Open a data file or select some numbers first.';
    void vscode.window.showInformationMessage(message, 'Open a Sample').then((answer) => answer && openSample(context));
  };
}
