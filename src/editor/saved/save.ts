import * as vscode from 'vscode';
import { declarationOf, rolesOf } from '../../protocol/declaration';
import type { Shown } from '../../protocol/messages';
import { isRefusal, refuse, type Refusal } from '../../protocol/result';
import type { Session } from '../../protocol/session';
import { listed } from '../../protocol/words';
import { oneLine } from '../../report/text';
import { withAnalysis, withComment } from '../../saved/edit';
import { parseSaved } from '../../saved/file';
import { referencesIn } from '../../saved/references';
import { givenOf, keptIn, keptText, originNotes, originsFor } from '../inputs/options';
import { cancellable, confirm, tell } from '../messages';
import { requestOf } from '../request';
import type { Services } from '../services';
import { encodingOf } from '../sources/data';
import { documentOf, fileNameOf, labelOf, urisOf } from '../sources/source';
import { folderOf, isInside, pathFrom, workspaceRoots } from '../workspace';
import { savedRequestOf, sessionOf, withPanelState } from './convert';
import { askFile, askName } from './destination';
import { withReferences } from './refer';
import { refuseOutside } from './trust';
import { rewrite } from './write';

/** Data that has no file is written into the analysis, up to this length. */
const MOST_CHARACTERS_INLINE = 100_000;

let lastFile: string | undefined;

/** Asks for a file and a name, and adds the analysis. Gives the session as it was saved. */
export async function saveAs(services: Services, shown: Shown): Promise<Session | undefined> {
  const { session, analysis } = shown;
  if (isRefusal(analysis.result))
    return void tell('information', `The analysis has no result to save yet. ${analysis.result.reason.message}`);
  const uri = (await askFile(session, lastFile))?.toString();
  if (!uri) return undefined;
  const { analyses } = await services.savedFiles.using(uri, (file) => file.read());
  const name = await askName(session.saved?.name ?? session.model, [...analyses.keys()]);
  if (!name) return undefined;
  const portable = await standingAlone(services, shown, uri);
  if (isRefusal(portable)) return void tell('error', `The analysis was not saved. ${portable.reason.message}`);
  const saved = portable && (await save(services, portable, uri, name));
  if (!saved) return undefined;

  lastFile = uri;
  const message = [`Saved as "${name}" in ${fileNameOf({ uri })}.`, ...(await caveatsOf(saved, uri))].join(' ');
  void tell('information', message, 'Open File').then((answer) =>
    answer === undefined
      ? undefined
      : vscode.window.showTextDocument(vscode.Uri.parse(uri), { viewColumn: vscode.ViewColumn.One }),
  );
  return saved;
}

/** What could keep a saved analysis from being repeated as the user expects. */
async function caveatsOf(saved: Session, uri: string): Promise<string[]> {
  const numbers = keptIn(saved).map(([input]) => input);
  const roots = [folderOf(vscode.Uri.parse(uri)), ...workspaceRoots()];
  const areInside = await Promise.all(urisOf(saved.source).map((each) => isInside(vscode.Uri.parse(each), roots)));
  return [
    numbers.length > 0 && `No analysis there gives ${listed(numbers)}, which will not follow changes to the data.`,
    areInside.includes(false) && 'Its data lies outside the workspace, so it will not be found on another machine.',
    saved.source.kind === 'resource' &&
      saved.source.selection !== undefined &&
      'The selection is saved by its lines, and will not move with edits.',
  ].filter((caveat) => caveat !== false);
}

export async function saveBack(services: Services, session: Session): Promise<Session | undefined> {
  const saved = session.saved && (await save(services, session, session.saved.uri, session.saved.name));
  if (saved) confirm('Saved');
  return saved;
}

/** The session with what only this editor knows written into it, so that another machine can repeat it. */
async function standingAlone(services: Services, shown: Shown, uri: string): Promise<Session | Refusal | undefined> {
  const { models, analysis } = shown;
  const roles = rolesOf(declarationOf(models, shown.session.model)).map(({ name }) => name);
  // What was inferred is written out, since more data or a later version could infer otherwise.
  const chosen = Object.entries(analysis.chosen).filter(([role, column]) => roles.includes(role) && column);
  const sheet = analysis.reading?.sheet ?? shown.session.format.sheet;
  let session: Session = {
    ...shown.session,
    columns: { ...Object.fromEntries(chosen), ...shown.session.columns },
    format: { ...shown.session.format, sheet },
  };

  if (session.saved && session.saved.uri !== uri && referencesIn(session).length > 0) {
    const resolved = await cancellable('Running the saved analyses', (control) =>
      requestOf(services, shown.session, control),
    );
    if (!resolved || isRefusal(resolved)) return resolved;
    const numbers = [...resolved.inputs].map(([name, input]) => [name, keptText(input)] as const);
    const options = { ...resolved.request.options, given: Object.fromEntries([...givenOf(session), ...numbers]) };
    session = { ...session, options, origins: { ...session.origins, ...originsFor(resolved.inputs.values()) } };
  }

  const { source } = session;
  if (source.kind !== 'resource' || roles.length === 0) return session;
  if (pathFrom(folderOf(vscode.Uri.parse(uri)), vscode.Uri.parse(source.uri)) !== undefined)
    return {
      ...session,
      format: { ...session.format, encoding: session.format.encoding ?? (await encodingOf(source)) },
    };
  const text = documentOf(source)?.getText();
  if (text === undefined || text.length > MOST_CHARACTERS_INLINE)
    return refuse('no-file', `Save ${fileNameOf(source)} as a file in the workspace first.`);
  const format = { ...session.format, selection: source.selection };
  return { ...session, source: { kind: 'text', label: labelOf(source), text }, format };
}

async function save(services: Services, given: Session, uri: string, name: string): Promise<Session | undefined> {
  const session = await cancellable('Running the saved analyses', (control) =>
    services.savedFiles.using(uri, async (file) => withReferences(given, await file.run(control), name)),
  );
  if (!session) return undefined;
  const request = savedRequestOf(session, uri);
  const saved = withPanelState(sessionOf(request, uri, name), session);
  const barred = await refuseOutside(services.context, uri, saved.source);
  const fault =
    barred?.reason.message ??
    (await rewrite(vscode.Uri.parse(uri), (text) => {
      const known = parseSaved(text).analyses.get(name);
      const before = known?.request && savedRequestOf(sessionOf(known.request, uri, name), uri);
      const written = withAnalysis(text, name, request, before);
      const comments = originNotes(saved).map(({ message }) => oneLine(message));
      return known ? written : withComment(written, name, comments);
    }).catch((error: Error) => error.message));
  return fault === undefined ? saved : void tell('error', `The analysis was not saved. ${fault}`);
}
