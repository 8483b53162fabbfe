import { commonest } from '../commonest';
import type { Mark, Numeral } from './cell';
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
  proof?: Sighting & { mark: Mark };
  /** A number that the two marks explain differently, such as `1,234`. */
  doubt?: Sighting;
}

/** How a column writes numbers. */
export interface Syntax {
  mark: Mark;
  /** Undefined until a number has been seen. */
  unit?: string;
  /** False while `mark` is only a working assumption, which a doubtful number must not rest on. */
  trusted: boolean;
}

/** What is known of the decimal mark from outside a column. */
export interface Surroundings {
  given?: Mark;
  semicolons: boolean;
  /** The marks that the table's columns prove. */
  proven: Mark[];
}

/** Adds a cell to the evidence, where it is the first of its kind. */
export function observe(evidence: Evidence, numeral: Numeral, text: string, line: number): void {
  evidence.first ??= { line, text, unit: numeral.unit };
  const mark = provenMark(numeral);
  if (mark) evidence.proof ??= { line, text, mark };
  else if (numeral['.'] !== numeral[',']) evidence.doubt ??= { line, text };
}

/** The evidence of a column's first numbers. The majority leads, so that one slip is the cell that gets refused. */
export function weigh(numbers: (Sighting & { numeral: Numeral })[]): Evidence {
  const dimension = commonest(numbers.map(({ numeral }) => dimensionOf(numeral.unit)));
  const mark = commonest(numbers.flatMap(({ numeral }) => provenMark(numeral) ?? []));
  const evidence: Evidence = {};
  for (const { numeral, text, line } of numbers) {
    const agrees = dimensionOf(numeral.unit) === dimension && (provenMark(numeral) ?? mark) === mark;
    if (agrees) observe(evidence, numeral, text, line);
  }
  return evidence;
}

export function syntaxOf({ first, proof, doubt }: Evidence, { given, semicolons, proven }: Surroundings): Syntax {
  const unit = first?.unit;
  const decided = given ?? proof?.mark;
  if (decided) return { mark: decided, unit, trusted: true };
  if (doubt?.text.includes(',')) return { mark: proven[0] ?? ',', unit, trusted: proven.length === 1 };
  // `1.250` is a decimal, unless the table has the habits of places where it would be 1250.
  const european = proven.includes(',') || (semicolons && !proven.includes('.'));
  return { mark: european && !doubt ? ',' : '.', unit, trusted: !european };
}

/** NaN where the number does not follow the column's syntax. */
export function valueIn(numeral: Numeral, { mark, unit }: Syntax): number {
  return convert(numeral[mark], numeral.unit, unit ?? '');
}

function provenMark(numeral: Numeral): Mark | undefined {
  if (Number.isNaN(numeral[','])) return '.';
  return Number.isNaN(numeral['.']) ? ',' : undefined;
}
