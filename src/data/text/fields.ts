import type { Batch, Trouble, Wanted } from '../batch';
import { clean, readCell, withoutInvisibles } from '../cells/cell';
import { dimensionOf, isKnownUnit } from '../cells/units';
import type { ListRules, LogRules } from './layout';
import { DATE_OR_TIME } from './tokens';
import { cellOfValue, STEP, walkValues, type Token, type Value } from './values';

/** A value of a list or a log, with the key of the column that it belongs to. */
export interface Field extends Value {
  key: string;
  /** For a number in a log that has no key: `@` and its unit, or else its place in lines of one shape. */
  place?: string;
}

/** The keys of what starts a log's line. */
export const LINE_NAME = '@name';
export const LINE_TIME = '@timestamp';
/** Parts a key from the index of a place in tuples, or of one list among several. */
export const INDEX = '\x01';
/** The reason given for a line with digits that has none of the wanted fields. */
export const OTHER_LINE = 'line without these fields';

/** Visits the values of code, JSON or prose, with their lines from 0, and returns how many lines there are. */
export function walkList(
  source: string,
  rules: Omit<ListRules, 'keys'>,
  visit: (field: Field, line: number) => void,
): number {
  const text = withoutInvisibles(source);
  const lineEnds = /\r\n?|\n|$/g;
  let [line, lineEnd] = [-1, -1];
  walkValues(text, rules, (value) => {
    for (; value.start > lineEnd; line++) lineEnd = lineEnds.exec(text)?.index ?? Infinity;
    const field = value as Field;
    field.key = value.path;
    if (value.depth > 1 && !value.reason) {
      const [index] = value.position.splice(rules.tuples.includes(value.path) ? -1 : -2, 1);
      field.key += INDEX + index;
    }
    visit(field, line);
  });
  return line + 1;
}

/** The `key=value` and `key: value` pairs of a log's line, and its other numbers. */
export function fieldsOf(
  line: string,
  { anchors, qualified }: Pick<LogRules, 'anchors' | 'qualified'>,
  tokens?: Token[],
): Field[] {
  const fields: Field[] = [];
  let length = 0;
  const visit = (value: Value): void => {
    const field = value as Field;
    length = value.ordinal;
    if (!value.reason) field.key = value.depth > 1 ? value.path + INDEX + value.position.pop() : value.path;
    else if (value.reason === DATE_OR_TIME) field.key = LINE_TIME;
    else if (value.reason === 'first word') {
      const [name] = /^\S*/.exec(line.slice(value.start)) ?? [''];
      Object.assign(field, { key: LINE_NAME, text: name, end: value.start + name.length });
    } else return;
    if (!value.reason || !fields.some(({ key }) => key === field.key)) fields.push(field);
  };
  walkValues(line, { kind: 'log' }, visit, tokens);

  const name = fields.find(({ key }) => key === LINE_NAME);
  const own = fields.filter(
    (field) => !name || field === name || field.start >= name.end || !/^Benchmark/.test(name.text),
  );
  const seen = new Map<string, number>();
  let record = 0;
  for (const [i, field] of own.entries()) {
    if (field.key === '') nameBare(field, length, anchors);
    const qualifier = qualifierOf(field);
    if (qualifier && qualified.includes(field.key)) field.key = `${qualifier} ${field.key}`;
    if (isInterval(line, own, i))
      own
        .slice(i, i + 3)
        .forEach((part, k) =>
          Object.assign(part, { key: part.path + [' low', '', ' high'][k], position: [0], depth: 0 }),
        );
    if (field.position.length > 1) continue;
    // A key that comes again starts a new row, and a second number with no key is another column.
    const count = (seen.get(field.key) ?? 0) + 1;
    seen.set(field.key, count);
    if (count > 1 && field.place) field.key += ` ${count}`;
    else record = Math.max(record, count - 1);
    field.position = field.reason ? [] : [record];
  }
  return own;
}

/** The word before a field's key, as `val` is in `val loss: 0.5`. */
export function qualifierOf({ words, position }: Field): string | undefined {
  const word = position.length > 1 ? undefined : words.at(-2);
  return word && !/^(?:[A-Z]{3,}|info|warn\w*|error|debug)$/.test(word) ? word : undefined;
}

/** A number goes by the word before it, or else by its unit however many words come first, or else by its place. */
function nameBare(field: Field, length: number, anchors: string[]): void {
  const cell = readCell(field.text);
  const unit = cell.kind === 'number' && isKnownUnit(cell.unit) ? dimensionOf(cell.unit) : undefined;
  field.place = `@${unit ?? ` ${field.ordinal} of ${length}`}`;
  const word = field.words.at(-1);
  field.key = word !== undefined && anchors.includes(word) ? word : field.place;
}

/** `[4.1 ns 4.2 ns 4.3 ns]`: an estimate between its limits. */
function isInterval(line: string, fields: Field[], index: number): boolean {
  const { start, depth, text } = fields[index];
  if (depth !== 1 || line[start - 1] !== '[' || !/\D$/.test(text)) return false;
  return (
    /^[^\],]*\]/.test(line.slice(start)) && fields.filter((field) => field.path === fields[index].path).length === 3
  );
}

