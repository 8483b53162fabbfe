import type { JSX } from 'preact';
import type { Prepare } from '../../protocol/request';
import { NONE } from '../../report/option-text';
import type { PanelProps } from '../state';
import { Checkbox, Field } from './controls';
import { Definitions } from './definitions';
import { FormulaBox, spelt } from './formula-box';
import { Preview } from './reading-form';

/** "Prepare (filter, 2 errors)" */
export function prepareLabel({ stack = [], define = {}, errors = {}, where }: Prepare = {}): string {
  const [defined, withErrors] = [Object.keys(define).length, Object.values(errors).filter(Boolean).length];
  const steps = [
    stack.length > 0 && 'stacked',
    defined > 0 && `${defined} defined`,
    withErrors > 0 && `${withErrors} ${withErrors > 1 ? 'errors' : 'error'}`,
    where?.trim() && 'filter',
  ];
  return steps.some(Boolean) ? `Prepare (${steps.filter(Boolean).join(', ')})` : 'Prepare';
}

/** What happens to the table before the model gets it, with the first rows that come out. */
export function PrepareForm({ session, analysis, change }: PanelProps): JSX.Element {
  const { prepare = {}, columns, options } = session;
  const set = (part: Prepare): void => change({ prepare: { ...prepare, ...part } });
  const own = analysis.columns.map(({ name }) => name);
  const names = [...own, ...Object.keys(options.given ?? {})];
  const stacked = (prepare.stack ?? []).map(String);
  const isMade = (name: string): boolean =>
    Object.hasOwn(prepare.define ?? {}, name) || (stacked.length > 0 && name === 'value');
  const stackable = [
    ...stacked,
    ...analysis.columns.flatMap(({ name, numeric }) => (numeric && !isMade(name) ? name : [])),
  ];
  const stack = (toggled: string, checked: boolean): void => {
    const next = checked ? [...stacked, toggled] : stacked.filter((name) => name !== toggled);
    // A role follows its column into the stack, and out of it.
    const roles = Object.entries({ ...analysis.chosen, ...columns }).flatMap(([role, column]) =>
      role === 'named'
        ? []
        : next.includes(String(column))
          ? [[role, 'value'] as const]
          : next.length === 0 && (column === 'value' || column === 'name')
            ? []
            : [[role, column] as const],
    );
    change({ prepare: { ...prepare, stack: next.length > 0 ? next : undefined }, columns: Object.fromEntries(roles) });
  };
  const first = spelt(analysis.columns.find(({ numeric }) => numeric)?.name ?? 'x');
  const shared = { names, analysis, isAdding: true };
  return (
    <section class="prepare form" aria-label="Prepare">
      <Field label="Filter" help="Keeps the rows in which this holds." wide>
        <FormulaBox
          label="Filter"
          value={prepare.where ?? ''}
          placeholder={`rows to keep, e.g. ${first} > 0`}
          names={names}
          analysis={analysis}
          onCommit={(where) => set({ where: where.trim() || undefined })}
        />
      </Field>
      <Definitions
        {...shared}
        label="Column"
        example={`square = ${first}^2`}
        entries={prepare.define}
        onChange={(define) => set({ define: define as Prepare['define'] })}
      />
      <Definitions
        {...shared}
        label="Error"
        example={`${first.replaceAll('`', '')} = 2%`}
        entries={prepare.errors}
        onChange={(errors) =>
          set({
            errors:
              errors &&
              Object.fromEntries(Object.entries(errors).map(([name, error]) => [name, error === NONE ? null : error])),
          })
        }
      />
      {stackable.length > 1 && (
        <div
          class="form wide"
          role="group"
          aria-label="Stack"
          title="Replicates side by side become the columns “name” and “value”."
        >
          <span class="remark">Stack replicates</span>
          {[...new Set(stackable)]
            .sort((a, b) => a.localeCompare(b, undefined, { numeric: true }))
            .slice(0, 40)
            .map((name) => (
              <Checkbox
                key={name}
                label={name}
                checked={stacked.includes(name)}
                onChange={(checked) => stack(name, checked)}
              />
            ))}
        </div>
      )}
      <div class="scrolls wide">{analysis.reading && <Preview reading={analysis.reading} />}</div>
    </section>
  );
}
