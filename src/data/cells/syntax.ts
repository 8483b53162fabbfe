import type { Format } from '../../protocol/request';
import { commonest } from '../commonest';
import type { DecimalMark, Numeral } from './cell';
import { convertTime, type TimeKind } from './time';
import { convert, dimensionOf } from './units';

/** A cell that a message can point to. */
export interface Sighting {
  line: number;
  text: string;
}

/** What a column's cells show of how it writes numbers. */
export interface Evidence {
  /** The number that gives the column its unit. */
  first?: Sighting & { unit: string };
  /** A number that only one decimal mark can explain, such as `4,5`. */
  proof?: Sighting & { mark: DecimalMark };
  /** A number that the two marks explain differently, such as `1,234`. */
  doubt?: Sighting;
  /** A whole number that would hardly stand among numbers with three decimals, such as `950` beside `1.250`. */
  whole?: Sighting;
  custom?: Sighting & Pick<Numeral, 'custom'>;
}

/** How a column writes numbers. */
export interface Syntax {
  mark: DecimalMark;
  /** Undefined until a number has been seen. */
  unit?: string;
  /** False while `mark` is only a working assumption, which a doubtful number must not rest on. */
  trusted: boolean;
  /** Its cells are not numbers, but stand for them. */
  holds?: TimeKind | 'truth';
  /** A number that `mark` cannot explain is read with the other mark. */
  eitherMark?: boolean;
  ignoresUnits?: boolean;
}

/** What is known of a column's syntax from outside it. */
export interface Surroundings {
  format: Format;
  semicolons: boolean;
  /** The marks that the table's columns prove. */
  proven: DecimalMark[];
}

/** Adds a cell to the evidence, where it is the first of its kind. */
export function observe(evidence: Evidence, numeral: Numeral, text: string, line: number): void {
  evidence.first ??= { line, text, unit: numeral.unit };
  const mark = provenMark(numeral);
  if (mark) evidence.proof ??= { line, text, mark };
  else if (numeral['.'] !== numeral[',']) evidence.doubt ??= { line, text };
  if (numeral.custom) evidence.custom ??= { line, text, custom: numeral.custom };
}

/** The evidence of a column's first numbers. Only the commonest unit and mark count, so a slip is refused. */
export function weigh(numbers: (Sighting & { numeral: Numeral })[]): Evidence {
  const dimension = commonest(numbers.map(({ numeral }) => dimensionOf(numeral.unit)));
  const mark = commonest(numbers.flatMap(({ numeral }) => provenMark(numeral) ?? []));
  const evidence: Evidence = {};
  // Beside 1.250, whose last zero is kept, any short whole number is out of place; else only one of three digits.
  const keepsZeros = numbers.some(({ text }) => /\.\d\d0$/.test(text));
  for (const { numeral, text, line } of numbers) {
    const agrees = dimensionOf(numeral.unit) === dimension && (provenMark(numeral) ?? mark) === mark;
    if (agrees) observe(evidence, numeral, text, line);
    if ((keepsZeros ? /^[1-9]\d{0,2}$/ : /^[1-9]\d\d$/).test(text)) evidence.whole ??= { line, text };
  }
  return evidence;
}

export function syntaxOf(
  evidence: Evidence,
  { format, semicolons, proven }: Surroundings,
  holds: Syntax['holds'],
  isAbscissa: boolean,
): Syntax {
  const { first, proof, doubt, whole } = evidence;
  if (holds) {
    const stated = holds === 'clock' ? format.clock && format.clock === 'm:ss' : format.dayFirst;
    const order = stated === undefined ? proof?.mark : stated ? ',' : '.';
    // Readings that start at 08:15 are by the time of day, and those that start at 0:30 may be by a stopwatch.
    const isDaytime = holds === 'clock' && isAbscissa && /^(?:0[6-9]|1\d|2[0-3]):/.test(first?.text ?? '');
    return { mark: order ?? '.', trusted: order !== undefined || isDaytime, holds, unit: '' };
  }
  const { decimal, ignoreUnits } = format;
  const own = { unit: first?.unit, ignoresUnits: ignoreUnits, eitherMark: decimal === 'both' };
  const decided = decimal === 'both' ? '.' : (decimal ?? proof?.mark);
  if (decided) return { ...own, mark: decided, trusted: true };
  if (doubt?.text.includes(',')) return { ...own, mark: proven[0] ?? ',', trusted: proven.length === 1 };
  // `1.250` is a decimal, unless decimal commas, semicolons or a bare `950` suggest that it may be 1250.
  const european = proven.includes(',') || ((semicolons || Boolean(doubt && whole)) && !proven.includes('.'));
  return { ...own, mark: european && !doubt ? ',' : '.', trusted: !european };
}

/** A numeral's value, or its error, in its column's unit. NaN where it does not follow the column's syntax. */
export function valueIn(numeral: Numeral, syntax: Syntax, part: Record<DecimalMark, number> = numeral): number {
  const { mark, unit = '', holds, eitherMark, ignoresUnits } = syntax;
  const value = eitherMark
    ? Math.abs(part[',']) < Math.abs(part['.']) || Number.isNaN(part['.'])
      ? part[',']
      : part['.']
    : part[mark];
  if (holds && holds !== 'truth') return convertTime(value, numeral.unit, holds);
  const converted = convert(value, numeral.unit, unit);
  return ignoresUnits && Number.isNaN(converted) ? value : converted;
}

function provenMark(numeral: Numeral): DecimalMark | undefined {
  if (Number.isNaN(numeral[','])) return '.';
  return Number.isNaN(numeral['.']) ? ',' : undefined;
}
