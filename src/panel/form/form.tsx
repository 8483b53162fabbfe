import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { PanelProps } from '../state';
import { ColumnsForm } from './columns-form';
import { OptionsForm } from './options-form';
import { PrepareForm, prepareLabel } from './prepare-form';

/** The columns and the options, with the rarer ones and the preparing of the table folded away. */
export function Form(props: PanelProps): JSX.Element {
  const { model, session, analysis } = props;
  const [showsAll, setShowsAll] = useState(false);
  const [isPreparing, setPreparing] = useState(false);
  const folded = [...model.roles, ...model.options].filter(({ advanced }) => advanced).map(({ label }) => label);
  const hasTable = model.roles.length > 0 && session.source.kind !== 'summary' && analysis.reading?.layout !== 'given';
  return (
    <>
      <div class="form">
        <ColumnsForm {...props} showsAll={showsAll} />
        <OptionsForm {...props} showsAll={showsAll} />
        {folded.length > 0 && (
          <button
            class="link"
            aria-expanded={showsAll}
            title={folded.join(', ')}
            onClick={() => setShowsAll(!showsAll)}
          >
            {showsAll ? 'Fewer options' : 'More options'}
          </button>
        )}
        {hasTable && (
          <button
            class="link opener"
            aria-expanded={isPreparing}
            title="Filter rows, define columns, give errors, stack replicates"
            onClick={() => setPreparing(!isPreparing)}
          >
            {prepareLabel(session.prepare)}
          </button>
        )}
      </div>
      {hasTable && isPreparing && <PrepareForm {...props} />}
    </>
  );
}
