import { CR, LF } from '../lines';

/*
 * Finding fields four bytes at a time. In a word, a byte of interest is flagged by its top bit: adding 0x7f to
 * the low seven bits of each byte carries into that bit unless they are all zero.
 */

export const QUOTE = 0x22;
export const SPACE = 0x20;
const TAB = 0x09;
const ONES = 0x01010101;
const LOW_BITS = 0x7f7f7f7f;
const TOP_BITS = 0x80808080 | 0;
const QUOTES = 0x22222222;
/** Carries for every byte from 0x0e up, which leaves the line ends, the tab and a few control codes. */
const FROM_0E = 0x72727272;

/**
 * Passes `count` separators outside quotes and returns where the next field starts. With `toRowEnd`, the row must
 * end before any further separator, and that end is returned. Returns -1 for a row of another shape, and for one
 * with a quoted line break.
 */
export function passFields(view: DataView, at: number, count: number, separator: number, toRowEnd: boolean): number {
  const separators = Math.imul(separator, ONES);
  let left = toRowEnd ? count + 1 : count;
  for (;;) {
    const word = view.getInt32(at, true);
    const low = word & LOW_BITS;
    let found = ~(((low ^ separators) + LOW_BITS) | word) & TOP_BITS;
    const stops = ~((((low ^ QUOTES) + LOW_BITS) & (low + FROM_0E)) | word | found) & TOP_BITS;
    found &= ((stops & -stops) - 1) | 0;
    const passed = Math.imul(found >>> 7, ONES) >>> 24;
    if (passed >= left) {
      if (toRowEnd) return -1;
      while (--left > 0) found &= found - 1;
      return at + firstFlagged(found) + 1;
    }
    left -= passed;
    if (stops === 0) {
      at += 4;
      continue;
    }
    at += firstFlagged(stops);
    const byte = view.getUint8(at);
    if (byte === LF || byte === CR) return toRowEnd && left === 1 ? at : -1;
    at = byte === QUOTE && startsField(view, at, separator) ? pastQuoted(view, at) : at + 1;
    if (at < 0) return -1;
  }
}

/** Where the field that starts at `at` ends, or -1 if it holds a quoted line break. */
export function endOfField(view: DataView, at: number, separator: number): number {
  const separators = Math.imul(separator, ONES);
  while (view.getUint8(at) === SPACE) at++;
  if (view.getUint8(at) === QUOTE) at = pastQuoted(view, at);
  while (at >= 0) {
    const word = view.getInt32(at, true);
    const low = word & LOW_BITS;
    const stops = ~((((low ^ separators) + LOW_BITS) & (low + FROM_0E)) | word) & TOP_BITS;
    if (stops === 0) {
      at += 4;
      continue;
    }
    at += firstFlagged(stops);
    const byte = view.getUint8(at);
    if (byte === separator || byte === LF || byte === CR || (byte === TAB && separator === SPACE)) break;
    at++;
  }
  return at;
}

/** As `passFields`, where runs of blanks separate the fields and `at` is in a field or at its end. */
export function passAligned(view: DataView, at: number, count: number, toRowEnd: boolean): number {
  for (; ; count--) {
    if (count === 0 && !toRowEnd) return at;
    if (view.getUint8(at) > SPACE) at = endOfField(view, at, SPACE);
    if (at < 0) return -1;
    at = pastBlanks(view, at);
    const byte = view.getUint8(at);
    if (byte === LF || byte === CR) return toRowEnd && count === 0 ? at : -1;
    // A `#` may start a comment at the end of the row.
    if (count === 0 || byte < SPACE || byte === 0x23) return -1;
  }
}

export function pastBlanks(view: DataView, at: number): number {
  for (let byte; (byte = view.getUint8(at)) === SPACE || byte === TAB;) at++;
  return at;
}

function firstFlagged(flags: number): number {
  return (31 - Math.clz32(flags & -flags)) >> 3;
}

function startsField(view: DataView, at: number, separator: number): boolean {
  while (--at >= 0) {
    const byte = view.getUint8(at);
    if (byte !== SPACE) return byte === separator || byte === LF || byte === CR;
  }
  return true;
}

/** Where the quoted text that opens at `at` has closed, or -1 if its line ends first. */
function pastQuoted(view: DataView, at: number): number {
  for (at++; ;) {
    const word = view.getInt32(at, true);
    const low = word & LOW_BITS;
    const stops = ~((((low ^ QUOTES) + LOW_BITS) & (low + FROM_0E)) | word) & TOP_BITS;
    if (stops === 0) {
      at += 4;
      continue;
    }
    at += firstFlagged(stops);
    const byte = view.getUint8(at++);
    if (byte === LF || byte === CR) return -1;
    if (byte === QUOTE && view.getUint8(at++) !== QUOTE) return at - 1;
  }
}
