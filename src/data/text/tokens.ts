// The tokens of code, JSON, prose and log lines. `scan/line-shape.ts` states which changes to a line of a log leave its
// tokens as they are, and must follow any change to these patterns.
import type { ValueSyntax } from './layout';
import { OMISSION } from './non-data';
import { GO_NAME, LETTER, NAME, numberPattern, STAMP, UUID } from './patterns';

export const DATE_OR_TIME = 'date or time';
export const FACTOR = 'factor or term after an array';

/** What looks like a number or holds one, and is not data, in code and prose. */
const NOT_DATA: [reason: string, pattern: RegExp][] = [
  ['comment', /(?<!\S)(?:#(?!\d)|\/\/)[^\r\n]*|\/\*[^]{0,2000}?\*\//],
  // R's `[1]` and `[1:4]`, a subscript or a size as in `x[4]`, and the number of an item in a list.
  [
    'index',
    /^[ \t#>]*\[\d+,?\](?=[ \t]+\S)|\[,\d+\]|\[1:\d+\]|(?<=[\w>])\[\d+\]|^[ \t]*\d+(?:\.(?= +[A-Za-z])|\)(?= +\S))/,
  ],
  ['caption', /^[ \t]*Columns? \d+(?: (?:through|and|to) \d+)?:?$/],
  // A size in a type, as in `[f64; 3]`.
  ['size', /(?<=[<[][a-z:_]{1,12}\d{0,3}[;,] ?)\d+(?=[\]>] ?\w* ?[={])|^\d+-element|\([nN] ?= ?\d+\)/],
  [FACTOR, /(?<=[\])]) ?(?:[*/]|[-+] ) ?[\d.]+(?:[eE][-+]?\d+)?/],
  [OMISSION, /(?<=[,\d] )(?:\.{3}|…)(?=,? +[-\d])/],
];
const WORD_END = String.raw`(?![${LETTER}\d_]|\.\w)`;
export const GAP = String.raw`(?:NaN|nan|NA|N/A|n/a|ND|BDL|None|null|NULL|nil|missing(?=[,\]])|undefined|[-+]?(?:[iI]nf|Infinity|∞))${WORD_END}`;
const INITIAL = String.raw`${LETTER}\u3040-\u9fff_`;
const ASSIGNS = String.raw`(?:<-|:=|=(?!=)|:(?![:/\\]))`;
const KEY = String.raw`(?:[${INITIAL}][${INITIAL}\d./-]{0,60}(?:\[\d*\])?|"[^"\r\n]{1,200}(?<!\\)"|'[^'\r\n]{1,200}(?<!\\)') {0,20}${ASSIGNS}|<[A-Za-z][\w:-]*>(?=[-\d.][^<\n]*</)`;
/** "Timings from 3 runs:" and "Run 2:", and a number as the key of a dictionary. */
const CAPTION = String.raw`^[${LETTER}][${LETTER} \t]{0,80}(?: \d+(?: [${LETTER} ]{1,80})?)?:(?=\s)`;
const NUMERIC_KEY = String.raw`(?<![\d:.])-?\d+(?:\.\d+)? ?:(?=\s|\d+\.|[-[{(])`;
const QUOTED = String.raw`"(?:[^"\\\r\n]|\\.){0,2000}"|'(?:[^'\\\r\n]|\\.){0,2000}'`;

/** In a log, `took 3 apples` has a unit as `took 3 ms` has. */
export const PLURAL = String.raw`[a-z]{2,}[^\Wsaiu]s(?=\.?$|[,;)])`;

export const TOKEN_KINDS = [
  ...NOT_DATA.map(([reason]) => reason),
  DATE_OR_TIME,
  'key',
  'quoted',
  'number',
  'word',
  'open',
  'close',
];
export const PLACES = ['outside', 'after a key', 'in brackets'] as const;
const patterns = new Map<string, RegExp>();

/** Has one group for each of `TOKEN_KINDS`. Inside brackets and after a key, quotes hold text. */
export function patternFor(syntax: ValueSyntax, place: (typeof PLACES)[number]): RegExp {
  const isInside = place !== 'outside';
  const isList = syntax.kind === 'list';
  const hasCommas = isList ? syntax.commasInNumbers : place !== 'in brackets';
  const hasComments = isList && syntax.comments;
  const id = [isList, hasCommas, hasComments, isInside].join();
  let pattern = patterns.get(id);
  if (!pattern) {
    const unless = (isOff: boolean, source: string): string => (isOff ? '(?!)' : source);
    const number = isList
      ? numberPattern(hasCommas)
      : String.raw`(?!${UUID})(?:${numberPattern(hasCommas)})(?:(?<=\d) ${PLURAL})?`;
    const key = isList ? KEY : `(?!${GO_NAME})(?:${KEY})`;
    const sources = [
      ...NOT_DATA.map(([reason, { source }]) => unless(!isList || (reason === 'comment' && !hasComments), source)),
      STAMP,
      [unless(!isList, CAPTION), key, unless(!isList && !isInside, NUMERIC_KEY)].join('|'),
      unless(!isInside, QUOTED),
      `${unless(!isList && !isInside, GAP)}|${number}`,
      isList ? String.raw`${NAME}(?:\.${NAME})*` : String.raw`${GO_NAME}|${UUID}|[${LETTER}_/][${LETTER}\d_./-]*`,
      String.raw`[[({]`,
      String.raw`[\])}]`,
    ];
    patterns.set(id, (pattern = new RegExp(sources.map((source) => `(${source})`).join('|'), 'gmu')));
  }
  return pattern;
}
