import * as vscode from 'vscode';

/**
 * A quick pick that outlasts a loss of focus. When the palette closes over a webview, VS Code gives that the focus
 * again 50 ms later, which would dismiss a question that opened at the same moment.
 */
export async function ask<T extends vscode.QuickPickItem>(
  items: T[],
  placeHolder: string,
  options: vscode.QuickPickOptions = {},
): Promise<T | undefined> {
  return vscode.window.showQuickPick(items, { placeHolder, ignoreFocusOut: true, ...options });
}

/** In a quick pick, $(name) would become an icon. */
export function withoutIcons(text: string): string {
  return text.replaceAll('$(', '\\$(');
}

export function itemFor(uri: vscode.Uri): vscode.QuickPickItem & { uri: vscode.Uri } {
  return { label: withoutIcons(vscode.workspace.asRelativePath(uri)), uri };
}
