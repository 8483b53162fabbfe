import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import * as vscode from 'vscode';
import { PANEL_SCRIPT } from '../names';

/**
 * Gives a webview its page. Only the extension's own code may run, and nothing may reach the network. The script and
 * the styles are inlined, since each file that a new webview fetches delays its first paint.
 */
export function loadPage(webview: vscode.Webview, extension: vscode.Uri): void {
  const root = vscode.Uri.joinPath(extension, 'dist', 'panel');
  const asset = (name: string): string => readFileSync(vscode.Uri.joinPath(root, name).fsPath, 'utf8');
  const [own, nonce] = [webview.cspSource, randomUUID()];
  const policy = `default-src 'none'; script-src 'nonce-${nonce}'; style-src 'nonce-${nonce}'; font-src ${own}; base-uri ${own}; form-action 'none'`;
  webview.options = { enableScripts: true, enableForms: false, localResourceRoots: [root] };
  webview.html = `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8" />
    <meta http-equiv="Content-Security-Policy" content="${policy}" />
    <meta name="viewport" content="width=device-width, initial-scale=1" />
    <base href="${webview.asWebviewUri(root).toString()}/" />
    <title>Stima</title>
    <style nonce="${nonce}">${asset('main.css')}</style>
    <script type="module" nonce="${nonce}">${asset('main.js')}
//# sourceURL=${PANEL_SCRIPT}
    </script>
  </head>
  <body></body>
</html>`;
}
