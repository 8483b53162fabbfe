import type { Choice } from '../../data/columns/choose';
import type { ColumnInfo } from '../../protocol/reading';
import type { Columns } from '../../protocol/request';
import { isRefusal, refuse, type Refusal } from '../../protocol/result';
import type { Chooser } from '../model';

const STATUS =
  /(?:^|[^a-z])(?:status|state|event|fail(?:ed|ure)?|cens(?:or(?:ed|ing)?)?|suspen(?:ded|sion)|dead|death|died|observed)s?(?:[^a-z]|$)/i;

/** Chooses the columns, and asks what a column that may mark survivors means, since conventions differ. */
export function chooseWithStatus(choose: Chooser, given: Columns, _: unknown, columns: ColumnInfo[]): Choice | Refusal {
  const named = Object.values(given).flat();
  const status = columns.find(
    ({ name, labels = [], numeric, counts, max = 0 }, i) =>
      STATUS.test(name.replace(/([a-z])([A-Z])/g, '$1 $2')) &&
      labels.length > 0 &&
      (numeric ? counts && max <= 2 : !/state/i.test(name)) &&
      !named.includes(name) &&
      !named.includes(i + 1),
  );
  if (!status || given.event !== undefined || given.upper) return choose();
  const choice = choose({}, { ...given, event: status.name });
  if (isRefusal(choice)) return choice.reason.code === 'no-numbers' ? choose() : choice;

  const { name, labels = [], numeric, holds } = status;
  const column = /^[a-z_]\w*$/i.test(name) ? name : `\`${name}\``;
  const codes = numeric && status.max === 2 ? ['2', '1'] : ['1', '0'];
  const values = numeric || holds === 'truth' ? codes : labels.map((label) => JSON.stringify(label));
  const shown = (value: string): string => (holds === 'truth' ? (value === '1' ? 'Yes' : 'No') : value);
  const x = choice.chosen.x as string;
  const fixes = values.map((value) => ({
    label: `${shown(value)} is the event`,
    columns: { x, event: `${column} == ${value}` },
  }));
  const message = `"${name}" may say which values of "${x}" were seen, and which are only a lower limit, as for items still running. Which value marks the event?`;
  return refuse('which-event', message, { fixes: [...fixes, { label: 'All were seen', columns: { x, event: null } }] });
}
