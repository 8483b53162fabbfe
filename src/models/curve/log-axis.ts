import { extent } from 'd3-array';
import type { Mark, Plot, View } from '../../protocol/plot';

/** Counts that span this ratio, as in a spectrum, hide their small features on a linear axis. */
const WIDE = 1000;

/** Offers a logarithmic y axis where no height is negative, and starts with one for widely spread counts. */
export function withLogAxis(plot: Plot, heights: number[], isCounts: boolean, view: View): Plot {
  const positive = heights.filter((height) => height > 0);
  const [lowest = 0, highest = 0] = extent(positive);
  if (lowest === highest || heights.some((height) => height < 0)) return plot;
  const offered: Plot = { ...plot, controls: ['logAxis'] };
  if (!(view.logAxis ?? (isCounts && highest >= WIDE * lowest))) return offered;

  const zeros = positive.length < heights.length ? 'Zeros cannot be shown on a log axis.' : undefined;
  return {
    ...offered,
    caption: [plot.caption, zeros].filter(Boolean).join(' ') || undefined,
    // The data sets the range, or the tail of a curve would stretch it over hundreds of decades.
    y: { ...plot.y, log: true, domain: [lowest / 2, highest * 2] },
    marks: plot.marks.map((mark) => raisedTo(lowest / 4, mark)),
  };
}

/** Lines, bands and error bars leave the plot through its bottom edge, and do not break off at zero. */
function raisedTo(floor: number, mark: Mark): Mark {
  const raised = (values: number[]): number[] => values.map((value) => Math.max(value, floor));
  if (mark.type === 'line') return { ...mark, y: raised(mark.y) };
  if (mark.type === 'band') return { ...mark, low: raised(mark.low), high: raised(mark.high) };
  return mark.type === 'points' && mark.low ? { ...mark, low: raised(mark.low) } : mark;
}
