import type { Refusal } from '../../result/result';
import { readCell } from '../cells/cell';
import type { Sighting } from '../cells/syntax';
import type { Layout, ListRules } from '../layout';
import { countLineEnds } from '../lines';
import { tokensOf } from '../list';
import { describeColumns } from './columns';
import { commaRefusal } from './comma';
import type { Overrides } from './layout';

const GLIMPSED_TOKENS = 500;
/** Each line is blank, or a comment that holds numbers and no words. */
const ONLY_COMMENTS = /^(?:[ \t]*(?:(?:#|\/\/)(?:[^\p{L}\n]|NA|\Be)*)?(?:\n|$)){1,200}$/u;
/** `times = [1`, `"times": [1` or `times <- c(1`. */
const NAMED_ARRAY = /\b(?!shape)([A-Za-z_]\w{0,40})["']? ?(?:=|:|<-) ?[\w.]{0,20}[[({]+\s{0,40}[-.\d]/g;
const CODE = /[[{][^\]}]{0,200}\d|\w\(\s*[-.\d]|=\s*\(/;
/** An item of a YAML or Markdown list, or R's `[1] …`. */
const ITEM = /^\s*(?:[-*•]|\[\d+\]) +[-+.]?\d[^\s]*(?: +(?:[-+.\d]|NA|#).*| \S+)?\s*$/;
/** A bracket that the line leaves open, with only numbers after it. */
const OPEN_BRACKET = /[[({][-+.,;\d\seE]*$/;

/** Whether lines show themselves to be a list before any table is tried. */
export function startsAsList(content: string[]): boolean {
  const first = content.findIndex((line) => /(?<![\w.])[-+.]?\d/.test(line));
  const opening = content.slice(Math.max(first - 1, 0), first + 1);
  const items = content.filter((line) => ITEM.test(line));
  return content.length < 2 || opening.some((line) => OPEN_BRACKET.test(line)) || 2 * items.length > content.length;
}

/** The text as one column of its numbers. */
export function listLayout(text: string, { separator, decimal }: Overrides): Layout | Refusal {
  const code = CODE.test(text);
  const commasInNumbers = separator !== ',' && (decimal === ',' || (!code && !commasSeparate(text)));
  // In `1,2, 3` a comma and a space part the numbers, so the other comma may too.
  const tight = commasInNumbers && !separator && !decimal && /\d, +-?\d/.test(text) && /\d+,(?!\d{3}\b)\d+/.exec(text);
  if (tight) return commaRefusal(tight[0], countLineEnds(text.slice(0, tight.index)) + 1, 'numbers', false);

  const rules: ListRules = { kind: 'list', commasInNumbers, code, comments: !ONLY_COMMENTS.test(text) };
  const cells: Sighting[] = [];
  for (const token of tokensOf(text, rules)) {
    if (!token.aside && cells.push({ line: 0, text: token.text }) === GLIMPSED_TOKENS) break;
  }
  const [column] = describeColumns([{ name: '', cells }]).columns;
  const numeric = cells.some((cell) => /\d/.test(cell.text));
  const names = Array.from(text.matchAll(NAMED_ARRAY), ([, name]) => name);
  const arrays = names.length > 1 ? [...new Set(names)] : undefined;
  // The pass gathers the evidence, as only it knows the lines.
  return { rules, columns: [{ ...column, numeric }], evidence: [{}], arrays, firstLine: 1, passedOver: [] };
}

/** Whether commas between digits part numbers: some run, such as `1,2,3`, is no number, or one long run is all. */
function commasSeparate(text: string): boolean {
  const runs = text.match(/\d[\d.]*(?:,[-.]?\d[\d.]*)*/g) ?? [];
  const isNumber = (run: string): boolean => readCell(run.replace(/\.$/, '')).kind === 'number';
  return runs.some((run) => run.includes(',') && !isNumber(run)) || (runs.length === 1 && /,.*,/.test(runs[0]));
}
