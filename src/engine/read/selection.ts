import type { Format, Span } from '../../result/request';
import { asideIn } from '../../table/asides';
import { readCell } from '../../table/cells/cell';
import type { TableRules } from '../../table/layout';
import { LIMITS } from '../../table/limits';
import { headingOf } from '../../table/scan/row';
import { Window } from '../../table/scan/window';
import { filledWidth, splitRow } from '../../table/split';
import type { LineIndex } from './line-index';
import { pace } from './pace';
import { bytesOf, concatenate } from './source';
import type { Excerpt, TextTable } from './table';

/** Whole lines of the document, or a part of one. */
type Piece = { line: number; lastLine: number } | { line: number; text: string };

/** A span with the text of its first and last line, and its ends as offsets in those. */
interface Cut {
  line: number;
  lastLine: number;
  from: number;
  to: number;
  text: string;
  lastText: string;
}

/** How many selected lines are checked against the document's table. */
const CHECKED = 8;

/** What `format.selection` and `format.lines` pick, in order. Undefined if they pick everything. */
export function spansOf({ selection, lines }: Format): Span[] | undefined {
  const spans = selection?.filter(([line, from, lastLine, to]) => line !== lastLine || from !== to) ?? [];
  if (!lines) return spans.length > 0 ? spans.sort((a, b) => a[0] - b[0] || a[1] - b[1]) : undefined;
  const [first, last] = lines;
  const within = (spansOf({ selection }) ?? [[first, 1, last + 1, 1]]).filter(
    (span) => span[2] >= first && span[0] <= last,
  );
  return within.map(([line, from, lastLine, to]): Span => [
    ...((line < first ? [first, 1] : [line, from]) as [number, number]),
    ...((lastLine > last ? [last + 1, 1] : [lastLine, to]) as [number, number]),
  ]);
}

/**
 * What spans select: rows of the document's table, which keep its header and format, or else a text of their own.
 * `table` is the document read as a whole, if it can be.
 */
export async function select(
  spans: Span[],
  table: TextTable | undefined,
  index: LineIndex,
  signal?: AbortSignal,
): Promise<{ rows: Excerpt; selected?: number[] } | { text: Excerpt }> {
  const cuts: Cut[] = [];
  for (const span of spans) cuts.push(await cutOf(span, index, signal));
  const rules = table?.found.rules;
  if (!table || rules?.kind !== 'table' || !(await liesIn(table, rules, cuts, index, signal))) {
    return { text: await excerptOf(cuts.flatMap(piecesOf), index, signal) };
  }

  const { firstLine } = table.found;
  const inRows = cuts.filter(
    ({ lastLine, text }) => lastLine >= firstLine && (cuts.length === 1 || text.trim() !== ''),
  );
  const isColumnar = inRows.every(({ line, lastLine }) => line === lastLine) && !inRows.every(isWholeLine);
  const touched = isColumnar ? inRows.map((cut) => cellsIn(cut, rules)).filter((cells) => cells.length > 0) : [];
  const columns = touched.map((cells) => cells.map(({ column }) => column));
  const selected = columns[0]?.filter((column) => columns.every((others) => others.includes(column)));
  const isOneRow = inRows.every(({ line }) => line === inRows[0].line);
  if (selected && (selected.length === 0 || (isOneRow && touched.flat().length > 1))) {
    // Cells along one row, or scattered over the columns, are a list.
    const pieces = touched.flat().map(({ line, text }) => ({ line, text: `${text} ;` }));
    return { text: await excerptOf(pieces, index, signal) };
  }
  const pieces = inRows.map(({ line, lastLine }) => ({ line: Math.max(line, firstLine), lastLine }));
  return { rows: await excerptOf(pieces, index, signal), selected };
}

/** A line that a span only reaches, without taking any of it, is not selected. */
async function cutOf([line, from, lastLine, to]: Span, index: LineIndex, signal?: AbortSignal): Promise<Cut> {
  const textOf = (number: number): Promise<string> => index.textOf(number, LIMITS.rowBytes, signal);
  let text = await textOf(line);
  if (lastLine > line && from > Math.max(text.length, 1)) [text, from] = [await textOf(++line), 1];
  if (lastLine > line && to === 1) [lastLine, to] = [lastLine - 1, Infinity];
  const lastText = lastLine === line ? text : await textOf(lastLine);
  return { line, lastLine, from: from - 1, to: Math.min(to - 1, lastText.length), text, lastText };
}

function isWholeLine({ from, to, text }: Cut): boolean {
  return text.slice(0, from).trim() === '' && text.slice(to).trim() === '';
}

