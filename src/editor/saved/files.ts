import { LRUCache } from 'lru-cache';
import * as vscode from 'vscode';
import type { Control, Request } from '../../protocol/request';
import { isRefusal, refuse, type Result } from '../../protocol/result';
import { parseSaved, type SavedFile } from '../../saved/file';
import { filesOf, Run } from '../../saved/run';
import type { Services } from '../services';
import { inputOf } from '../sources/data';
import { documentOf, isInSight, urisOf } from '../sources/source';
import { watch } from '../sources/watch';
import { exists, folderOf } from '../workspace';
import { sourceOf } from './convert';
import { refuseOutside } from './trust';

const MOST_RESULTS_KEPT = 200;

/** The files of saved analyses that a panel or an editor has in hand. */
export class SavedFiles {
  private readonly watched = new Map<string, { file: WatchedFile; users: number }>();

  constructor(private readonly services: Services) {}

  /** `onChange` is called when the file, or data that it reads, may have changed. */
  hold(uri: string, onChange: () => void = () => {}): { file: WatchedFile } & vscode.Disposable {
    const entry = this.watched.get(uri) ?? { file: new WatchedFile(this.services, uri), users: 0 };
    this.watched.set(uri, entry);
    entry.users++;
    const listener = entry.file.onChange(onChange);
    const release = new vscode.Disposable(() => {
      listener.dispose();
      if (--entry.users > 0) return;
      this.watched.delete(uri);
      entry.file.dispose();
    });
    return Object.assign(release, { file: entry.file });
  }

  async using<T>(uri: string, work: (file: WatchedFile) => Promise<T>): Promise<T> {
    const held = this.hold(uri);
    return work(held.file).finally(() => void held.dispose());
  }
}

/** Runs a file's analyses on the data as the editor has it, and keeps their results until that data changes. */
export class WatchedFile {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onChange = this.changed.event;
  private results = noResults();
  private readonly watchers = new Map<string, vscode.Disposable>();
  private readonly listeners: vscode.Disposable[];
  private isDisposed = false;

  constructor(
    private readonly services: Services,
    readonly uri: string,
  ) {
    this.listeners = [
      this.changed,
      watchWhole(uri, () => this.changed.fire()),
      vscode.workspace.onDidGrantWorkspaceTrust(() => this.forget()),
      vscode.workspace.onDidChangeWorkspaceFolders(() => this.forget()),
    ];
  }

  /** With its unsaved edits. A file that cannot be read has no analyses. */
  async read(): Promise<SavedFile> {
    const document = documentOf(this);
    if (document && (document.isDirty || document.isUntitled || isInSight(document)))
      return parseSaved(document.getText());
    const bytes = await vscode.workspace.fs
      .readFile(vscode.Uri.parse(this.uri))
      .then(undefined, () => new Uint8Array());
    return parseSaved(new TextDecoder().decode(bytes));
  }

  async run(control: Control): Promise<Run> {
    return new Run(await this.read(), (request) => this.estimate(request, control));
  }

  dispose(): void {
    this.isDisposed = true;
    vscode.Disposable.from(...this.listeners, ...this.watchers.values()).dispose();
  }

  private forget(): void {
    this.results = noResults();
    this.changed.fire();
  }

  private async estimate(request: Request, control: Control): Promise<Result> {
    // `forget` replaces the cache, so a result that arrives after its data has changed is stored in the discarded one.
    const [{ results }, key] = [this, JSON.stringify(request)];
    const result = results.get(key) ?? (await this.services.idle.during(() => this.estimateAfresh(request, control)));
    results.set(key, result);
    return result;
  }

  private async estimateAfresh(request: Request, control: Control): Promise<Result> {
    const { context, engine } = this.services;
    const paths = filesOf(request);
    if (paths.length === 0) return engine.estimate(request, control);
    const { source, format } = sourceOf(request, folderOf(vscode.Uri.parse(this.uri)));
    const barred = await refuseOutside(context, this.uri, source);
    if (barred) return barred;
    const uris = urisOf(source);
    const forget = (): void => this.forget();
    for (const uri of uris)
      if (!this.isDisposed && !this.watchers.has(uri)) this.watchers.set(uri, watchWhole(uri, forget));
    for (const [i, uri] of uris.entries())
      if (!(await exists(vscode.Uri.parse(uri))))
        return refuse('file-unreadable', `Cannot read ${paths[i]}: there is no such file.`);
    const input = await inputOf(source, format);
    return isRefusal(input) ? input : engine.estimate({ ...request, ...input }, control);
  }
}

function noResults(): LRUCache<string, Result> {
  return new LRUCache({ max: MOST_RESULTS_KEPT });
}

/** A rename comes as a deletion on disk too. */
function watchWhole(uri: string, onChange: () => void): vscode.Disposable {
  return watch(uri, { onEdit: onChange, onChange, onRename: () => {} });
}
