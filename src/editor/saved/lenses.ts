import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';
import { LINE_END } from '../../data/text/lines';
import { isRefusal } from '../../protocol/result';
import type { Fault, Place } from '../../protocol/saved';
import { oneLine } from '../../report/text';
import type { SavedAnalysis } from '../../saved/file';
import { headlineOf } from '../../saved/headline';
import { faultsOf, type Outcome, type Run } from '../../saved/run';
import { withoutIcons } from '../ask';
import type { Services } from '../services';
import type { WatchedFile } from './files';

/** Results that come within this time are waited for, so that the lenses do not flicker. */
const PATIENCE_MS = 400;
const LONGEST_TITLE = 200;

/** One run of a file for its lenses. It lasts until the file or its data changes. */
interface Pass {
  run: Promise<Run>;
  outcomes: Map<string, Outcome>;
  stop: AbortController;
  /** Settles when it has ended, or has taken long enough to be shown as running. */
  ready: Promise<unknown>;
}

/** Shows each saved analysis's headline above it, and its faults as problems. */
export class Lenses {
  private readonly open = new Map<string, { held: { file: WatchedFile } & vscode.Disposable; pass?: Pass }>();
  private readonly problems = vscode.languages.createDiagnosticCollection('stima');
  private readonly closing = vscode.workspace.onDidCloseTextDocument(({ uri }) => this.release(uri.toString()));

  constructor(
    private readonly services: Services,
    private readonly onStale: () => void,
  ) {}

  async provide(document: vscode.TextDocument): Promise<vscode.CodeLens[]> {
    const uri = document.uri.toString();
    const pass = this.passOf(uri);
    await pass.ready;
    const { file } = await pass.run;
    const faults = file.faults.map((fault) => lensAt(fault, { title: titleOf('error', fault.message), command: '' }));
    return [...faults, ...[...file.analyses.values()].map((each) => lensAt(each.place, commandFor(uri, each, pass)))];
  }

  /** The analyses that have run so far. */
  async outcomes(uri: string): Promise<{ run: Run; outcomes: Outcome[] }> {
    const pass = this.passOf(uri);
    await pass.ready;
    return { run: await pass.run, outcomes: [...pass.outcomes.values()] };
  }

  /** Cancels a run, or starts one that was cancelled again. */
  toggle(uri: string): void {
    const { stop } = this.passOf(uri);
    if (stop.signal.aborted) this.drop(uri);
    stop.abort();
    this.onStale();
  }

  dispose(): void {
    for (const uri of this.open.keys()) this.release(uri);
    this.problems.dispose();
    this.closing.dispose();
  }

  private passOf(uri: string): Pass {
    const entry = this.open.get(uri) ?? { held: this.services.savedFiles.hold(uri, () => this.drop(uri)) };
    this.open.set(uri, entry);
    return (entry.pass ??= this.start(entry.held.file));
  }

  private start(file: WatchedFile): Pass {
    const [stop, outcomes] = [new AbortController(), new Map<string, Outcome>()];
    const { signal } = stop;
    const run = file.run({ signal });
    let isLate = false;
    const runAll = async (started: Run): Promise<void> => {
      for (const analysis of started.file.analyses.values()) {
        outcomes.set(analysis.name, await started.outcomeOf(analysis));
        if (isLate) this.onStale();
      }
      // VS Code's own JSON support reports the syntax.
      const faults = faultsOf(started.file, [...outcomes.values()]).filter(({ code }) => code !== 'syntax');
      if (signal.aborted) return;
      const problems = faults.map((each) => problemOf(each, started.file.text));
      this.problems.set(vscode.Uri.parse(file.uri), problems);
    };
    const done = run.then(runAll).catch((error: unknown) => {
      if (signal.aborted) return;
      this.services.logBug(error);
      stop.abort();
      this.onStale();
    });
    return { run, outcomes, stop, ready: Promise.race([done, sleep(PATIENCE_MS).then(() => (isLate = true))]) };
  }

  private drop(uri: string): void {
    const entry = this.open.get(uri);
    entry?.pass?.stop.abort();
    if (entry) entry.pass = undefined;
    this.onStale();
  }

  private release(uri: string): void {
    const entry = this.open.get(uri);
    if (!entry) return;
    entry.pass?.stop.abort();
    entry.held.dispose();
    this.open.delete(uri);
    this.problems.delete(vscode.Uri.parse(uri));
  }
}

function commandFor(uri: string, { name, fault }: SavedAnalysis, { outcomes, stop }: Pass): vscode.Command {
  if (fault) return { title: titleOf('error', fault.message), command: '' };
  const result = outcomes.get(name)?.result;
  if (!result) {
    const title = stop.signal.aborted
      ? titleOf('debug-start', 'Stopped. Run again')
      : titleOf('loading~spin', 'Running… Cancel');
    return { title, command: 'stima.toggleRun', arguments: [uri] };
  }
  const notes = isRefusal(result) ? [] : [...result.notes, ...result.fits.flatMap((fit) => fit.notes)];
  const doubt = notes.find(({ warning }) => warning);
  return {
    title: isRefusal(result)
      ? titleOf('error', result.reason.message)
      : titleOf(doubt ? 'warning' : 'graph-line', headlineOf(result)),
    tooltip: doubt?.message ?? 'Open in the panel',
    command: 'stima.openSaved',
    arguments: [vscode.Uri.parse(uri), name],
  };
}

/** VS Code trims the text beside an icon. A zero-width space keeps the gap. */
function titleOf(icon: string, text: string): string {
  const short = text.length > LONGEST_TITLE ? `${text.slice(0, LONGEST_TITLE)}…` : text;
  return `$(${icon})\u200b ${withoutIcons(oneLine(short))}`;
}

function lensAt({ line }: Place, command: vscode.Command): vscode.CodeLens {
  return new vscode.CodeLens(new vscode.Range(line - 1, 0, line - 1, 0), command);
}

function problemOf({ line, character, message }: Fault, text: string): vscode.Diagnostic {
  const rest = text.split(LINE_END)[line - 1].slice(character - 1);
  const { length } = /^(?:"(?:[^"\\]|\\.)*"|\w*)/.exec(rest)?.[0] ?? '';
  const range = new vscode.Range(line - 1, character - 1, line - 1, character - 1 + length);
  return Object.assign(new vscode.Diagnostic(range, message), { source: 'Stima' });
}
