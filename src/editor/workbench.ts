import * as vscode from 'vscode';
import { Engine } from '../engine/engine';
import type { Control, Request } from '../protocol/request';
import type { Result } from '../protocol/result';
import { COMMANDS } from './commands';
import { hoverAt } from './hover/hover';
import { IdleTimer } from './idle';
import { KeptInputs } from './inputs/kept';
import type { CommandName, ToolName } from './names';
import { Panels } from './panel/panels';
import { completeReferences } from './saved/completion';
import { SavedFiles } from './saved/files';
import { Lenses } from './saved/lenses';
import type { Services } from './services';
import { releaseCopies } from './sources/data';
import { renaming } from './sources/watch';
import { StatusItem } from './status-item';
import { Store } from './store';
import { invokeTool, prepareTool } from './tools';
import { exists } from './workspace';

/** The extension host is shared, and the caches can hold more than a gigabyte of it. */
const RELEASE_AFTER_MS = 3 * 60_000;

/** Everything with a lifetime, made on first use. */
export class Workbench implements Services {
  readonly engine = new Engine();
  readonly idle = new IdleTimer(RELEASE_AFTER_MS, () => {
    this.engine.dispose();
    releaseCopies();
  });
  readonly savedFiles: SavedFiles = new SavedFiles(this);
  readonly kept = new KeptInputs();
  readonly lenses: Lenses;
  readonly store: Store;
  readonly panels: Panels;
  readonly status: StatusItem;
  private channel?: vscode.LogOutputChannel;

  constructor(
    readonly context: vscode.ExtensionContext,
    onStaleLenses: () => void,
  ) {
    this.lenses = new Lenses(this, onStaleLenses);
    this.store = new Store(context, (uri) => exists(vscode.Uri.parse(uri)));
    this.panels = new Panels(this);
    this.status = new StatusItem(this);
    context.subscriptions.push(
      this.engine,
      this.idle,
      this.lenses,
      this.panels,
      this.status,
      vscode.workspace.onDidRenameFiles((event) => this.store.rename(renaming(event))),
      { dispose: () => this.channel?.dispose() },
    );
  }

  readonly logBug = (error: unknown): void => {
    this.channel ??= vscode.window.createOutputChannel('Stima', { log: true });
    this.channel.error(error instanceof Error ? error : String(error));
  };

  async run(name: CommandName, args: unknown[]): Promise<void> {
    try {
      await this.idle.during(async () => COMMANDS[name](this, ...args));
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
    return this.idle.during(() => hoverAt(this, document, position, selecting, token));
  }

  complete(document: vscode.TextDocument, position: vscode.Position): Promise<vscode.CompletionItem[]> {
    return completeReferences(this.lenses, document, position);
  }

  prepareTool(input: object): Promise<vscode.PreparedToolInvocation> {
    return prepareTool(input);
  }

  invokeTool(name: ToolName, input: object, token: vscode.CancellationToken): Promise<vscode.LanguageModelToolResult> {
    return this.idle.during(() => invokeTool(this, name, input, token));
  }

  estimate(request: Request, control?: Control): Promise<Result> {
    return this.idle.during(() => this.engine.estimate(request, control));
  }
}
