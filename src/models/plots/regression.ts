import { gammaQuantile, normalCdf } from '../../numeric/special';
import { halfDeviance } from '../../numeric/stirling';
import { findSeries, seriesOf, type Summary } from '../../numeric/summary';
import type { Axis, Band, Line, Plot, Points } from '../../protocol/plot';
import { percent } from '../../report/round';
import { axisOf } from './graph';
import { pick, sampleCaption, thinnedRows } from './thin';

/** The rows of a summary that a plot draws, with their heights and the ends of their error bars. */
export interface DrawnRows extends Pick<Points, 'y' | 'low' | 'high' | 'left' | 'right'> {
  rows: number[];
  axis: Axis;
}

/** A fitted function of x in the units of the observations, with its pointwise confidence band. */
export interface FittedCurve {
  label: string;
  line: Pick<Line, 'x' | 'y'>;
  band?: Pick<Band, 'x' | 'low' | 'high'>;
  level: number;
}

/** More error bars than this merge into a block that hides the fit. */
export const MOST_ERROR_BARS = 300;

/** The role `y` as counts, or as rates where there is an exposure, with Garwood's exact 68.3% intervals. */
export function observedCounts(summary: Summary): DrawnRows {
  const counts = seriesOf(summary, 'y');
  const exposure = findSeries(summary, 'exposure');
  const rows = thinnedRows(counts.values);
  const rates = (ofCount: (y: number) => number): number[] =>
    rows.map((row) => ofCount(counts.values[row]) / (exposure?.values[row] ?? 1));
  const tail = normalCdf(-1);
  return {
    rows,
    axis: exposure ? { title: `${counts.name} / ${axisOf(exposure).title}` } : axisOf(counts),
    y: rates((y) => y),
    ...(rows.length <= MOST_ERROR_BARS && {
      low: rates((y) => (y > 0 ? gammaQuantile(tail, y) : 0)),
      high: rates((y) => gammaQuantile(tail, y + 1, 'upper')),
    }),
  };
}

/** The observations against the role `x`, under the fitted curve and its band. */
export function fitPlot(summary: Summary, title: string, observed: DrawnRows, curve: FittedCurve): Plot {
  const { rows, axis, ...heights } = observed;
  const label = `${percent(curve.level)} band`;
  const bands: Band[] = curve.band ? [{ type: 'band', label, ...curve.band }] : [];
  return {
    id: 'fit',
    title,
    caption: sampleCaption(summary, rows.length),
    size: 'full',
    x: axisOf(seriesOf(summary, 'x')),
    y: axis,
    marks: [...bands, { ...pointsAt(summary, rows), ...heights }, { type: 'line', label: curve.label, ...curve.line }],
  };
}

/** One residual for each of the summary's rows, against the role `x`. */
export function residualPlot(summary: Summary, axisTitle: string, residuals: Float64Array): Plot {
  const rows = thinnedRows(residuals).filter((row) => Number.isFinite(residuals[row]));
  return {
    id: 'residuals',
    title: 'Residuals',
    caption: sampleCaption(summary, rows.length),
    size: 'strip',
    x: axisOf(seriesOf(summary, 'x')),
    y: { title: axisTitle },
    marks: [
      { type: 'rule', axis: 'y', at: 0 },
      { ...pointsAt(summary, rows), y: pick(residuals, rows) },
    ],
  };
}

/** ±√(2(y ln(y/μ) − (y − μ))), which is nearer to a standard normal than (y − μ)/√μ. */
export function devianceResiduals(counts: Float64Array, means: Float64Array): Float64Array {
  return counts.map((y, j) => Math.sign(y - means[j]) * Math.sqrt(2 * Math.max(halfDeviance(y, means[j]), 0)));
}

function pointsAt(summary: Summary, rows: number[]): Omit<Points, 'y'> {
  const x = pick(seriesOf(summary, 'x').values, rows);
  return { type: 'points', tone: 'data', x, lines: pick(summary.lines, rows) };
}
