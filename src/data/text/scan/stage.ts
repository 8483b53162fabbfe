import { LIMITS } from '../../limits';

/*
 * The memory in which a thread scans. A scan runs without a pause, so one set serves all. Because these arrays are
 * constants, V8 compiles their addresses and lengths into the inner loops, which run much faster for it. It
 * does so reliably only where a function first copies the constant to a local name.
 */

export const LONGEST_RANGE = 1 << 21;

/** Holds a range, the rest of its last row, and padding. Pages that are never touched take no memory. */
export const WORDS = new BigInt64Array((LONGEST_RANGE + LIMITS.rowBytes + 4096) / 8);
export const BYTES = new Uint8Array(WORDS.buffer);
export const VIEW = new DataView(WORDS.buffer);
/** Where in `BYTES` a cell can be rewritten: past the longest window. */
export const SCRATCH = BYTES.length - 1024;

/** Where the fields of the rows at hand end: see `Grid`. */
export const BOUNDS = new Int32Array(1 << 16);
