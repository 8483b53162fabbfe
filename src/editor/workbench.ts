import * as vscode from 'vscode';
import { Engine } from '../engine/engine';
import { COMMANDS } from './commands';
import { hoverAt } from './hover/hover';
import type { CommandName } from './names';
import { Panel } from './panel/panel';
import { StatusItem } from './status-item';
import { Store } from './store';

/** What the parts of the extension share. */
export interface Services {
  context: vscode.ExtensionContext;
  engine: Engine;
  store: Store;
  /** A bug is an exception, and it goes to the output channel. */
  logBug: (error: unknown) => void;
}

/** Everything with a lifetime, made on first use. */
export class Workbench implements Services {
  readonly engine = new Engine();
  readonly store: Store;
  readonly panel: Panel;
  readonly status: StatusItem;
  private channel?: vscode.LogOutputChannel;

  constructor(readonly context: vscode.ExtensionContext) {
    this.store = new Store(context);
    this.panel = new Panel(this);
    this.status = new StatusItem(this);
    context.subscriptions.push(this.engine, this.panel, this.status, { dispose: () => this.channel?.dispose() });
  }

  readonly logBug = (error: unknown): void => {
    this.channel ??= vscode.window.createOutputChannel('Stima', { log: true });
    this.channel.error(error instanceof Error ? error : String(error));
  };

  async run(name: CommandName, args: unknown[]): Promise<void> {
    try {
      await COMMANDS[name](this, ...args);
    } catch (error) {
      this.logBug(error);
      throw error;
    }
  }

  hover(
    document: vscode.TextDocument,
    position: vscode.Position,
    selecting: vscode.TextEditor | undefined,
    token: vscode.CancellationToken,
  ): Promise<vscode.Hover | undefined> {
    return hoverAt(this, document, position, selecting, token);
  }
}
