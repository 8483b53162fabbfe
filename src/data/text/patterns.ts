import { DURATION_UNIT, KNOWN_UNIT } from '../cells/units';

/*
 * Pieces of the patterns that find numbers in running text, as sources for `RegExp` with the `u` flag. They use
 * short ranges for letters and digits, because each \p{L} adds about a millisecond to compiling a pattern.
 */

/** For a character class: the letters of scripts that put spaces between words. */
export const LETTER = String.raw`A-Za-zµÀ-ÖØ-öø-\u1fff\uac00-\ud7af`;
const DIGIT = String.raw`\d０-９`;
const CURRENCY = '$¢£¥₠-₿';

export const MONTH = '(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}';
const CLOCK = String.raw`\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?(?:Z| ?[-+]\d\d:?\d\d| ?[AP]M)?`;
const DAY = String.raw`\d{1,4}[-/.](?:\d\d?|${MONTH})[-/.]\d{1,4}|${MONTH} {1,2}\d\d?,? (?:\d{4}|(?=${CLOCK}))|\d\d? ${MONTH} \d{4}`;
export const ADDRESS = String.raw`\d{1,3}(?:\.\d{1,3}){3}(?::\d+)?`;
const GROUPED = String.raw`\d{1,3}(?:\.\d{3})+,\d`;
/** The start of `1 234,5`, where semicolons set it off and so the space cannot part two numbers. */
const SPACED_THOUSANDS = String.raw`(?:(?<=(?:^|; ?)-?)\d{1,3}(?: \d{3})* (?=\d{3},\d+ ?(?:;|$)))?`;

/** Dates, times of day, addresses and version numbers. */
export const STAMP = String.raw`(?!${GROUPED})(?:${ADDRESS}|(?:${DAY})(?:[T :]?${CLOCK})?|${CLOCK})(?!\d)`;

export const UUID = String.raw`[\da-fA-F]{8}(?:-[\da-fA-F]{4}){3}-[\da-fA-F]{12}(?![\w./-])`;

/** The name of a Go benchmark with its parameters: `BenchmarkSort/size=100-8`. */
export const GO_NAME = String.raw`^Benchmark\w*/\S*`;

/** A word, with any digits that belong to it: `x2`, `v1.2`, `COVID-19`. */
export const NAME = String.raw`[${LETTER}_][${LETTER}\d_]*(?:[-.]\d[${LETTER}\d_]*){0,20}`;

/**
 * Whatever starts like a number, up to where it clearly ends. It takes in `<0.05`, `1O.5` and `3-4` whole, so that
 * they are refused and not read in part.
 */
export function numberPattern(commasInNumbers: boolean): string {
  const bound = String.raw`(?:[<≤≥~≈] ?|(?<![-=>\w])>(?! ))?`;
  const start = String.raw`[-+−–]?[${CURRENCY}]?-?${commasInNumbers ? SPACED_THOUSANDS : ''}\.?[${DIGIT}]`;
  const joiner = String.raw`(?:[-+/:^±\u00a0\u202f${commasInNumbers ? ",'’" : ''}]| ?(?:±|\+/?-) ?| ?[x×*·] ?10\^[-−+]?)(?=\d)| ?[x×·] ?10[⁻⁰¹⁴-⁹²³]+|\(\d{1,3}\)|\+(?![-\d])`;
  const rest = String.raw`(?:[${LETTER}${DIGIT}${CURRENCY}_%‰°²³½¼¾]|\.(?=[\deEf])|${joiner}|/(?=[A-Za-z])){0,1200}`;
  const duration = String.raw`\d+ ?${DURATION_UNIT}(?: \d[\d.]* ?${DURATION_UNIT}(?![/\d]))+`;
  return String.raw`(?=\d+ ?(?:[dh]|m(?:in|\b)))${duration}|${bound}${start}${rest}(?: (?:${KNOWN_UNIT}|[€£](?!\d)))?`;
}
