/* eslint-disable @typescript-eslint/no-unsafe-enum-comparison -- the enums are names for numbers */
import { Byte } from './byte';

/** Any of the three line ends. */
export const LINE_END = /\r\n?|\n/;

/** Where the line that holds `at` ends, or `limit`. */
export function endOfLine(bytes: Uint8Array, at: number, limit: number): number {
  while (at < limit && bytes[at] !== Byte.LineFeed && bytes[at] !== Byte.Return) at++;
  return at;
}

/** Where the next line starts, given where one ends. */
export function pastLineEnd(bytes: Uint8Array, end: number): number {
  return bytes[end] === Byte.Return && bytes[end + 1] === Byte.LineFeed ? end + 2 : end + 1;
}

/** Where the line `count` lines below the one that holds `at` starts, or `limit`. */
export function skipLines(bytes: Uint8Array, at: number, count: number, limit: number): number {
  for (; count > 0 && at < limit; count--) at = pastLineEnd(bytes, endOfLine(bytes, at, limit));
  return Math.min(at, limit);
}

export function countLineEnds(text: string): number {
  return text.split(LINE_END).length - 1;
}
