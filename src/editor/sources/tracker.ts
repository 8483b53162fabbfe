import * as vscode from 'vscode';
import type { Span } from '../../protocol/request';
import { isCorrected, type Session, type SourceFormat } from '../../protocol/session';
import { stillHolding, type Corrections } from '../corrections';
import { withRenamedBatches } from '../prior';
import { anchorOf, relocated } from './anchor';
import { stampOfSource } from './data';
import { cellOf, findCell, markOfCell } from './notebook';
import { documentOf, linesOf, urisOf, type Resource } from './source';
import { followed, followedLines, type Change } from './spans';
import { subjectOf } from './table';
import { watch, type Listener } from './watch';

const MOST_EDITS_UNDONE = 1000;

/** Where the data lay in a document of some length. */
interface Placement {
  length: number;
  selection?: Span[];
  lines?: SourceFormat['lines'];
}

/**
 * Keeps a session pointed at the same data. It follows the edits of an open document one by one. Whatever happened
 * while there was none, it works out from what the session last saw.
 */
export class Tracker {
  /** The corrections that stopped holding when the text was replaced. */
  lapsed?: SourceFormat;
  private watcher?: vscode.Disposable;
  /** The document whose every edit the session includes, and its length. */
  private following?: { document: vscode.TextDocument; length: number };
  /** The placement before each edit, for Undo to bring back. */
  private history: Placement[] = [];
  /** Whether the user has edited it since the last check. A reload from disk is an edit too, but leaves it clean. */
  private isEdited = false;
  private isFormatNew = false;

  constructor(
    private readonly owner: { session: Session },
    private readonly corrections: Corrections,
    private readonly onStale: () => void,
  ) {
    this.watch();
    if (!owner.session.lastSeen) this.follow(this.resource && documentOf(this.resource));
  }

  /** Takes note that the user has changed the format, which is then remembered for the data as it is now. */
  corrected(): void {
    this.isFormatNew = true;
    this.lapsed = undefined;
    this.history = [];
  }

  /** Brings the session up to date with its source, and records what that holds. */
  async check(): Promise<void> {
    const isFollowing = this.following?.document.isClosed === false;
    if (!isFollowing) await this.findAgain();
    // The format of a saved analysis is its own, and holds whatever its data becomes.
    if (!this.owner.session.saved) await this.checkCorrections(isFollowing);

    const [source, document] = [this.resource, this.following?.document];
    if (!source || !document) return;
    const cell = cellOf(source.uri);
    const anchor = source.selection?.length ? anchorOf(source.selection, linesOf(document)) : undefined;
    this.update({ lastSeen: { ...this.owner.session.lastSeen, anchor, cell: cell && markOfCell(cell) } });
  }

  dispose(): void {
    this.watcher?.dispose();
    this.watcher = undefined;
  }

  /** Undefined once the tracker is disposed, so that a check in progress leaves the next session alone. */
  private get resource(): Resource | undefined {
    const { source } = this.owner.session;
    return this.watcher && source.kind === 'resource' ? source : undefined;
  }

  private update(change: Partial<Session>): void {
    this.owner.session = { ...this.owner.session, ...change };
  }

  private watch(): void {
    const { source } = this.owner.session;
    this.watcher?.dispose();
    const listener: Listener = {
      onEdit: (change, event) => (source.kind === 'files' ? this.onStale() : this.edited(change, event)),
      onChange: this.onStale,
      onRename: (renamed) => this.renamed(renamed),
    };
    this.watcher = vscode.Disposable.from(...urisOf(source).map((uri) => watch(uri, listener)));
  }

  private follow(document: vscode.TextDocument | undefined): void {
    this.following = document && { document, length: lengthOf(document) };
    this.history = [];
  }

