import type * as vscode from 'vscode';
import type { Sample } from '../protocol/analysis';
import type { Session, Source } from '../protocol/session';

/** What is remembered between windows. Keys carry their format's version; see docs/architecture.md. */
export class Store {
  constructor(private readonly context: vscode.ExtensionContext) {}

  /** The user's corrections to how a file is read. A selection overrides a remembered line range. */
  formatOf(source: Source): Session['format'] {
    if (source.kind !== 'resource') return {};
    const format = this.context.globalState.get<Session['format']>(formatKey(source.uri), {});
    return source.selection ? { ...format, lines: undefined } : format;
  }

  async rememberFormat(source: Source, corrected: Session['format']): Promise<void> {
    // The name of an untitled document passes to the next one.
    if (source.kind !== 'resource' || source.uri.startsWith('untitled:')) return;
    const { lines } = source.selection ? this.formatOf({ ...source, selection: undefined }) : corrected;
    const format = { ...corrected, lines };
    const isEmpty = Object.values(format).every((value) => value === undefined);
    await this.context.globalState.update(formatKey(source.uri), isEmpty ? undefined : format);
  }

  get baseline(): Sample | undefined {
    return this.context.workspaceState.get<Sample>(BASELINE_KEY);
  }

  async pin(sample: Sample | undefined): Promise<void> {
    await this.context.workspaceState.update(BASELINE_KEY, sample);
  }
}

const BASELINE_KEY = 'baseline/1';

function formatKey(uri: string): string {
  return `format/1/${uri}`;
}
