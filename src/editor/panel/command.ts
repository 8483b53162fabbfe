import * as vscode from 'vscode';
import type { Shown } from '../../protocol/messages';
import { optionsInForce } from '../../protocol/session';
import { commandFor, type Invocation } from '../../report/command';
import type { Exported } from '../../report/report';
import { referencesIn } from '../../saved/references';
import { copy, tell } from '../messages';
import { encodingOf } from '../sources/data';
import { documentOf, selectionOf, urisOf } from '../sources/source';
import { isOnDisk } from '../workspace';
import { takesData } from '../request';
import { caveatFor, quotingOf } from './shell';

/** Copies the command line that repeats an analysis, and says where it cannot quite. */
export async function copyCommand({ session, analysis }: Shown, { model, result }: Exported): Promise<void> {
  const { format, prepare } = session;
  const source = takesData(session) ? session.source : ({ kind: 'none' } as const);
  const uris = urisOf(source).map((uri) => vscode.Uri.parse(uri));
  const hasFiles = uris.length > 0 && uris.every(isOnDisk);
  const resource = source.kind === 'resource' ? source : undefined;
  const invocation = {
    files: hasFiles ? uris.map((uri) => vscode.workspace.asRelativePath(uri, false)) : undefined,
    summary: source.kind === 'summary' ? (source.summary as Invocation['summary']) : undefined,
    columns: analysis.chosen,
    format: {
      selection: selectionOf(source),
      ...format,
      encoding: format.encoding ?? (hasFiles && resource ? await encodingOf(resource) : undefined),
    },
    prepare,
    options: referencesIn(session).length > 0 ? result.options : optionsInForce(session),
  };
  const command = commandFor(model, invocation, quotingOf(vscode.env.shell));
  await copy(command);

  const origins = result.notes.filter(({ code }) => code === 'input-origin').map(({ message }) => message);
  const caveats = [
    caveatFor(command, vscode.env.shell),
    hasFiles && resource && documentOf(resource)?.isDirty && 'Save the file first: the command reads it from disk.',
    !hasFiles && (resource || source.kind === 'text') && 'This data has no file, so the command reads standard input.',
    origins.length > 0 && `The command has the inputs as plain numbers. ${origins.join(' ')}`,
  ];
  for (const caveat of caveats) if (caveat) void tell('information', caveat);
}
