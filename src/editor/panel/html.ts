import * as vscode from 'vscode';

/** Gives a webview its page. Only the extension's own bundle may run, and nothing may reach the network. */
export function loadPage(webview: vscode.Webview, extension: vscode.Uri): void {
  const root = vscode.Uri.joinPath(extension, 'dist', 'panel');
  const asset = (name: string): string => webview.asWebviewUri(vscode.Uri.joinPath(root, name)).toString();
  const own = webview.cspSource;
  webview.options = { enableScripts: true, enableForms: false, localResourceRoots: [root] };
  webview.html = `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8" />
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src ${own}; style-src ${own}; font-src ${own}; base-uri 'none'; form-action 'none'" />
    <meta name="viewport" content="width=device-width, initial-scale=1" />
    <title>Stima</title>
    <link rel="stylesheet" href="${asset('main.css')}" />
    <script type="module" src="${asset('main.js')}"></script>
  </head>
  <body></body>
</html>`;
}
