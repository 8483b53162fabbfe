import type { Control, Format } from '../../protocol/request';
import { isRefusal, refuse, type Refusal } from '../../protocol/result';
import { pace } from '../../threads/pace';
import type { Evidence } from '../cells/syntax';
import { LIMITS } from '../limits';
import { noNumbers } from '../reduce/merger';
import { bytesOf, shared } from './bytes';
import { LONGEST_IN_THREAD, runSized, type Threads } from './chunks';
import { lineOf, type Excerpt } from './excerpt';
import { countClosingLines, countFooters } from './infer/footer';
import { needsWholeText } from './infer/list';
import type { Layout } from './layout';
import { countLineEnds, endOfLine, pastLineEnd, skipLines } from './lines';
import { movedStretch } from './non-data';
import { describeTrouble } from './refusals';
import { Window } from './scan/window';

/** A text whose layout is known, ready to be scanned. */
export interface Text {
  format: Format;
  /** With the document's line numbers. */
  layout: Layout;
  rows: Excerpt;
  /** The positions from which rows may be totals with no label, and from which they are footers. */
  closing: number;
  footer: number;
  /** The usual length of its first lines. */
  rowBytes: number;
}

/** How much of a text its layout is inferred from: a glance, and a longer look where that leaves it open. */
const LOOKS = [
  { lines: 80, bytes: 8000 },
  { lines: 2000, bytes: 120_000 },
];
const FEWEST_LINES = 6;
/** With this many rows or columns in the glance, no longer look is taken. */
const SETTLING = 20;
const TAIL_BYTES = 4096;

/** Infers the layout of an excerpt that is a text of its own. It also gives the head that it looked at. */
export async function openText(
  excerpt: Excerpt,
  format: Format,
  pool: Threads['pool'],
  { signal }: Control,
): Promise<{ text: Text | Refusal; head: string }> {
  const window = new Window(bytesOf(excerpt.source));
  const overrides = { separator: format.separator, decimal: format.decimal, header: format.header };
  let [head, length] = ['', 0 as number | undefined];
  let layout: Layout | Refusal = noNumbers();
  for (const look of LOOKS) {
    await pace(signal);
    length = loadHead(window, excerpt, look);
    head = window.text(0, length ?? LONGEST_IN_THREAD).replace(/^\ufeff/, '');
    layout = await runSized(pool, 'infer', { head, overrides }, head.length, signal);
    if (length === undefined || excerpt.start + length === excerpt.end || isSettled(layout)) break;
  }

  const size = excerpt.end - excerpt.start;
  const refusal = isRefusal(layout)
    ? undefined
    : refuseSize(layout, size, length === undefined, lineOf(excerpt.runs, 0));
  if (refusal) return { text: refusal, head };
  if (!isRefusal(layout) && layout.rules.kind === 'list' && length !== size && needsWholeText(head)) {
    const input = { text: { ...excerpt, source: await shared(excerpt.source, signal) }, overrides };
    layout = await runSized(pool, 'inferList', input, size, signal);
  }
  if (isRefusal(layout)) return { text: atDocumentLine(layout, excerpt), head };
  if (layout.rules.kind === 'list' && !layout.columns.some(({ numeric, holds }) => numeric || holds))
    return { text: noNumbers(), head };

  const skipped = layout.firstLine - 1;
  const start = excerpt.start + skipLines(window.bytes, 0, skipped, window.length);
  const rows = { ...excerpt, start, runs: excerpt.runs.map(({ index, line }) => ({ index: index - skipped, line })) };
  const rowBytes = head.length / (countLineEnds(head) || 1);
  return { text: withEnds({ format, layout: withDocumentLines(layout, excerpt), rows, rowBytes }), head };
}

function refuseSize(
  { rules, columns }: Layout,
  size: number,
  isFirstLineLong: boolean,
  line: number,
): Refusal | undefined {
  if (isFirstLineLong && (rules.kind !== 'list' || !columns.some(({ numeric }) => numeric)))
    return refuse('long-row', describeTrouble({ kind: 'long-row', line, text: '' }));
  if (rules.kind !== 'list' || size <= LIMITS.listBytes) return undefined;
  const most = `${LIMITS.listBytes / 2 ** 20} MB`;
  return refuse(
    'long-list',
    `The data is not a table, and Stima reads at most ${most} of JSON, code or prose. Put one record on each line.`,
  );
}

