import { commonest } from '../commonest';
import type { Format } from '../../result/request';
import { clean } from '../cells/cell';
import type { Sighting } from '../cells/syntax';
import type { Layout, ListRules } from '../layout';
import { tokensOf } from '../list';
import { fieldsOf, type Field } from '../log';
import { describeColumns } from './columns';
import type { Head } from './rows';

const MOST_FIELDS = 200;
const MOST_TOKENS = 500;

/** The text as one column of its numbers. */
export function listLayout(text: string, { separator, decimal }: Format): Layout {
  const code = /[[{][^\]}]*\d|\w\(\s*[-.\d]|=\s*\(/.test(text.slice(0, 5000));
  const commasInNumbers = separator !== ',' && (decimal === ',' || (!code && !commasSeparate(text)));
  const rules: ListRules = { kind: 'list', commasInNumbers, code };
  const cells: Sighting[] = [];
  for (const token of tokensOf(text, rules)) {
    if (!token.aside && cells.push({ line: 0, text: token.text }) === MOST_TOKENS) break;
  }
  const { columns } = describeColumns([{ name: '', cells }]);
  columns[0].numeric = cells.some((cell) => /\d/.test(cell.text));
  // The pass gathers the evidence, as only it knows the lines.
  return { rules, columns, evidence: [{}], firstLine: 1, passedOver: [] };
}

/** Whether some key comes again and again with a number, as in `latency=4.5ms`. */
export function hasKeys(head: Head): boolean {
  const keys = fieldsIn(head, [], 60).flatMap(({ key, place, text }) => (!place && /^\W?\d/.test(text) ? [key] : []));
  return new Set(keys).size <= keys.length / 2 && keys.length > 0;
}

/** The lines as a column for each key, and for each place of a number in lines of one shape. Undefined if none recurs. */
export function logLayout(head: Head): Layout | undefined {
  const anchors = anchorsOf(fieldsIn(head, []));
  const byKey = new Map<string, (Field & Sighting)[]>();
  for (const field of fieldsIn(head, anchors)) {
    if (!byKey.has(field.key)) byKey.set(field.key, []);
    byKey.get(field.key)?.push(field);
  }
  const kept = [...byKey].filter(([key, [{ place }, second]]) => second || key !== place).slice(0, MOST_FIELDS);
  if (!kept.some(([, fields]) => fields.length > 1)) return undefined;
  let unnamed = 0;
  const glimpses = kept.map(([key, cells]) => ({ name: key.includes('@') ? `Number ${++unnamed}` : key, cells }));
  const keys = kept.map(([key]) => key);
  return { rules: { kind: 'log', keys, anchors }, ...describeColumns(glimpses), firstLine: 1, passedOver: [] };
}

/** Whether the commas between digits part numbers: nothing else does, or some run such as `1,2,3` is no number. */
function commasSeparate(text: string): boolean {
  const runs = text.slice(0, 20_000).match(/[\d.]+(?:,[-\d.]+)*/g) ?? [];
  const joined = runs.filter((run) => run.includes(','));
  if (joined.length === 0) return false;
  const isNumber = (run: string): boolean =>
    /^(?:[\d.]+,\d+|\d{1,3}(?:,\d{3})+(?:\.\d+)?)\.?$/.test(run) && !/\.\d{0,2},|\.\d{4,},/.test(run);
  return (
    !joined.every(isNumber) ||
    (runs.length === 1 && joined[0].split(',').length > 2) ||
    /\d,\s*\n\s*\d+,\d+,/.test(text)
  );
}

function fieldsIn({ lines }: Head, anchors: string[], most: number = Infinity): (Field & Sighting)[] {
  const anchorSet = new Set(anchors);
  return lines
    .slice(0, most)
    .flatMap(({ text }, i) => fieldsOf(clean(text), anchorSet).map((field) => ({ ...field, line: i + 1 })));
}

/** A word names the number after it, unless the word in that place keeps changing, as a label does. */
function anchorsOf(fields: Field[]): string[] {
  const wordsByPlace = new Map<string, string[]>();
  for (const { place, after } of fields) {
    if (place === undefined || after === undefined || after.includes('/')) continue;
    if (!wordsByPlace.has(place)) wordsByPlace.set(place, []);
    wordsByPlace.get(place)?.push(after);
  }
  const anchors = [...wordsByPlace.values()].flatMap((words) => {
    const leader = commonest(words);
    const count = words.filter((word) => word === leader).length;
    return count > 1 && 2 * count >= words.length ? words : [];
  });
  return [...new Set(anchors)];
}
