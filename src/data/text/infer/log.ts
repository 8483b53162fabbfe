import { group, max } from 'd3-array';
import { clean, readCell } from '../../cells/cell';
import type { Sighting } from '../../cells/syntax';
import { KNOWN_UNIT } from '../../cells/units';
import { tallyOf } from '../../commonest';
import { fieldsOf, LINE_NAME, LINE_TIME, qualifierOf, type Field } from '../fields';
import type { Layout, LogRules } from '../layout';
import { describeKeys } from './keys';
import type { Head } from './rows';

const WITH_UNIT = new RegExp(String.raw`\d ?${KNOWN_UNIT}`, 'u');
const MOST_FIELDS = 200;
/** How much of each line is looked at. */
const LINE_LENGTH = 10_000;
const LINES_FOR_KEYS = 60;
/** Words that make another quantity of the key after them, even before `=` or a bare number. */
const QUALIFIER = /^(?:train(?:ing)?|val(?:id(?:ation)?)?|test|eval|dev|avg|mean|min|max|total|best)$/i;
/** More different words than this before a key are labels, and no part of its name. */
const MOST_QUALIFIERS = 6;
const NO_NAMES = { anchors: [], qualified: [] };

/** Whether keys come again and again with a number, as in `latency=4.5ms`. */
export function hasKeys({ lines }: Head): boolean {
  const pairs = fieldsIn(lines.slice(0, LINES_FOR_KEYS)).filter(
    ({ place, reason, text }) => !place && !reason && /^\W?\d/.test(text),
  );
  const counts = [...tallyOf(pairs.map(({ key }) => key)).values()];
  return counts.some((count) => count > 2) || (counts.length > 0 && 2 * counts.length <= pairs.length);
}

/**
 * Whether most lines with digits have words too, in a pattern of words and numbers that another line shares. On a
 * line with a unit, only the numbers count in the pattern.
 */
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

/** Whether labels come again and again in one order, as `real`, `user` and `sys` do, and so name different things. */
export function areCyclic(labels: string[]): boolean {
  const period = labels.indexOf(labels[0], 1);
  const areWords = labels.every((label) => /^\p{L}{3,}:?$/u.test(label));
  return (
    areWords && period > 2 && labels.length >= 2 * period && labels.every((label, i) => label === labels[i % period])
  );
}

/** A column for each key, and for each unit or place of a number that has none. Undefined if no field recurs. */
export function logLayout({ lines }: Head): Layout | undefined {
  let all = fieldsIn(lines);
  const anchors = anchorsOf(all);
  if (anchors.length > 0) all = fieldsIn(lines, { anchors, qualified: [] });
  const names = { anchors, qualified: qualifiedKeys(all) };
  if (names.qualified.length > 0) all = fieldsIn(lines, names);
  const fields = all.filter(({ reason }) => !reason);
  const byKey = group(fields, ({ key }) => key);
  const kept = [...byKey].filter(([key, cells]) => cells.length > 1 || !key.startsWith('@')).slice(0, MOST_FIELDS);
  if (kept.every(([, cells]) => cells.length === 1)) return undefined;
  const measured = new Set(kept.flatMap(([, cells]) => cells.map(({ line }) => line)));
  // One number on each line, under no name and with no unit, is a list whatever the words around it.
  if (measured.size === fields.length && fields.every(({ key }) => key.startsWith('@ '))) return undefined;
  for (const start of [LINE_NAME, LINE_TIME]) {
    const cells = all.filter(({ key, line }) => key === start && measured.has(line));
    const isTelling = new Set(cells.map(({ text }) => text)).size > 1 || /^Benchmark/.test(cells[0]?.text ?? '');
    if (isTelling && 2 * cells.length > measured.size && !cells.every(({ text }) => byKey.has(text)))
      kept.push([start, cells]);
  }

  let unnamed = 0;
  const nameOf = (key: string, cells: Field[]): string => {
    if (key.startsWith('@ ')) return `Number ${++unnamed}`;
    if (key === LINE_NAME || key === LINE_TIME) return byKey.has(key.slice(1)) ? `line ${key.slice(1)}` : key.slice(1);
    const cell = readCell(cells[0].text);
    return key.startsWith('@') && cell.kind === 'number' ? cell.unit + (/ \d+$/.exec(key)?.[0] ?? '') : key;
  };
  const described = describeKeys(kept.map(([key, cells]) => [nameOf(key, cells), cells]));
  return {
    rules: { kind: 'log', keys: kept.map(([key]) => key), ...names },
    ...described,
    firstLine: 1,
    passedOver: [],
  };
}

function fieldsIn(
  lines: Head['lines'],
  names: Pick<LogRules, 'anchors' | 'qualified'> = NO_NAMES,
): (Field & Sighting)[] {
  return lines.flatMap(({ text }, i) =>
    fieldsOf(clean(text.slice(0, LINE_LENGTH)), names).map((field) => Object.assign(field, { line: i + 1 })),
  );
}

/** A word names the number after it, unless the word in that place keeps changing, as a label does. */
function anchorsOf(fields: Field[]): string[] {
  // A rate such as ns/op says what it is, whatever stands before it.
  const afterWords = fields.filter(
    ({ place, words }) => place && !place.includes('/') && words.length > 0 && !words.at(-1)?.includes('/'),
  );
  const anchors = [...group(afterWords, ({ place = '' }) => place).values()].flatMap((alike) => {
    const words = alike.map((field) => field.words.at(-1) ?? '');
    const count = max(tallyOf(words).values()) ?? 0;
    return (count > 1 && 2 * count >= words.length) || areCyclic(words) ? words : [];
  });
  return [...new Set(anchors)].filter((word) => !word.startsWith('Benchmark'));
}

/** The keys that stand for several things, which the word before them tells apart. */
function qualifiedKeys(fields: (Field & Sighting)[]): string[] {
  const named = fields.filter(({ key }) => !key.startsWith('@'));
  return [...group(named, ({ key }) => key.replace(/ \d+$/, ''))].flatMap(([key, alike]) => {
    const byWord = [...group(alike, qualifierOf)];
    const sharesLine = alike.some(
      (field, i) => field.line === alike[i - 1]?.line && qualifierOf(field) !== qualifierOf(alike[i - 1]),
    );
    const isPhrase = byWord.some(
      ([word = '', [{ words }]]) => QUALIFIER.test(word) || (words.at(-1) === ':' && /^\p{L}+$/u.test(word)),
    );
    const recur = byWord.length <= MOST_QUALIFIERS && byWord.filter(([, { length }]) => length > 1).length > 1;
    const isLonePhrase = byWord.length === 1 && QUALIFIER.test(byWord[0][0] ?? '');
    return (sharesLine && byWord.length <= MOST_QUALIFIERS) || (isPhrase && recur) || isLonePhrase ? [key] : [];
  });
}
