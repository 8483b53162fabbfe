import { OMISSION } from './asides';
import { withoutInvisibles } from './cells/cell';
import { KNOWN_UNIT } from './cells/units';
import type { ListRules } from './layout';
import type { Batch } from './scan/batch';

/** A number in running text, or something else that may be mistaken for one. */
export interface Token {
  text: string;
  start: number;
  end: number;
  /** Why it is not data, if it is not. */
  aside?: string;
}

const MONTH = '(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}';
const CLOCK = String.raw`\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?(?:Z| ?[-+]\d\d:?\d\d| ?[AP]M)?`;
const DAY = String.raw`\d{1,4}[-/.](?:\d\d?|${MONTH})[-/.]\d{1,4}|${MONTH} {1,2}\d\d?,? (?:\d{4}|(?=${CLOCK}))|\d\d? ${MONTH} \d{4}`;
const ADDRESS = String.raw`\d{1,3}(?:\.\d{1,3}){3}(?::\d+)?`;
const GROUPED = String.raw`\d{1,3}(?:\.\d{3})+,\d`;
/** The start of `1 234,5`, where semicolons set it off and so the space cannot part two numbers. */
const SPACED_THOUSANDS = String.raw`(?:(?<=(?:^|; ?)-?)\d{1,3}(?: \d{3})* (?=\d{3},\d+ ?(?:;|$)))?`;

/** The source of a pattern for dates, times of day, addresses and version numbers. */
export const STAMP = String.raw`(?!${GROUPED})(?:${ADDRESS}|(?:${DAY})(?:[T :]?${CLOCK})?|${CLOCK})(?!\d)`;

/**
 * The source of a pattern for whatever starts like a number, up to where it clearly ends. It takes in `<0.05`,
 * `1O.5` and `3-4` whole, so that they are refused and not read in part.
 */
export function numberPattern(commasInNumbers: boolean): string {
  const joiner = commasInNumbers ? String.raw`[-+/:^'’,±\u00a0\u202f]` : String.raw`[-+/:^±\u00a0\u202f]`;
  const tail = String.raw`(?:[\p{L}\p{N}_%‰°\p{Sc}]|\.(?=[\p{N}eEf])|(?:${joiner}| ± )(?=\p{N})|/(?=\p{L})){0,1200}`;
  return String.raw`(?:[<≤≥~≈]|(?<![-=>\w])>(?! ))?[-+−–]?\p{Sc}?-?${commasInNumbers ? SPACED_THOUSANDS : ''}\.?\p{Nd}${tail}(?: (?:${KNOWN_UNIT}|[€£](?!\d)))?`;
}

/** What looks like a number or holds one, and is not data. */
const NOT_DATA: [reason: string, pattern: RegExp][] = [
  ['comment', /(?<!\S)(?:#(?!\d)|\/\/)[^\r\n]*|\/\*[^]{0,2000}?\*\//],
  // R's `[1]` and `[1:4]`, a subscript or a size as in `x[4]`, and the number of an item in a list.
  ['index', /^[ \t#>]*\[\d+,?\](?=[ \t]+\S)|\[,\d+\]|\[1:\d+\]|(?<=[\w>])\[\d+\]|^[ \t]*\d+[.)](?= +\p{L})/u],
  // "Timings from 3 runs:" and "Run 2:".
  ['caption', /^[ \t]*\p{L}[\p{L} ]{0,80} \d+(?: [\p{L} ]{1,80})?:(?=\s)/u],
  // An argument after the array, as in `shape=(3,)`, and a size in a type, as in `[f64; 3]`.
  ['setting', /(?<=[\])], {0,9})\w+ ?= ?(?:\([\d, ]*\)|'[^'\n]*'|[\w.]+)(?= *[,)])/],
  ['size', /(?<=[<[][a-z:_]{1,12}\d{0,3}[;,] ?)\d+(?=[\]>] ?\w* ?[={])|^\d+-element/],
  [OMISSION, /(?<=[,\d] )(?:\.{3}|…)(?=,? +[-\d])/],
  ['date or time', new RegExp(STAMP)],
];
const GAP = String.raw`(?:NaN|nan|NA|N/A|n/a|None|null|NULL|nil|missing(?=[,\]])|undefined|[-+]?(?:[iI]nf|Infinity|∞))(?![\p{L}\p{N}_.])`;
const NAME = String.raw`[\p{L}_][\p{L}\p{N}_]*(?:(?:\.(?=\p{N})|-(?=\p{N}))\p{N}[\p{L}\p{N}_]*)*`;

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