/** Whether the first selected lines are rows of the table, and not of something else in the same document. */
async function liesIn(
  table: TextTable,
  rules: TableRules,
  cuts: Cut[],
  index: LineIndex,
  signal?: AbortSignal,
): Promise<boolean> {
  const { firstLine } = table.found;
  const texts: string[] = [];
  for (const { line, lastLine } of cuts.slice(0, CHECKED)) {
    const from = Math.max(line, firstLine);
    for (let at = from; at <= Math.min(lastLine, from + CHECKED); at++)
      texts.push(await index.textOf(at, 10_000, signal));
  }
  const rows = texts.filter((text) => !asideIn(text, rules.comments)).map((text) => splitRow(text, 0, rules));
  const fits = rows.map(({ cells }) => {
    const kinds = cells.filter((_, column) => rules.numeric[column]).map((cell) => readCell(cell).kind);
    const isShaped = filledWidth(cells) <= rules.width && cells.length >= Math.min(rules.width, 2);
    return (
      rules.headings.includes(headingOf(cells)) ||
      (isShaped && (kinds.includes('number') || kinds.every((kind) => kind === 'missing')))
    );
  });
  const startsAnew =
    fits[0] === false &&
    cuts[0].line > firstLine &&
    !rows[0].broken &&
    rows[0].cells.every((cell) => readCell(cell).kind === 'word');
  const isInterrupted = table.found.lastLine !== undefined && cuts[0].line > table.found.lastLine;
  return fits.length > 0 && !startsAnew && !isInterrupted && 2 * fits.filter(Boolean).length >= fits.length;
}

function cellsIn({ line, from, to, text }: Cut, rules: TableRules): { line: number; column: number; text: string }[] {
  const { cells, bounds } = splitRow(text, 0, rules);
  return bounds.flatMap(([start, end], column) => {
    const isTouched =
      text.slice(Math.max(start, from), Math.min(end, to)).trim() !== '' ||
      (start === end && from <= start && end <= to);
    return isTouched && column < rules.width ? [{ line, column, text: cells[column] }] : [];
  });
}

/** The text of a cut, widened where it would split a number. */
function piecesOf({ line, lastLine, from, to, text, lastText }: Cut): Piece[] {
  const before = /^[\d.]/.test(text.slice(from))
    ? (/(?:(?<!\w)[-−])?[\d.]*$/.exec(text.slice(Math.max(from - 40, 0), from))?.[0] ?? '')
    : '';
  const after = /[\d.]$/.test(lastText.slice(Math.max(to - 1, 0), to))
    ? (/^\d*(?:\.\d+)?(?:[eE][-+]?\d+)?/.exec(lastText.slice(to, to + 40))?.[0] ?? '')
    : '';
  const [start, end] = [from - before.length, to + after.length];
  if (line === lastLine)
    return start === 0 && end === text.length ? [{ line, lastLine }] : [{ line, text: text.slice(start, end) }];
  const first = start > 0 ? [{ line, text: text.slice(start) }] : [];
  const last = end < lastText.length ? [{ line: lastLine, text: lastText.slice(0, end) }] : [];
  return [...first, { line: line + first.length, lastLine: lastLine - last.length }, ...last];
}

/** One stretch of whole lines stays where it is; anything else is copied together, a line for each piece. */
async function excerptOf(given: Piece[], index: LineIndex, signal?: AbortSignal): Promise<Excerpt> {
  const pieces: Piece[] = [];
  for (const piece of given) {
    const last = pieces.at(-1);
    if ('text' in piece || !last || 'text' in last || piece.line > last.lastLine + 1) pieces.push({ ...piece });
    else last.lastLine = Math.max(last.lastLine, piece.lastLine);
  }
  const { source } = index;
  const runs: Excerpt['runs'] = [];
  const chunks: Uint8Array[] = [];
  let count = 0;
  for (const piece of pieces) {
    runs.push({ index: count, line: piece.line });
    if ('text' in piece) {
      chunks.push(new TextEncoder().encode(`${piece.text}\n`));
      count++;
      continue;
    }
    const [start, end] = [await index.startOf(piece.line, signal), await index.startOf(piece.lastLine + 1, signal)];
    if (pieces.length === 1) return { source, start, end, runs };
    for (let at = start; at < end; at += 1 << 20) {
      const { bytes, length } = new Window(bytesOf(source)).load(at, Math.min(at + (1 << 20), end));
      chunks.push(bytes.subarray(0, length));
      await pace(signal);
    }
    count += piece.lastLine - piece.line + 1;
  }
  const copy = await concatenate(chunks, signal);
  return {
    source: copy,
    start: 0,
    end: chunks.reduce((size, { length }) => size + length, 0),
    runs: runs.length > 0 ? runs : [{ index: 0, line: 1 }],
  };
}
