import { DECLARATIONS } from '../engine/engine';
import type { Analysis } from '../protocol/analysis';
import { declarationOf, type Declaration } from '../protocol/declaration';
import type { Control } from '../protocol/request';
import { isRefusal, type Refusal } from '../protocol/result';
import { optionsInForce, type Session } from '../protocol/session';
import { referencesIn } from '../saved/references';
import type { Resolved } from '../saved/run';
import { originNotes } from './inputs/options';
import { priorWarnings } from './prior';
import { refuseOutside } from './saved/trust';
import type { Services } from './services';
import { inputOf } from './sources/data';
import { labelOf } from './sources/source';

export function modelOf({ model }: { model: string }): Declaration {
  return declarationOf(DECLARATIONS, model);
}

/** A model that takes no data leaves the session's source as it is, for the next model to go on with. */
export function takesData(session: Pick<Session, 'model'>): boolean {
  return modelOf(session).roles.length > 0;
}

/** The session's data in words. */
export function sourceLabelOf(session: Session): string {
  return takesData(session) ? labelOf(session.source) : '';
}

/** What a session asks of the engine, with its data as it is now and its references followed. */
export async function requestOf(
  { context, savedFiles }: Services,
  session: Session,
  control: Control,
): Promise<Resolved | Refusal> {
  const { source, format, model, columns, prepare, saved } = session;
  const input =
    takesData(session) &&
    ((saved && (await refuseOutside(context, saved.uri, source))) ?? (await inputOf(source, format)));
  if (isRefusal(input)) return input;
  const request = { model, ...(input && { ...input, columns, prepare }), options: optionsInForce(session) };
  const resolved =
    saved && referencesIn(request).length > 0
      ? await savedFiles.using(saved.uri, async (file) => (await file.run(control)).resolve(request, saved.name))
      : { request, inputs: new Map(), notes: [] };
  return isRefusal(resolved) ? resolved : { ...resolved, notes: [...resolved.notes, ...originNotes(session)] };
}

export async function analyseSession(services: Services, session: Session, control: Control): Promise<Analysis> {
  const { engine, store } = services;
  const resolved = await requestOf(services, session, control);
  if (isRefusal(resolved)) return bare(resolved);
  const analysis = await engine.analyse(resolved.request, session.view, store.baseline, control);
  const { result } = analysis;
  if (isRefusal(result)) return analysis;
  const warnings = priorWarnings({ model: modelOf(session), session, analysis, source: labelOf(session.source) });
  return { ...analysis, result: { ...result, notes: [...warnings, ...result.notes, ...resolved.notes] } };
}

export function bare(result: Refusal): Analysis {
  return { result, columns: [], chosen: {}, hints: {} };
}
