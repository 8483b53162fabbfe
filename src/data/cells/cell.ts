import { convert, DURATION_UNIT } from './units';

/** A decimal mark. */
export type DecimalMark = '.' | ',';

/**
 * What a cell holds. `missing` is blank or a usual sign for a gap; `word` is any other text without digits;
 * `unreadable` holds a value, or at least a digit, but is not a number.
 */
export type Cell = { kind: 'missing' | 'word' | 'unreadable' } | Numeral;

/** A number as it is written, with its value under each decimal mark: NaN where that mark cannot be meant. */
export interface Numeral extends Record<DecimalMark, number> {
  kind: 'number';
  /** Empty for a bare number. */
  unit: string;
  /** As in `9.81 ± 0.02` and `9.81(2)`. */
  error?: Record<DecimalMark, number>;
  /** The value lies above the number (1), as in `32+`, or below it (−1), as in `<0.05`. */
  censored?: 1 | -1;
  /** A way of writing that a note should own up to: `(4.5)` for a negative, or a footnote's sign. */
  custom?: 'debit' | 'footnote';
}

const WHOLE = /^-?\d{1,300}$/;
const CLEAR_DECIMAL = /^-?\d{1,300}\.(?:\d\d?|\d{4,})$/;
const CURRENCY = String.raw`[A-Z]{0,3}\p{Sc}|(?:USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|SEK|NOK|DKK|PLN|BRL|kr|Rs)\.?`;
const NUMERAL = new RegExp(
  String.raw`^([-+]?)(?:(${CURRENCY}) ?([-+]?))?([.,]?\d[\d.,' ]{0,1100}?)` +
    String.raw`(?:(?:[eEdD]| ?[x×*·] ?10\^)([-+]?\d+))?` +
    String.raw`(?: ?([\p{L}\p{Sc}%‰°℃℉][\p{L}\p{Sc}%°/·²³⁻¹]{0,15}(?:\^-?\d|(?<=m|/s)[23])?))?$`,
  'u',
);
const DIGITS: Record<DecimalMark, { bare: RegExp; grouped: RegExp }> = {
  '.': { bare: /^\d*\.?\d*$/, grouped: /^[1-9](?:\d{0,2}([,' ])\d{3}(?:\1\d{3})*|\d?(?:,\d\d)+,\d{3})(?:\.\d*)?$/ },
  ',': { bare: /^\d*(?:,\d+)?$/, grouped: /^[1-9]\d{0,2}([.' ])\d{3}(?:\1\d{3})*(?:,\d+)?$/ },
};
const DURATION_PART = new RegExp(String.raw`(\d+(?:[.,]\d+)?) ?(${DURATION_UNIT}),? ?`, 'gy');
const PLUS_MINUS = /^\(?(.+?) ?(?:±|\+\/-|\+-) ?([^()]+?)(?:\) ?(?:(?:[eE]|[x×*·] ?10\^)([-+]?\d+))? ?(.*))?$/;
const LAST_DIGITS = /^([-+]?\d+(?:[.,](\d+))?)\((\d+)\)((?:[eE][-+]?\d+)?)(.*)$/;
const CENSORED = /^(?:([<≤])|[>≥])=? ?(.+)$|^(.*\d) ?\+$/;
const DEBIT = /^(\p{Sc}?) ?\(([^-+].*)\)$|^(.*\d)-$/u;
const FOOTNOTE = /^(.*\d.*?) ?(?:[*†‡§#]{1,3}|\[\w{1,2}\]|[ᵃᵇᶜᵈᵉ])$/;
/** Words that stand for a value out of an instrument's reach, which is not the same as no value. */
const OUT_OF_REACH =
  /^(?:[<>] ?\p{L}+|n\.? ?d\.?|b\.?d\.?l\.?|bl[dq]|bql|l?lo[dq]|tntc|tr|trace|dnf|ol|ovr?fl\w*|over(?:flow|load|range)?|under(?:flow|range)|saturated|time(?:d )?out|undetermined|undetect\w+|non-?detect\w*|not detect\w+|(?:below|above) (?:\p{L}+ )?(?:limit|detection|lo[dq]))$/iu;
const TRUTH = /^(?:(true|yes|y|t|wahr|ja|vrai|oui|vero|s[iìí]|verdadero)|false|no|n|f|falsch|nein|faux|non|falso)$/i;
const INFINITE = /^[-+]?\.?(?:inf|infinity|∞)$/i;
const GAP = new RegExp(
  String.raw`^(?:[-.?_*/\\ ]*|<?n[./]?a\.?>?|n/d|-?\.?nan|nat|null|\\N|nil|none|undefined|missing|unknown|absent|pending` +
    String.raw`|failed|tbd|k\.a\.|#[\p{L}/ ]+0?[!?]|#n/?[avd]|#+|err:\d{3})$`,
  'iu',
);
// eslint-disable-next-line no-control-regex -- terminal colours, NULs and invisible marks are what it removes
const INVISIBLE = /\x1b\[[\d;]*m|[\0\x1a\ufeff\u200b\u200e\u200f]/g;
const NOT_PRINTABLE_ASCII = /[^ -~]/;

/** Reads text that has been through `clean`. */
export function readCell(text: string): Cell {
  // The commonest cells need none of the long patterns, which take milliseconds to compile.
  if (WHOLE.test(text)) return { kind: 'number', '.': Number(text), ',': Number(text), unit: '' };
  if (CLEAR_DECIMAL.test(text)) return { kind: 'number', '.': Number(text), ',': NaN, unit: '' };
  const ascii = NOT_PRINTABLE_ASCII.test(text) ? withAsciiSigns(text) : text;
  const numeral = /\d/.test(ascii) && (readQuantity(ascii) ?? readMeasurement(ascii) ?? readAnnotated(ascii));
  if (numeral) return numeral;
  if (GAP.test(ascii)) return { kind: 'missing' };
  return { kind: /\p{N}/u.test(ascii) || INFINITE.test(ascii) || isFormula(ascii) ? 'unreadable' : 'word' };
}

/** `1O.5` and `inf` are spoilt values. `CO2`, `2019 total` and R's `[,1]` are names. */
export function isName(text: string, { kind }: Cell): boolean {
  return kind === 'word' || (kind === 'unreadable' && /^(?![-+]?inf|=)(?:[^\d<>~]*\p{L}|.*\p{L}{2}|\[,)/iu.test(text));
}

/** A spreadsheet's formula in place of its result. */
export function isFormula(text: string): boolean {
  return /^=[\w($'+-]/.test(text);
}

/** Whether a word such as `ND` stands for a value that was too small or too large to measure. */
export function isOutOfReach(word: string): boolean {
  return OUT_OF_REACH.test(word);
}

/** 1 for true and yes, 0 for false and no, and else NaN. */
export function readTruth(word: string): number {
  const match = TRUTH.exec(word);
  return match ? Number(match[1] !== undefined) : NaN;
}

/** Text without its outer spaces and without what cannot be seen. */
export function clean(text: string): string {
  return (NOT_PRINTABLE_ASCII.test(text) ? withoutInvisibles(text).normalize() : text).trim();
}

export function withoutInvisibles(text: string): string {
  return text.replace(INVISIBLE, '');
}

function readQuantity(text: string): Numeral | undefined {
  return readNumeral(text) ?? readDuration(text);
}

function readNumeral(text: string): Numeral | undefined {
  const match = NUMERAL.exec(text);
  if (!match) return undefined;
  const [, outerSign, currency = '', innerSign = '', digits, exponent, suffix = ''] = match;
  if ((outerSign && innerSign) || (currency && suffix)) return undefined;
  const valueWith = (mark: DecimalMark): number => {
    const { bare, grouped } = DIGITS[mark];
    let plain = digits;
    if (!bare.test(digits)) {
      if (exponent || !grouped.test(digits)) return NaN;
      plain = digits.replace(mark === '.' ? /[,' ]/g : /[.' ]/g, '');
    }
    const value = Number(`${outerSign}${innerSign}${plain.replace(',', '.')}e${exponent ?? 0}`);
    return Number.isFinite(value) ? value : NaN;
  };
  const numeral: Numeral = { kind: 'number', '.': valueWith('.'), ',': valueWith(','), unit: currency || suffix };
  return Number.isNaN(numeral['.']) && Number.isNaN(numeral[',']) ? undefined : numeral;
}

/** `1h2m3s` and `1 min 55 s`, in seconds. */
function readDuration(text: string): Numeral | undefined {
  if (!/^\d[\d.,]* ?\D+\d/.test(text)) return undefined;
  const parts = [...text.matchAll(DURATION_PART)];
  if (parts.length < 2 || parts.map(([part]) => part).join('') !== text) return undefined;
  const total = (mark: DecimalMark): number =>
    parts.reduce((sum, [, digits, unit]) => sum + convert(readNumeral(digits)?.[mark] ?? NaN, unit, 's'), 0);
  return { kind: 'number', '.': total('.'), ',': total(','), unit: 's' };
}

/** `9.81 ± 0.02 m`, `9.81 ± 2%`, `(9.81 ± 0.02)e3` and `9.81(2)`. */
function readMeasurement(text: string): Numeral | undefined {
  const short = LAST_DIGITS.exec(text);
  if (short) {
    const [, digits, decimals = '', last, exponent, unit] = short;
    const value = readNumeral(digits + exponent + unit);
    // Digits after a thousands mark are no decimals: 1,234(5) may be 1234 ± 5.
    const sizeWith = (mark: DecimalMark): number =>
      Number(`${last}e${Number(exponent.slice(1)) - (digits.includes(mark) ? decimals.length : 0)}`);
    return value && { ...value, error: { '.': sizeWith('.'), ',': sizeWith(',') } };
  }
  const [, left = '', right = '', exponent, outerUnit = ''] = PLUS_MINUS.exec(text) ?? [];
  const [value, error] = [left, right].map((part) => readQuantity(exponent ? `${part}e${exponent}` : part));
  if (!value || !error) return undefined;
  const isRelative = error.unit === '%' && value.unit !== '%';
  const unit = value.unit || (isRelative ? '' : error.unit) || outerUnit;
  const sizeWith = (mark: DecimalMark): number =>
    isRelative ? Math.abs(value[mark] * error[mark]) / 100 : convert(error[mark], error.unit || unit, unit);
  const sizes = { '.': sizeWith('.'), ',': sizeWith(',') };
  const valueWith = (mark: DecimalMark): number => (Number.isNaN(sizes[mark]) ? NaN : value[mark]);
  if (Number.isNaN(valueWith('.')) && Number.isNaN(valueWith(','))) return undefined;
  return { kind: 'number', '.': valueWith('.'), ',': valueWith(','), unit, error: sizes };
}

/** A number with a sign beside it: a limit, an accountant's negative or a footnote. */
function readAnnotated(text: string): Numeral | undefined {
  const marked = (inner: string, marks: Partial<Numeral>): Numeral | undefined => {
    const numeral = readQuantity(inner);
    return numeral && { ...numeral, ...marks };
  };
  const [limit, debit, footnote] = [CENSORED, DEBIT, FOOTNOTE].map((pattern) => pattern.exec(text));
  if (limit) return marked(limit[2] ?? limit[3], { censored: limit[1] ? -1 : 1 });
  if (debit) return marked(`-${debit[3] ?? debit[1] + debit[2]}`, { custom: 'debit' });
  return footnote ? marked(footnote[1], { custom: 'footnote' }) : undefined;
}

/** Not NFKC, which would turn 10² into 102. */
function withAsciiSigns(text: string): string {
  return text
    .replace(/(?<=[x×*·] ?10)[⁻⁰¹²³⁴-⁹]+/, (exponent) => `^${exponent.normalize('NFKC')}`)
    .replace(/[−–—‐‑]/g, '-')
    .replace(/[\u00a0\u2009\u202f]/g, ' ')
    .replace(/’/g, "'")
    .replace(/[！-～]/g, (wide) => String.fromCharCode(wide.charCodeAt(0) - 0xfee0));
}
