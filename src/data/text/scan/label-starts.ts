import { Byte } from '../byte';
import { MARGIN_WORDS, SUMMARY_WORDS } from '../../cells/summary-words';

/** What may follow a summary word in its field. */
const TRAILERS = ['', ...' "*.:'];

/** After `flagSummaryStarts`, set at the `startKey` of every label that may be a summary word. */
export const SUMMARY_STARTS = new Uint8Array(1 << 16);
let areFlagged = false;

/** A hash of a label's first four bytes, whatever their case, after any spaces, quote or emphasis. */
export function startKey(view: DataView, at: number, end: number): number {
  let word = view.getInt32(at, true);
  if (isDecoration(word))
    do word = view.getInt32((at = (at + 1) | 0), true);
    while (isDecoration(word));
  // The bytes past a short label are cleared, without a branch that would be hard to predict.
  const lacking = ((at + 4 - end) | 0) & ((end - at - 4) >> 31);
  return Math.imul((word & (-1 >>> (lacking << 3))) | 0x20202020, 0x9e3779b1) >>> 16;
}

function isDecoration(word: number): boolean {
  return ((word & 0xff) - Byte.Space) >>> 0 <= Byte.Star - Byte.Space;
}

/** Few other labels share a key with a summary word, so nearly all need no decoding. */
export function flagSummaryStarts(): void {
  if (areFlagged) return;
  areFlagged = true;
  const bytes = new Uint8Array(8);
  const [view, encoder] = [new DataView(bytes.buffer), new TextEncoder()];
  for (const word of [...SUMMARY_WORDS.keys(), ...MARGIN_WORDS]) {
    const spellings = [word, word.toUpperCase(), word[0].toUpperCase() + word.slice(1), word.replace(' ', '.')];
    // The key ignores the case of ASCII letters, and all bytes after the fourth.
    const starts = /^[a-z]+$/.test(word) ? [word] : spellings;
    const endings =
      word.length > 3
        ? ['']
        : word.length === 3
          ? TRAILERS
          : TRAILERS.flatMap((one) => TRAILERS.map((other) => one + other));
    for (const start of starts)
      for (const ending of endings)
        SUMMARY_STARTS[startKey(view, 0, encoder.encodeInto(start + ending, bytes).written)] = 1;
  }
}
