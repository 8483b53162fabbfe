import type { Format } from '../protocol/request';
import { refuse, type Fix, type Note, type Refusal } from '../protocol/result';
import { capitalised, quotedList } from '../protocol/words';
import { MOST_OFFERED } from './limits';
import type { Table } from './table';

/** A table dwarfs another with this many times its rows; fewer will do beside a tiny one. */
const DWARFS = { usual: 20, tiny: 5 };
const TINY_ROWS = 3;

/**
 * The table that is clearly meant among several: the one that the format names, the only one that has the columns
 * asked for, or one that dwarfs the others. A note names the others; where none is clearly meant, each is offered.
 */
export function pickTable(
  tables: Table[],
  { section }: Format,
  hasColumns: (table: Table) => boolean,
): { table: Table; notes: Note[] } | Refusal {
  if (section !== undefined && section > tables.length)
    return refuse('no-such-table', `There is no table ${section}: the data has ${tables.length}.`, {
      fixes: [{ label: 'Read the first', format: { section: 1 } }],
    });
  if (section !== undefined || tables.length === 1) return { table: tables[(section ?? 1) - 1], notes: [] };
  const fitting = tables.filter(hasColumns);
  const [largest, next] = (fitting.length > 0 ? fitting : tables).toSorted((a, b) => rowsOf(b) - rowsOf(a));
  const dwarfs =
    fitting.length > 1 && rowsOf(largest) >= (rowsOf(next) <= TINY_ROWS ? DWARFS.tiny : DWARFS.usual) * rowsOf(next);
  if (fitting.length > 1 && !dwarfs)
    return refuse('which-table', `The data holds ${fitting.length} tables. Choose one.`, { fixes: offers(fitting) });
  const others = tables.filter((table) => table !== largest);
  const message = `The data holds ${tables.length} tables. This is the one ${placeOf(largest)}.`;
  return { table: largest, notes: [{ code: 'other-tables', message, fixes: offers(others).slice(0, 3) }] };
}

function rowsOf({ columns }: Table): number {
  return columns[0].seen;
}

function placeOf({ part }: Table): string {
  return /^(?:lines|sheet)/.test(part?.label ?? '') ? `on ${part?.label}` : (part?.label ?? '');
}

function offers(tables: Table[]): Fix[] {
  return tables.slice(0, MOST_OFFERED).map(({ part, columns }) => {
    const names = columns.map(({ name }) => name);
    return { label: `${part && capitalised(part.label)}: ${quotedList(names, 3)}`, format: part?.format };
  });
}
