/** A decimal mark. */
export type Mark = '.' | ',';

/**
 * What a cell holds. `missing` is blank or a usual sign for a gap; `word` is any other text without digits;
 * `unreadable` holds a value, or at least a digit, but is not a number.
 */
export type Cell = { kind: 'missing' | 'word' | 'unreadable' } | Numeral;

/** A number as it is written, with its value under each decimal mark: NaN where that mark cannot be meant. */
export interface Numeral extends Record<Mark, number> {
  kind: 'number';
  /** Empty for a bare number. */
  unit: string;
}

const WHOLE = /^-?\d{1,300}$/;
const CLEAR_DECIMAL = /^-?\d{1,300}\.(?:\d\d?|\d{4,})$/;
const CURRENCY = String.raw`[A-Z]{0,3}\p{Sc}|(?:USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|SEK|NOK|DKK|PLN|BRL|kr|Rs)\.?`;
const NUMERAL = new RegExp(
  String.raw`^([-+]?)(?:(${CURRENCY}) ?([-+]?))?([.,]?\d[\d.,' ]{0,1100}?)` +
    String.raw`(?:(?:[eEdD]| ?[x×*] ?10\^)([-+]?\d+))?` +
    String.raw`(?: ?([\p{L}\p{Sc}%‰°℃℉][\p{L}\p{Sc}%°/·²³⁻¹]{0,15}(?:\^-?\d|(?<=m|/s)[23])?))?$`,
  'u',
);
const DIGITS: Record<Mark, { bare: RegExp; grouped: RegExp }> = {
  '.': { bare: /^\d*\.?\d*$/, grouped: /^[1-9](?:\d{0,2}([,' ])\d{3}(?:\1\d{3})*|\d?(?:,\d\d)+,\d{3})(?:\.\d*)?$/ },
  ',': { bare: /^\d*(?:,\d+)?$/, grouped: /^[1-9]\d{0,2}([.' ])\d{3}(?:\1\d{3})*(?:,\d+)?$/ },
};
const MINUTES_AND_SECONDS = /^(\d+)m ?(\d+(?:[.,]\d+)?s)$/;
const BRACKETED_AMOUNT = /^(\p{Sc}?) ?\((.+)\)$/u;
const INFINITE = /^[-+]?\.?(?:inf|infinity|∞)$/i;
const GAP = new RegExp(
  String.raw`^(?:[-.?_*/\\ ]*|<?n[./]?[ad]\.?>?|-?\.?nan|nat|null|\\N|nil|none|undefined|missing|unknown|absent|pending` +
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
  const numeral = /\d/.test(ascii) && (readNumeral(ascii) ?? readDuration(ascii) ?? readDebit(ascii));
  if (numeral) return numeral;
  if (GAP.test(ascii)) return { kind: 'missing' };
  return { kind: /\p{N}/u.test(ascii) || INFINITE.test(ascii) ? 'unreadable' : 'word' };
}

/** Text without its outer spaces and without what cannot be seen. */
export function clean(text: string): string {
  return (NOT_PRINTABLE_ASCII.test(text) ? withoutInvisibles(text).normalize() : text).trim();
}

export function withoutInvisibles(text: string): string {
  return text.replace(INVISIBLE, '');
}

function readNumeral(text: string): Numeral | undefined {
  const match = NUMERAL.exec(text);
  if (!match) return undefined;
  const [, outerSign, currency = '', innerSign = '', digits, exponent, suffix = ''] = match;
  if ((outerSign && innerSign) || (currency && suffix)) return undefined;
  const valueWith = (mark: Mark): number => {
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

/** `1m2.5s`, as the shell's `time` prints it. */
function readDuration(text: string): Numeral | undefined {
  const match = MINUTES_AND_SECONDS.exec(text);
  const seconds = match && readNumeral(match[2]);
  if (!seconds) return undefined;
  const whole = 60 * Number(match[1]);
  return { ...seconds, '.': whole + seconds['.'], ',': whole + seconds[','] };
}

/** `($12.50)`, an accountant's negative. Without a currency, brackets could mean anything. */
function readDebit(text: string): Numeral | undefined {
  const match = BRACKETED_AMOUNT.exec(text);
  return match && /\p{Sc}/u.test(text) ? readNumeral(`-${match[1]}${match[2]}`) : undefined;
}

/** Not NFKC, which would turn 10² into 102. */
function withAsciiSigns(text: string): string {
  return text
    .replace(/[−–—‐‑]/g, '-')
    .replace(/[\u00a0\u2009\u202f]/g, ' ')
    .replace(/’/g, "'")
    .replace(/[！-～]/g, (wide) => String.fromCharCode(wide.charCodeAt(0) - 0xfee0));
}
