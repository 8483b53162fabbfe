import { parse, sep } from 'node:path';
import { constant, divide, multiply, variable } from '../formula/algebra';
import { substitute, type Expression } from '../formula/expression';
import type { ColumnInfo } from '../protocol/reading';
import { FILE_COLUMN } from '../protocol/request';
import { refuse, type Note, type Refusal } from '../protocol/result';
import { withoutUnit } from '../protocol/words';
import { convertTime, timeKindOf } from './cells/time';
import { ratioOf, UNITY, type Ratio } from './cells/units';
import { unitOfColumn } from './columns/names';
import { isMeasured, slotName, type Plan } from './plan';
import { isSequential } from './prepare';
import type { Pass, Sink, Table } from './table';

/** The table of one file among several, and what was noted in choosing it. */
export interface FileTable {
  label: string;
  table: Table;
  notes: Note[];
}

/** Each file's name without its extension, with as much of its folder as it takes to tell them apart. */
export function labelsOf(paths: string[]): string[] {
  const parts = paths.map((path) => parse(path));
  const spellings = [
    parts.map(({ name }) => name),
    parts.map(({ base }) => base),
    ...[1, 2, 3].map((depth) => parts.map(({ dir, name }) => [...dir.split(sep).slice(-depth), name].join('/'))),
  ];
  return (
    spellings.find((labels) => new Set(labels).size === paths.length) ?? parts.map(({ name }, i) => `${name} ${i + 1}`)
  );
}

/** Names the file in a refusal about it. */
export function inFile(label: string, { reason }: Refusal): Refusal {
  const message = reason.code.startsWith('file-') ? reason.message : `In ${label}: ${reason.message}`;
  return { status: 'refused', reason: { ...reason, file: label, message } };
}

/** Where a column is among a file's: by its name, or else by that without its unit and its case. −1 if it is not. */
export function placeAmong(columns: ColumnInfo[], { name }: ColumnInfo, others: ColumnInfo[] = []): number {
  const exact = columns.findIndex((column) => column.name === name);
  if (exact >= 0) return exact;
  const bare = (text: string): string => withoutUnit(text).toLowerCase();
  const alike = (among: ColumnInfo[]): ColumnInfo[] => among.filter((column) => bare(column.name) === bare(name));
  const found = alike(columns);
  return found.length === 1 && alike(others).length <= 1 ? columns.indexOf(found[0]) : -1;
}

/** Joins the files' tables end to end. Each is read by its own rules, and a column says which file a row is from. */
export function joinTables(files: FileTable[]): Table {
  const [tables, labels] = [files.map(({ table }) => table), files.map(({ label }) => label)];
  const own: ColumnInfo[] = [];
  for (const { columns } of tables) {
    const names = new Set(own.map(({ name }) => name));
    own.push(
      ...columns.filter(
        (column) => !names.has(column.name) && (own.length === 0 || placeAmong(own, column, columns) < 0),
      ),
    );
  }
  const file: ColumnInfo = {
    name: FILE_COLUMN,
    numeric: false,
    counts: false,
    distinct: labels.length,
    seen: Math.max(own[0].seen, 2 * labels.length),
  };
  const keys = tables.map(({ key }) => key);
  return {
    key: keys.includes(undefined) ? undefined : JSON.stringify([keys, labels]),
    weight: 0,
    columns: [
      ...own.map((column) => (column.name === FILE_COLUMN ? { ...column, name: `${FILE_COLUMN} 2` } : column)),
      file,
    ],
    reading: { ...tables[0].reading, passedOver: [], files: labels },
    pass(plan) {
      const sequences: Plan['sequences'] = isSequential(plan) ? new Map() : undefined;
      const passes = files.map((each) => passOfFile(each, own, { ...plan, sequences }));
      return async (sink, control) => {
        sequences?.clear();
        for (const [i, pass] of passes.entries()) {
          const outcome = await pass(sink, control);
          if (outcome) return outcome === 'again' ? outcome : inFile(labels[i], outcome);
        }
        sink.reading.lines = undefined;
        return undefined;
      };
    },
  };
}

