import { namesIn } from '../../formula/expression';
import { parseFormula } from '../../formula/parse';
import { mainRole, ROW_NUMBER, rolesOf, type Declaration, type Role } from '../../protocol/declaration';
import type { ColumnInfo } from '../../protocol/reading';
import type { Column, Columns } from '../../protocol/request';
import { isRefusal, refuse, type Note, type Refusal } from '../../protocol/result';
import { quotedList, withoutUnit } from '../../protocol/words';
import { timeKindOf } from '../cells/time';
import { MOST_OFFERED } from '../limits';
import { baseOfCompanion, findByName, isBareError, labelsRows, unknownColumn } from './names';

/** By role: the exact name of a column, or a formula. Null is none, as the request said. */
export type Chosen = Record<string, string | string[] | null>;

export interface Offer {
  columns: ColumnInfo[];
  /** The table's own columns, which positions count. */
  original: ColumnInfo[];
  /** The names of those that the user's selection lies in. */
  selected?: string[];
  /** Those that a model's formula reads by name, and whether it needs an x besides. */
  named?: string[];
  needsX?: boolean;
}

export interface Choice {
  chosen: Chosen;
  /** By a column's name, the column that holds its errors. */
  companions: Map<string, string>;
  notes: Note[];
}

/** Resolves the columns that a request names, and infers the others where there is only one sensible choice. */
export function chooseColumns(model: Declaration, given: Columns, offer: Offer): Choice | Refusal {
  const chosen = resolve(model, given, offer);
  if (isRefusal(chosen)) return chosen;
  const main = mainRole(model);
  const isTaken = ({ name }: ColumnInfo): boolean => usedNames(chosen, offer).has(name);
  const reachable = offer.columns.filter(({ name }) => offer.selected?.includes(name) ?? true);

  // A column named after a role takes it. A lone "x" is too common a name to prefer it to the other columns.
  for (const role of model.roles.filter(({ name, inferred }) => inferred !== false && name !== 'sigma')) {
    const free = (role === main || role.name === 'x' ? reachable : offer.columns).filter(
      (column) => column.numeric && !isTaken(column),
    );
    const wanted = [role.name === 'x' && main.name !== 'y' ? undefined : role.name, role.alias];
    const namesake = free.find(({ name }) => wanted.includes(withoutUnit(name).toLowerCase()));
    if (namesake && !(role.name in chosen) && (role === main || main.name in chosen || free.length > 1))
      chosen[role.name] = namesake.name;
  }

  const takesErrors = model.roles.some(({ name }) => name === 'sigma');
  const free = reachable.filter((column) => !isTaken(column));
  const measures = free.filter((column) => column.numeric && !labelsRows(column));
  // Columns that look like error bars are set aside, unless the open roles would then lack candidates.
  const open = Number(!(main.name in chosen)) + Number(main.name === 'y' && !('x' in chosen) && !free.some(timeKindOf));
  const plain = measures.filter((column) => !isErrorBar(column, offer.columns, takesErrors));
  const candidates = plain.length >= open || (main.name in chosen && plain.length === 0) ? plain : measures;
  const outcome =
    main.name === 'y' ? inferPair(chosen, candidates, free, offer) : inferOne(main, chosen, candidates, free);
  if (isRefusal(outcome)) return outcome;
  return {
    chosen,
    companions: takesErrors ? companionsOf(chosen, main, offer) : new Map<string, string>(),
    notes: outcome,
  };
}

/** The columns that the chosen names and formulas read. */
function usedNames(chosen: Chosen, { columns, named = [] }: Offer): Set<string> {
  const texts = Object.values(chosen).flatMap((each) => each ?? []);
  return new Set([...named, ...texts.flatMap((text) => columnsIn(text, columns))]);
}

function columnsIn(text: string, columns: ColumnInfo[]): string[] {
  if (columns.some(({ name }) => name === text)) return [text];
  const formula = parseFormula(text);
  const found = isRefusal(formula) ? [] : [...namesIn(formula.expression)].map((name) => findByName(name, columns));
  return found.flatMap((column) => (column && !isRefusal(column) ? [column.name] : []));
}

function resolve(model: Declaration, given: Columns, offer: Offer): Chosen | Refusal {
  const roles = rolesOf(model);
  const chosen: Chosen = {};
  for (const [key, wanted] of Object.entries(given)) {
    if (wanted === undefined) continue;
    const role = roles.find(({ name, alias }) => key === name || key === alias);
    if (!role)
      return refuse(
        'unknown-role',
        `${model.id} takes the columns ${roles.map(({ name }) => name).join(', ')}, and no "${key}".`,
      );
    if (wanted === null) {
      if (role.absent) chosen[role.name] = role.absent === 'row-number' ? ROW_NUMBER : null;
      continue;
    }
    const names = [wanted].flat().map((column) => resolveOne(column, role, offer));
    const refusal = names.find(isRefusal);
    if (refusal) return refusal;
    if (names.length > 1 && !role.many) return refuse('bad-request', `"${key}" takes one column, not ${names.length}.`);
    if (names.length > 0) chosen[role.name] = role.many ? [...new Set(names as string[])] : (names[0] as string);
  }
  const clash = chosen.sigma && ['x', 'y'].find((role) => chosen[role] === chosen.sigma);
  if (!clash) return chosen;
  const message = `"${chosen.sigma as string}" is ${clash}, and cannot be its own error bars too.`;
  return refuseSigma(given.sigma as Column, message);
}

