import type { Analysis } from '../protocol/analysis';
import { BY, mainRole, rolesOf, type Declaration } from '../protocol/declaration';
import type { Span } from '../protocol/request';
import type { Note } from '../protocol/result';
import {
  forOtherData,
  priorsByGroup,
  type Batch,
  type CarriedPrior,
  type KeptPrior,
  type Session,
} from '../protocol/session';
import { quotedList } from '../protocol/words';

/** An analysis, with its source in words. */
interface Update {
  model: Declaration;
  session: Session;
  analysis: Analysis;
  source: string;
}

/** The change that makes the posterior the prior. The same data must not count twice, so it then waits for more. */
export function carriedOn(update: Update): Partial<Session> | undefined {
  const { model, session, analysis } = update;
  if (!analysis.nextPrior) return undefined;
  const { carried } = session;
  const chosen = Object.entries(analysis.chosen).filter(([role]) => rolesOf(model).some(({ name }) => name === role));
  return {
    source: { kind: 'summary', summary: {} },
    format: {},
    prepare: undefined,
    options: forOtherData(session.options),
    view: {},
    typedFor: undefined,
    carried: {
      ...carried,
      options: forOtherData({ ...carried?.options, ...analysis.nextPrior }),
      batches: [...(carried?.batches ?? []), batchOf(update)],
      columns: chosen.length > 0 ? Object.fromEntries(chosen) : (carried?.columns ?? {}),
    },
  };
}

/** The change that takes back a carried prior, which uncovers the typed one, or else takes back the typed one. */
export function dropped({ carried, options }: Session): Partial<Session> {
  return carried ? { carried: undefined } : { options: { level: options.level }, typedFor: undefined };
}

/** What to keep of a session for the next analysis with its model. `file` names its source. */
export function keptOf({ options: all, columns, carried, typedFor }: Session, file: string): KeptPrior | undefined {
  const options = forOtherData(all);
  const hasPrior = carried !== undefined || Object.keys(options).some((name) => name !== 'level');
  return hasPrior ? { options, columns, carried, typedFor: typedFor ?? (file || undefined) } : undefined;
}

/** A kept prior as part of a session on this file. */
export function resumed(kept: KeptPrior | undefined, file: string): Pick<Session, 'carried' | 'typedFor'> {
  return { carried: kept?.carried, typedFor: kept?.carried || kept?.typedFor === file ? undefined : kept?.typedFor };
}

export function withRenamedBatches<P extends Pick<Session, 'carried'>>(prior: P, renamed: (uri: string) => string): P {
  const { carried } = prior;
  const batches = carried?.batches.map((batch) => ({ ...batch, uri: batch.uri && renamed(batch.uri) }));
  return carried && batches ? { ...prior, carried: { ...carried, batches } } : prior;
}

/** Reasons to doubt that this data continues the updates behind a carried prior. */
export function priorWarnings(update: Update): Note[] {
  const { carried } = update.session;
  if (!carried) return [];
  const notes = [
    usedTwice(batchOf(update), carried, update),
    ...droppedRoles(carried, update),
    newGroups(carried, update),
  ];
  return notes.flatMap((note) => (note ? [{ ...note, warning: true }] : []));
}

function batchOf({ model, session: { source }, analysis, source: label }: Update): Batch {
  const { reading, fingerprint, chosen } = analysis;
  if (source.kind === 'summary' || reading?.layout === 'given') return { label: 'a typed summary', fingerprint };
  if (source.kind !== 'resource') return { label, fingerprint };
  return { label, fingerprint, uri: source.uri, column: String(chosen[mainRole(model).name]), lines: reading?.lines };
}

function usedTwice(batch: Batch, { batches }: CarriedPrior, { session }: Update): Note | undefined {
  const code = 'data-used-twice';
  const harm = 'Data that is used twice makes the intervals too narrow.';
  const copy = batches.find(({ fingerprint }) => fingerprint !== undefined && fingerprint === batch.fingerprint);
  if (copy) return { code, message: `The prior already holds the same values, from ${copy.label}. ${harm}` };

  if (!batch.lines) return undefined;
  const [first, last] = batch.lines;
  const shared = batches.flatMap(({ uri, column = batch.column, lines }) =>
    uri === batch.uri && column === batch.column && lines && lines[0] <= last && first <= lines[1] ? [lines] : [],
  );
  if (shared.length === 0) return undefined;
  const from = Math.max(first, Math.min(...shared.map((lines) => lines[0])));
  const to = Math.min(last, Math.max(...shared.map((lines) => lines[1])));
  const hasGrown = to < last && session.source.kind === 'resource' && !session.source.selection;
  // A range of lines would be remembered for the file, and a selection is not.
  const rest: Span = [to + 1, 1, last + 1, 1];
  return {
    code,
    message: `The prior already holds ${from < to ? `lines ${from}–${to}` : `line ${from}`} of this file, unless they have been replaced since. ${harm}`,
    fixes: hasGrown ? [{ label: `Start at line ${to + 1}`, format: { selection: [rest] } }] : undefined,
  };
}

/** An option of the same name stands in for a column, as one exposure for every row does. */
function droppedRoles({ columns }: CarriedPrior, { model, session, analysis }: Update): Note[] {
  return rolesOf(model)
    .filter(({ name, absent }) => absent && columns[name] && !analysis.chosen[name] && !session.options[name])
    .map((role) => ({
      code: 'role-dropped',
      message:
        `The prior's data had "${String(columns[role.name])}" as ${role.label}, and this update has none.` +
        (role === BY ? " The groups' priors are not used." : ''),
    }));
}

function newGroups(carried: CarriedPrior, { analysis: { result } }: Update): Note | undefined {
  const known = priorsByGroup(carried);
  const groups = result.status === 'fitted' ? result.fits.flatMap(({ group }) => group ?? []) : [];
  const unknown = groups.filter((group) => !known.has(group));
  if (known.size === 0 || unknown.length === 0) return undefined;
  const message = `No prior was carried for ${quotedList(unknown)}, so the one in the form is used there.`;
  return { code: 'new-groups', message };
}
