import { nonDataKind } from '../non-data';
import { readCell, type Cell } from '../../cells/cell';
import { countLineEnds, LINE_END } from '../lines';
import { splitRow, type Dialect, type SplitRow } from '../split';

const MOST_LINES_IN_ROW = 200;

/** The start of a text, line by line. */
export interface Head {
  lines: { text: string; nonData?: string }[];
  /** Whether lines that start with `#` are comments. */
  comments: boolean;
}

/** A line of the head that may be a row, split under one dialect. */
export interface Row extends SplitRow {
  /** From 1. */
  line: number;
  text: string;
  read: Cell[];
  /** How many cells are numbers. */
  numbers: number;
  /** Whether a blank line comes between it and the row before. */
  afterBlank: boolean;
}

export function headOf(text: string): Head {
  const texts = text.split(LINE_END);
  if (texts.at(-1) === '') texts.pop();
  // Where every line with a digit starts with `#`, these are labels such as #12 or #ff8800.
  const numbered = texts.slice(1).filter((line) => /\d/.test(line));
  const comments = numbered.length < 2 || !numbered.every((line) => /^#\w/.test(line));
  return { lines: texts.map((line) => ({ text: line, nonData: nonDataKind(line, comments) })), comments };
}

/** The lines that are not non-data lines. */
export function contentOf({ lines }: Head): string[] {
  return lines.filter(({ nonData }) => !nonData).map(({ text }) => text);
}

export function rowsOf({ lines }: Head, dialect: Dialect): Row[] {
  const rows: Row[] = [];
  let afterBlank = false;
  for (let index = 0; index < lines.length; index++) {
    const { text, nonData } = lines[index];
    afterBlank ||= nonData === 'blank';
    if (nonData) continue;
    let row = rowFrom(text, index + 1, dialect);
    if (row.broken) row = acrossLines(lines, index, dialect) ?? row;
    rows.push({ ...row, afterBlank });
    index += countLineEnds(row.text);
    afterBlank = false;
  }
  return rows;
}

export function rowFrom(text: string, line: number, dialect: Dialect): Row {
  const { cells, bounds, end, broken } = splitRow(text, dialect);
  // A quote that opens the line and never closes, or a lone bar, leaves no cell.
  if (cells.length === 0) [cells[0], bounds[0]] = ['', [0, 0]];
  const read = cells.map(readCell);
  const numbers = read.reduce((count, { kind }) => count + +(kind === 'number'), 0);
  return { cells, bounds, end, broken, line, text: text.slice(0, end), read, numbers, afterBlank: false };
}

/** The row at a line whose quote closes on a later one. */
function acrossLines(lines: Head['lines'], index: number, dialect: Dialect): Row | undefined {
  const texts = lines.slice(index, index + MOST_LINES_IN_ROW).map(({ text }) => text);
  const row = rowFrom(texts.join('\n'), index + 1, dialect);
  return row.broken ? undefined : row;
}
