import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { percent } from '../report/round';
import { declarationOf } from '../protocol/declaration';
import type { Shown } from '../protocol/messages';
import { Figure } from './figure';
import { useKeptFocus } from './focus';
import { Form } from './form/form';
import { PriorOrigin } from './form/prior-origin';
import { KeptInputs, Questions } from './form/questions';
import { ReadingForm } from './form/reading-form';
import { namesWithSettings, RowSettings } from './form/row-settings';
import { Stepper } from './form/stepper';
import { Header } from './header';
import { tell } from './host';
import { Answer, Remarks } from './results/answer';
import { Baseline } from './results/baseline';
import { Details } from './results/details';
import { RefusalNotice } from './results/notes';
import { Simulate } from './results/simulate';
import { usePanelState, type Busy, type PanelProps } from './state';

/** The answer comes first, then the picture, then the detail. */
export function App(): JSX.Element {
  const { shown, models, busy, failure, change } = usePanelState();
  useKeptFocus();
  return (
    <main aria-busy={busy !== undefined}>
      {busy && <ProgressBar {...busy} />}
      {failure && (
        <div class="note error" role="alert">
          <p>The analysis could not be restored. {failure}</p>
          <p>Run a Stima command to start again.</p>
        </div>
      )}
      {shown && models && <Contents shown={{ ...shown, models }} change={change} />}
    </main>
  );
}

function Contents({ shown, change }: { shown: Shown; change: PanelProps['change'] }): JSX.Element {
  const { models, session, analysis, source, baseline, opening } = shown;
  useLayoutEffect(() => scrollTo(0, 0), [opening]);
  const { result, plots = [] } = analysis;
  const props: PanelProps = { session, models, model: declarationOf(models, session.model), analysis, change };
  const subject = result.status === 'fitted' ? { model: declarationOf(models, result.model), result } : undefined;
  return (
    <>
      <Header {...props} source={source} opening={opening} isUnsaved={shown.isUnsaved} />
      <ReadingForm {...props} counts={shown.counts} lapsed={shown.lapsed} />
      <Form {...props} key={`${opening} ${session.model}`} />
      <PriorOrigin {...props} />
      {result.status === 'refused' && <RefusalNotice {...props} reason={result.reason} />}
      <section aria-label={subject && 'Result'}>
        {subject ? (
          <Answer {...props} subject={subject} />
        ) : (
          namesWithSettings(props).map((name) => <RowSettings {...props} name={name} key={name} />)
        )}
        <Questions {...props} key={`${opening} ${session.model}`} />
        {subject && <Remarks {...props} subject={subject} />}
      </section>
      <KeptInputs {...props} keptInputs={shown.keptInputs} />
      <Stepper {...props} />
      <div class="form">
        {subject && <Baseline analysis={analysis} baseline={baseline} />}
        <Simulate {...props} subject={subject} />
      </div>
      <div class="plots">
        {plots.map((plot) => (
          <Figure {...props} plot={plot} key={plot.id} />
        ))}
      </div>
      {subject && <Details analysis={analysis} subject={subject} />}
    </>
  );
}

function ProgressBar({ progress, source }: Busy): JSX.Element {
  const label = progress?.stage === 'reading' ? `Reading ${source}` : 'Working';
  const done = progress && progress.done < 1 ? progress.done : undefined;
  return (
    <div class="progress">
      <span>
        {label}… {done !== undefined && percent(Math.floor(100 * done) / 100)}
      </span>
      {done === undefined ? <progress aria-label={label} /> : <progress aria-label={label} value={done} />}
      <button onClick={() => tell({ type: 'cancel' })}>Cancel</button>
    </div>
  );
}
