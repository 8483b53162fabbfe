import { mainRole, rolesOf, type Declaration } from '../protocol/declaration';
import { mapColumns, type Column, type Columns } from '../protocol/request';
import type { PanelProps } from './state';

/** The columns in force, by name: those that the user chose, over those that were inferred. */
export function currentColumns({ session, model, analysis }: PanelProps): Columns {
  const named = (column: Column): Column =>
    typeof column === 'number' ? (analysis.columns.at(column - 1)?.name ?? column) : column;
  // The engine also lists what it found for itself, such as the columns in a formula, which no request can name.
  const inferred = Object.entries(analysis.chosen).filter(([key]) => rolesOf(model).some(({ name }) => name === key));
  return { ...Object.fromEntries(inferred), ...mapColumns(session.columns, named) };
}

/** By position, for a correction that may change what the columns are called. */
export function positionalColumns({ session, analysis }: PanelProps): Columns {
  return mapColumns(
    session.columns,
    (column) => analysis.columns.findIndex(({ name }) => name === column) + 1 || column,
  );
}

/** Under another model, the explained column stays so, and so do the groups and any role that both models have. */
export function carriedColumns(props: PanelProps, explained: Column | undefined, next: Declaration): Columns {
  if (next.roles.length === 0) return {};
  const role = mainRole(next);
  const isShared = (key: string): boolean =>
    key === 'by' || next.roles.some(({ name }) => name === key && name !== role.name);
  const kept = Object.entries(currentColumns(props)).filter(
    ([key]) => key !== props.model.roles.find((each) => each === mainRole(props.model))?.name && isShared(key),
  );
  const first = props.analysis.columns.find(({ numeric }) => numeric)?.name;
  return {
    ...(role.name === 'y' && first !== undefined && first !== explained && { x: first }),
    ...Object.fromEntries(kept),
    ...(!role.many && explained !== undefined && { [role.name]: explained }),
  };
}
