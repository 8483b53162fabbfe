import { clean } from '../cells/cell';
import { KNOWN_UNIT } from '../cells/units';

/** How a row divides into cells. */
export interface Dialect {
  /** One character. A space stands for any run of blanks, and the empty string for a single column. */
  separator: string;
  /** Rows start and end with a bar, as in Markdown. */
  framed?: boolean;
  /** Between blanks, `12 ms` is one cell. */
  joinsUnits?: boolean;
  /** Between blanks, only two or more of them end a cell. */
  joinsWords?: boolean;
  /** Between blanks, the places where every row seen so far has a gap. */
  cuts?: number[];
  /** The cuts are only for rows whose blanks make too few or too many cells. */
  cutsLast?: boolean;
}

export interface SplitRow {
  /** Cleaned, and without their quotes. */
  cells: string[];
  /** Where each cell's field starts and ends in the text. */
  bounds: [start: number, end: number][];
  /** Where the row ends: at a line end outside quotes, or at the end of the text. */
  end: number;
  /** A quote is never closed, or closes on a later line in the middle of a field. */
  broken?: 'open' | 'stray';
}

const TOKEN = String.raw`"(?:[^"]|""){0,10000}"(?![^ \t])|[^ \t]+`;
const TOKENS = new RegExp(TOKEN, 'g');
const TOKENS_WITH_UNITS = new RegExp(String.raw`[-+−]?[\d.,]{1,40} ${KNOWN_UNIT}(?![^ \t])|${TOKEN}`, 'gu');
const PHRASES = /[^ \t]+(?: [^ \t]+){0,50}/g;
/** After the last cell, where blanks separate or there is one column. */
const TRAILING_COMMENT = /(?<=\S[ \t]{1,40})# [^"\r\n]*$/;
const BARS = '|│┃┆';

/** Splits the first row of a text. A quote opens a field only at its start, so `2" pipe` is plain text. */
export function splitRow(text: string, dialect: Dialect): SplitRow {
  if (dialect.separator === ' ') return splitAligned(text, dialect);
  if (dialect.separator === '') text = text.replace(TRAILING_COMMENT, '');
  const separators = dialect.framed ? BARS : dialect.separator;
  const row: SplitRow = { cells: [], bounds: [], end: 0 };
  for (let from = 0; ; from = row.end + 1) {
    let open = from;
    while (text[open] === ' ') open++;
    const close = text[open] === '"' && !dialect.framed ? closingQuote(text, open) : from;
    if (close < 0) return { ...row, end: text.length, broken: 'open' };
    row.end = endOfField(text, close, separators);
    const field = text.slice(from, row.end);
    if (close > from && /[\r\n]/.test(field) && text.slice(close + 1, row.end).trim()) row.broken = 'stray';
    row.cells.push(cellOf(field));
    row.bounds.push([from, row.end]);
    if (row.end === text.length || !separators.includes(text[row.end])) break;
  }
  return dialect.framed ? withoutFrame(row) : row;
}

/** The cell in one field of a row. */
export function cellOf(field: string): string {
  // Excel exports write ="4.5" to keep a cell as it is.
  const text = clean(field).replace(/^=(?=")/, '');
  const quoted = text.length > 1 && text.startsWith('"') && text.endsWith('"');
  return quoted ? text.slice(1, -1).replaceAll('""', '"').trim() : text;
}

/** A cell of a Markdown table without the marks for bold, italics or code. */
export function withoutEmphasis(cell: string): string {
  return cell.replace(/^(\*{1,2}|_{1,2}|`)(.+)\1$/, '$2');
}

/** The number of cells up to the last that is not blank. */
export function filledWidth(cells: string[]): number {
  return cells.findLastIndex((cell) => cell !== '') + 1;
}

function closingQuote(text: string, open: number): number {
  let at = text.indexOf('"', open + 1);
  while (at >= 0 && text[at + 1] === '"') at = text.indexOf('"', at + 2);
  return at;
}

function endOfField(text: string, at: number, separators: string): number {
  for (; at < text.length; at++) {
    const character = text[at];
    if (character === '\n' || character === '\r') break;
    if (separators.length === 1 ? character === separators : separators.includes(character)) {
      if (character !== '|' || separators !== BARS || text[at - 1] !== '\\') break;
    }
  }
  return at;
}

function withoutFrame({ cells, bounds, end }: SplitRow): SplitRow {
  const [from, to] = [cells[0] === '' ? 1 : 0, cells.at(-1) === '' ? -1 : undefined];
  return { cells: cells.slice(from, to).map(withoutEmphasis), bounds: bounds.slice(from, to), end };
}

function splitAligned(text: string, { cuts, cutsLast, joinsUnits, joinsWords }: Dialect): SplitRow {
  const end = endOfField(text, 0, '');
  const line = text.slice(0, end).replace(TRAILING_COMMENT, '');
  const tokens = joinsWords ? PHRASES : joinsUnits ? TOKENS_WITH_UNITS : TOKENS;
  let pieces: SplitRow['bounds'] = Array.from(line.matchAll(tokens), (match) => [
    match.index,
    match.index + match[0].length,
  ]);
  if (cuts?.every((cut) => (line[cut] ?? ' ') === ' ') && !(cutsLast && pieces.length === cuts.length + 1)) {
    const ends = [0, ...cuts, line.length].map((at) => Math.min(at, line.length));
    pieces = ends.slice(1).map((to, i) => [ends[i], to]);
  }
  const cells = pieces.map(([from, to]) => cellOf(line.slice(from, to)));
  return { cells, bounds: pieces, end };
}
