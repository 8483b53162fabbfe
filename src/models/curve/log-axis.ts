import { extent, min } from 'd3-array';
import { roughQuantiles } from '../../numeric/quantile';
import type { Series } from '../../numeric/summary';
import type { Range } from '../../protocol/declaration';
import { spaced } from '../plots/graph';
import type { Mark, Plot, View } from '../../protocol/plot';

/** Counts that span this ratio, as in a spectrum, hide their small features on a linear axis. */
const WIDE = 1000;

/** Offers a logarithmic y axis where no height is negative, and starts with one for widely spread values whose scatter grows with them. */
export function withLogAxis(plot: Plot, heights: number[], scatterGrows: boolean, view: View): Plot {
  const positive = heights.filter((height) => height > 0);
  const [lowest = 0, highest = 0] = extent(positive);
  if (lowest === highest || heights.some((height) => height < 0)) return plot;
  const offered: Plot = { ...plot, controls: ['logAxis'] };
  if (!(view.logAxis ?? (scatterGrows && highest >= WIDE * lowest))) return offered;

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

/** How x is laid out, where none of it is negative. */
export interface XScale {
  isLog: boolean;
  /** Where x = 0, as a control's dose is, stands on a log axis. */
  zeroAt?: number;
  positions: (span: Range, count: number) => number[];
}

/** Logarithmic for a dose, and for values that would otherwise crowd into one corner. */
export function logarithmicX(
  columns: Pick<Series, 'values' | 'min' | 'max'>[],
  isUsual: boolean = false,
  view: View,
): XScale | undefined {
  const lowest = Math.min(
    ...columns.map(({ values, min: least }) => (least > 0 ? least : (min(values, (x: number) => x || Infinity) ?? 0))),
  );
  const highest = Math.max(...columns.map(({ max }) => max));
  if (!(lowest > 0 && lowest < highest)) return undefined;
  const isCrowded = highest > 300 * lowest && roughQuantiles(columns[0].values, [0.5])[0] < highest / 15;
  const isLog = view.logX ?? ((isUsual && highest > 10 * lowest) || isCrowded);
  const zeroAt =
    isLog && columns.some((column) => column.min === 0) ? 10 ** Math.floor(Math.log10(lowest / 4)) : undefined;
  return {
    isLog,
    zeroAt,
    positions: ([low, high], count) => spaced([isLog ? (zeroAt ?? (low > 0 ? low : lowest)) : low, high], count, isLog),
  };
}

export function withLogX(plot: Plot, scale: XScale | undefined, isOffered: boolean = false): Plot {
  const offered: Plot = scale && isOffered ? { ...plot, controls: [...(plot.controls ?? []), 'logX'] } : plot;
  if (!scale?.isLog) return offered;
  const { zeroAt } = scale;
  const placed = (values: number[]): number[] =>
    values.map((value) => (value > 0 ? value : (zeroAt ?? Number.MIN_VALUE)));
  const marks = plot.marks.map((mark) =>
    mark.type === 'points'
      ? { ...mark, x: placed(mark.x), left: mark.left?.map((end, i) => (end > 0 ? end : placed(mark.x)[i] / 2)) }
      : mark,
  );
  return { ...offered, x: { ...plot.x, log: true, zeroAt }, marks };
}
