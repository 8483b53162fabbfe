import { uncomment } from '../asides';
import { readCell } from '../cells/cell';
import { isKnownUnit, KNOWN_UNIT } from '../cells/units';
import { tokensOf } from '../list';
import { filledWidth, type Dialect } from '../split';
import { frameOf, isHeading, type Frame } from './frame';
import { rowFrom, rowsOf, type Head, type Row } from './rows';

/** A way to read a head as a table, and how well that explains it. */
export interface Candidate extends Frame {
  dialect: Dialect;
  /** One for each column, blank where the header has none. Absent without a header. */
  names?: string[];
  /** The first column holds the names of the rows, and the header has no cell for it. */
  rowNames: boolean;
  /** The share of the body's rows that have the usual number of fields. */
  regularity: number;
  /** The share of the numbers in those rows that are cells of their own. */
  purity: number;
  score: number;
}

/** From the least to the most likely to occur inside a cell. */
export const SEPARATORS = ['\t', ';', '|', ','];

const HEADER_WEIGHT = 1.5;
const SCORED_ROWS = 40;
/** A name with its unit in brackets, such as `Time (s)`, or any other run without blanks. */
const NAME_WITH_UNIT = /"[^"]*"|\S+(?: [([][^)\]]*[)\]](?!\S))?/g;

export function candidateFor(head: Head, dialect: Dialect, hasHeader?: boolean): Candidate | undefined {
  const frame = frameOf(rowsOf(head, dialect), hasHeader);
  if (!frame) return undefined;
  if (!frame.header && hasHeader !== false) frame.header = commentedHeader(head, frame, dialect);
  const { header, body, fields } = frame;
  let names = header && namesIn(header, fields, dialect);
  const rowNames = names?.length === fields - 1 && hasRowNames(frame, dialect);
  if (names && rowNames) names = ['', ...names];

  const usual = body.filter(({ cells }) => cells.length === fields);
  const scored = usual.slice(0, SCORED_ROWS).filter(({ text }) => /\d/.test(text));
  const purity = scored.reduce((sum, row) => sum + purityOf(row, dialect), 0) / (scored.length || 1);
  const width = Math.max(...usual.map(({ cells }) => filledWidth(cells)));
  const isNamed =
    header && names && names.length >= width && filledWidth(names) <= fields && !hidesSeparator(header, dialect);
  const weight = isNamed ? HEADER_WEIGHT - 0.1 * +rowNames : 1;
  const regularity = usual.length / (body.length || 1);
  // Rows of another length still speak for a separator that splits them.
  const split = body.filter(({ cells, numbers }) => cells.length > 1 && numbers > 0 && cells.length !== fields);
  const score = (usual.length + (isNamed && fields > 1 ? split.length / 2 : 0)) * purity * weight;
  return { ...frame, dialect, names, rowNames, regularity, purity, score };
}

/** Whether blanks may be what separates a number from its unit. */
export function hasSpacedUnits({ lines }: Head): boolean {
  const pattern = new RegExp(String.raw`\d ${KNOWN_UNIT}`, 'u');
  return lines.some(({ text, aside }) => !aside && pattern.test(text));
}

/** One of the last comments above the rows, if it has a name for each column. */
function commentedHeader({ lines }: Head, frame: Frame, dialect: Dialect): Row | undefined {
  const first = frame.body[0]?.line ?? 1;
  const rows: Row[] = [];
  for (let line = first - 1; line > 0 && line > first - 4 && lines[line - 1].aside; line--) {
    if (lines[line - 1].aside === 'comment') rows.push(rowFrom(uncomment(lines[line - 1].text), line, dialect));
  }
  return rows.find((row) => {
    const names = namesIn(row, frame.fields, dialect);
    const areUnits = rows.length > 1 && names.every((name) => /^[([]/.test(name));
    const isTitle = frame.fields === 1 && /\s.*\s|[:=]/.test(names[0]);
    return names.length === frame.fields && row.numbers === 0 && isHeading(row, frame) && !areUnits && !isTitle;
  });
}

/** Between blanks, a name may be several words: those set off by wider gaps, or a word and its unit. */
function namesIn({ cells, text }: Row, fields: number, { separator }: Dialect): string[] {
  if (separator !== ' ' || cells.length === fields) return cells;
  const readings = [text.trim().split(/\s{2,}|\t/), text.match(NAME_WITH_UNIT) ?? [], cells];
  const fitting = (count: number): string[] | undefined => readings.find((names) => names.length === count);
  return fitting(fields) ?? (cells.length === fields - 1 ? cells : (fitting(fields - 1) ?? cells));
}

/** R and pandas print a name for each row and no header above these. Elsewhere a short header means trouble. */
function hasRowNames({ header, body }: Frame, { separator }: Dialect): boolean {
  if (separator === ' ' && /^\s/.test(header?.text ?? '')) return true;
  const isDistinct = new Set(body.map(({ cells }) => cells[0])).size === body.length;
  const isNumbered = body.every(({ cells }, i) => cells[0] === String(i + 1));
  const isQuoted = body.every(({ text }) => text.startsWith('"')) && header?.text.startsWith('"') === true;
  const endsInSeparator = body.every(({ cells }) => cells.at(-1) === '');
  return isDistinct && !endsInSeparator && (isQuoted || (isNumbered && /\s/.test(separator)));
}

function purityOf(row: Row, dialect: Dialect): number {
  let whole = 0;
  let buried = 0;
  row.cells.forEach((cell, column) => {
    const read = row.read[column];
    if (read.kind === 'number') whole += isStrained(cell, read.unit, dialect) ? 0.6 : 1;
    if (read.kind !== 'unreadable' || isQuoted(row, column)) return;
    if (/[[({]/.test(cell) !== /[\])}]/.test(cell) && /^[^\p{L}]*$|[=(][^\p{L}]*$/u.test(cell)) buried = Infinity;
    for (const { aside } of tokensOf(cell, { kind: 'list', commasInNumbers: false, code: false })) buried += +!aside;
  });
  const share = whole / (row.numbers + buried || 1);
  return hidesSeparator(row, dialect) ? 0.3 * share : share;
}

/** `1 234` and `4.5 setosa` are each one number, but more likely two cells. */
function isStrained(cell: string, unit: string, { separator }: Dialect): boolean {
  return separator === '' && (/\d \d/.test(cell) || (/ \p{L}/u.test(cell) && !isKnownUnit(unit)));
}

/** Whether a cell of text holds a likelier separator than the one that the row was split at. */
function hidesSeparator(row: Row, { separator }: Dialect): boolean {
  const rank = SEPARATORS.indexOf(separator);
  const likelier = rank < 0 ? SEPARATORS : SEPARATORS.slice(0, rank);
  return row.cells.some(
    (cell, column) =>
      likelier.some((other) => cell.includes(other)) && readCell(cell).kind !== 'number' && !isQuoted(row, column),
  );
}

function isQuoted({ text, bounds }: Row, column: number): boolean {
  return /^\s*".*"\s*$/s.test(text.slice(...bounds[column]));
}
