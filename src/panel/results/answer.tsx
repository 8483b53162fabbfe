import type { JSX } from 'preact';
import type { Fit, Note } from '../../protocol/result';
import { changesTables, comparisonsTable } from '../../report/comparisons';
import { dataUnit } from '../../report/labels';
import { isLeading } from '../../report/report';
import { counted } from '../../report/round';
import {
  companionTable,
  fitTitle,
  matrixTables,
  overviewTable,
  predictionsTable,
  statisticsTable,
  type Subject,
} from '../../report/tables';
import type { PanelProps } from '../state';
import { Estimates } from './estimates';
import { Grid } from './grid';
import { Notes } from './notes';

const FAMILIES_AT_FIRST = 5;

type AnswerProps = PanelProps & { subject: Subject };

/** The groups, families or runs side by side, then the estimates of the one that is drawn. */
export function Answer({ subject, ...props }: AnswerProps): JSX.Element {
  const { session, analysis, change } = props;
  const { model, result } = subject;
  const index = analysis.shown ?? 0;
  const fit = result.fits[index];
  const pickAmong = (fits: number[], shown: number): Parameters<typeof Grid>[0]['pick'] => ({
    index: shown,
    count: fits.length,
    onPick(row) {
      const { group, each, family } = result.fits[fits[row]];
      // Another group's row shows its best family, which the user has not thereby picked.
      change({ view: { ...session.view, group, each, family: group === fit.group ? family : undefined } });
    },
  });
  if (model.comparesRuns)
    return (
      <>
        {changesTables(subject).map((table) => (
          <Grid
            table={table}
            label={`Changes in ${table.head[2]}`}
            class="changes"
            pick={pickAmong(
              table.fits,
              table.fits.findIndex((i) => result.fits[i].each === fit.each),
            )}
          />
        ))}
      </>
    );

  const [overview, comparisons] = [overviewTable(subject, index), comparisonsTable(subject)];
  const isRanking = fit.family !== undefined && overview?.head[0] === 'Family';
  return (
    <>
      {overview && (
        <Grid
          table={overview}
          label={isRanking ? 'Families, best first' : 'Groups'}
          first={isRanking ? FAMILIES_AT_FIRST : undefined}
          pick={pickAmong(overview.fits, overview.fits.indexOf(index))}
        />
      )}
      {comparisons && <Grid table={comparisons} label="Comparisons" class="estimates" />}
      <Notes {...props} notes={result.notes.filter(isAboutGroups)} />
      {fit.group !== undefined && <OfferOfSharing {...props} fit={fit} />}
      {fitTitle(model, fit) && <h2>{fitTitle(model, fit)}</h2>}
      <Estimates {...props} subject={subject} fit={fit} />
      <Grid table={predictionsTable(subject, fit)} label="From the curve" class="estimates" />
      {model.roles[0]?.many &&
        matrixTables(subject, fit)
          .slice(0, 1)
          .map((table) => <Grid table={table} label={table.head[0]} class="matrix" />)}
    </>
  );
}

/** Sharing a parameter is how one tests whether the groups differ in it. */
function OfferOfSharing({ model, session: { options }, change, fit }: PanelProps & { fit: Fit }): JSX.Element | null {
  const option = model.options.find(({ kind, place }) => kind === 'names' && place === 'parameter');
  const free = (fit.parameters ?? []).filter((name) => !Object.hasOwn(options.fixed ?? {}, name));
  if (!option || free.length === 0 || options.priors || [options[option.name] ?? []].flat().length > 0) return null;
  return (
    <div class="form remark">
      Do the groups differ?
      {free.map((name) => (
        <button
          class="link"
          title={option.help}
          onClick={() => change({ options: { ...options, [option.name]: [name] } })}
        >
          Test {name}
        </button>
      ))}
    </div>
  );
}

function isAboutGroups({ code }: Note): boolean {
  return code === 'sharing' || code === 'pairing';
}

const MOST_NOTES = 4;

/** What to know about the estimates: the main statistics, warnings, what the errors assume, and other remarks. */
export function Remarks({ subject, ...props }: AnswerProps): JSX.Element {
  const { model, result } = subject;
  const { shown = 0, robust } = props.analysis;
  const fit = result.fits[shown];
  const all = [
    ...fit.notes,
    ...result.notes.filter((note) => (note.group ?? fit.group) === fit.group && !isAboutGroups(note)),
  ];
  const rankOf = (note: Note): number => (note.warning ? 0 : isLeading(note) ? 1 : note.fixes ? 2 : note.line ? 4 : 3);
  // A verdict without doubts shares a line with what the errors assume.
  const calm = all.find(
    ({ code, warning }) =>
      code === 'verdict' && !warning && all.some((other) => other.code === 'errors' && !other.warning),
  );
  const notes = all
    .flatMap((note) =>
      note === calm || note.code === 'first'
        ? []
        : calm && note.code === 'errors'
          ? { ...note, message: `${calm.message} ${note.message}` }
          : note,
    )
    .sort((a, b) => rankOf(a) - rankOf(b));
  const count = Math.max(notes.length > MOST_NOTES + 1 ? MOST_NOTES : notes.length, notes.filter(isLeading).length);
  return (
    <>
      <Pairs pairs={statisticsTable(subject, fit, 'headline').rows} label="Main statistics" />
      {robust && model.companion && (
        <Pairs
          pairs={companionTable(model.companion, robust, dataUnit(model, result.data)).rows}
          label="Percentiles"
          title="In the sample:"
          help={robust.notes.find(({ code }) => code === 'quantile-rule')?.message}
        />
      )}
      <Notes {...props} notes={notes.slice(0, count)} />
      {notes.length > count && (
        <details>
          <summary>{counted(notes.length - count, 'more note')}</summary>
          <Notes {...props} notes={notes.slice(count)} />
        </details>
      )}
    </>
  );
}

function Pairs({
  pairs,
  label,
  title,
  help,
}: {
  pairs: string[][];
  label: string;
  title?: string;
  help?: string;
}): JSX.Element | null {
  if (pairs.length === 0) return null;
  return (
    <dl aria-label={label} title={help}>
      {pairs.map(([name, value], i) => (
        <div>
          <dt>{i === 0 && title ? `${title} ${name}` : name}</dt> <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
