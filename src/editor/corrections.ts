import { is } from 'valibot';
import type * as vscode from 'vscode';
import { TO_THE_END } from '../protocol/request';
import { FORMAT } from '../protocol/schema';
import { isCorrected, tableChoice, type Correction, type SourceFormat, type Stamp } from '../protocol/session';
import { CORRECTION } from '../protocol/stored';

const KEY = 'corrections/2';
/** Followed by a URI. Its value is a format with no record of the data. */
const VERSION_1_KEY = 'format/1/';
const MOST_REMEMBERED = 200;
/** In a text of fewer lines, one keystroke changes half of them. */
const FEWEST_LINES_COMPARED = 3;

type Subject = Omit<Correction, 'format'>;

/**
 * What is left of corrections once their text has changed. They hold while most of its first lines are still there.
 * A range that ends at a line holds only through edits that were followed, since it would cut a longer file short.
 */
export function stillHolding(format: SourceFormat, before: Stamp, now: Stamp, isFollowed: boolean): SourceFormat {
  if (before.digest === now.digest) return format;
  const isAlike = 2 * before.lines.filter((line) => now.lines.includes(line)).length > before.lines.length;
  if (!isAlike && !(isFollowed && before.lines.length < FEWEST_LINES_COMPARED)) return tableChoice(format);
  // Followed edits shift the end of an open range, so it is only near `TO_THE_END`.
  const isOpenEnded = (format.lines?.[1] ?? TO_THE_END) > TO_THE_END / 2;
  return isFollowed || isOpenEnded ? format : { ...format, lines: undefined };
}

/** The user's corrections to how data is read, each tied to the data that it was made on. */
export class Corrections {
  constructor(
    private readonly state: vscode.Memento,
    private readonly exists: (uri: string) => Promise<boolean>,
  ) {}

  /** False where none can be stored for this file, so that the caller need not hash its data. */
  mayHave(uri: string): boolean {
    return this.all.length > 0 || this.state.get(VERSION_1_KEY + uri) !== undefined;
  }

  async find(subject: Subject): Promise<SourceFormat | undefined> {
    this.migrate(subject);
    const found = this.all.find((known) => isSameSubject(known, subject)) ?? (await this.moved(subject));
    return found && stillHolding(found.format, found.stamp, subject.stamp, false);
  }

  remember(subject: Subject, corrected: SourceFormat): void {
    const format = { ...corrected, section: undefined, sheet: undefined };
    const others = this.all.filter((known) => !isSameSubject(known, subject));
    // A part that has no corrections is recorded too, or it would take those of the whole file again.
    const isRecorded = (isCorrected(format) || subject.part !== undefined) && is(FORMAT, format);
    this.all = isRecorded ? [{ ...subject, format }, ...others] : others;
  }

  rename(renamed: (uri: string) => string): void {
    if (this.all.some(({ uri }) => renamed(uri) !== uri))
      this.all = this.all.map((known) => ({ ...known, uri: renamed(known.uri) }));
    for (const key of this.state.keys().filter((each) => each.startsWith(VERSION_1_KEY))) {
      const moved = VERSION_1_KEY + renamed(key.slice(VERSION_1_KEY.length));
      if (moved === key) continue;
      void this.state.update(moved, this.state.get(key));
      void this.state.update(key, undefined);
    }
  }

  /** Newest first. */
  private get all(): Correction[] {
    const stored = this.state.get<Correction[]>(KEY);
    return Array.isArray(stored) ? stored.filter((each) => is(CORRECTION, each)) : [];
  }

  private set all(corrections: Correction[]) {
    void this.state.update(KEY, corrections.slice(0, MOST_REMEMBERED));
  }

  /** Takes over the corrections of the very same data in a file that is gone, as after a move outside the editor. */
  private async moved(subject: Subject): Promise<Correction | undefined> {
    const twin = this.all.find(({ part, stamp }) => part === subject.part && stamp.digest === subject.stamp.digest);
    if (!twin || (await this.exists(twin.uri))) return undefined;
    this.all = this.all.map((known) => (isSameSubject(known, twin) ? { ...known, uri: subject.uri } : known));
    return twin;
  }

  /** Version 1 did not record the data, so its corrections are tied to the file as it is when they are next wanted. */
  private migrate({ uri, part, stamp }: Subject): void {
    const format = this.state.get<SourceFormat>(VERSION_1_KEY + uri);
    if (!format || part === 'selection') return;
    if (!this.all.some((known) => isSameSubject(known, { uri, stamp }))) this.remember({ uri, stamp }, format);
    void this.state.update(VERSION_1_KEY + uri, undefined);
  }
}

/** A file or a table is known by its place, and a selection by its text. */
function isSameSubject(a: Subject, b: Subject): boolean {
  return a.uri === b.uri && a.part === b.part && (a.part !== 'selection' || a.stamp.digest === b.stamp.digest);
}
