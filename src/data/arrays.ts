import type { Format } from '../protocol/request';
import { refuse, type Refusal } from '../protocol/result';
import { pace } from '../threads/pace';
import { Batch } from './batch';
import { traitsOf } from './describe';
import type { Plan } from './plan';
import { noNumbers } from './reduce/merger';
import { evaluateFormula } from './formulas';
import { Reducer } from './reduce/reducer';
import type { Pass, Table } from './table';

const BATCH_VALUES = 1 << 15;
const HEAD_ROWS = 80;
/** Above this many rows a trace is kept in blocks, as for a text that workers read. */
const LONG = 100_000;
const TRACE_BLOCK = 64;
/** A label takes as long to fill in as this many numbers. */
const LABEL_COST = 4;

/** Arrays as a table, whose lines are its rows, from 1. */
export function openArrays(named: Record<string, ArrayLike<number>>, format: Format): Table | Refusal {
  const [names, arrays] = [Object.keys(named), Object.values(named)];
  const uneven = arrays.findIndex(({ length }) => length !== arrays[0].length);
  if (uneven >= 0) {
    const [first, other] = [0, uneven].map((i) => `"${names[i]}" has ${arrays[i].length}`);
    return refuse('unequal-lengths', `The arrays must have the same length, but ${first} values and ${other}.`);
  }
  if (!arrays[0]?.length) return noNumbers();
  const columns = names.map((name, i) => {
    const head = Array.from({ length: Math.min(arrays[i].length, HEAD_ROWS) }, (_, row) => arrays[i][row]);
    return {
      name,
      numeric: true,
      distinct: new Set(head).size,
      seen: head.length,
      ...traitsOf(head.filter(Number.isFinite)),
    };
  });
  const reading = { layout: 'given' as const, used: [], skipped: 0, passedOver: [], preview: [] };
  return { weight: 0, columns, reading, pass: (plan) => passOfArrays(arrays, names, plan, format) };
}

function passOfArrays(arrays: ArrayLike<number>[], names: string[], plan: Plan, { missing }: Format): Pass {
  return async (merger, { signal }) => {
    const { length } = arrays[0];
    const batch = new Batch({
      slots: plan.slots.map((slot) => ({ ...slot, syntax: { mark: '.', trusted: true } })),
      missing,
    });
    const reducer = new Reducer(batch, plan, evaluateFormula, { stride: 1, block: length > LONG ? TRACE_BLOCK : 1 });
    const rowCost = plan.slots.reduce((cost, { part }) => cost + (part === 'label' ? LABEL_COST : 1), 0.01);
    const step = Math.ceil(BATCH_VALUES / rowCost);
    merger.expect(length);

    for (let start = 0; start < length; start += step) {
      await pace(signal);
      const rows = Math.min(step, length - start);
      batch.clear();
      batch.reserve(rows);
      batch.number(0, rows, 0);
      batch.rows = rows;
      plan.slots.forEach(({ column, part }, slot) => {
        if (part === 'label') fillLabels(batch, slot, arrays[column], start);
        else if (part === 'number') fillNumbers(batch, slot, arrays[column], start);
        else batch.column(slot).fill(0);
      });
      const chunk = reducer.reduce();
      for (const { text, line, slot = 0 } of chunk.firstTroubles) {
        const message = `"${names[plan.slots[slot].column]}" has ${text} in row ${start + line + 1}, which is not a finite number.`;
        return refuse('unreadable-cell', message, { line: start + line + 1 });
      }
      const refusal = await merger.add(chunk, start + 1, signal);
      if (refusal) return refusal;
    }
    return undefined;
  };
}

function fillNumbers(batch: Batch, slot: number, array: ArrayLike<number>, start: number): void {
  const column = batch.column(slot);
  for (let row = 0; row < column.length; row++) {
    const value = array[start + row];
    if (Number.isFinite(value)) {
      column[row] = value;
      continue;
    }
    column[row] = NaN;
    batch.hasGaps = true;
    if (!isGap(value)) batch.troubles.push({ kind: 'cell', line: row, row, slot, text: String(value) });
  }
}

function fillLabels(batch: Batch, slot: number, array: ArrayLike<number>, start: number): void {
  const column = batch.column(slot);
  for (let row = 0; row < column.length; row++) {
    const value = array[start + row];
    column[row] = isGap(value) ? NaN : batch.codeOf(String(value));
    batch.hasGaps ||= Number.isNaN(column[row]);
  }
}

/** JSON turns NaN into null. */
function isGap(value: unknown): boolean {
  return value === null || value === undefined || Number.isNaN(value);
}
