import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { matrixTables, methodsOf, statisticsTable, type Subject } from '../../report/tables';
import type { Analysis } from '../../protocol/analysis';
import { Grid } from './grid';
import { Network } from './network';
import { Working } from './working';

/** What is folded away below the plots. */
export function Details({ analysis, subject }: { analysis: Analysis; subject: Subject }): JSX.Element {
  const { shown = 0, working = [], network, robust } = analysis;
  const fit = subject.result.fits[shown];
  const [showsWorking, setShowsWorking] = useState(false);
  return (
    <>
      <details>
        <summary>Statistics</summary>
        <Grid table={statisticsTable(subject, fit)} label="Statistics" />
        {matrixTables(subject, fit).map((table) => (
          <Grid table={table} label={table.head[0]} class="matrix" />
        ))}
        <p class="remark">
          {methodsOf(subject, fit)} {robust?.notes.find(({ code }) => code === 'quantile-rule')?.message}
        </p>
      </details>
      <details onToggle={(event) => setShowsWorking(event.currentTarget.open)}>
        <summary>Working</summary>
        {showsWorking && network && <Network parameters={network} n={fit.n} />}
        {showsWorking && <Working steps={working} />}
      </details>
    </>
  );
}
