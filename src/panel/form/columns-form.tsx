import type { JSX } from 'preact';
import { parseOption, printOption } from '../../report/option-text';
import { percent } from '../../report/round';
import { BY, LEVEL, mainRole, ROW_NUMBER, type Role } from '../../protocol/declaration';
import { forOtherData, type Source } from '../../protocol/session';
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

function OneColumn({ role, ...props }: PanelProps & { role: Role }): JSX.Element | null {
  const { session, model, analysis, change } = props;
  const chosen = currentColumns(props);
  const current = String(chosen[role.name] ?? inferredErrors(props, role) ?? '');
  const offered = analysis.columns
    .filter(({ numeric, holds }) => numeric || holds || role === BY || role.isLabel || role.divides)
    .map(({ name }) => name);
  const isSpare = offered.some((name) => !Object.values(chosen).includes(name));
  if (role.absent === 'allowed' && !current && !isSpare) return null;

  const unset = role.absent === 'row-number' ? [ROW_NUMBER, 'row number'] : ['', role.absent ? 'none' : 'choose…'];
  const named = [
    ...(role.absent ? [unset] : []),
    ...offered.filter((name) => name !== unset[0]).map((name) => [name, name]),
  ];
  // What is in force is always on the list, be it a formula or a column that has gone.
  const choices = named.some(([value]) => value === current) ? named : [[current, current || 'choose…'], ...named];
  const choose = (name: string): void => {
    // A range is in the units of x.
    const isRangeStale = role.name === 'x' && model.options.some((option) => option.name === 'range');
    change({
      columns: { ...chosen, [role.name]: name || null },
      view: {},
      ...(isRangeStale && { options: { ...session.options, range: undefined } }),
    });
  };
  return <Select label={role.label} value={current} choices={choices} onChange={choose} />;
}

/** Where the error bars come from when no column was named for them. */
function inferredErrors({ session, model, analysis }: PanelProps, role: Role): string | undefined {
  if (role.name !== 'sigma' || session.columns.sigma === null) return undefined;
  const used = analysis.reading?.used ?? [];
  const main = used.findIndex((column) => column.role === mainRole(model).name);
  return used.find(({ errorOf }) => errorOf === main)?.from;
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
