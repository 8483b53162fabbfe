import type { Span } from '../../protocol/request';
import { nonDataKind } from './non-data';
import { readCell } from '../cells/cell';
import { commonest } from '../commonest';

import type { Layout, Overrides, TableRules } from './layout';
import { headingOf } from './scan/row';
import { filledWidth, splitRow } from './split';
import { cutOf, widened, type Cut } from './cuts';
import { excerptOf, type Excerpt, type Piece } from './excerpt';
import type { LineIndex } from './line-index';
import { pace } from '../../threads/pace';

/** Rows of the document's table, which keep its header and format; or a text whose layout is yet to be inferred. */
export type Selection = { rows: Excerpt; selected?: number[] } | { text: Excerpt; overrides?: Overrides };

interface TouchedCell {
  line: number;
  column: number;
  text: string;
}

/** How many cuts, and how many lines of each, are checked against the document's table. */
const CHECKED = 8;
const CHECKED_BYTES = 40_000;

/** What spans select. `layout` is that of the whole document, if it has one. */
export async function select(
  spans: Span[],
  layout: Layout | undefined,
  lines: LineIndex,
  signal?: AbortSignal,
): Promise<Selection> {
  const all: Cut[] = [];
  for (const span of spans) all.push(await cutOf(span, lines, signal));
  const rules = layout?.rules;
  if (!layout || rules?.kind !== 'table' || !(await liesIn(layout, rules, all, lines, signal))) {
    return { text: await excerptOf(all.map(widened).flatMap(piecesOf), lines, signal) };
  }

  const cuts = all.filter(({ lastLine }) => lastLine >= layout.firstLine);
  const rows = cuts.map(({ line, lastLine }) => ({ line: Math.max(line, layout.firstLine), lastLine }));
  const areCells = cuts.every(({ line, lastLine }) => line === lastLine) && !cuts.every(isWholeLine);
  if (!areCells) return { rows: await excerptOf(rows, lines, signal) };

  const touched: TouchedCell[][] = [];
  for (const cut of cuts) {
    const cells = cellsIn(cut, rules);
    if (cells.length > 0) touched.push(cells);
    await pace(signal);
  }
  const selected = columnsOf(touched, cuts);
  if (selected.length > 0) return { rows: await excerptOf(rows, lines, signal), selected };
  // Cells along one row, or scattered over the columns, become one column of their own.
  const decimal = layout.evidence.find(({ proof }) => proof)?.proof?.mark;
  return {
    text: await excerptOf(touched.flat(), lines, signal),
    overrides: { separator: '\t', header: false, decimal },
  };
}

/** Whether the first selected lines are rows of the table, and not of something else in the same document. */
async function liesIn(
  layout: Layout,
  rules: TableRules,
  cuts: Cut[],
  lines: LineIndex,
  signal?: AbortSignal,
): Promise<boolean> {
  const { firstLine, lastLine = Infinity } = layout;
  const rows: string[][] = [];
  for (const cut of cuts.slice(0, CHECKED)) {
    const from = Math.max(cut.line, firstLine);
    for (let line = from; line <= Math.min(cut.lastLine, from + CHECKED); line++) {
      const text = await lines.textOf(line, CHECKED_BYTES, signal);
      if (!nonDataKind(text, rules.comments)) rows.push(splitRow(text, rules).cells);
    }
  }
  if (rows.length === 0 || cuts[0].line > lastLine) return false;
  const areNames = rows[0].length > 0 && rows[0].every((cell) => readCell(cell).kind === 'word');
  const hasOwnHeader = cuts[0].line > firstLine && areNames && !fits(rows[0], rules);
  return !hasOwnHeader && 2 * rows.filter((cells) => fits(cells, rules)).length >= rows.length;
}

function fits(cells: string[], { numeric, width, headings }: TableRules): boolean {
  const kinds = cells.filter((_, column) => numeric[column]).map((cell) => readCell(cell).kind);
  const isShaped = filledWidth(cells) <= width && cells.length >= Math.min(width, 2);
  const isFilled = kinds.includes('number') || kinds.every((kind) => kind === 'missing');
  return (isShaped && isFilled) || headings.includes(headingOf(cells));
}

function isWholeLine({ from, to, text }: Cut): boolean {
  return text.slice(0, from).trim() === '' && text.slice(to).trim() === '';
}

function cellsIn({ line, from, to, text }: Cut, rules: TableRules): TouchedCell[] {
  const { cells, bounds } = splitRow(text, rules);
  return bounds.slice(0, rules.width).flatMap(([start, end], column) => {
    const isTouched = text.slice(Math.max(start, from), Math.min(end, to)).trim() !== '';
    const isEnclosed = from <= start && end <= to;
    return isTouched || isEnclosed ? [{ line, column, text: cells[column] }] : [];
  });
}

/** The columns that every cut touches. A box over ragged rows may miss its column here and there. */
function columnsOf(touched: TouchedCell[][], cuts: Cut[]): number[] {
  if (cuts.every(({ line }) => line === cuts[0].line) && touched.flat().length > 1) return [];
  const columns = touched.map((cells) => cells.map(({ column }) => column));
  const common = columns[0]?.filter((column) => columns.every((others) => others.includes(column))) ?? [];
  const isBox = cuts.length > 2 && cuts.every(({ from }) => from === cuts[0].from);
  return common.length === 0 && isBox ? [commonest(columns.flat()) ?? 0] : common;
}

function piecesOf({ line, lastLine, from, to, text, lastText }: Cut): Piece[] {
  const isWhole = from === 0 && to >= lastText.length;
  if (line === lastLine && !isWhole) return [{ line, text: text.slice(from, to) }];
  const first = from > 0 ? [{ line, text: text.slice(from) }] : [];
  const last = to < lastText.length ? [{ line: lastLine, text: lastText.slice(0, to) }] : [];
  return [...first, { line: line + first.length, lastLine: lastLine - last.length }, ...last];
}
