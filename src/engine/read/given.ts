import type { Control } from '../../result/request';
import { refuse, type Refusal } from '../../result/result';
import { Batch, NO_GROUP } from '../../table/scan/batch';
import { Gathering, recipeOf, slotsOf } from './gathering';
import { noNumbers } from './open';
import { pace } from './pace';
import { Reducer } from './part';
import type { Plan, Reduced } from './plan';
import type { GivenTable } from './table';

const BATCH_VALUES = 1 << 15;

/** Arrays as a table, whose lines are its rows, from 1. Nothing is inferred, so no row is looked at. */
export function openArrays(named: Record<string, ArrayLike<number>>): GivenTable | Refusal {
  const [names, arrays] = [Object.keys(named), Object.values(named)];
  const uneven = arrays.findIndex(({ length }) => length !== arrays[0].length);
  if (uneven >= 0) {
    const [first, other] = [0, uneven].map((i) => `"${names[i]}" has ${arrays[i].length}`);
    return refuse('unequal-lengths', `The arrays must have the same length, but ${first} values and ${other}.`);
  }
  if (!arrays[0]?.length) return noNumbers();
  const columns = names.map((name) => ({ name, numeric: true, counts: false, distinct: 0, seen: 0 }));
  const reading = { layout: 'given' as const, used: [], skipped: 0, passedOver: [], preview: [] };
  return { arrays, columns, layout: 'given', reading };
}

export async function reduceArrays(table: GivenTable, plan: Plan, { signal }: Control): Promise<Reduced | Refusal> {
  const { arrays } = table;
  const slots = slotsOf(plan);
  const batch = new Batch({
    columns: slots.map((column) => ({ column, syntax: { mark: '.', trusted: true } })),
    by: plan.by,
  });
  const reducer = new Reducer(batch, recipeOf(plan));
  const gathering = new Gathering(table, plan, [{ index: 0, line: 1 }], arrays[0].length);
  const step = Math.ceil(BATCH_VALUES / (slots.length + (plan.by === undefined ? 0 : 4)));

  for (let start = 0; start < arrays[0].length; start += step) {
    await pace(signal);
    const rows = Math.min(step, arrays[0].length - start);
    batch.clear();
    batch.reserve(rows);
    batch.addPlain(rows, 0);
    for (const [slot, column] of slots.entries()) {
      const row = fill(batch, slot, arrays[column], start);
      if (row === undefined) continue;
      const message = `"${table.columns[column].name}" has ${String(arrays[column][row])} in row ${row + 1}, which is not a finite number.`;
      return refuse('unreadable-cell', message, { line: row + 1 });
    }
    if (plan.by !== undefined) fillGroups(batch, arrays[plan.by], start);
    const refusal = await gathering.add(reducer.reduce(), start, signal);
    if (refusal) return refusal;
  }
  return gathering.finish([], [], signal);
}

/** Returns the index of the first value that is neither a finite number nor a gap, if there is one. */
function fill(batch: Batch, slot: number, array: ArrayLike<number>, start: number): number | undefined {
  const column = batch.column(slot);
  for (let row = 0; row < column.length; row++) {
    const value = array[start + row];
    if (Number.isFinite(value)) column[row] = value;
    else if (isGap(value)) [column[row], batch.hasGaps] = [NaN, true];
    else return start + row;
  }
  return undefined;
}

function fillGroups(batch: Batch, array: ArrayLike<number>, start: number): void {
  for (let row = 0; row < batch.rows; row++) {
    const value = array[start + row];
    batch.groups[row] = isGap(value) ? NO_GROUP : batch.groupOf(String(value));
    batch.hasGaps ||= batch.groups[row] === NO_GROUP;
  }
}

/** JSON turns NaN into null. */
function isGap(value: unknown): boolean {
  return value === null || value === undefined || Number.isNaN(value);
}
