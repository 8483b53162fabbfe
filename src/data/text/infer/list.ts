import { refuse, type Refusal } from '../../../protocol/result';
import { readCell } from '../../cells/cell';
import type { Sighting } from '../../cells/syntax';
import { INDEX, walkList } from '../fields';
import type { Layout, ListRules, Overrides } from '../layout';
import { countLineEnds } from '../lines';
import { STEP } from '../values';
import { commaRefusal } from './comma';
import { describeKeys } from './keys';

const HEAD_CELLS = 500;
const MOST_KEYS = 1000;
const HEAD_CHARACTERS = 200_000;
const MOST_REFINEMENTS = 3;
/** More lists than this under one path are rows, whatever their lengths. */
const MOST_LISTS = 20;
/** Each line is blank, or a comment that holds numbers and no words. */
const ONLY_COMMENTS = /^(?:[ \t]*(?:(?:#|\/\/)(?:[^\p{L}\n]|NA|\Be)*)?(?:\n|$)){1,200}$/u;
const CODE = /[[{][^\]}]{0,200}\d|\w\(\s*[-.\d]|=\s*\(/;
/** An item of a YAML, Markdown or numbered list, or R's `[1] …`. */
const ITEM = /^\s*(?:[-*•]|\[\d+\]|\d+\)) +[-+.]?\d[^\s]*(?: +(?:[-+.\d]|NA|#).*| \S+)?\s*$/;
/** A bracket that the line leaves open, with only numbers after it. */
const OPEN_BRACKET = /[[({][-+.,;\d\seE]*$/;
/** A name that is given an array, as in `times = [1` and `double x[2] = {`, or a run of numbers, as in `x: 1 2 3`. */
const NAMED_ARRAY =
  /^\s*["']?([A-Za-z_][\w .<>[\]]{0,60}?)["']?\s*(?:=|:|<-)\s*(?:[\w.]{0,20}[[({]|(?:[-\d.]+[,;]?\s+){2,}[-\d.]+\s*$|$)/;
const MATLAB = {
  factor: /^\s*(\d\.\d+e[-+]\d+) \*\s*$/m,
  wrapped: /^\s*Columns? \d+ through \d+/m,
  matrix: /Columns \d.*\n\s*\n.*\d.*\n.*\d/,
};

/** Whether lines show themselves to be a list before any table is tried. */
export function startsAsList(content: string[]): boolean {
  const first = content.findIndex((line) => /(?<![\w.])[-+.]?\d/.test(line));
  const opening = content.slice(Math.max(first - 1, 0), first + 1);
  const items = content.filter((line) => ITEM.test(line));
  return opening.some((line) => OPEN_BRACKET.test(line)) || 2 * items.length > content.length;
}

/** Whether values reach across lines, as in indented JSON, or lie in arrays that each have a name of their own. */
export function isNested(content: string[]): boolean {
  const first = content[0]?.slice(0, 2000).trim() ?? '';
  const opens = (first.match(/[[{]/g)?.length ?? 0) > (first.match(/[\]}]/g)?.length ?? 0);
  if (content.length < 2 || (/^[[{]/.test(first) && opens) || content.some((line) => MATLAB.wrapped.test(line)))
    return true;
  const assignments = content.map((line) => NAMED_ARRAY.exec(line.slice(0, 500))).filter((match) => match !== null);
  const names = assignments.map(([, name]) => name);
  const arrays = assignments.filter(([start]) => !/[:=]\s*$/.test(start));
  const others = content.filter((line) => /\p{L}{2}.*\d/u.test(line) && !/=|<-/.test(line) && !NAMED_ARRAY.test(line));
  const isColumn = names.length === 1 && /=\s*$/.test(first);
  return (arrays.length > others.length || isColumn) && new Set(names).size === names.length;
}

/** Whether keys or arrays that the head does not show may follow. */
export function needsWholeText(head: string): boolean {
  return /[[{(:=]/.test(head);
}

/** A column for each key, each array and each place in tuples. Only one flat run of numbers is a single column. */
export function listLayout(text: string, { separator, decimal }: Overrides): Layout | Refusal {
  const head = text.slice(0, HEAD_CHARACTERS);
  const unknown = refuseUnknownStructure(head);
  if (unknown) return unknown;
  const code = CODE.test(head);
  const commasInNumbers = separator !== ',' && (decimal === ',' || (!code && !commasSeparate(head)));
  // In `1,2, 3` a comma and a space part the numbers, so the other comma may too.
  const tight = commasInNumbers && !separator && !decimal && /\d, +-?\d/.test(head) && /\d+,(?!\d{3}\b)\d+/.exec(head);
  if (tight) return commaRefusal(tight[0], countLineEnds(head.slice(0, tight.index)) + 1, 'numbers', false);

  let rules: ListRules = {
    kind: 'list',
    commasInNumbers,
    code,
    comments: !ONLY_COMMENTS.test(head),
    keys: [],
    keyed: [],
    tuples: [],
  };
  let found = survey(text, rules);
  for (let round = 0, next; round < MOST_REFINEMENTS && (next = refined(rules, found)); round++)
    found = survey(text, (rules = next));
  const most = Math.max(...[...found.values()].map(({ numbers }) => numbers), 0);
  // A lone number beside arrays is a setting, and a lone key labels nothing.
  const kept = [...found].filter(([, { count }]) => count > 1 || most === 1);
  const { columns, evidence } = describeKeys(kept.map(([key, { cells }]) => [key, cells]));
  if (columns.length === 1) columns[0].numeric = kept[0][1].cells.some((cell) => /\d/.test(cell.text));
  const columnLines = kept.map(([, { cells, lastLine }]) => [cells[0].line, lastLine]);
  return {
    rules: { ...rules, keys: kept.map(([key]) => key) },
    columns,
    evidence,
    columnLines,
    firstLine: 1,
    passedOver: [],
  };
}

interface Found {
  count: number;
  numbers: number;
  cells: Sighting[];
  lastLine: number;
}

/** Ends a survey that has met `MOST_KEYS`. */
class Enough extends Error {}

function survey(text: string, rules: ListRules): Map<string, Found> {
  const found = new Map<string, Found>();
  try {
    walkList(text, rules, ({ key, text: cell, reason }, line) => {
      if (reason) return;
      let own = found.get(key);
      if (!own && found.size === MOST_KEYS) throw new Enough();
      if (!own) found.set(key, (own = { count: 0, numbers: 0, cells: [], lastLine: 0 }));
      if (own.count++ < HEAD_CELLS) own.cells.push({ line: line + 1, text: cell });
      if (own.count > HEAD_CELLS || readCell(cell).kind === 'number') own.numbers++;
      own.lastLine = line + 1;
    });
  } catch (error) {
    if (!(error instanceof Enough)) throw error;
  }
  return found;
}

/** Better rules, where a survey shows that lists are tuples, or that keys are data and not names. */
function refined(rules: ListRules, found: Map<string, Found>): ListRules | undefined {
  const lengthsOf = new Map<string, number[]>();
  for (const [key, { count }] of found) {
    const [path, index] = key.split(INDEX);
    if (index !== undefined && !rules.tuples.includes(path))
      lengthsOf.set(path, [...(lengthsOf.get(path) ?? []), count]);
  }
  const areTuples = (lengths: number[]): boolean =>
    lengths.length > MOST_LISTS ||
    (lengths.length > 1 && lengths.every((length) => length === lengths[0] && length <= Math.max(lengths.length, 2)));
  const tuples = [...lengthsOf].flatMap(([path, lengths]) => (areTuples(lengths) ? [path] : []));
  if (tuples.length > 0) return { ...rules, tuples: [...rules.tuples, ...tuples] };
  const keyed = keyedList(found);
  return keyed === undefined || rules.keyed.includes(keyed) ? undefined : { ...rules, keyed: [...rules.keyed, keyed] };
}

/** The path under which each key comes once, with a number or a record like all the others. */
function keyedList(found: Map<string, Found>): string | undefined {
  const numeric = [...found].filter(([, { numbers }]) => numbers > 0);
  const bare = found.get('');
  // In a sentence, a number after "x =" is one like the others.
  if (bare)
    return numeric.some(([key, { cells }]) => key && bare.cells.some(({ line }) => line === cells[0].line))
      ? ''
      : undefined;
  if (numeric.length < 2 || (found.size < MOST_KEYS && numeric.some(([, { count }]) => count > 1))) return undefined;
  const paths = numeric.filter(([, { count }]) => count === 1).map(([key]) => key.split(STEP));
  const common = paths[0]?.findIndex((key, i) => paths.some((path) => path[i] !== key)) ?? -1;
  return common >= 0 && paths.every(({ length }) => length === paths[0].length)
    ? paths[0].slice(0, common).join(STEP)
    : undefined;
}

function refuseUnknownStructure(text: string): Refusal | undefined {
  const lineOf = ({ index }: RegExpExecArray): number => countLineEnds(text.slice(0, index).trimEnd()) + 2;
  const [factor, matrix] = [MATLAB.factor.exec(text), MATLAB.matrix.exec(text)];
  if (factor) {
    const message = `The printout has a common factor, "${factor[1]} *", which Stima does not apply. Print the numbers in full, as "format long g" does.`;
    return refuse('common-factor', message, { line: lineOf(factor) });
  }
  if (!matrix) return undefined;
  return refuse(
    'wrapped-matrix',
    'The printout is a matrix whose rows are wrapped, under "Columns 1 through…". Select one block, or print it as a table.',
  );
}

/** Whether commas between digits part numbers: some run, such as `1,2,3`, is no number, or one long run is all. */
function commasSeparate(text: string): boolean {
  const runs = text.match(/\d[\d.]*(?:,[-.]?\d[\d.]*)*/g) ?? [];
  const isNumber = (run: string): boolean => readCell(run.replace(/\.$/, '')).kind === 'number';
  return runs.some((run) => run.includes(',') && !isNumber(run)) || (runs.length === 1 && /,.*,/.test(runs[0]));
}
