import type { Format, Span } from '../../protocol/request';
import { LIMITS } from '../limits';
import type { LineIndex } from './line-index';

const LONGEST_NUMBER = 40;

/** A span with the text of its first and last line, and its ends as offsets in those. */
export interface Cut {
  line: number;
  lastLine: number;
  from: number;
  to: number;
  text: string;
  lastText: string;
}

/** What `format.selection` and `format.lines` pick together, in order. Undefined if they pick everything. */
export function spansOf({ selection = [], lines }: Format): Span[] | undefined {
  const spans = selection
    .filter(([line, from, lastLine, to]) => line !== lastLine || from !== to)
    .sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  if (!lines) return spans.length > 0 ? spans : undefined;
  const [first, last] = lines;
  if (spans.length === 0) return [[first, 1, last + 1, 1]];
  return spans
    .filter(([line, , lastLine]) => lastLine >= first && line <= last)
    .map(([line, from, lastLine, to]) => [
      Math.max(line, first),
      line < first ? 1 : from,
      Math.min(lastLine, last + 1),
      lastLine > last ? 1 : to,
    ]);
}

/** A line that a span only reaches, without taking any of it, is not selected. */
export async function cutOf([line, from, lastLine, to]: Span, index: LineIndex, signal?: AbortSignal): Promise<Cut> {
  const textOf = (number: number): Promise<string> => index.textOf(number, LIMITS.listBytes, signal);
  let text = await textOf(line);
  if (lastLine > line && from > Math.max(text.length, 1)) [text, from] = [await textOf(++line), 1];
  if (lastLine > line && to === 1) [lastLine, to] = [lastLine - 1, Infinity];
  const lastText = lastLine === line ? text : await textOf(lastLine);
  return { line, lastLine, from: from - 1, to: Math.min(to - 1, lastText.length), text, lastText };
}

/** The cut, reaching further where it would split a number. */
export function widened(cut: Cut): Cut {
  const { from, to, text, lastText } = cut;
  const [before, after] = [
    text.slice(Math.max(from - LONGEST_NUMBER, 0), from),
    lastText.slice(to, to + LONGEST_NUMBER),
  ];
  const start = /[\d.]/.test(text[from] ?? '') && /(?:(?<!\w)[-−])?[\d.]*$/.exec(before);
  const rest = /[\d.]/.test(lastText[to - 1] ?? '') && /^\d*(?:\.\d+)?(?:[eE][-+]?\d+)?/.exec(after);
  return { ...cut, from: from - (start ? start[0].length : 0), to: to + (rest ? rest[0].length : 0) };
}
