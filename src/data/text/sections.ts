import type { Control, Format } from '../../protocol/request';
import { isRefusal, type Refusal } from '../../protocol/result';
import { variable } from '../../formula/algebra';
import { pace } from '../../threads/pace';
import { slotName } from '../plan';
import { runSized, type Threads } from './chunks';
import { lineOf, type Excerpt } from './excerpt';
import { LineIndex } from './line-index';
import { openText, type Text } from './open';
import { TextPass } from './pass';

/** A table among others in one text. The last may run to the end. */
export interface Section {
  text: Text;
  lines: [first: number, last: number];
}

export interface Search extends Threads {
  format: Format;
  control: Control;
  /** Whether to scan all of the text for tables that its head does not show. */
  isThorough: boolean;
}

const MOST_SECTIONS = 100;
/** Settings under a header have fewer rows than this, and their largest value is over so many times their smallest. */
const SETTINGS = { rows: 20, ratio: 20 };
/** Refusals that no part of a text would escape. */
const FINAL = ['not-text', 'markup', 'too-many-columns', 'long-row', 'quote'];

/** The tables of a text. Blocks of settings are passed over where there is a table beside them. */
export async function sectionsOf(excerpt: Excerpt, search: Search, depth: number = 0): Promise<Section[] | Refusal> {
  const { format, control } = search;
  const { text: whole, head } = await openText(excerpt, format, search.pool, control);
  const isFinal = isRefusal(whole) && FINAL.includes(whole.reason.code);
  const input = { head: isFinal ? '' : head, heedsTitles: !format.lines && !format.selection };
  await pace(control.signal);
  const blocks = await runSized(search.pool, 'findBlocks', input, input.head.length, control.signal);
  const index = new LineIndex(excerpt.source, excerpt.start);
  const slice = async (start: number, end: number): Promise<Excerpt> => ({
    source: excerpt.source,
    start: await index.startOf(start + 1, control.signal),
    end: end === Infinity ? excerpt.end : await index.startOf(end + 1, control.signal),
    runs: excerpt.runs.map((run) => ({ ...run, index: run.index - start })),
  });
  const linesOf = (start: number, end: number): Section['lines'] => [
    lineOf(excerpt.runs, start),
    lineOf(excerpt.runs, end - 1),
  ];

  const found: (Section & { start: number })[] = [];
  for (const [start, end] of blocks.length > 1 || blocks[0]?.[0] > 0 ? blocks.slice(0, MOST_SECTIONS) : []) {
    const { text } = await openText(await slice(start, end), format, search.pool, control);
    if (!isRefusal(text) && isTable(text)) found.push({ text, lines: linesOf(start, end), start });
  }
  const isWholeEnough =
    found.length === 0 ||
    (found.length === 1 &&
      !isRefusal(whole) &&
      found[0].lines[1] === Infinity &&
      whole.layout.firstLine === found[0].text.layout.firstLine);
  if (isWholeEnough && isRefusal(whole)) return whole;
  const sections = isWholeEnough ? [{ text: whole as Text, lines: linesOf(0, Infinity), start: 0 }] : found;

  const last = sections[sections.length - 1];
  const at =
    search.isThorough && last.lines[1] === Infinity && depth < MOST_SECTIONS
      ? await findBreak(last.text, search)
      : undefined;
  if (at === undefined) return sections;
  const end = at + excerpt.runs[0].index - last.text.rows.runs[0].index;
  const [above, below] = [
    await openText(await slice(last.start, end), format, search.pool, control),
    await sectionsOf(await slice(end, Infinity), search, depth + 1),
  ];
  const closed = isRefusal(above.text) ? [] : [{ text: above.text, lines: linesOf(last.start, end) }];
  return [...sections.slice(0, -1), ...closed, ...(isRefusal(below) ? [] : below.filter(({ text }) => isTable(text)))];
}

function findBreak(text: Text, search: Search): Promise<number | undefined> | undefined {
  const column = text.layout.columns.findIndex(({ numeric }) => numeric);
  if (text.layout.rules.kind !== 'table' || column < 0) return undefined;
  const plan = {
    slots: [{ column, part: 'number' as const }],
    series: [{ role: 'x', name: '', value: variable(slotName(0)) }],
    keep: 'moments' as const,
  };
  return new TextPass(text, plan, search).findBreak(search.control);
}

/** False for a block of settings: a name and a value on each of a few lines, with values of very different sizes. */
function isTable({ layout: { rules, columns, headerLine } }: Text): boolean {
  const numeric = columns.filter((column) => column.numeric);
  if (rules.kind !== 'table' || numeric.length === 0) return false;
  const [{ seen, distinct, holds }] = columns;
  const hasNames = !columns[0].numeric && !holds && distinct === seen;
  if (headerLine === undefined) return seen >= 3 && !hasNames;
  const { min = 0, max = 0 } = numeric[0];
  return !(
    hasNames &&
    numeric.length === 1 &&
    columns.length <= 3 &&
    seen < SETTINGS.rows &&
    Math.abs(max) > SETTINGS.ratio * Math.abs(min)
  );
}
