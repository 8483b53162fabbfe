import { group } from 'd3-array';
import { clean } from '../cells/cell';
import type { Sighting } from '../cells/syntax';
import { KNOWN_UNIT } from '../cells/units';
import { commonest } from '../commonest';
import type { Layout } from '../layout';
import { fieldsOf, type Field } from '../log';
import { describeColumns } from './columns';
import type { Head } from './rows';

const WITH_UNIT = new RegExp(String.raw`\d ?${KNOWN_UNIT}`, 'u');
const MOST_FIELDS = 200;
/** How much of each line is looked at. */
const LINE_LENGTH = 10_000;
const LINES_FOR_KEYS = 60;

/** Whether keys come again and again with a number, as in `latency=4.5ms`. */
export function hasKeys({ lines }: Head): boolean {
  const pairs = fieldsIn(lines.slice(0, LINES_FOR_KEYS)).filter(({ place, text }) => !place && /^\W?\d/.test(text));
  const counts = [...group(pairs, ({ key }) => key).values()].map(({ length }) => length);
  return counts.some((count) => count > 2) || (counts.length > 0 && 2 * counts.length <= pairs.length);
}

/** Whether most lines with digits have words too, in a shape that another line shares. Beside units, words are free. */
export function isWordy(content: string[]): boolean {
  const lines = content.filter((line) => /\d/.test(line));
  const sentences = lines.filter((line) => /\p{L}{2}/u.test(line) && !/(?:\d, *|[[({])[-.\d]+, *[-.\d]/.test(line));
  const shapeOf = (line: string): string => {
    const shape = line.trim().replace(/\S+\s*/g, (word) => (/\d/.test(word) ? '#' : 'w'));
    return WITH_UNIT.test(line) ? shape.replaceAll('w', '') : shape;
  };
  const shared = [...group(sentences, shapeOf).values()].filter(({ length }) => length > 1);
  return 2 * shared.flat().length > lines.length;
}

/** A column for each key, and for each place of a number in lines of one shape. Undefined if no field recurs. */
export function logLayout({ lines }: Head): Layout | undefined {
  const anchors = anchorsOf(fieldsIn(lines));
  const byKey = group(fieldsIn(lines, anchors), ({ key }) => key);
  const kept = [...byKey].filter(([key, cells]) => cells.length > 1 || !key.startsWith('@')).slice(0, MOST_FIELDS);
  if (kept.every(([, cells]) => cells.length === 1)) return undefined;
  // One number on each line, under no name, is a list whatever the words around it.
  const fields = [...byKey.values()].flat();
  const isOnePerLine = new Set(fields.map(({ line }) => line)).size === fields.length;
  if (isOnePerLine && fields.every(({ key }) => key.startsWith('@'))) return undefined;
  let unnamed = 0;
  const glimpses = kept.map(([key, cells]) => ({ name: key.startsWith('@') ? `Number ${++unnamed}` : key, cells }));
  const keys = kept.map(([key]) => key);
  return { rules: { kind: 'log', keys, anchors }, ...describeColumns(glimpses), firstLine: 1, passedOver: [] };
}

function fieldsIn(lines: Head['lines'], anchors: string[] = []): (Field & Sighting)[] {
  const anchorSet = new Set(anchors);
  return lines.flatMap(({ text }, i) =>
    fieldsOf(clean(text.slice(0, LINE_LENGTH)), anchorSet).map((field) => ({ ...field, line: i + 1 })),
  );
}

/** A word names the number after it, unless the word in that place keeps changing, as a label does. */
function anchorsOf(fields: Field[]): string[] {
  const afterWords = fields.filter(({ after }) => after !== undefined && !after.includes('/'));
  const anchors = [...group(afterWords, ({ place = '' }) => place).values()].flatMap((alike) => {
    const words = alike.map(({ after = '' }) => after);
    const leader = commonest(words);
    const count = words.filter((word) => word === leader).length;
    return count > 1 && 2 * count >= words.length ? words : [];
  });
  return [...new Set(anchors)];
}
