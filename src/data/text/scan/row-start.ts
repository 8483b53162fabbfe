/* eslint-disable @typescript-eslint/no-unsafe-enum-comparison -- the enums are names for numbers */
import { Byte } from '../byte';
import { skipLines } from '../lines';

/**
 * Where the first row probably starts in bytes cut from the middle of a text: after the first line end. Where cells
 * hold line breaks, their `separator` is given, and a line is skipped if the next quote after its
 * start closes a field, since the line then starts inside that field.
 */
export function guessRowStart(bytes: Uint8Array, length: number, separator?: string): number {
  let start = skipLines(bytes, 0, 1, length);
  if (separator === undefined) return start;
  const text = bytes.subarray(0, length);
  const bounds = [separator.charCodeAt(0), Byte.LineFeed, Byte.Return];
  for (let quote = text.indexOf(Byte.Quote, start); quote >= 0; quote = text.indexOf(Byte.Quote, quote + 1)) {
    const [isFirst, isLast] = [quote - 1, quote + 1].map((at) => bounds.includes(text[at]));
    if (isFirst && !isLast) break;
    if (isLast && !isFirst && text[quote - 1] !== Byte.Quote) quote = (start = skipLines(text, quote, 1, length)) - 1;
  }
  return start;
}
