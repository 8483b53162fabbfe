import { clean, readCell } from './cells/cell';
import { dimensionOf, isKnownUnit } from './cells/units';
import type { LogRules } from './layout';
import { LETTER, numberPattern, STAMP } from './patterns';
import type { Batch } from './scan/batch';

/** A value in a log line. */
export interface Field {
  /** Its own key, the word that names it, or else its place. */
  key: string;
  text: string;
  start: number;
  end: number;
  /** For a number without a key of its own: `@` and its unit or its place in the line, and the word right before it. */
  place?: string;
  after?: string;
}

/** The reason given for a line with digits that has none of the wanted fields. */
export const OTHER_LINE = 'line without these fields';

const INITIAL = String.raw`${LETTER}\u3040-\u9fff_`;
const KEY = String.raw`[${INITIAL}][${INITIAL}\d./-]{0,60}`;
const NUMBER = String.raw`(?!${STAMP})${numberPattern(true)}`;
const TOKEN = new RegExp(
  [
    // After a colon, a bare word is more often a message than a value, so only quoted text and gaps count.
    String.raw`["']?(?<key>${KEY})["']? ?(?:[=:] {0,20}(?<number>${NUMBER}|-?(?:nan|NaN|null|None|NA|inf|Infinity)\b)` +
      String.raw`|[=:] ?(?<quote>["'])(?<quoted>.{0,1000}?)\k<quote>|=(?<plain>[^\s,;]*))`,
    STAMP,
    `(?<bare>${NUMBER})`,
    String.raw`(?<name>[${LETTER}_/][${LETTER}\d_./-]*)`,
  ].join('|'),
  'gu',
);

/** The `key=value` and `key: value` pairs of a line, and its other numbers. */
export function fieldsOf(line: string, anchors: ReadonlySet<string>): Field[] {
  const fields: Field[] = [];
  let shape = '';
  let word: { text?: string; end: number } = { end: 0 };
  for (const match of line.matchAll(TOKEN)) {
    const { key, number, quoted, plain, bare, name } = match.groups ?? {};
    const text = number ?? quoted ?? plain ?? bare;
    const end = match.index + match[0].length;
    if (text !== undefined) {
      const field: Field = { key, text, start: end - text.length - (quoted === undefined ? 0 : 2), end };
      const after = line.slice(word.end, match.index).trim() === '' ? word.text : undefined;
      fields.push(key ? field : { ...field, place: `${shape.length}`, after });
    }
    if (!key) shape += bare ? '#' : 'w';
    word = { text: name, end };
  }
  const counts = new Map<string, number>();
  for (const field of fields) {
    if (field.place === undefined) continue;
    // A unit says what a number is, however many words come before it.
    const cell = readCell(field.text);
    const unit = cell.kind === 'number' && isKnownUnit(cell.unit) ? dimensionOf(cell.unit) : undefined;
    field.place = `@${unit ?? `${shape.slice(0, 60)} ${shape.length} ${field.place}`}`;
    field.key = field.after !== undefined && anchors.has(field.after) ? field.after : field.place;
    const count = (counts.get(field.key) ?? 0) + 1;
    counts.set(field.key, count);
    if (count > 1) field.key += ` ${count}`;
  }
  return fields;
}

/** A function that adds a line's rows to the batch. A key that comes again starts a new row, as in JSON records. */
export function logReader({ keys, anchors }: LogRules, batch: Batch): (text: string, line: number) => void {
  const anchorSet = new Set(anchors);
  const { columns, by } = batch.wanted;
  const numeric = columns.map(({ column }) => column);
  const wanted = new Map([...numeric, ...(by === undefined ? [] : [by])].map((column) => [keys[column], column]));
  return (text, line) => {
    const rows: string[][] = [[]];
    for (const field of fieldsOf(clean(text), anchorSet)) {
      const column = wanted.get(field.key);
      if (column === undefined) continue;
      if (rows[rows.length - 1][column] !== undefined) rows.push([]);
      rows[rows.length - 1][column] = field.text;
    }
    const found = rows.filter((cells) => numeric.some((column) => cells[column] !== undefined));
    for (const cells of found) batch.addRow(cells, line);
    if (found.length === 0) batch.passOver(line, /\d/.test(text) ? OTHER_LINE : text.trim() ? 'text' : 'blank', text);
  };
}
