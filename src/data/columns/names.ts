import type { ColumnInfo } from '../../protocol/reading';
import { refuse, type Refusal } from '../../protocol/result';
import { quotedList, withoutUnit } from '../../protocol/words';

const ERROR_WORDS =
  'sigma|σ|err|errors?|error bars?|unc|uncertainty|se|sem|stderr|std ?err(?:or)?|sd|std|st ?dev|errore|incertezza|fehler|unsicherheit|' +
  'erreur|incertitude|erro|incerteza|incertidumbre|onzekerheid|fout|osäkerhet|niepewność|погрешность|ошибка|误差|誤差|오차';
const BARE_ERROR = new RegExp(`^(?:${ERROR_WORDS}|±)$`, 'iu');
const BEFORE_BASE = new RegExp(`^(?:${ERROR_WORDS}|delta|[sdeuΔδ∆])[_ .-]?$`, 'iu');
const AFTER_BASE = new RegExp(`^[_ .-]?(?:${ERROR_WORDS})$`, 'iu');
const IDENTIFIER = /^(?:id|index|idx|#|n[or°]\.?|row|rowid|unnamed: ?0|.*[_ .-](?:id|index|no\.?|nr\.?|number))$/i;
const COUNTER = /^(?:i|n|key|trial|run|rep|replicate|sample|subject|case|obs|observation|event|item|number|column 1)$/i;
const TIME =
  /(?:^|[^a-z])(?:t|time|timestamp|date|day|week|month|year|step|epoch|iter|iteration|frame|sec|seconds?|tempo|zeit|temps|jahr|anno|año)s?(?:$|[^a-z])/i;

/** The column with a name: exactly; else ignoring case and spacing; else by a path's end, or without its unit. */
export function findByName(wanted: string, columns: ColumnInfo[]): ColumnInfo | Refusal | undefined {
  const loosely = (name: string): string => name.trim().replace(/\s+/g, ' ').normalize().toLowerCase();
  const loose = loosely(wanted);
  const tests: ((column: ColumnInfo) => boolean)[] = [
    ({ name, path }) => name === wanted || path === wanted,
    ({ name }) => withoutUnit(name) === wanted && !/\(\d+\)$/.test(name),
    ({ name }) => loosely(name) === loose,
    ({ path }) =>
      path !== undefined && /[. ]/.test(loosely(path).slice(-loose.length - 1)[0]) && loosely(path).endsWith(loose),
    ({ name }) => loosely(withoutUnit(name)) === loose,
  ];
  for (const test of tests) {
    const alike = columns.filter(test);
    if (alike.length === 1) return alike[0];
    if (alike.length > 1)
      return refuse(
        'ambiguous-column',
        `"${wanted}" could be any of ${quotedList(alike.map(({ name }) => name))}. Give its exact name.`,
      );
  }
  return undefined;
}

/** The unit of a column's cells, or else the one in its name, as in "l (cm)". Empty if it has none. */
export function unitOfColumn({ name, unit }: ColumnInfo): string {
  return unit ?? name.slice(withoutUnit(name).length).replace(/^ ?[([]|[)\]]$|^ \/ /g, '');
}

export function unknownColumn(wanted: string | number, columns: ColumnInfo[]): Refusal {
  return refuse(
    'unknown-column',
    `There is no column ${JSON.stringify(wanted)}. The columns are ${quotedList(columns.map(({ name }) => name))}.`,
  );
}

/** Whether a column names its rows (`id`) or only counts them (`counter`), and so measures nothing. */
export function labelsRows({ name, counts, rising, min = 0, max = 0, seen }: ColumnInfo): 'id' | 'counter' | undefined {
  if (!counts) return undefined;
  const isConsecutive = rising === true && min <= 1 && max - min === seen - 1;
  if (/^(?:index|idx|#|row)$/i.test(name) || (isConsecutive && COUNTER.test(name))) return 'counter';
  return (IDENTIFIER.test(name) && (rising || !/(?:index|number)$/i.test(name))) || /[a-z](?:Id|ID)$/.test(name)
    ? 'id'
    : undefined;
}

/** Whether a column shows that the rows are in the order of time. */
export function showsTime({ name, holds, rising }: ColumnInfo): boolean {
  return rising === true && (holds !== undefined || (TIME.test(name) && name !== 'T'));
}

/** The column whose errors a column's name says that it holds, as `sV`, `ΔV`, `V_err` and `sigma_V` do for `V`. */
export function baseOfCompanion(companion: ColumnInfo, columns: ColumnInfo[]): ColumnInfo | undefined {
  const name = withoutUnit(companion.name.replace(/^(\p{L}+)\((\p{L}\w*)\)/u, '$1_$2'));
  return columns.find((column) => {
    const base = withoutUnit(column.name);
    if (column === companion || !column.numeric || name.length <= base.length) return false;
    return (
      (name.endsWith(base) && BEFORE_BASE.test(name.slice(0, -base.length))) ||
      (name.startsWith(base) && AFTER_BASE.test(name.slice(base.length)))
    );
  });
}

/** Whether a column is called `error` or the like, without saying of what. */
export function isBareError({ name }: ColumnInfo): boolean {
  return BARE_ERROR.test(withoutUnit(withoutUnit(name)));
}
