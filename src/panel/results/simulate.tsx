import type { JSX } from 'preact';
import { simulationTable, type Subject } from '../../report/tables';
import { OptionControl } from '../form/options-form';
import type { PanelProps } from '../state';
import { Grid } from './grid';

const MOST_AT_FIRST = 1000;

/** Repeats the experiment from the fitted model, at the data's own size to begin with. */
export function Simulate({ subject, ...props }: PanelProps & { subject?: Subject }): JSX.Element | null {
  const { model, session, analysis, change } = props;
  const option = model.options.find(({ name }) => name === 'simulate');
  const fit = subject?.result.fits[analysis.shown ?? 0];
  const set = (simulate: number | undefined): void => change({ options: { ...session.options, simulate } });
  if (!option) return null;
  if (session.options.simulate === undefined)
    return fit ? (
      <button class="link" title={option.help} onClick={() => set(Math.min(Math.max(fit.n, 2), MOST_AT_FIRST))}>
        Simulate
      </button>
    ) : null;
  return (
    <section class="baseline wide" aria-label="Simulation">
      <div class="form">
        <OptionControl {...props} option={option} />
        <button class="link" onClick={() => set(undefined)}>
          Stop simulating
        </button>
      </div>
      {subject && fit && <Grid table={simulationTable(subject, fit)} label="Simulation" />}
    </section>
  );
}
