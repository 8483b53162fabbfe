import type { JSX } from 'preact';
import { parseOption, printOption } from '../../report/option-text';
import { percent } from '../../report/round';
import { BY, LEVEL, type Role } from '../../protocol/declaration';
import type { TypedSummary } from '../../protocol/request';
import { currentColumns } from '../columns';
import type { PanelProps } from '../state';
import { Checkbox, Field, Select, TextBox, UseEditor } from './controls';

const LEVELS = [0.6827, 0.8, 0.9, 0.95, 0.99, 0.999];
const SUMMARY_LABELS = { n: 'n', mean: 'Mean', sd: 'SD' };

/** Which data the model gets, and the level of its intervals. */
export function ColumnsForm(props: PanelProps): JSX.Element {
  const { session, model, analysis, change } = props;
  const { source, options } = session;
  const roles = analysis.columns.length > 1 ? [...model.roles, BY] : [];
  return (
    <div class="inline" role="group" aria-label="Data">
      {source.kind === 'summary' ? (
        <SummaryFields {...props} summary={source.summary} />
      ) : (
        roles.map((role) =>
          role.many ? (
            <ManyColumns {...props} role={role} key="many" />
          ) : (
            <OneColumn {...props} role={role} key={role.name} />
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
            change({ source: { kind: 'summary', summary: {} }, options: { ...options, first: undefined } })
          }
        >
          Type a summary
        </button>
      )}
    </div>
  );
}

function OneColumn({ session, analysis, change, role }: PanelProps & { role: Role }): JSX.Element | null {
  const chosen = currentColumns({ session, analysis });
  const { [role.name]: wanted, ...others } = chosen;
  const current = analysis.columns.find(({ name }) => name === wanted)?.name;
  const offered = analysis.columns.filter(({ name, numeric }) => name === current || numeric || role === BY);
  const isSpare = offered.some(({ name }) => !Object.values(chosen).includes(name));
  if (role.absent === 'allowed' && wanted === undefined && !isSpare) return null;

  const unset = role.absent === 'allowed' ? 'none' : role.absent === 'row-number' ? 'row number' : 'choose…';
  return (
    <Select
      label={role.label}
      value={current ?? ''}
      choices={[
        ...(role.absent || current === undefined ? [['', unset]] : []),
        ...offered.map(({ name }) => [name, name]),
      ]}
      onChange={(name) => change({ columns: name === '' ? others : { ...others, [role.name]: name }, view: {} })}
    />
  );
}

function ManyColumns({ session, analysis, change, role }: PanelProps & { role: Role }): JSX.Element {
  const chosen = currentColumns({ session, analysis });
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

function SummaryFields({ model, change, summary }: PanelProps & { summary: Partial<TypedSummary> }): JSX.Element {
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
