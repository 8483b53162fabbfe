import { max, mean } from 'd3-array';
import { uncomment } from '../non-data';
import { filledWidth, type Dialect } from '../split';
import { frameOf, type Frame } from './frame';
import { isHeading } from './header';
import { hidesSeparator, purityOf, SEPARATORS } from './purity';
import { rowFrom, rowsOf, type Head, type Row } from './rows';

/** A way to read a head as a table, and how well that explains it. */
export interface Candidate extends Frame {
  dialect: Dialect;
  /** The header's name for each column, blank where it has none. */
  names?: string[];
  /** The first column holds the names of the rows, and the header has no cell for it. */
  rowNames: boolean;
  /** The share of the body's rows that have the usual number of fields. */
  regularity: number;
  /** The share of the numbers in those rows that are cells of their own. */
  purity: number;
  /** Roughly, how many lines it explains. */
  score: number;
}

/** What a header that fits multiplies the score by, and how much less if it lacks a cell for the rows' names. */
const HEADER_WEIGHT = 1.5;
const ROW_NAMES_PENALTY = 0.1;
/** The least purity granted where one separator splits the header and every row alike. */
const EVEN_PURITY = 0.8;
const ROWS_FOR_PURITY = 40;
/** A name with its unit in brackets, such as `Time (s)`, or any other run without blanks. */
const NAME_WITH_UNIT = /"[^"]*"|\S+(?: [([][^)\]]*[)\]](?!\S))?/g;

export function candidateFor(head: Head, dialect: Dialect, hasHeader?: boolean): Candidate | undefined {
  const frame = frameOf(rowsOf(head, dialect), hasHeader);
  if (!frame) return undefined;
  if (hasHeader !== false) frame.header ??= commentedHeader(head, frame, dialect);
  const { header, body, fields } = frame;
  const given = header && namesIn(header, fields, dialect);
  const rowNames = given?.length === fields - 1 && hasRowNames(frame, dialect);
  const names = rowNames ? ['', ...given] : given;

  const usual = body.filter(({ cells }) => cells.length === fields);
  const withDigits = usual.filter(({ text }) => /\d/.test(text));
  const ownPurity = mean(withDigits.slice(0, ROWS_FOR_PURITY), (row) => purityOf(row, dialect)) ?? 0;
  const width = max(usual, ({ cells }) => filledWidth(cells)) ?? 0;
  const namesFit = names !== undefined && names.length >= width && filledWidth(names) <= fields;
  const isNamed = namesFit && header !== undefined && !hidesSeparator(header, dialect);
  // A separator that parts the header and every row alike is the one, whatever else the cells hold.
  const isEven =
    isNamed &&
    header.line === 1 &&
    fields > 2 &&
    usual.length === body.length &&
    SEPARATORS.includes(dialect.separator);
  const purity = isEven && ownPurity > 0 ? Math.max(ownPurity, EVEN_PURITY) : ownPurity;
  // Under a header that fits, rows of another length still speak for a separator that splits them.
  const ragged = body.filter(({ cells, numbers }) => cells.length > 1 && cells.length !== fields && numbers > 0);
  const lines = usual.length + (isNamed && fields > 1 ? ragged.length / 2 : 0);
  const score = lines * purity * (isNamed ? HEADER_WEIGHT - ROW_NAMES_PENALTY * Number(rowNames) : 1);
  return { ...frame, dialect, names, rowNames, regularity: usual.length / (body.length || 1), purity, score };
}

/** One of the last three lines above the rows, if it is a comment with a name for each column. */
function commentedHeader({ lines }: Head, frame: Frame, dialect: Dialect): Row | undefined {
  const first = frame.body[0]?.line ?? 1;
  const comments: Row[] = [];
  for (let line = first - 1; line > 0 && line > first - 4 && lines[line - 1].nonData; line--) {
    if (lines[line - 1].nonData === 'comment') comments.push(rowFrom(uncomment(lines[line - 1].text), line, dialect));
  }
  return comments.find((row) => {
    const names = namesIn(row, frame.fields, dialect);
    const areUnits = comments.length > 1 && names.every((name) => /^[([]/.test(name));
    const isTitle = frame.fields === 1 && /\s.*\s|[:=]/.test(names[0]);
    return names.length === frame.fields && row.numbers === 0 && isHeading(row, frame) && !areUnits && !isTitle;
  });
}

/** Between blanks, a name may be several words: those set off by wider gaps, or a word and its unit. */
function namesIn({ cells, text }: Row, fields: number, { separator }: Dialect): string[] {
  if (separator !== ' ') return cells;
  const readings = [cells, text.trim().split(/\s{2,}|\t/), text.match(NAME_WITH_UNIT) ?? []];
  const fitting = (count: number): string[] | undefined => readings.find((names) => names.length === count);
  return fitting(fields) ?? fitting(fields - 1) ?? cells;
}

/** R and pandas print a name for each row and no header above these. Elsewhere a short header means trouble. */
function hasRowNames({ header, body }: Frame, { separator }: Dialect): boolean {
  if (!header || body.every(({ cells }) => cells.at(-1) === '')) return false;
  if (separator === ' ' && /^\s/.test(header.text)) return true;
  const areDistinct = new Set(body.map(({ cells }) => cells[0])).size === body.length;
  const areQuoted = [header, ...body].every(({ text }) => text.startsWith('"'));
  const areNumbered = /\s/.test(separator) && body.every(({ cells }, i) => cells[0] === `${i + 1}`);
  return (areDistinct && areQuoted) || areNumbered;
}