/** Loads the first lines and returns their length, or undefined if the very first is longer than a row may be. */
function loadHead(window: Window, { start, end }: Excerpt, look: (typeof LOOKS)[number]): number | undefined {
  for (let size = 2 * look.bytes; ; size *= 4) {
    const { bytes, length } = window.load(start, Math.min(start + size, end));
    const isWhole = start + length === end;
    let at = 0;
    for (let line = 0; line < look.lines && (at < look.bytes || line < FEWEST_LINES) && at < length; line++) {
      const next = skipLines(bytes, at, 1, length);
      if (next - at > LIMITS.rowBytes || (at > LIMITS.rowBytes && line > 1)) return at || undefined;
      at = next;
    }
    if (at < length || isWhole) return at;
  }
}

/** A table with rows enough that a preamble cannot have passed for it. */
function isSettled(layout: Layout | Refusal): boolean {
  if (isRefusal(layout)) return layout.reason.code !== 'comma-in-doubt';
  const { rules, columns, headerLine } = layout;
  if (rules.kind !== 'table') return rules.kind === 'list' && rules.code && columns.some(({ seen }) => seen > SETTLING);
  const isLikeSettings =
    headerLine === undefined && columns.length === 2 && !columns[0].numeric && columns[0].distinct === columns[0].seen;
  return (
    columns.some(({ numeric }) => numeric) &&
    !isLikeSettings &&
    (columns[0].seen >= SETTLING || columns.length > SETTLING)
  );
}

/** Finds where a text's rows give way to totals and footers. */
export function withEnds(text: Omit<Text, 'closing' | 'footer'>): Text {
  const [{ source, start, end }, { rules }] = [text.rows, text.layout];
  if (rules.kind !== 'table') return { ...text, closing: end, footer: end };
  const from = Math.max(start, end - TAIL_BYTES);
  const window = new Window(bytesOf(source));
  const { bytes, length } = window.load(from, end);
  const lines: { at: number; text: string }[] = [];
  for (let at = 0, lineEnd; at < length; at = pastLineEnd(bytes, lineEnd)) {
    lineEnd = endOfLine(bytes, at, length);
    lines.push({ at, text: window.text(at, lineEnd) });
  }
  const texts = lines.map((line) => line.text);
  const footer = lines.length - countFooters(texts, rules);
  // `countClosingLines` ignores the first line, which may be cut. Where it is whole, a dash goes in front of it.
  const closing = text.format.keepSummaryRows
    ? 0
    : countClosingLines([...(from === start ? ['-'] : []), ...texts.slice(0, footer)], rules);
  const positionOf = (index: number): number => (index < lines.length ? from + lines[index].at : end);
  return { ...text, closing: positionOf(footer - closing), footer: positionOf(footer) };
}

function withDocumentLines(layout: Layout, text: Excerpt): Layout {
  const inDocument = (line: number): number => lineOf(text.runs, line - 1);
  return {
    ...layout,
    firstLine: inDocument(layout.firstLine),
    headerLine: layout.headerLine && inDocument(layout.headerLine),
    lastLine: layout.lastLine && inDocument(layout.lastLine),
    evidence: layout.evidence.map((evidence) => moveEvidence(evidence, inDocument)),
    oddRow: layout.oddRow && { ...layout.oddRow, line: inDocument(layout.oddRow.line) },
    columnLines: layout.columnLines?.map((lines) => lines.map(inDocument)),
    passedOver: layout.passedOver.map((item) => movedStretch(item, inDocument)),
  };
}

export function moveEvidence(evidence: Evidence, move: (line: number) => number): Evidence {
  const entries = Object.entries(evidence) as [string, { line: number } | undefined][];
  return Object.fromEntries(entries.map(([kind, seen]) => [kind, seen && { ...seen, line: move(seen.line) }]));
}

function atDocumentLine(refusal: Refusal, text: Excerpt): Refusal {
  const { line, message } = refusal.reason;
  if (line === undefined) return refusal;
  const moved = lineOf(text.runs, line - 1);
  return {
    ...refusal,
    reason: { ...refusal.reason, line: moved, message: message.replace(`line ${line}`, `line ${moved}`) },
  };
}
