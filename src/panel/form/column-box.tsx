import type { JSX } from 'preact';
import { useId, useState } from 'preact/hooks';
import { BY, mainRole, ROW_NUMBER, type Role } from '../../protocol/declaration';
import { parseNumber } from '../../report/option-text';
import { currentColumns } from '../columns';
import type { PanelProps } from '../state';
import { Select, TextBox } from './controls';
import { FormulaBox, spelt } from './formula-box';

/** No column can have this name. */
const FORMULA = '\nformula';

/** One role's column, chosen from the list or typed as a formula, and its error where the model uses one. */
export function ColumnBox({
  role,
  showsAll,
  ...props
}: PanelProps & { role: Role; showsAll: boolean }): JSX.Element | null {
  const { session, model, analysis, change } = props;
  const [isTyping, setTyping] = useState(false);
  const chosen = currentColumns(props);
  const current = String(chosen[role.name] ?? '');
  const names = analysis.columns.map(({ name }) => name);
  const offered = analysis.columns
    .filter(({ numeric, holds }) => numeric || holds || role === BY || role.isLabel || role.divides)
    .map(({ name }) => name);
  const isSpare = offered.some((name) => !Object.values(chosen).includes(name));
  if (role.absent === 'allowed' && !current && (!isSpare || (role.advanced && !showsAll))) return null;
  // A lone column needs no choosing, unless a formula of it is wanted.
  if (names.length === 1 && role === mainRole(model) && current === names[0] && !role.hasErrors && !showsAll)
    return null;

  const choose = (name: string): void => {
    setTyping(name === FORMULA);
    if (name === FORMULA) return;
    // A range is in the units of x.
    const isRangeStale = role.name === 'x' && model.options.some((option) => option.name === 'range');
    change({
      columns: { ...chosen, [role.name]: name || null },
      view: {},
      ...(isRangeStale && { options: { ...session.options, range: undefined } }),
    });
  };
  const unset = role.absent === 'row-number' ? [ROW_NUMBER, 'row number'] : ['', role.absent ? 'none' : 'choose…'];
  const listed = [
    ...(role.absent || !current ? [unset] : []),
    ...offered.filter((name) => name !== unset[0]).map((name) => [name, name]),
  ];
  const isFormula = isTyping || !listed.some(([value]) => value === current);
  const inputs = Object.keys(session.options.given ?? {});
  const sources = names.includes(current)
    ? [current]
    : names.filter((name) => tokensOf(current).includes(spelt(name))).slice(0, 3);
  return (
    <div class="role">
      <Select
        label={role.label}
        help={role.holds}
        value={isFormula ? FORMULA : current}
        choices={[...listed, [FORMULA, isFormula ? 'ƒ' : 'Formula…']]}
        onChange={choose}
      />
      {isFormula && (
        <FormulaBox
          label={`Formula for ${role.label}`}
          required
          value={names.includes(current) ? spelt(current) : current}
          names={[...names, ...inputs]}
          analysis={analysis}
          onCommit={(text) => choose(text.trim())}
        />
      )}
      {role.hasErrors &&
        sources.map((name) => <ErrorBox {...props} key={name} role={role} column={name} isNamed={name !== current} />)}
    </div>
  );
}

function tokensOf(formula: string): string[] {
  return formula.match(/`[^`]*`|[\p{L}_][\p{L}\d_.]*/gu) ?? [];
}

/** The error of one column: a number, a percentage, a column or a formula. */
function ErrorBox({
  role,
  column,
  isNamed,
  session,
  model,
  analysis,
  change,
}: PanelProps & { role: Role; column: string; isNamed: boolean }): JSX.Element {
  const { prepare = {}, columns } = session;
  const id = useId();
  const isMain = role === mainRole(model);
  const used = analysis.reading?.used ?? [];
  const parts = used.filter(({ errorOf = -1 }) => used[errorOf]?.role === role.name);
  const inferred = parts.find(({ name }) => name === column)?.from;
  const stated = (isMain ? columns.sigma : undefined) ?? new Map(Object.entries(prepare.errors ?? {})).get(column);
  const set = (text: string): void => {
    const error = text.trim() === '' ? null : (parseNumber(text) ?? text.trim());
    const others = Object.entries(prepare.errors ?? {}).filter(([name]) => name !== column);
    // An empty box means none, which needs saying only where an error could be inferred.
    const errors = Object.fromEntries([
      ...others,
      ...(error === null && inferred === undefined ? [] : [[column, error] as const]),
    ]);
    change({
      prepare: { ...prepare, errors },
      ...(isMain &&
        'sigma' in columns && {
          columns: Object.fromEntries(Object.entries(columns).filter(([key]) => key !== 'sigma')),
        }),
    });
  };
  return (
    <label
      class="field"
      title={`The error of each value of ${column}: a number such as 0.001, a percentage such as 2%, or a column`}
    >
      <span>{isNamed ? `${column} ±` : '±'}</span>
      <TextBox
        label={`Error of ${column}`}
        class="error"
        list={id}
        value={String(stated ?? (inferred === '±' ? '' : inferred) ?? '')}
        placeholder={inferred === '±' ? 'in cells' : parts.length > 0 && !isNamed ? `from ${parts[0].name}` : 'error'}
        isComplete={() => false}
        onCommit={set}
      />
      <datalist id={id}>
        {analysis.columns.flatMap(({ name, numeric, min = 0 }) =>
          numeric && min > 0 && name !== column ? <option value={name} /> : [],
        )}
      </datalist>
    </label>
  );
}
