import { readFile } from 'node:fs/promises';
import { setTimeout as nextTurn } from 'node:timers/promises';
import * as vscode from 'vscode';
import type { Control, Request } from '../protocol/request';
import type { Result } from '../protocol/result';
import { compileBundle } from '../threads/bundle';
import { COMMAND_NAMES, PANEL_TYPE, SAVED_FILES, TOOL_NAMES } from './names';
import { isDataFile, numbersSelected, setting } from './triggers';
import type { Workbench } from './workbench';

export interface Api {
  estimate: (request: Request, control?: Control) => Promise<Result>;
}

/** A selection that is still being dragged is not worth reading. */
const SELECTION_SETTLES_MS = 150;

/** Registers everything and computes nothing: the workbench, with all the numerics, is a bundle loaded on first use. */
export function activate(context: vscode.ExtensionContext): Api {
  const staleLenses = new vscode.EventEmitter<void>();
  let loading: Promise<Workbench> | undefined;
  const workbench = (): Promise<Workbench> =>
    (loading ??= loadWorkbench(context).then(({ Workbench }) => new Workbench(context, () => staleLenses.fire())));

  let settling: NodeJS.Timeout | undefined;
  const updateStatus = (): void => {
    clearTimeout(settling);
    settling = setTimeout(() => {
      const editor = vscode.window.activeTextEditor;
      const wanted = editor && setting('statusBar.enabled', editor.document) && numbersSelected(editor).dense;
      void (wanted ? workbench() : loading)?.then(({ status }) => status.update(wanted ? editor : undefined));
    }, SELECTION_SETTLES_MS);
  };

  context.subscriptions.push(
    ...COMMAND_NAMES.map((name) =>
      vscode.commands.registerCommand(`stima.${name}`, async (...args: unknown[]) =>
        (await workbench()).run(name, args),
      ),
    ),
    vscode.window.registerWebviewPanelSerializer(PANEL_TYPE, {
      deserializeWebviewPanel: async (view, state) => (await workbench()).panels.restore(view, state),
    }),
    vscode.languages.registerHoverProvider('*', {
      async provideHover(document, position, token) {
        if (!setting('hover.enabled', document)) return undefined;
        const editor = vscode.window.visibleTextEditors.find(
          (visible) =>
            visible.document === document &&
            visible.selections.some((part) => !part.isEmpty && part.contains(position)),
        );
        const selecting = editor && numbersSelected(editor).several ? editor : undefined;
        return selecting || isDataFile(document)
          ? (await workbench()).hover(document, position, selecting, token)
          : undefined;
      },
    }),
    staleLenses,
    vscode.languages.registerCodeLensProvider(
      { pattern: SAVED_FILES },
      {
        onDidChangeCodeLenses: staleLenses.event,
        // A diff shows an old version under another scheme, beside which there is no data.
        provideCodeLenses: async (document) =>
          document.uri.scheme === 'git' ? [] : (await workbench()).lenses.provide(document),
      },
    ),
    vscode.languages.registerCompletionItemProvider(
      { pattern: SAVED_FILES },
      {
        provideCompletionItems: async (document, position) => (await workbench()).complete(document, position),
      },
      '"',
    ),
    ...TOOL_NAMES.map((name) =>
      vscode.lm.registerTool<object>(name, {
        prepareInvocation: async ({ input }) => (await workbench()).prepareTool(input),
        invoke: async ({ input }, token) => (await workbench()).invokeTool(name, input, token),
      }),
    ),
    vscode.window.onDidChangeTextEditorSelection(updateStatus),
    vscode.window.onDidChangeActiveTextEditor(updateStatus),
    // A program that writes the file anew changes the numbers and leaves the selection where it is.
    vscode.workspace.onDidChangeTextDocument(
      ({ document }) => document === vscode.window.activeTextEditor?.document && updateStatus(),
    ),
    vscode.workspace.onDidChangeConfiguration((event) => event.affectsConfiguration('stima') && updateStatus()),
    { dispose: () => clearTimeout(settling) },
  );

  return { estimate: async (request, control) => (await workbench()).estimate(request, control) };
}

/** Compiling the bundle and running it each hold the shared host for a while, so other work gets a turn after each. */
async function loadWorkbench(context: vscode.ExtensionContext): Promise<{ Workbench: typeof Workbench }> {
  const filename = context.asAbsolutePath('dist/workbench.js');
  const { run } = compileBundle<{ Workbench: typeof Workbench }>(filename, await readFile(filename, 'utf8'));
  await nextTurn(1);
  const exports = run();
  await nextTurn(1);
  return exports;
}