/** Reads the wanted columns of a list into a batch, and returns how many lines it has. */
export function readList(text: string, rules: ListRules, batch: Batch): number {
  const rows = rowsInto(batch, rules.keys);
  const lines = walkList(text, rules, (field, line) =>
    field.reason ? batch.passOver(line, field.reason, field.text) : rows.add(field, line),
  );
  rows.flush();
  return lines;
}

/** A function that adds the rows of a log's line to the batch. */
export function logReader(rules: LogRules, batch: Batch): (text: string, line: number) => void {
  const rows = rowsInto(batch, rules.keys);
  return (text, line) => {
    const before = batch.rows;
    for (const field of fieldsOf(clean(text), rules)) rows.add(field, line);
    rows.flush();
    if (batch.rows === before) batch.passOver(line, whyNoRow(/\d/.test(text), text.trim() === ''), text);
  };
}

/** The reason given for a line of a log that has no row. */
export function whyNoRow(hasDigit: boolean, isBlank: boolean): string {
  return hasDigit ? OTHER_LINE : isBlank ? 'blank' : 'text';
}

function rowsInto(batch: Batch, keys: string[]): RowBuilder {
  return new RowBuilder(keys, batch.wanted, {
    add(cells, line) {
      const texts = cells.map((cell) => cell && cellOfValue(cell.text));
      batch.addRow(texts, line);
    },
    refuse: (trouble) => (batch.findings.fatal = trouble),
  });
}

/** A field, as much of it as a row needs. */
export type Entry = Pick<Field, 'text' | 'start' | 'position' | 'depth'> & { line: number };

/** Takes rows, whose cells are by column. */
interface RowSink {
  add(cells: (Entry | undefined)[], line: number): void;
  refuse(trouble: Trouble): void;
}

/**
 * Joins fields into rows by their positions. The most deeply nested number makes the rows, lists side by side are
 * paired, and a value further out is repeated for all within it.
 */
export class RowBuilder {
  private readonly columns = new Map<string, { column: number; leads: boolean; entries: Entry[] }>();

  constructor(
    keys: string[],
    { slots }: Wanted,
    private readonly sink: RowSink,
  ) {
    const isMeasured = ({ part, column }: (typeof slots)[number]): boolean =>
      part === 'number' && keys[column] !== LINE_TIME;
    for (const { column } of slots) {
      const leads = !slots.some(isMeasured) || slots.some((slot) => slot.column === column && isMeasured(slot));
      this.columns.set(keys[column], { column, leads, entries: [] });
    }
  }

  add({ key, text, start, position, depth }: Field, line: number): void {
    const wanted = this.columns.get(key);
    if (!wanted) return;
    const entry = { text, start, position, depth, line };
    if (this.columns.size > 1) return void wanted.entries.push(entry);
    const cells: Entry[] = [];
    cells[wanted.column] = entry;
    this.sink.add(cells, line);
  }

  flush(): void {
    const found = [...this.columns].filter(([, { entries }]) => entries.length > 0);
    // Deeper nesting comes first, and the count of entries breaks ties.
    const size = ({ entries }: (typeof found)[number][1]): number =>
      entries[0].position.length + entries.length / 2 ** 32;
    const lead = found
      .filter(([, { leads }]) => leads)
      .sort(([, a], [, b]) => size(b) - size(a))
      .at(0);
    const cursors = found.map(() => 0);
    for (const [key, { entries }] of lead ? found : []) {
      const [first, leading] = [entries[0], lead?.[1].entries ?? []];
      const isBeside = first.depth > 0 && leading[0].depth > 0 && first.position.length === leading[0].position.length;
      if (!isBeside || entries.length === leading.length) continue;
      const [a, b] = [lead?.[0] ?? '', key].map((path) => path.replaceAll(STEP, '.').replace(INDEX, ' '));
      this.sink.refuse({
        kind: 'unequal-lists',
        line: first.line,
        text: `"${a}" has ${leading.length} values and "${b}" ${entries.length}`,
      });
    }
    for (const { position, line } of lead?.[1].entries ?? []) {
      const cells: Entry[] = [];
      found.forEach(([, { column, entries }], i) => {
        while (cursors[i] < entries.length && compare(entries[cursors[i]].position, position) < 0) cursors[i]++;
        const entry = entries.at(cursors[i]);
        if (entry && compare(entry.position, position) === 0) cells[column] = entry;
      });
      this.sink.add(cells, line);
    }
    for (const [, wanted] of found) wanted.entries = [];
  }
}

/** Orders two positions. Zero where `outer` is `inner` or holds it. */
function compare(outer: number[], inner: number[]): number {
  for (let i = 0; i < outer.length; i++) if (outer[i] !== inner[i]) return outer[i] - (inner[i] ?? -1);
  return 0;
}
