import { readCell, readTruth } from '../../cells/cell';
import { readTime } from '../../cells/time';
import type { Candidate } from './candidate';
import { areCyclic, hasKeys } from './log';
import { SEPARATORS } from './purity';
import type { Head, Row } from './rows';

/** The purity that a table needs, by its kind. Where it has less, some kinds still pass if the lines have no keys. */
const PURITY = { namedColumn: 0.2, namedDelimited: 0.25, usual: 0.5, bareDelimited: 0.9 };
/** The regularity needed by any table, by one of bare numbers, and by one of words alone. */
const REGULARITY = { table: 0.6, numbers: 0.7, words: 0.9 };
/** Numbers with only a short last line are a wrapped list from this many fields, in fewer than this many rows. */
const WRAPPED = { fields: 5, rows: 30 };

/**
 * Whether the best candidate is good enough to call the text a table. A header vouches for one. Without a header,
 * the rows must be regular, and look like neither a list nor a log.
 */
export function isTable(candidate: Candidate, head: Head): boolean {
  const { dialect, names, body, fields, regularity, purity, score } = candidate;
  const isDelimited = SEPARATORS.includes(dialect.separator);
  const isStandIn = ({ text }: Row): boolean =>
    readTime(text.trim()) !== undefined || !Number.isNaN(readTruth(text.trim()));
  if (score === 0 && fields === 1 && body.length > 0 && body.every(isStandIn)) return true;
  if (score === 0) return isDelimited && regularity > REGULARITY.words && body.length > 0 && body.every(isPlainText);

  const isCaption = /[:=]$/.test(names?.at(-1) ?? '');
  const isNamed = names !== undefined && (names.length >= fields || isDelimited) && !isCaption;
  if (isNamed && isDelimited) return purity > PURITY.namedDelimited || !hasKeys(head);
  if (fields === 1) {
    return (
      (isNamed ? purity > PURITY.namedColumn : body.length > 1 && purity >= PURITY.usual) &&
      !body.slice(0, 3).some(isRunOfNumbers)
    );
  }
  if (namesItsNumbers(candidate)) return false;
  if (body.length < 2 || regularity < REGULARITY.table) return false;
  if (isNamed) return purity > PURITY.usual || !hasKeys(head);
  if (purity < PURITY.usual || isWrappedList(candidate)) return false;
  return isDelimited ? purity > PURITY.bareDelimited || !hasKeys(head) : !hasKeys(head) && !hasFixedWording(candidate);
}

/** Rows with no header that say what each number is: by names that come round again, or by a rate such as ns/op. */
export function namesItsNumbers({ dialect, names, fields, body }: Candidate): boolean {
  if (names || !/\s/.test(dialect.separator)) return false;
  const hasRates = body.some(({ read }) =>
    read.some((cell) => cell.kind === 'number' && /\/(?:op|it)/.test(cell.unit)),
  );
  return hasRates || (fields === 2 && areCyclic(body.map(({ cells }) => cells[0])));
}

/** A row with no number, and no sign of a log or of code. Its table may have numbers further down. */
function isPlainText({ numbers, text }: Row): boolean {
  return numbers === 0 && !/(?:=|\D:)\s*\d|[[({]/.test(text);
}

function isRunOfNumbers({ text }: Row): boolean {
  return /^[-+.\d]+[ ,;]+[-+.\d]+[ ,;]+[-+.\d]/.test(text) && readCell(text).kind !== 'number';
}

/** Numbers that run on from line to line: the lines differ in length, end in commas, or are long but for the last. */
function isWrappedList({ body, fields, regularity }: Candidate): boolean {
  if (!body.every(({ read }) => read.every(({ kind }) => kind === 'number' || kind === 'missing'))) return false;
  const [first, last] = [body[0], body[body.length - 1]];
  const runsOn = fields > 2 && first.text.trimEnd().endsWith(',') && !last.text.trimEnd().endsWith(',');
  const isOnlyLastShort = body.every((row) => (row === last) === row.cells.length < fields);
  return (
    regularity < REGULARITY.numbers ||
    runsOn ||
    (isOnlyLastShort && fields >= WRAPPED.fields && body.length < WRAPPED.rows)
  );
}

/** Lines with a fixed wording are a log, whose other lines may have other things in the same places. */
function hasFixedWording({ body }: Candidate): boolean {
  const [{ cells, read }] = body;
  const words = cells.flatMap((_, column) => (read[column].kind === 'word' ? [column] : []));
  const isFixed = (column: number): boolean =>
    2 * body.filter((row) => row.cells[column] === cells[column]).length > body.length;
  return words.length > 1 && words.some(isFixed);
}
