import type { Model, Options } from '../models/model';
import { BY, mainRole, type Role } from '../result/declaration';
import type { ColumnInfo } from '../result/reading';
import type { Column, Columns } from '../result/request';
import { isRefusal, refuse, type Note, type Refusal } from '../result/result';
import type { Plan } from './read/plan';

/** Exact column names, by role. */
export type Chosen = Record<string, string | string[]>;

interface Offer {
  columns: ColumnInfo[];
  /** The columns that the user's selection lies in. */
  selected?: number[];
}

const MOST_LISTED = 12;

/** Resolves the columns that a request names, and infers the others where there is only one sensible choice. */
export function chooseColumns(model: Model, given: Columns, table: Offer): Chosen | Refusal {
  const roles = [...model.roles, BY];
  const chosen: Chosen = {};
  for (const [key, wanted] of Object.entries(given)) {
    if (wanted === undefined) continue;
    const role = roles.find(({ name, alias }) => key === name || key === alias);
    if (!role)
      return refuse(
        'unknown-role',
        `${model.id} takes the columns ${roles.map(({ name }) => name).join(', ')}, and no "${key}".`,
      );
    const names = [wanted].flat().map((column) => findColumn(column, table.columns));
    const refusal = names.find(isRefusal);
    if (refusal) return refusal;
    if (names.length > 1 && !role.many) return refuse('bad-request', `"${key}" takes one column, not ${names.length}.`);
    if (names.length > 0) chosen[role.name] = role.many ? [...new Set(names as string[])] : (names[0] as string);
  }
  return mainRole(model).name in chosen ? chosen : withInferred(model, chosen, table);
}

/** Turns chosen names into a plan's columns, once the model has had its say. */
export function planColumns(
  model: Model,
  chosen: Chosen,
  options: Options,
  columns: ColumnInfo[],
): Pick<Plan, 'series' | 'by'> | Refusal {
  const names = columns.map(({ name }) => name);
  const amended = model.columns?.(chosen, options, names) ?? chosen;
  if (isRefusal(amended)) return amended;
  const { by, ...numeric } = amended;
  const undeclared = Object.keys(numeric).filter((key) => !model.roles.some(({ name }) => name === key));
  const roles: Omit<Role, 'label'>[] = [...model.roles, ...undeclared.map((name) => ({ name }))];
  const series = roles.flatMap(({ name: role, absent, accepts }): Plan['series'] => {
    if (numeric[role] === undefined) return absent === 'row-number' ? [{ role, column: 'row-number' }] : [];
    return [numeric[role]].flat().map((name) => ({ role, column: names.indexOf(String(name)), accepts }));
  });
  return { series, by: by === undefined ? undefined : names.indexOf(String(by)) };
}

/** Says so when the row number stands in for x although the table has a column that could be meant. */
export function rowNumberNotes({ series, by }: Pick<Plan, 'series' | 'by'>, columns: ColumnInfo[]): Note[] {
  const role = series.find(({ column }) => column === 'row-number')?.role;
  const spare = columns.filter(({ numeric }, i) => numeric && i !== by && !series.some(({ column }) => column === i));
  if (role === undefined || spare.length === 0) return [];
  const fixes = spare.slice(0, 3).map(({ name }) => ({ label: `Use ${name}`, columns: { [role]: name } }));
  const message = `No column was given as ${role}, so the row number serves, and not ${listed(spare.map(({ name }) => name))}.`;
  return [{ code: 'row-number', message, warning: true, fixes }];
}

function findColumn(wanted: Column, columns: ColumnInfo[]): string | Refusal {
  const loosely = (name: string): string => name.trim().normalize().toLowerCase();
  const names = columns.map(({ name }) => name);
  if (typeof wanted === 'string') {
    if (names.includes(wanted)) return wanted;
    const alike = names.filter((name) => loosely(name) === loosely(wanted));
    if (alike.length === 1) return alike[0];
    if (alike.length > 1)
      return refuse('unknown-column', `"${wanted}" could be any of ${listed(alike)}. Give its exact name.`);
  }
  const atPosition = /^\d+$/.test(String(wanted)) ? names[Number(wanted) - 1] : undefined;
  return (
    atPosition ??
    refuse('unknown-column', `There is no column ${JSON.stringify(wanted)}. The columns are ${listed(names)}.`)
  );
}

function withInferred(model: Model, given: Chosen, { columns, selected = [] }: Offer): Chosen | Refusal {
  const chosen = { ...given };
  const main = mainRole(model);
  const numeric = columns.filter((column, i) => column.numeric && (selected.length === 0 || selected.includes(i)));
  const free = (): string[] => numeric.map(({ name }) => name).filter((name) => !Object.values(chosen).includes(name));

  // A column named after a role takes it. A lone "x" is too common a name to prefer it to the other columns.
  for (const role of model.roles.filter(({ name }) => name !== 'x' || main.name === 'y')) {
    const namesake = free().find((name) => name.toLowerCase() === role.name);
    if (namesake !== undefined && (role === main || main.name in chosen || free().length > 1))
      chosen[role.name] ??= namesake;
  }
  if (main.name === 'y' && !('x' in chosen) && free().length === ('y' in chosen ? 1 : 2)) chosen.x = free()[0];
  if (main.name in chosen) return chosen;

  const candidates = free();
  if (candidates.length === 0) return refuse('no-numbers', 'No column of numbers was found.');
  if (main.many || candidates.length === 1) return { ...chosen, [main.name]: main.many ? candidates : candidates[0] };
  const fixes = candidates.slice(0, MOST_LISTED).map((name) => ({ label: name, columns: { [main.name]: name } }));
  return refuse('which-column', `Several columns hold numbers: ${listed(candidates)}. Choose one as ${main.name}.`, {
    fixes,
  });
}

function listed(names: string[]): string {
  const rest = names.length > MOST_LISTED ? ` and ${names.length - MOST_LISTED} more` : '';
  return (
    names
      .slice(0, MOST_LISTED)
      .map((name) => `"${name}"`)
      .join(', ') + rest
  );
}
