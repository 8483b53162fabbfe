import { createHash } from 'node:crypto';
import { range } from 'd3-array';
import type { Span } from '../../protocol/request';
import type { Anchor, Stamp } from '../../protocol/session';

// Recognises a text, or a selection in it, after changes that nobody observed.

/** A document's lines, counted from 1. */
export interface Lines {
  count: number;
  at: (line: number) => string;
}

/** How many lines are hashed at each end of a text. */
const LINES_HASHED = 64;
/** A longer line is known by its hash. A shorter one stands for itself, so that a search need not hash every line. */
const LONGEST_MARK = 80;
const MOST_PLACES_TRIED = 1000;

export function digestOf(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('base64url').slice(0, 12);
}

/** `identity` is whatever tells this text from others with the same first lines. */
export function stampOf(firstLines: string[], identity: unknown): Stamp {
  const distinct = new Set(firstLines.slice(0, LINES_HASHED).filter((line) => line.trim() !== ''));
  return { digest: digestOf(identity), lines: [...distinct].map(digestOf) };
}

/** The same wherever in the document the selected lines are. */
export function stampOfSelection(selection: Span[], lines: Lines): Stamp {
  const [first, last] = extentOf(selection);
  const shape = selection.map((span) => shifted(span, -first, -first));
  const ends = endsOf(lines, first, last);
  return stampOf(ends, [shape, ends]);
}

export function anchorOf(selection: Span[], lines: Lines): Anchor {
  const [first, last] = extentOf(selection);
  const digest = digestOf(endsOf(lines, first, last));
  return { first: markOf(lines.at(first)), last: markOf(lines.at(last)), digest, lineCount: lines.count };
}

/** Where a selection lies now, or undefined where that cannot be told. */
export function relocated(selection: Span[], anchor: Anchor, lines: Lines): Span[] | undefined {
  const [first, last] = extentOf(selection);
  const holds = (shift: number): boolean =>
    last + shift <= lines.count &&
    markOf(lines.at(last + shift)) === anchor.last &&
    digestOf(endsOf(lines, first + shift, last + shift)) === anchor.digest;
  if (holds(0)) return selection;

  // The same lines, at the nearest place that has them.
  const linesMarked = (mark: string): number[] =>
    range(1, lines.count + 1).filter((line) => markOf(lines.at(line)) === mark);
  const starts = linesMarked(anchor.first);
  const shifts = starts.map((line) => line - first).sort((a, b) => Math.abs(a) - Math.abs(b));
  const shift = shifts.slice(0, MOST_PLACES_TRIED).find(holds);
  if (shift !== undefined) return selection.map((span) => shifted(span, shift, shift));
  if (selection.length > 1) return undefined;

  // Other lines between the same first and last.
  const [span] = selection;
  const ends = linesMarked(anchor.last);
  if (starts.length === 1 && ends.length === 1 && starts[0] < ends[0])
    return [shifted(span, starts[0] - first, ends[0] - last)];

  // Whole lines that were written anew keep their numbers, as they do in an open document.
  const isShifted = [[starts, first] as const, [ends, last] as const].some(
    ([found, before]) => found.length === 1 && found[0] !== before,
  );
  if (lines.count !== anchor.lineCount || span[1] > 1 || isShifted) return undefined;
  return [[span[0], 1, span[2], span[3] > 1 ? lines.at(last).length + 1 : 1]];
}

/** The first and the last line that a selection has any of. */
export function extentOf(selection: Span[]): [first: number, last: number] {
  const [[first], [, , endLine, endCharacter]] = [selection[0], selection[selection.length - 1]];
  return [first, Math.max(first, endCharacter === 1 ? endLine - 1 : endLine)];
}

function endsOf(lines: Lines, first: number, last: number): string[] {
  const middle = Math.min(first + LINES_HASHED, last + 1);
  return [...range(first, middle), ...range(Math.max(middle, last + 1 - LINES_HASHED), last + 1)].map(lines.at);
}

function markOf(line: string): string {
  return line.length > LONGEST_MARK ? digestOf(line) : line;
}

function shifted([line, character, endLine, endCharacter]: Span, start: number, end: number): Span {
  return [line + start, character, endLine + end, endCharacter];
}
