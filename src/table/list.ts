import { OMISSION } from './asides';
import { withoutInvisibles } from './cells/cell';
import type { ListRules } from './layout';
import { LETTER, NAME, numberPattern, STAMP } from './patterns';
import type { Batch } from './scan/batch';

/** A number in running text, or something else that may be mistaken for one. */
export interface Token {
  text: string;
  start: number;
  end: number;
  /** Why it is not data, if it is not. */
  aside?: string;
}

/** What looks like a number or holds one, and is not data. */
const NOT_DATA: [reason: string, pattern: RegExp][] = [
  ['comment', /(?<!\S)(?:#(?!\d)|\/\/)[^\r\n]*|\/\*[^]{0,2000}?\*\//],
  // R's `[1]` and `[1:4]`, a subscript or a size as in `x[4]`, and the number of an item in a list.
  ['index', /^[ \t#>]*\[\d+,?\](?=[ \t]+\S)|\[,\d+\]|\[1:\d+\]|(?<=[\w>])\[\d+\]|^[ \t]*\d+[.)](?= +[A-Za-z])/],
  // "Timings from 3 runs:" and "Run 2:".
  ['caption', new RegExp(String.raw`^[${LETTER} \t]{1,80} \d+(?: [${LETTER} ]{1,80})?:(?=\s)`)],
  // An argument after the array, as in `shape=(3,)`, and a size in a type, as in `[f64; 3]`.
  ['setting', /(?<=[\])], {0,9})\w+ ?= ?(?:\([\d, ]*\)|'[^'\n]*'|[\w.]+)(?= *[,)])/],
  ['size', /(?<=[<[][a-z:_]{1,12}\d{0,3}[;,] ?)\d+(?=[\]>] ?\w* ?[={])|^\d+-element|\([nN] ?= ?\d+\)/],
  [OMISSION, /(?<=[,\d] )(?:\.{3}|…)(?=,? +[-\d])/],
  ['date or time', new RegExp(STAMP)],
];
const GAP = String.raw`(?:NaN|nan|NA|N/A|n/a|None|null|NULL|nil|missing(?=[,\]])|undefined|[-+]?(?:[iI]nf|Infinity|∞))(?![${LETTER}\d_]|\.\w)`;

const LAST_IN_SERIES = /\d,? (?:and|or|&) $/;

const patterns = new Map<string, RegExp>();

/** The numbers in code or prose, with the gaps among them. Digits inside names are not numbers. */
export function* tokensOf(text: string, rules: Omit<ListRules, 'kind'>): Generator<Token> {
  for (const match of text.matchAll(patternFor(rules))) {
    const kind = match.findIndex((group, i) => i > 0 && group !== undefined);
    if (kind < 0) continue;
    const aside = NOT_DATA.at(kind - 1)?.[0];
    let literal = rules.code && !aside ? withoutType(match[0]) : match[0];
    // In "4.5, 6 and 8 mg" the unit belongs to all, and so is left off the last too.
    if (literal.includes(' ') && LAST_IN_SERIES.test(text.slice(Math.max(match.index - 8, 0), match.index))) {
      literal = literal.replace(/ [^\d±]+$/, '');
    }
    yield { text: literal, start: match.index, end: match.index + match[0].length, aside };
  }
}

/** Reads the numbers of a text into the batch, and returns how many lines it has. */
export function readList(source: string, rules: ListRules, batch: Batch): number {
  const text = withoutInvisibles(source);
  const lineEnds = /\r\n?|\n|$/g;
  let line = -1;
  let lineEnd = -1;
  for (const token of tokensOf(text, rules)) {
    for (; token.start > lineEnd; line++) lineEnd = lineEnds.exec(text)?.index ?? Infinity;
    if (token.aside) batch.passOver(line, token.aside, token.text);
    else batch.addRow([token.text], line);
  }
  return line + 1;
}

/** Has a group for each kind of what is not data, then one for numbers and gaps. Names match without a group. */
function patternFor({ commasInNumbers, comments }: Omit<ListRules, 'kind'>): RegExp {
  const key = `${commasInNumbers} ${comments}`;
  let pattern = patterns.get(key);
  if (!pattern) {
    const asides = NOT_DATA.map(([reason, { source }]) => `(${reason === 'comment' && !comments ? '(?!)' : source})`);
    pattern = new RegExp([...asides, `(${GAP}|${numberPattern(commasInNumbers)})`, NAME].join('|'), 'gmu');
    patterns.set(key, pattern);
  }
  return pattern;
}

/** `1_000`, `1.5f`, `2L` and `3.0_f64` as bare numbers. */
function withoutType(literal: string): string {
  return literal
    .replace(/(?<=\d)_(?=\d)/g, '')
    .replace(/(?<=[\d.])_?(?:[fFdDlLuUn]|[uU]?[lL]{1,2}|[fiu]\d\d?|dp)$/, '');
}
