import type { JSX } from 'preact';
import { dataUnit } from '../../report/labels';
import { counted } from '../../report/round';
import {
  companionTable,
  estimatesTable,
  fitTitle,
  matrixTables,
  overviewTable,
  statisticsTable,
  type Subject,
} from '../../report/tables';
import { comparisonsTable } from '../../report/comparisons';
import type { PanelProps } from '../state';
import { Grid } from './grid';
import { Notes } from './notes';

const MOST_NOTES = 5;

/** The groups or families side by side, then the estimates of the one that is drawn, and what to know about them. */
export function Answer({ subject, ...props }: PanelProps & { subject: Subject }): JSX.Element {
  const { session, analysis, change } = props;
  const { model, result } = subject;
  const index = analysis.shown ?? 0;
  const fit = result.fits[index];
  const overview = overviewTable(subject, index);
  const comparisons = comparisonsTable(subject);
  const headlines = statisticsTable(subject, fit, 'headline').rows;
  const pick = {
    index: overview?.fits.indexOf(index) ?? 0,
    onPick: (row: number) => {
      const { group, family } = result.fits[overview?.fits[row] ?? 0];
      // Another group's row shows its best family, which the user has not thereby picked.
      change({ view: { ...session.view, group, family: group === fit.group ? family : undefined } });
    },
  };
  const notes = [...fit.notes, ...result.notes.filter(({ group = fit.group }) => group === fit.group)];
  notes.sort((a, b) => Number(b.warning ?? false) - Number(a.warning ?? false));
  return (
    <section aria-label="Result">
      {overview && <Grid table={overview} label={fit.family ? 'Families, best first' : 'Groups'} pick={pick} />}
      {comparisons && <Grid table={comparisons} label="Comparisons" class="estimates" />}
      {fitTitle(model, fit) && <h2>{fitTitle(model, fit)}</h2>}
      <div aria-live="polite">
        <Grid table={estimatesTable(subject, fit)} label="Estimates" class="estimates" />
      </div>
      {model.roles[0].many &&
        matrixTables(subject, fit)
          .slice(0, 1)
          .map((table) => <Grid table={table} label={table.head[0]} class="matrix" />)}
      <Pairs pairs={headlines} label="Main statistics" />
      {analysis.robust && (
        <Pairs
          pairs={companionTable(model.companion ?? model, analysis.robust, dataUnit(model, result.data)).rows}
          label="Percentiles"
          help={analysis.robust.notes
            .filter(({ code }) => code !== 'open-interval')
            .map(({ message }) => message)
            .join(' ')}
        />
      )}
      <Notes {...props} notes={notes.slice(0, MOST_NOTES)} />
      {notes.length > MOST_NOTES && (
        <details>
          <summary>{counted(notes.length - MOST_NOTES, 'more note')}</summary>
          <Notes {...props} notes={notes.slice(MOST_NOTES)} />
        </details>
      )}
    </section>
  );
}

function Pairs({ pairs, label, help }: { pairs: string[][]; label: string; help?: string }): JSX.Element | null {
  if (pairs.length === 0) return null;
  return (
    <dl aria-label={label} title={help}>
      {pairs.map(([name, value]) => (
        <div>
          <dt>{name}</dt> <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
