import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { subjectOf } from '../report/labels';
import { declarationOf, mainRole } from '../protocol/declaration';
import type { Column } from '../protocol/request';
import type { Session } from '../protocol/session';
import { carriedColumns, currentColumns } from './columns';
import { Select } from './form/controls';
import { tell } from './host';
import type { PanelProps } from './state';

export function Header(props: PanelProps & { source: string; opening: number; isUnsaved?: boolean }): JSX.Element {
  const { session, model, analysis, change, models, source, opening, isUnsaved } = props;
  const { reading } = analysis;
  const isTyped = session.source.kind === 'summary' || reading?.layout === 'given';
  const isRead = isTyped || Boolean(reading?.used.length);
  const subject = model.roles.length === 0 ? 'Propagation of errors' : isRead ? subjectOf(model, reading) : undefined;
  // Going back to a model finds it as it was left, for as long as the data is the same.
  const left = useMemo(
    () => ({ options: new Map<string, Session['options']>(), explained: undefined as Column | undefined }),
    [opening],
  );

  const switchTo = (id: string): void => {
    const main = model.roles.length > 0 ? currentColumns(props)[mainRole(model).name] : left.explained;
    left.explained = Array.isArray(main) ? (left.explained ?? main[0]) : (main ?? undefined);
    left.options.set(model.id, session.options);
    const options = { ...left.options.get(id), level: session.options.level, first: undefined };
    const columns = carriedColumns(props, left.explained, declarationOf(models, id));
    change({ model: id, columns, options, view: {} });
  };

  return (
    <header>
      <h1>
        {session.saved && `${session.saved.name}: `}
        {subject} {source && !isTyped && <span class={subject && 'source'}>{source}</span>}
      </h1>
      <div class="actions">
        <Select
          label="Model"
          hideLabel
          value={model.id}
          choices={models.map(({ id, title }) => [id, title])}
          onChange={switchTo}
        />
        {isUnsaved && (
          <button title="Writes the changes back to the saved analysis" onClick={() => tell({ type: 'save' })}>
            Save
          </button>
        )}
        <button disabled={analysis.result.status !== 'fitted'} onClick={() => tell({ type: 'export' })}>
          Export…
        </button>
      </div>
    </header>
  );
}
