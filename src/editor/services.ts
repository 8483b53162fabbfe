import type * as vscode from 'vscode';
import type { Engine } from '../engine/engine';
import type { IdleTimer } from './idle';
import type { KeptInputs } from './inputs/kept';
import type { SavedFiles } from './saved/files';
import type { Store } from './store';

/** What the parts of the extension share. */
export interface Services {
  context: vscode.ExtensionContext;
  engine: Engine;
  store: Store;
  savedFiles: SavedFiles;
  kept: KeptInputs;
  /** All work that reads data goes through this, so that the caches are released once it has stopped. */
  idle: IdleTimer;
  /** A bug is an exception, and it goes to the output channel. */
  logBug: (error: unknown) => void;
}
