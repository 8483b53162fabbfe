import { WORDS } from './stage';

/** Sixteen, because V8 treats only arrays of over 64 bytes as constants. */
const PRODUCTS = new BigInt64Array(16);
const PRODUCT_BYTES = new Uint8Array(PRODUCTS.buffer);
/** The separator, in every byte. */
const SEPARATORS = new BigInt64Array(16);
const SEPARATOR_BYTES = new Uint8Array(SEPARATORS.buffer);

export function setSeparator(separator: number): void {
  if (SEPARATOR_BYTES[0] !== separator) SEPARATOR_BYTES.fill(separator);
}

/** A bit for each separator, quote and control code among the 32 bytes from `start`, a multiple of 32. */
export function flagBlock(start: number): number {
  const first = start >> 3;
  flagWord(first, 0);
  flagWord(first, 1);
  flagWord(first, 2);
  flagWord(first, 3);
  return gathered();
}

/** A bit for each byte up to the comma. That is quicker, and takes in blanks and signs that may not matter. */
export function flagLowBlock(start: number): number {
  const first = start >> 3;
  flagLowWord(first, 0);
  flagLowWord(first, 1);
  flagLowWord(first, 2);
  flagLowWord(first, 3);
  return gathered();
}

function gathered(): number {
  const bytes = PRODUCT_BYTES;
  return ~(bytes[7] | (bytes[15] << 8) | (bytes[23] << 16) | (bytes[31] << 24));
}

/**
 * Leaves in the top byte of a product one bit for each of eight bytes, which is set if the byte does not matter.
 *
 * A sum carries into a byte's top bit unless the byte equals the separator. Flipping bit 1 puts the quote right after
 * the control codes, so that a second sum tests for both. The product then gathers the top bits, in order.
 *
 * V8 compiles this to plain 64-bit instructions only while the constants are literals and nothing is shifted.
 */
function flagWord(first: number, index: number): void {
  const words = WORDS;
  const products = PRODUCTS;
  const word = words[first | index];
  const low = word & 0x7f7f7f7f7f7f7f7fn;
  const sums = ((low ^ SEPARATORS[0]) + 0x7f7f7f7f7f7f7f7fn) & ((low ^ 0x0202020202020202n) + 0x5f5f5f5f5f5f5f5fn);
  products[index] = BigInt.asIntN(64, ((sums | word) & -0x7f7f7f7f7f7f7f80n) * 0x0002040810204081n);
}

/** As `flagWord`, with one sum, which carries from the byte after the comma on. */
function flagLowWord(first: number, index: number): void {
  const words = WORDS;
  const products = PRODUCTS;
  const word = words[first | index];
  const sums = (word & 0x7f7f7f7f7f7f7f7fn) + 0x5353535353535353n;
  products[index] = BigInt.asIntN(64, ((sums | word) & -0x7f7f7f7f7f7f7f80n) * 0x0002040810204081n);
}
