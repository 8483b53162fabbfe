import * as vscode from 'vscode';
import type { Session } from '../../protocol/session';
import type { Services } from '../services';
import { renaming } from '../sources/watch';
import { digestOfSession, sessionOf, withPanelState } from './convert';
import type { WatchedFile } from './files';
import { refuseOutside } from './trust';

/** Ties a session to its saved analysis. It follows edits to the file for as long as it has no changes of its own. */
export class SavedLink {
  private held?: { file: WatchedFile } & vscode.Disposable;
  /** Of the analysis as the file last had it. Undefined where it is gone or faulty. */
  private digest?: string;
  private readonly renames: vscode.Disposable;

  constructor(
    private readonly services: Services,
    private readonly owner: { session: Session },
    private readonly onStale: () => void,
  ) {
    this.renames = vscode.workspace.onDidRenameFiles((event) => {
      const { saved } = owner.session;
      const uri = saved && renaming(event)(saved.uri);
      if (!saved || !uri || uri === saved.uri) return;
      owner.session = { ...owner.session, saved: { ...saved, uri } };
      onStale();
    });
  }

  isUnsaved(session: Session): boolean {
    return session.saved !== undefined && digestOfSession(session, session.saved.uri) !== this.digest;
  }

  /** Reads the file, and gives the session that it now asks for, if that should take the place of the owner's. */
  async check(): Promise<Session | undefined> {
    const { saved } = this.owner.session;
    if (this.held?.file.uri !== saved?.uri) {
      this.held?.dispose();
      this.held = saved && this.services.savedFiles.hold(saved.uri, this.onStale);
    }
    if (!saved || !this.held) return undefined;
    const request = (await this.held.file.read()).analyses.get(saved.name)?.request;
    const next = request && sessionOf(request, saved.uri, saved.name);
    const isBarred = next && (await refuseOutside(this.services.context, saved.uri, next.source));
    this.digest = next?.saved?.digest;

    const { session } = this.owner;
    if (!next || isBarred || session.saved !== saved) return undefined;
    const own = digestOfSession(session, saved.uri);
    if (own === this.digest) this.owner.session = { ...session, saved: { ...saved, digest: own } };
    if (own === this.digest || own !== saved.digest) return undefined;
    return withPanelState(next, session);
  }

  dispose(): void {
    this.renames.dispose();
    this.held?.dispose();
  }
}
