import { parse, sep } from 'node:path';
import { constant, multiply } from '../formula/algebra';
import { substitute, type Expression } from '../formula/expression';
import type { ColumnInfo } from '../protocol/reading';
import { FILE_COLUMN } from '../protocol/request';
import { refuse, type Refusal } from '../protocol/result';
import { convert } from './cells/units';
import { slotName, type Plan } from './plan';
import type { Pass, Sink, Table } from './table';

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
  return {
    status: 'refused',
    reason: {
      ...reason,
      file: label,
      message: reason.message.includes(label) ? reason.message : `In ${label}: ${reason.message}`,
    },
  };
}

/** Like tables one after another, each read by its own rules, with a column that says which file a row is from. */
export function joinTables(tables: Table[], labels: string[]): Table {
  const byName = new Map<string, ColumnInfo>();
  for (const column of tables.flatMap((table) => table.columns))
    if (!byName.has(column.name)) byName.set(column.name, column);
  const own = [...byName.values()];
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
      const passes = tables.map((table, i) => passOver(table, labels[i], own, plan));
      return async (sink, control) => {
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

/** The plan in one file's own columns and units, with its name in place of the column `file`. */
function passOver(table: Table, label: string, columns: ColumnInfo[], plan: Plan): Pass {
  const kept = [...plan.slots.keys()].filter((slot) => plan.slots[slot].column < columns.length);
  const wanted = kept.map((slot) => columns[plan.slots[slot].column]);
  const places = wanted.map(({ name }) => table.columns.findIndex((column) => column.name === name));
  const factors = wanted.map(({ unit = '' }, k) => convert(2, table.columns[places[k]]?.unit ?? '', unit) / 2);
  const [absent, unlike] = [places.indexOf(-1), factors.findIndex(Number.isNaN)];
  if (absent >= 0)
    return () => Promise.resolve(refuse('unknown-column', `The file ${label} has no column "${wanted[absent].name}".`));
  if (unlike >= 0)
    return () =>
      Promise.resolve(
        refuse(
          'unlike-units',
          `"${wanted[unlike].name}" is not in ${wanted[unlike].unit ?? 'bare numbers'}, as it is in the first file.`,
        ),
      );

  const moved = (value: Expression): Expression =>
    substitute(value, (name) => {
      const slot = plan.slots.findIndex((_, i) => slotName(i) === name);
      const k = kept.indexOf(slot);
      if (k < 0) return slot < 0 ? undefined : { kind: 'text', text: label };
      const isMeasured = ['number', 'error'].includes(plan.slots[slot].part);
      return multiply({ kind: 'name', name: slotName(k) }, constant(isMeasured ? factors[k] : 1));
    });
  const each = <T extends { value: Expression }>(items: T[] = []): T[] =>
    items.map((item) => ({ ...item, value: moved(item.value) }));
  const { stack, diffs, where } = plan;
  const pass = table.pass({
    ...plan,
    slots: kept.map((slot, k) => ({ ...plan.slots[slot], column: places[k] })),
    stack: stack && {
      ...stack,
      columns: stack.columns.map((column) => ({ ...column, slots: column.slots.map((slot) => kept.indexOf(slot)) })),
    },
    diffs: diffs?.map((diff) => ({ ...diff, of: moved(diff.of) })),
    where: where && each([where])[0],
    series: each(plan.series),
    checks: each(plan.checks),
    keys: each(plan.keys),
  });
  return async (sink, control) => {
    const own: Sink = {
      units: [],
      notes: [],
      reading: { ...table.reading, passedOver: [] },
      expect: () => {},
      passOver: (stretch) => own.reading.passedOver.push(stretch),
      add: (chunk, lines, signal) =>
        sink.add(
          {
            ...chunk,
            findings: { ...chunk.findings, passedOver: [] },
            codes: plan.slots.map((_, slot) => chunk.codes[kept.indexOf(slot)]),
          },
          lines,
          signal,
        ),
    };
    const outcome = await pass(own, control);
    kept.forEach((slot, k) => (sink.units[slot] ??= own.units[k]));
    sink.notes.push(...own.notes.map((note) => ({ ...note, file: label, message: `In ${label}: ${note.message}` })));
    return outcome;
  };
}
