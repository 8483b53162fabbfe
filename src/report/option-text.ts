import type { Option } from '../protocol/declaration';

/** Stands for null, which switches off what would be inferred. */
export const NONE = 'none';

/**
 * An option's value as typed in the panel or on the command line. Text that does not parse is returned as it is,
 * so that the engine's check names the fault. Empty text leaves the option out.
 */
export function parseOption({ kind, whenEmpty }: Pick<Option, 'kind'> & { whenEmpty?: string }, text: string): unknown {
  if (text.trim() === '') return undefined;
  if (text.trim() === whenEmpty) return {};
  if (kind === 'number') return parseNumber(text) ?? text;
  if (kind === 'range') return parseRange(text) ?? text;
  if (kind === 'choice' || kind === 'formula') return text;
  if (kind === 'flag') return { true: true, yes: true, false: false, no: false }[text] ?? text;
  if (kind === 'names') return text.split(/[;,]/).flatMap((name) => name.trim() || []);
  if (kind === 'list') {
    // A comma is a decimal mark only beside semicolons, or after a lone 0.
    const numbers = text
      .split(/;|(?<![\d.])0,\d/.test(text) ? /[;\s]+/ : /[,\s]+/)
      .flatMap((each) => (each ? [parseNumber(each.replace(/,$/, ''))] : []));
    return numbers.includes(undefined) ? text : numbers;
  }

  const parse = { numbers: parseNumber, ranges: parseRange, formulas: trimmed, measurements: trimmed }[kind];
  // A comma separates entries only before the next "name =", since it may also be a decimal mark.
  const entries = text
    .split(/[;\n]|,(?=\s*[^\s\d,;=][^,;=<>!]*=(?!=))(?![^(]*\))/)
    .filter((entry) => entry.trim() !== '')
    .map((entry): [string, unknown] => {
      const [, name = '', value = ''] = /^\s*([^=]*[^=\s])\s*=(.*)$/.exec(entry) ?? [];
      return [name, name ? parse(value) : undefined];
    });
  return entries.every(([, value]) => value !== undefined) ? Object.fromEntries(entries) : text;
}

function trimmed(text: string): string {
  return text.trim();
}

/** "-999; ND" as a list of numbers and words. */
export function parseCodes(text: string): (string | number)[] {
  return text.split(/;|,\s/).flatMap((code) => parseNumber(code) ?? (code.trim() || []));
}

/** The inverse of `parseOption`. */
export function printOption(
  value: unknown,
  { kind, whenEmpty = '' }: Partial<Pick<Option, 'kind'>> & { whenEmpty?: string } = {},
): string {
  if (typeof value === 'number' || typeof value === 'string' || typeof value === 'boolean') return String(value);
  if (value === undefined || value === null) return '';
  if (Array.isArray(value) && (kind === 'list' || kind === 'names')) return value.join('; ');
  if (Array.isArray(value)) return value.map((end) => (Number.isFinite(end) ? String(end) : '')).join('..');
  return (
    Object.entries(value)
      .map(([name, entry]) => `${name} = ${entry === null ? NONE : printOption(entry)}`)
      .join('; ') || whenEmpty
  );
}

/** Takes a decimal comma too, except where it could be a thousands mark, as in 1,250. */
export function parseNumber(text: string): number | undefined {
  const typed = text.trim().replaceAll('−', '-');
  if (!/^[-+]?(\d+([.,]\d*)?|[.,]\d+)(e[-+]?\d+)?$/i.test(typed) || /^[-+]?[1-9]\d{0,2},\d{3}$/.test(typed))
    return undefined;
  const value = Number(typed.replace(',', '.'));
  return Number.isFinite(value) ? value : undefined;
}

/** "0..10", "0 to 10", "0-10" or "0:10"; an end that is left out is open. */
function parseRange(text: string): (number | null)[] | undefined {
  const ends = text.split(/\.\.|to|:|–|(?<=\d\s*)-/).map((end) => (end.trim() === '' ? null : parseNumber(end)));
  return ends.length === 2 && !ends.includes(undefined) ? (ends as (number | null)[]) : undefined;
}
