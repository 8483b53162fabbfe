import { bisector } from 'd3-array';
import { Window } from './scan/window';
import type { LineIndex } from './line-index';
import { pace } from '../../threads/pace';
import { bytesOf, concatenate, sizeOf, STEP, type Source } from './bytes';

/** A stretch of bytes, and which lines of the document they are. */
export interface Excerpt {
  source: Source;
  start: number;
  end: number;
  runs: Run[];
}

/** From `index`, which counts an excerpt's lines from 0, they are the document's from `line` on. */
export interface Run {
  index: number;
  line: number;
}

/** Whole lines of the document, or a part of one. */
export type Piece = { line: number; lastLine: number } | { line: number; text: string };

const byIndex = bisector((run: Run) => run.index);

/** The line of the document, from 1, that is an excerpt's line `index`, from 0. */
export function lineOf(runs: Run[], index: number): number {
  const run = runs[byIndex.right(runs, index, 1) - 1];
  return run.line + index - run.index;
}

export function wholeOf(source: Source): Excerpt {
  return { source, start: 0, end: sizeOf(source), runs: [{ index: 0, line: 1 }] };
}

/** One stretch of whole lines stays where it is. Anything else is copied together, with a line for each part. */
export async function excerptOf(given: Piece[], lines: LineIndex, signal?: AbortSignal): Promise<Excerpt> {
  const { source } = lines;
  const pieces = joined(given);
  const runs: Run[] = [];
  const chunks: Uint8Array[] = [];
  let index = 0;
  for (const piece of pieces) {
    runs.push({ index, line: piece.line });
    await pace(signal);
    if ('text' in piece) {
      chunks.push(new TextEncoder().encode(`${piece.text}\n`));
      index++;
      continue;
    }
    const [start, end] = [await lines.startOf(piece.line, signal), await lines.startOf(piece.lastLine + 1, signal)];
    if (pieces.length === 1) return { source, start, end, runs };
    for (let at = start; at < end; at += STEP) {
      const { bytes, length } = new Window(bytesOf(source)).load(at, Math.min(at + STEP, end));
      chunks.push(bytes.subarray(0, length));
      await pace(signal);
    }
    index += piece.lastLine - piece.line + 1;
  }
  const copy = wholeOf(await concatenate(chunks, signal));
  return runs.length > 0 ? { ...copy, runs } : copy;
}

/** Stretches of whole lines that touch or overlap become one. */
function joined(pieces: Piece[]): Piece[] {
  const result: Piece[] = [];
  for (const piece of pieces) {
    const last = result.at(-1);
    if ('text' in piece || !last || 'text' in last || piece.line > last.lastLine + 1) result.push({ ...piece });
    else last.lastLine = Math.max(last.lastLine, piece.lastLine);
  }
  return result;
}
