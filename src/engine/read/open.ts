import type { Reading } from '../../result/reading';
import type { Control, Format } from '../../result/request';
import { isRefusal, refuse, type Refusal } from '../../result/result';
import type { Evidence } from '../../table/cells/syntax';
import { countFooters } from '../../table/infer/footer';
import { inferLayout } from '../../table/infer/layout';
import type { Layout, Rules } from '../../table/layout';
import { LIMITS } from '../../table/limits';
import { endOfLine, pastLineEnd, skipLines } from '../../table/lines';
import { Window } from '../../table/scan/window';
import type { Pool } from '../node/pool';
import { lineOf, type Excerpt } from './excerpt';
import { describeTrouble } from './messages';
import { pace } from './pace';
import { bytesOf } from './source';
import type { TextTable } from './table';

/** How much of a text its layout is inferred from: a glance, and a longer look where that leaves it open. */
const LOOKS = [
  { lines: 80, bytes: 8000 },
  { lines: 2000, bytes: 120_000 },
];
const FEWEST_LINES = 6;
/** Inference on more characters than this would stall the calling thread. */
const LONGEST_IN_THREAD = 32_000;
const TAIL_BYTES = 4096;

/** Infers the layout of an excerpt that is a text of its own. */
export async function openText(
  text: Excerpt,
  key: string,
  format: Format,
  pool: Pool,
  { signal }: Control,
): Promise<TextTable | Refusal> {
  const window = new Window(bytesOf(text.source));
  const { separator, decimal, header } = format;
  let layout: Layout | Refusal = noNumbers();
  let isCut = false;
  for (const look of LOOKS) {
    await pace(signal);
    const length = loadHead(window, text, look);
    isCut = length === undefined;
    const head = window.text(0, length ?? LONGEST_IN_THREAD).replace(/^\ufeff/, '');
    const input = { head, overrides: { separator, decimal, header } };
    layout =
      head.length > LONGEST_IN_THREAD ? await pool.run('infer', input, { signal }) : inferLayout(head, input.overrides);
    if (length === undefined || text.start + length === text.end || isSettled(layout)) break;
  }
  if (isRefusal(layout)) return atDocumentLine(layout, text);

  const { rules } = layout;
  const hasNumbers = layout.columns.some(({ numeric }) => numeric);
  if (isCut && (rules.kind !== 'list' || !hasNumbers)) {
    return refuse('long-row', describeTrouble({ kind: 'long-row', line: lineOf(text.runs, 0), text: '' }));
  }
  if (rules.kind === 'list' && !hasNumbers) return noNumbers();
  if (rules.kind === 'list' && text.end - text.start > LIMITS.listBytes) {
    const most = `${LIMITS.listBytes / 2 ** 20} MB`;
    return refuse(
      'long-list',
      `The data is not a table, and Stima reads at most ${most} of code or prose. Put one number on each line.`,
    );
  }
  const skipped = layout.firstLine - 1;
  const start = text.start + skipLines(window.bytes, 0, skipped, window.length);
  const rows = { ...text, start, runs: text.runs.map(({ index, line }) => ({ index: index - skipped, line })) };
  const found = withDocumentLines(layout, text);
  const footer = findFooter(rows, rules);
  return {
    key,
    format,
    found,
    rows,
    footer,
    columns: found.columns,
    layout: rules.kind,
    reading: readingOf(found, format),
  };
}

export function noNumbers(detail: string = ''): Refusal {
  return refuse('no-numbers', `No numbers were found${detail}.`);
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
  if (rules.kind !== 'table') return rules.kind === 'list' && rules.code && columns[0].seen > 100;
  const isLikeSettings =
    headerLine === undefined && columns.length === 2 && !columns[0].numeric && columns[0].distinct === columns[0].seen;
  return columns.some(({ numeric }) => numeric) && !isLikeSettings && (columns[0].seen >= 20 || columns.length > 20);
}

/** The position from which the rows of an excerpt are footers. */
export function findFooter({ source, start, end }: Excerpt, rules: Rules): number {
  if (rules.kind !== 'table') return end;
  const from = Math.max(start, end - TAIL_BYTES);
  const window = new Window(bytesOf(source));
  const { bytes, length } = window.load(from, end);
  const lines: { at: number; text: string }[] = [];
  for (let at = 0, lineEnd; at < length; at = pastLineEnd(bytes, lineEnd)) {
    lineEnd = endOfLine(bytes, at, length);
    lines.push({ at, text: window.text(at, lineEnd) });
  }
  const count = countFooters(
    lines.map(({ text }) => text),
    rules,
  );
  return count > 0 ? from + lines[lines.length - count].at : end;
}

function withDocumentLines(layout: Layout, text: Excerpt): Layout {
  const inDocument = (line: number): number => lineOf(text.runs, line - 1);
  return {
    ...layout,
    firstLine: inDocument(layout.firstLine),
    headerLine: layout.headerLine && inDocument(layout.headerLine),
    lastLine: layout.lastLine && inDocument(layout.lastLine),
    evidence: layout.evidence.map((evidence) => moveEvidence(evidence, inDocument)),
    passedOver: layout.passedOver.map((item) => ({
      ...item,
      line: inDocument(item.line),
      lastLine: inDocument(item.lastLine),
    })),
  };
}

export function moveEvidence({ first, proof, doubt }: Evidence, move: (line: number) => number): Evidence {
  return {
    first: first && { ...first, line: move(first.line) },
    proof: proof && { ...proof, line: move(proof.line) },
    doubt: doubt && { ...doubt, line: move(doubt.line) },
  };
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

function readingOf({ rules, headerLine, evidence, passedOver }: Layout, format: Format): Reading {
  const decimal = format.decimal ?? evidence.find(({ proof }) => proof)?.proof?.mark ?? '.';
  const table = rules.kind === 'table' && {
    ...(rules.separator && { separator: rules.separator }),
    header: headerLine !== undefined,
  };
  return { layout: rules.kind, ...table, decimal, used: [], skipped: 0, passedOver, preview: [] };
}