/** What a column holds, as far as two files must agree on it: a kind of time, or numbers in a unit. */
function kindOf(column: ColumnInfo): string {
  const time = timeKindOf(column);
  return time ? { date: 'dates', datetime: 'dates with times', clock: 'times of day' }[time] : unitOfColumn(column);
}

function ratioBetween(from: ColumnInfo, to: ColumnInfo): Ratio | undefined {
  if (kindOf(from) === kindOf(to)) return UNITY;
  if (!from.holds || !to.holds || to.holds === 'truth') return ratioOf(kindOf(from), kindOf(to));
  const times = from.holds === 'truth' ? NaN : convertTime(1, from.holds, to.holds);
  return Number.isNaN(times) ? undefined : { times, over: 1 };
}

/** The plan in one file's own columns and units, with its name in place of the column `file`. */
function passOfFile({ table, label, notes }: FileTable, columns: ColumnInfo[], plan: Plan): Pass {
  const kept = [...plan.slots.keys()].filter((slot) => plan.slots[slot].column < columns.length);
  const places: number[] = [];
  const ratios: Ratio[] = [];
  for (const { column, part } of kept.map((slot) => plan.slots[slot])) {
    const wanted = columns[column];
    const place = placeAmong(table.columns, wanted, columns);
    if (place < 0) return () => Promise.resolve(refuse('unknown-column', `There is no column "${wanted.name}".`));
    const found = table.columns[place];
    const ratio = isMeasured(part) && (found.numeric || kindOf(found)) ? ratioBetween(found, wanted) : UNITY;
    if (!ratio) {
      const [here, before] = [found, wanted].map((each) => kindOf(each) || 'bare numbers');
      return () =>
        Promise.resolve(refuse('unlike-units', `"${found.name}" is in ${here}, and in an earlier file in ${before}.`));
    }
    places.push(place);
    ratios.push(ratio);
  }

  const moved = (value: Expression): Expression =>
    substitute(value, (name) => {
      const slot = plan.slots.findIndex((_, i) => slotName(i) === name);
      const k = kept.indexOf(slot);
      if (k < 0) return slot < 0 ? undefined : { kind: 'text', text: label };
      return divide(multiply(variable(slotName(k)), constant(ratios[k].times)), constant(ratios[k].over));
    });
  const each = <T extends { value: Expression }>(items: T[] = []): T[] =>
    items.map((item) => ({ ...item, value: moved(item.value) }));
  const { stack, diffs, where } = plan;
  const pass = table.pass({
    ...plan,
    slots: kept.map((slot, k) => ({ ...plan.slots[slot], column: places[k] })),
    stack: stack && {
      ...stack,
      columns: stack.columns.map((column) => {
        const slots = column.slots.map((slot) => kept.indexOf(slot));
        const combined = column.ratios.map(({ times, over }, i) => ({
          times: times * ratios[slots[i]].times,
          over: over * ratios[slots[i]].over,
        }));
        return { ...column, slots, ratios: combined };
      }),
    },
    diffs: diffs?.map((diff) => ({ ...diff, of: moved(diff.of) })),
    where: where && each([where])[0],
    series: each(plan.series),
    checks: each(plan.checks),
    keys: each(plan.keys),
  });
  return async (sink, control) => {
    let hasRows = false;
    const own: Sink = {
      units: [],
      notes: [...notes],
      reading: { ...table.reading, passedOver: [] },
      expect: () => {},
      passOver: (stretch) => own.reading.passedOver.push(stretch),
      add: (chunk, lines, signal) => {
        hasRows ||= chunk.groups.length > 0 || chunk.filtered > 0;
        const codes = plan.slots.map((_, slot) => chunk.codes[kept.indexOf(slot)]);
        return sink.add({ ...chunk, findings: { ...chunk.findings, passedOver: [] }, codes }, lines, signal);
      },
    };
    const outcome = await pass(own, control);
    if (!hasRows) own.notes.push({ code: 'no-rows', message: 'No row has the values that are needed.', warning: true });
    kept.forEach((slot, k) => (sink.units[slot] ??= ratios[k].times === ratios[k].over ? own.units[k] : undefined));
    sink.notes.push(...own.notes.map((note) => ({ ...note, file: label, message: `In ${label}: ${note.message}` })));
    return outcome;
  };
}
