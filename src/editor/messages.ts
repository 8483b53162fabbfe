import * as vscode from 'vscode';
import type { Control } from '../protocol/request';
import { oneLine } from '../report/text';

const CONFIRMATION_MS = 4000;

/** A notification in which the user's text stays text: VS Code would make a link of `[a](command:b)`. */
export async function tell(
  kind: 'information' | 'warning' | 'error',
  message: string,
  ...buttons: string[]
): Promise<string | undefined> {
  const { showInformationMessage, showWarningMessage, showErrorMessage } = vscode.window;
  const show = { information: showInformationMessage, warning: showWarningMessage, error: showErrorMessage }[kind];
  return show(oneLine(message).replaceAll('](', '] ('), ...buttons);
}

export function confirm(done: string): void {
  vscode.window.setStatusBarMessage(`$(check) Stima: ${done}`, CONFIRMATION_MS);
}

export async function copy(text: string): Promise<void> {
  await vscode.env.clipboard.writeText(text);
  confirm('Copied');
}

/** Work that is over sooner than this needs no notification. */
const PATIENCE_MS = 500;

/** Offers Cancel while the work lasts. Undefined once that was pressed. */
export async function cancellable<T>(title: string, work: (control: Control) => Promise<T>): Promise<T | undefined> {
  const stop = new AbortController();
  const done = work({ signal: stop.signal });
  const timer = setTimeout(() => {
    void vscode.window.withProgress(
      { location: vscode.ProgressLocation.Notification, title, cancellable: true },
      (_, token) => {
        token.onCancellationRequested(() => stop.abort());
        return Promise.allSettled([done]);
      },
    );
  }, PATIENCE_MS);
  try {
    return await done;
  } catch (error) {
    if (stop.signal.aborted) return undefined;
    throw error;
  } finally {
    clearTimeout(timer);
  }
}
