import { isBlank } from '../byte';
import type { Grid } from './grid';
import { BOUNDS, BYTES } from './stage';

/** An escaped bar does not part two cells, and the bars for drawing boxes do. These are their first two bytes. */
const OTHER_BARS = [Buffer.from('\\|'), Buffer.from('│').subarray(0, 2)];

/** How many of a grid's rows come before the first with a bar that the grid takes wrongly. */
export function checkBars(grid: Grid, rows: number): number {
  const start = grid.startOf(0);
  for (const bar of OTHER_BARS) {
    const at = Buffer.from(BYTES.buffer, start, grid.startOf(rows) - start).indexOf(bar);
    while (at >= 0 && grid.startOf(rows) > start + at) rows--;
  }
  return rows;
}

/**
 * How many of a grid's rows come before the first whose field is not usual. A blank one is usual if `mayBeBlank`,
 * and for any other `isUsual` is given the bytes from its first that is not blank.
 */
export function checkPadded(
  { stride }: Grid,
  field: number,
  rows: number,
  mayBeBlank: boolean,
  isUsual: (start: number, end: number) => boolean,
): number {
  const bytes = BYTES;
  const bounds = BOUNDS;
  for (let row = 0, entry = field; row < rows; row++, entry += stride) {
    const end = bounds[entry + 1];
    let at = bounds[entry] + 1;
    while (at < end && isBlank(bytes[at])) at++;
    if (at === end ? !mayBeBlank : !isUsual(at, end)) return row;
  }
  return rows;
}
