import type { JSX } from 'preact';
import { parseOption, printOption } from '../../report/option-text';
import { percent } from '../../report/round';
import { LEVEL, rolesOf, type Role } from '../../protocol/declaration';
import { forOtherData, type Source } from '../../protocol/session';
import { currentColumns } from '../columns';
import type { PanelProps } from '../state';
import { ColumnBox } from './column-box';
import { Checkbox, Field, Select, TextBox, UseEditor } from './controls';

const LEVELS = [0.6827, 0.8, 0.9, 0.95, 0.99, 0.999];
const SUMMARY_LABELS = { n: 'n', mean: 'Mean', sd: 'SD' };

/** Which data the model gets, and the level of its intervals. */
export function ColumnsForm({ showsAll, ...props }: PanelProps & { showsAll: boolean }): JSX.Element {
  const { session, model, analysis, change } = props;
  const { source, options } = session;
  // Error bars have their place beside the column that they belong to.
  const roles = analysis.columns.length > 0 ? rolesOf(model).filter(({ name }) => name !== 'sigma') : [];
  const { sheet, sheets = [] } = analysis.reading ?? {};
  return (
    <div class="inline" role="group" aria-label="Data">
      {sheets.length > 1 && (
        <Select
          label="Sheet"
          value={sheet ?? ''}
          choices={sheets.map((name) => [name, name])}
          onChange={(name) => change({ format: { sheet: name }, columns: {}, prepare: undefined, view: {} })}
        />
      )}
      {source.kind === 'summary' ? (
        <SummaryFields {...props} summary={source.summary} />
      ) : (
        roles.map((role) =>
          role.many ? (
            <ManyColumns {...props} role={role} key="many" />
          ) : (
            <ColumnBox {...props} showsAll={showsAll} role={role} key={role.name} />
          ),
        )
      )}
      <Select
        label={LEVEL.label}
        help={LEVEL.help}
        value={printOption(options.level ?? LEVEL.default)}
        choices={LEVELS.map((level) => [String(level), percent(level)])}
        onChange={(level) => change({ options: { ...options, level: Number(level) } })}
      />
      {source.kind === 'summary' && <UseEditor />}
      {source.kind !== 'summary' && model.takesSummary && model.intervals === 'credible' && (
        <button
          class="link"
          onClick={() =>
            change({
              source: { kind: 'summary', summary: {} },
              format: {},
              prepare: {},
              options: forOtherData(options),
            })
          }
        >
          Type a summary
        </button>
      )}
    </div>
  );
}

function ManyColumns({ role, ...props }: PanelProps & { role: Role }): JSX.Element {
  const { analysis, change } = props;
  const chosen = currentColumns(props);
  const current = [chosen[role.name] ?? []].flat();
  const names = analysis.columns.filter(({ numeric }) => numeric).map(({ name }) => name);
  const toggle = (toggled: string, checked: boolean): void =>
    change({
      columns: {
        ...chosen,
        [role.name]: names.filter((name) => (name === toggled ? checked : current.includes(name))),
      },
    });
  return (
    <div class="form wide" role="group" aria-label={role.label}>
      {names.map((name) => (
        <Checkbox
          key={name}
          label={name}
          checked={current.includes(name)}
          onChange={(checked) => toggle(name, checked)}
        />
      ))}
    </div>
  );
}

function SummaryFields({
  model,
  change,
  summary,
}: PanelProps & { summary: Extract<Source, { kind: 'summary' }>['summary'] }): JSX.Element {
  const type = (name: string, text: string): void =>
    change({ source: { kind: 'summary', summary: { ...summary, [name]: parseOption({ kind: 'number' }, text) } } });
  return (
    <>
      {model.takesSummary?.map((name) => (
        <Field label={SUMMARY_LABELS[name]} key={name}>
          <TextBox
            label={`Sample ${name}`}
            required
            value={printOption(summary[name])}
            onCommit={(text) => type(name, text)}
          />
        </Field>
      ))}
    </>
  );
}
