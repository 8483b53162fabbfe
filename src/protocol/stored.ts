import * as v from 'valibot';
import type { Analysis } from './analysis';
import { ROW_NUMBER, type Declaration } from './declaration';
import { filterRecord, mapRecord } from './records';
import { mapColumns, TO_THE_END, type Columns } from './request';
import { refuse, type Refusal } from './result';
import { ANY_OPTIONS, check, COLUMNS, FORMAT, PREPARE, SELECTION } from './schema';
import type { CarriedPrior, Session, Source } from './session';
import { listed } from './words';

// The schemas of what the editor stores, and the migrations from earlier versions.

const TEXT = v.string('text');
const NUMBER = v.number('a number');
const FLAG = v.boolean('true or false');

function object(required: v.ObjectEntries, optional: v.ObjectEntries = {}): v.GenericSchema {
  const all = { ...required, ...mapRecord(optional, (schema) => v.optional(schema)) };
  return v.strictObject(all, `an object with ${listed(Object.keys(all))}`);
}

function list(each: v.GenericSchema): v.GenericSchema {
  return v.array(each, 'a list');
}

const TYPED = v.union([v.number(), v.string()], 'a number');
const SOURCES: Record<Source['kind'], v.GenericSchema> = {
  resource: object({ kind: TEXT, uri: TEXT }, { selection: SELECTION }),
  files: object({ kind: TEXT, uris: list(TEXT) }),
  none: object({ kind: TEXT }),
  text: object({ kind: TEXT, label: TEXT, text: TEXT }),
  summary: object({ kind: TEXT, summary: object({}, { n: TYPED, mean: TYPED, sd: TYPED }) }),
};
const KIND = v.looseObject(
  { kind: v.picklist(Object.keys(SOURCES), 'resource, files, text, summary or none') },
  'an object',
);
const SOURCE = v.lazy((source) => (v.is(KIND, source) ? SOURCES[source.kind as Source['kind']] : KIND));

const STAMP = object({ digest: TEXT, lines: list(TEXT) });
const LAST_SEEN = object(
  {},
  {
    stamp: STAMP,
    anchor: object({ first: TEXT, last: TEXT, digest: TEXT, lineCount: NUMBER }),
    cell: object({ notebook: TEXT, index: NUMBER, digest: TEXT }),
  },
);
const BATCH = object(
  { label: TEXT },
  { fingerprint: TEXT, uri: TEXT, column: TEXT, lines: v.strictTuple([NUMBER, NUMBER], 'two lines') },
);
const PRIOR = {
  carried: object({ options: ANY_OPTIONS, batches: list(BATCH), columns: COLUMNS }, { isEdited: FLAG }),
  typedFor: TEXT,
};

const ANALYSIS = { source: SOURCE, model: TEXT, columns: COLUMNS, format: FORMAT, options: ANY_OPTIONS };
const PLOT_SETTINGS = { bins: NUMBER, logAxis: FLAG, pair: v.strictTuple([TEXT, TEXT], 'two names') };
const SESSION = object(
  {
    version: v.literal(2, '1 or 2'),
    ...ANALYSIS,
    view: object({}, { ...PLOT_SETTINGS, group: TEXT, family: TEXT, each: TEXT, logX: FLAG }),
  },
  {
    prepare: PREPARE,
    ...PRIOR,
    lastSeen: LAST_SEEN,
    saved: object({ uri: TEXT, name: TEXT }, { digest: TEXT }),
    isKept: FLAG,
    origins: v.record(TEXT, TEXT, 'an object'),
  },
);
const SESSION_1 = object(
  { version: v.literal(1), ...ANALYSIS, view: object({}, { ...PLOT_SETTINGS, shown: NUMBER }) },
  { priorFrom: SOURCE },
);

export const KEPT_PRIOR = object({ options: ANY_OPTIONS, columns: COLUMNS }, PRIOR);
export const CORRECTION = object(
  { uri: TEXT, stamp: STAMP, format: FORMAT },
  { part: v.union([v.literal('selection'), NUMBER]) },
);

/** Runs a session. Version 1 stored things that only the data can explain. */
type Analyse = (session: Session) => Promise<Analysis>;

/** The session in a panel's stored state, of any version, or the first fault of that state by name. */
export async function readSession(state: unknown, models: Declaration[], analyse: Analyse): Promise<Session | Refusal> {
  const isVersion1 = (state as Partial<Session1> | undefined)?.version === 1;
  const fault = check(isVersion1 ? SESSION_1 : SESSION, state, 'The stored analysis');
  if (fault) return fault;
  const { model } = state as Session;
  if (!models.some(({ id }) => id === model)) return refuse('unknown-model', `There is no model "${model}".`);
  return isVersion1 ? fromVersion1(state as Session1, analyse) : (state as Session);
}

interface Session1 extends Pick<Session, 'source' | 'model' | 'columns' | 'format' | 'options'> {
  version: 1;
  /** `shown` is an index into the fits. */
  view: Session['view'] & { shown?: number };
  priorFrom?: Source;
}

/** By model: its main role, and what the absence of another role meant once the main one was chosen. */
const ABSENT_IN_VERSION_1: Record<string, [main: string, absent: Columns] | undefined> = {
  curve: ['y', { x: ROW_NUMBER, sigma: null, exposure: null, trials: null }],
  'poisson-line': ['y', { x: ROW_NUMBER, exposure: null }],
  'bayes-rate': ['x', { exposure: null }],
  'bayes-proportion': ['x', { trials: null }],
};

/** The families that `shown` counted. */
const FAMILIES_IN_VERSION_1 =
  'beta exponential gamma gumbel laplace logistic lognormal negative-binomial normal poisson student-t weibull';

async function fromVersion1({ view: oldView, priorFrom, ...old }: Session1, analyse: Analyse): Promise<Session> {
  const { shown, ...view } = oldView;
  const [main = '', absent = {}] = ABSENT_IN_VERSION_1[old.model] ?? [];
  const session: Session = {
    ...old,
    version: 2,
    view,
    columns: { ...(main in old.columns && absent), ...old.columns },
  };

  // A lone list had this name, and may now have that of its array.
  if (Object.values(session.columns).flat().includes('Values')) {
    const { columns } = await analyse(session);
    if (columns.length === 1)
      session.columns = mapColumns(session.columns, (column) => (column === 'Values' ? columns[0].name : column));
  }
  if (priorFrom) {
    const prior = filterRecord(old.options, (_, name) => name.startsWith('prior'));
    session.options = filterRecord(old.options, (_, name) => !name.startsWith('prior'));
    session.carried = carriedFrom(priorFrom, prior, session.columns);
  }
  if (shown !== undefined) {
    const { result } = await analyse(session);
    const counted = (result.status === 'fitted' ? result.fits : []).filter(
      ({ family }) => family === undefined || FAMILIES_IN_VERSION_1.split(' ').includes(family),
    );
    const { group, family } = counted.at(shown) ?? {};
    session.view = { ...view, group, family };
  }
  return session;
}

function carriedFrom(source: Source, options: Session['options'], columns: Columns): CarriedPrior {
  if (source.kind !== 'resource')
    return { options, columns, batches: [{ label: source.kind === 'text' ? source.label : 'a typed summary' }] };
  const { uri, selection = [] } = source;
  const lines: [number, number] = [selection.at(0)?.[0] ?? 1, selection.at(-1)?.[2] ?? TO_THE_END];
  return {
    options,
    columns,
    batches: [{ label: decodeURIComponent(uri.replace(/#.*/, '').replace(/.*[/:]/, '')), uri, lines }],
  };
}
