import { isSampled, type Summary } from '../../numeric/summary';
import { grouped } from '../../protocol/words';

/** The most points that one scatter plot draws. */
const MOST_POINTS = 2000;

/**
 * Rows that stand for all, ascending: all of them, or else one from each of `most` equal stretches, together with the
 * rows of the smallest and the largest value, so that an outlier is never thinned away.
 */
export function spreadRows(values: ArrayLike<number>, most: number): number[] {
  const n = values.length;
  if (n <= most) return Array.from({ length: n }, (_, row) => row);
  let lowest = 0;
  let highest = 0;
  for (let row = 1; row < n; row++) {
    if (values[row] < values[lowest]) lowest = row;
    if (values[row] > values[highest]) highest = row;
  }
  // The place within each stretch varies, so that periodic data does not alias.
  const rows = [lowest, highest];
  for (let i = 0; i < most; i++) rows.push(Math.floor(((i + ((i * Math.SQRT2) % 1)) * n) / most));
  return rows.sort((a, b) => a - b).filter((row, i) => row !== rows[i - 1]);
}

/** The rows to draw, ascending: all of them, or else the lowest and the highest of each stretch, so that no peak is lost. */
export function thinnedRows(values: ArrayLike<number>, most: number = MOST_POINTS): number[] {
  const n = values.length;
  // Evenly spread rows go between the extremes, which alone would make the scatter look wider than it is.
  const rows = new Set(spreadRows(values, n <= most ? most : most / 2));
  for (let stretch = 0, count = most / 4; n > most && stretch < count; stretch++) {
    const [start, end] = [Math.floor((stretch * n) / count), Math.floor(((stretch + 1) * n) / count)];
    let [lowest, highest] = [start, start];
    for (let row = start + 1; row < end; row++) {
      if (values[row] < values[lowest]) lowest = row;
      if (values[row] > values[highest]) highest = row;
    }
    rows.add(lowest).add(highest);
  }
  return [...rows].sort((a, b) => a - b);
}

export function pick(values: ArrayLike<number>, rows: number[]): number[] {
  return rows.map((row) => values[row]);
}

/** Says so when a plot shows only `shown` of the summary's rows; by default, those that it kept. */
export function sampleCaption(summary: Summary, shown: number = summary.lines.length): string | undefined {
  if (shown >= summary.n && !isSampled(summary)) return undefined;
  return `Shows a sample of ${grouped(shown)} of the ${grouped(summary.n)} rows.`;
}