  private edited(change: Change, { document, reason }: vscode.TextDocumentChangeEvent): void {
    if (document.isDirty || reason !== undefined) this.isEdited = true;
    if (change.edits.length === 0) return;
    this.onStale();
    const [source, { format }] = [this.resource, this.owner.session];
    if (!source || this.following?.document !== document) return;

    const before = { length: this.following.length, selection: source.selection, lines: format.lines };
    const length = (this.following.length = lengthOf(document));
    // VS Code undoes several edits as one and does not say how many. The document's length tells.
    const isUndo = reason === vscode.TextDocumentChangeReason.Undo;
    const undone = isUndo ? this.history.findLastIndex((earlier) => earlier.length === length) : -1;
    const { selection, lines } = undone >= 0 ? this.history.splice(undone)[0] : moved(before, change);
    if (undone < 0) this.history = [...this.history.slice(-MOST_EDITS_UNDONE), before];
    this.update({ source: { ...source, selection }, format: { ...format, lines } });
  }

  private renamed(renamed: (uri: string) => string): void {
    const { source, lastSeen } = this.owner.session;
    if (source.kind === 'files' && source.uris.some((uri) => renamed(uri) !== uri)) {
      this.update({ source: { ...source, uris: source.uris.map(renamed) } });
      this.watch();
      this.onStale();
    }
    if (source.kind !== 'resource') return;
    const cell = lastSeen?.cell && { ...lastSeen.cell, notebook: renamed(lastSeen.cell.notebook) };
    const uri = renamed(source.uri);
    this.update({ source: { ...source, uri }, lastSeen: { ...lastSeen, cell } });
    this.update(withRenamedBatches(this.owner.session, renamed));
    if (uri === source.uri && cell?.notebook === lastSeen?.cell?.notebook) return;
    this.following = undefined;
    this.watch();
    this.onStale();
  }

  /** Finds the cell and the selection again. Where the file cannot be opened, they wait for it as they are. */
  private async findAgain(): Promise<void> {
    const before = this.resource;
    if (!before) return;
    const { anchor, cell } = this.owner.session.lastSeen ?? {};
    const document = cell
      ? (await findCell(cell))?.document
      : before.selection?.length
        ? await vscode.workspace.openTextDocument(vscode.Uri.parse(before.uri)).then(undefined, () => undefined)
        : documentOf(before);
    if (this.resource?.uri !== before.uri) return;
    this.follow(document);
    if (!document) return cell && this.update({ source: { ...before, selection: [] } });

    const uri = document.uri.toString();
    const selection =
      anchor && before.selection?.length
        ? (relocated(before.selection, anchor, linesOf(document)) ?? [])
        : before.selection;
    this.update({ source: { ...before, uri, selection } });
    if (uri !== before.uri) this.watch();
  }

  private async checkCorrections(isFollowing: boolean): Promise<void> {
    const wasEdited = this.isEdited;
    this.isEdited = false;
    const isWanted = this.resource && (this.isFormatNew || isCorrected(this.owner.session.format));
    const stamp = isWanted ? await stampOfSource(this.resource) : undefined;
    const source = this.resource;
    if (!source || !stamp) return;
    const { format: given, lastSeen } = this.owner.session;
    const before = this.isFormatNew ? undefined : lastSeen?.stamp;
    const isFollowed = isFollowing && (wasEdited || this.isEdited);
    const format = before ? stillHolding(given, before, stamp, isFollowed) : given;
    if (format !== given) this.lapsed = given;
    // Each edit of a selection would be remembered as other data.
    const hasChanged = before && before.digest !== stamp.digest && !source.selection;
    if (this.isFormatNew || hasChanged) this.corrections.remember(subjectOf(source, stamp, format.section), format);
    this.isFormatNew = false;
    this.update({ format, lastSeen: { ...lastSeen, stamp } });
  }
}

function moved({ selection, lines }: Placement, change: Change): Omit<Placement, 'length'> {
  const spans = selection?.map((span) => followed(span, change));
  return {
    selection: spans && (spans.every((span) => span !== undefined) ? spans : []),
    lines: lines && followedLines(lines, change),
  };
}

function lengthOf(document: vscode.TextDocument): number {
  return document.offsetAt(new vscode.Position(document.lineCount, 0));
}
