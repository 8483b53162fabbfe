import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { json } from 'node:stream/consumers';
import * as vscode from 'vscode';

const delays = monitorEventLoopDelay({ resolution: 1 });

/** What the benchmark can ask of an extension that shares Stima's host. Times are in ms. */
const actions = {
  async open(file: string): Promise<number> {
    return (await vscode.window.showTextDocument(vscode.Uri.file(file), { viewColumn: 1 })).document.lineCount;
  },

  /** Starts a command on the active editor, or on a file as the explorer's menu would, and says when by the clock. */
  start(command: string, file?: string): number {
    setImmediate(() => void vscode.commands.executeCommand(command, ...(file ? [vscode.Uri.file(file), []] : [])));
    return Date.now();
  },

  /** Opens a webview that does nothing but reset a canvas: what VS Code itself takes. */
  openBlank(): number {
    const start = Date.now();
    const { webview } = vscode.window.createWebviewPanel('blank', 'Blank', vscode.ViewColumn.Beside, {
      enableScripts: true,
    });
    webview.html = `<canvas id="c"></canvas><script>requestAnimationFrame(() => c.getContext('2d').setTransform())</script>`;
    return start;
  },

  async hover(file: string, line: number, isExpected: boolean = true): Promise<number> {
    const start = performance.now();
    const position = new vscode.Position(line, 0);
    const hovers = await vscode.commands.executeCommand<unknown[]>(
      'vscode.executeHoverProvider',
      vscode.Uri.file(file),
      position,
    );
    if (hovers.length > 0 !== isExpected) throw new Error(`There were ${hovers.length} hovers.`);
    return performance.now() - start;
  },

  /** Loading Stima's code and calling `activate`, by the marks that the extension host keeps. */
  activation(): number {
    const marks: { name: string; startTime: number }[] = Reflect.get(globalThis, 'MonacoPerformanceMarks').getMarks();
    const at = (event: string): number =>
      marks.find(({ name }) => name === `code/extHost/${event}/stima.stima`)?.startTime ?? NaN;
    return (
      at('didLoadExtensionCode') -
      at('willLoadExtensionCode') +
      at('didActivateExtension') -
      at('willActivateExtension')
    );
  },

  /** The longest stall of the extension host since this was last asked. */
  stall(): number {
    const longest = delays.max / 1e6;
    delays.reset();
    return longest;
  },
};

export type Actions = typeof actions;

/** Serves the actions on loopback, and leaves the port in the workspace. */
export function activate(): void {
  delays.enable();
  const server = createServer(async (request, response) => {
    const [name, ...args] = (await json(request)) as [keyof Actions, ...unknown[]];
    response.end(JSON.stringify(await Reflect.apply(actions[name], undefined, args)));
  });
  // A connection that closed just as a request set out would fail that request.
  server.keepAliveTimeout = 0;
  server.listen(0, '127.0.0.1', () => {
    const file = vscode.Uri.joinPath(vscode.workspace.workspaceFolders![0].uri, '.probe');
    writeFileSync(file.fsPath, String((server.address() as AddressInfo).port));
  });
}