function resolveOne(wanted: Column, role: Role, { columns, original }: Offer): string | Refusal {
  const text = String(wanted);
  const named = typeof wanted === 'string' ? findByName(wanted, columns) : undefined;
  if (named) return isRefusal(named) ? named : named.name;
  if (/^\d+$/.test(text)) {
    const column = original[Number(text) - 1] as ColumnInfo | undefined;
    if (column) return column.name;
    return role.name === 'sigma' ? refuseSigma(wanted, `There is no column ${text}.`) : unknownColumn(wanted, columns);
  }
  const isFormula =
    text === ROW_NUMBER || /[-+*/^(<>=×·²³`]/.test(text) || (role.name === 'sigma' && /^[\d.]/.test(text));
  return isFormula ? text : unknownColumn(wanted, columns);
}

/** A whole number is a position, though it may have been meant as a constant error. */
function refuseSigma(wanted: Column, message: string): Refusal {
  if (!/^\d+$/.test(String(wanted))) return refuse('bad-sigma', message);
  const advice = `A whole number is a column's position; write ${wanted}.0 for a constant error.`;
  const fixes = [{ label: `Use ${wanted} as the error`, columns: { sigma: `${wanted}.0` } }];
  return refuse('bad-sigma', `${message} ${advice}`, { fixes });
}

function inferOne(role: Role, chosen: Chosen, candidates: ColumnInfo[], free: ColumnInfo[]): Note[] | Refusal {
  if (role.name in chosen) return [];
  const standIns = free.filter(({ holds }) => holds === 'truth' || holds === 'clock');
  const preferred = standIns.filter(({ holds }) => holds === role.prefers);
  const offered = [preferred, candidates].find(({ length }) => length > 0) ?? standIns;
  if (role.many && offered.length > 0) chosen[role.name] = offered.map(({ name }) => name);
  else if (offered.length === 1) chosen[role.name] = offered[0].name;
  else if (free.length === 1 && free[0].numeric) chosen[role.name] = free[0].name;
  else return askFor(role.name, offered, free);
  return [];
}

/** Tables put what is varied first. A date can only be x, and a column that counts the rows is x if nothing else is. */
function inferPair(
  chosen: Chosen,
  candidates: ColumnInfo[],
  free: ColumnInfo[],
  { needsX = true }: Offer,
): Note[] | Refusal {
  const times = free.filter(timeKindOf);
  const hasX = 'x' in chosen || !needsX;
  if (!('y' in chosen)) {
    if (candidates.length !== 1 && (candidates.length !== 2 || hasX || times.length > 0))
      return askFor('y', candidates, free);
    chosen.y = candidates[candidates.length - 1].name;
  }
  if (hasX) return [];
  const others = [...times, ...candidates].filter(({ name }) => name !== chosen.y);
  if (others.length > 1) return askFor('x', others, free, [{ label: 'The row number', columns: { x: ROW_NUMBER } }]);
  const spare = free.filter((column) => column.numeric && column.name !== chosen.y && labelsRows(column));
  const x = others.at(0) ?? spare.find((column) => labelsRows(column) === 'counter');
  chosen.x = x?.name ?? ROW_NUMBER;
  if (x || spare.length === 0) return [];
  const fixes = spare.slice(0, 3).map(({ name }) => ({ label: `Use ${name}`, columns: { x: name } }));
  const message = `The row number serves as x, and not ${quotedList(spare.map(({ name }) => name))}.`;
  return [{ code: 'row-number', message, warning: true, fixes }];
}

function askFor(role: string, candidates: ColumnInfo[], free: ColumnInfo[], more: Note['fixes'] = []): Refusal {
  const offered = (candidates.length > 0 ? candidates : free.filter(({ numeric }) => numeric)).map(({ name }) => name);
  if (offered.length === 0) return refuse('no-numbers', 'No column of numbers was found.');
  const found = candidates.length > 0 ? 'Several columns could be' : 'Only identifiers hold numbers and could be';
  const fixes = offered.slice(0, MOST_OFFERED).map((name) => ({ label: name, columns: { [role]: name } }));
  return refuse('which-column', `${found} ${role}: ${quotedList(offered)}. Choose one.`, {
    fixes: [...fixes, ...more],
  });
}

function isErrorBar(column: ColumnInfo, columns: ColumnInfo[], takesErrors: boolean): boolean {
  return (
    (column.min ?? 0) > 0 && ((takesErrors && isBareError(column)) || baseOfCompanion(column, columns) !== undefined)
  );
}

/** A bare `error` belongs to the column explained; of several, each to the column before it. */
function companionsOf(chosen: Chosen, main: Role, offer: Offer): Map<string, string> {
  const { columns } = offer;
  const used = usedNames(chosen, offer);
  const spare = columns.filter(
    (column) => column.numeric && !used.has(column.name) && isErrorBar(column, columns, true),
  );
  const bare = spare.filter((column) => !baseOfCompanion(column, columns));
  const explained = columnsIn(chosen[main.name] as string, columns);
  const companions = new Map<string, string>();
  for (const column of spare) {
    const owner = bare.length > 1 || explained.length > 1 ? columns[columns.indexOf(column) - 1]?.name : explained[0];
    const base = baseOfCompanion(column, columns)?.name ?? owner;
    if (base !== undefined && !companions.has(base)) companions.set(base, column.name);
  }
  return companions;
}
