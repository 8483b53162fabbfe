import { WORDS } from './stage';

export const enum Chunk {
  Bytes = 2048,
}

const PRODUCTS = new BigInt64Array(Chunk.Bytes / 8);
/** The separator, eight times over. */
const SEPARATORS = new BigInt64Array(16);
const SEPARATOR_BYTES = new Uint8Array(SEPARATORS.buffer);

/** After `flagBytes`, byte 8i + 7 has a clear bit for each byte of word i that matters, and a set one for the rest. */
export const FLAGS = new Uint8Array(PRODUCTS.buffer);

export function setSeparator(separator: number): void {
  if (SEPARATOR_BYTES[0] !== separator) SEPARATOR_BYTES.fill(separator);
}

/**
 * Flags the separators, quotes and control codes among `count` bytes from `start`, eight at a time.
 *
 * A sum carries into a byte's top bit unless the byte equals the separator. Flipping bit 1 puts the quote right after
 * the control codes, so that a second sum tests for both. A product then gathers the top bits, in order.
 *
 * V8 compiles this to plain 64-bit instructions only while the constants are literals and nothing is shifted.
 */
export function flagBytes(start: number, count: number): void {
  const words = WORDS;
  const products = PRODUCTS;
  const separators = SEPARATORS[0];
  const first = start >> 3;
  for (let i = (count >> 3) - 1; i >= 0; i--) {
    const word = words[(first + i) | 0];
    const low = word & 0x7f7f7f7f7f7f7f7fn;
    const plain =
      (((low ^ separators) + 0x7f7f7f7f7f7f7f7fn) & ((low ^ 0x0202020202020202n) + 0x5f5f5f5f5f5f5f5fn)) | word;
    products[i] = BigInt.asIntN(64, (plain & -0x7f7f7f7f7f7f7f80n) * 0x0002040810204081n);
  }
}
