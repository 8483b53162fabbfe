import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { subjectOf } from '../report/labels';
import { mainRole, type Declaration } from '../result/declaration';
import type { Columns } from '../result/request';
import type { Session } from '../result/session';
import { Select } from './form/controls';
import { tell } from './host';
import type { PanelProps } from './state';

export function Header(props: PanelProps & { models: Declaration[]; source: string }): JSX.Element {
  const { session, model, analysis, change, models, source } = props;
  const subject = analysis.reading?.used.length || !source ? subjectOf(model, analysis.reading) : undefined;
  const optionsOf = useRef(new Map<string, Session['options']>());

  const switchTo = (id: string): void => {
    optionsOf.current.set(model.id, session.options);
    const next = models.find((candidate) => candidate.id === id) ?? model;
    const options = { ...optionsOf.current.get(id), level: session.options.level, first: undefined };
    change({ model: id, columns: carriedColumns(props, next), options, view: {} });
  };

  return (
    <header>
      <h1>
        {subject} {source && <span class={subject && 'source'}>{source}</span>}
      </h1>
      <div class="actions">
        <Select
          label="Model"
          hideLabel
          value={model.id}
          choices={models.map(({ id, title }) => [id, title])}
          onChange={switchTo}
        />
        <button disabled={analysis.result.status !== 'fitted'} onClick={() => tell({ type: 'export' })}>
          Export…
        </button>
      </div>
    </header>
  );
}

/** The column being explained stays so under another model, and so do the groups and any role that both have. */
function carriedColumns({ model, session, analysis }: PanelProps, next: Declaration): Columns {
  const { [mainRole(model).name]: main, ...others } = { ...session.columns, ...analysis.chosen };
  const role = mainRole(next);
  const kept = Object.entries(others).filter(
    ([key]) => key === 'by' || next.roles.some(({ name }) => name === key && name !== role.name),
  );
  const [explained] = [main ?? []].flat();
  const columns: Columns = {
    ...Object.fromEntries(kept),
    ...(!role.many && explained !== undefined && { [role.name]: explained }),
  };
  const first = analysis.columns.find(({ numeric }) => numeric)?.name;
  return role.name === 'y' && first !== undefined && first !== explained ? { x: first, ...columns } : columns;
}
