import { binned, isSkewed } from '../../numeric/bins';
import type { Summary } from '../../numeric/summary';
import type { Range } from '../../protocol/declaration';
import type { Band, Line, Plot, View } from '../../protocol/plot';
import { axisOf, spaced, traced } from './graph';
import { sampleCaption } from './thin';

export interface Overlay {
  label: string;
  /** A density; for counts, the probability of each whole number. */
  density: (x: number) => number;
  counts?: boolean;
  /** A stretch that the axis should cover even where there is no data. */
  range?: Range;
  /** Its band at some positions, if it has one. */
  band?: (positions: number[]) => Band[];
}

/** The histogram of the summary's first column, with densities drawn over it in the same units: rows per bar. */
export function histogramPlot(summary: Summary, view: View, title: string, overlays: Overlay[] = []): Plot {
  const [series] = summary.series;
  const counts = overlays.some((overlay) => overlay.counts);
  const canLog = series.min > 0 && series.min < series.max && !counts;
  const log = canLog && (view.logAxis ?? isSkewed(series));
  const { edges, heights } = binned(series, { bins: view.bins, log });
  const ends = [edges[0], edges[heights.length], ...(log ? [] : overlays.flatMap(({ range = [] }) => range))];
  const domain: Range = [Math.min(...ends), Math.max(...ends)];

  const rowsPerDensity = (x: number): number =>
    series.values.length * (log ? x * Math.log(edges[1] / edges[0]) : edges[1] - edges[0]);
  const positions = spaced(domain, 241, log);
  const wholeNumbers = [...new Set(positions.map(Math.round))].filter((k) => k >= domain[0] && k <= domain[1]);
  const lines = overlays.map(({ label, density }, tone): Line => {
    const graph = traced((x) => density(x) * rowsPerDensity(x), counts ? wholeNumbers : positions);
    return { type: 'line', label, tone, ...graph };
  });

  const scaled = (x: number[], densities: number[]): number[] =>
    densities.map((density, i) => density * rowsPerDensity(x[i]));
  const bands = overlays
    .flatMap(({ band }, i) => band?.(lines[i].x.filter((_, k) => counts || k % 2 === 0)) ?? [])
    .map((band) => ({ ...band, low: scaled(band.x, band.low), high: scaled(band.x, band.high) }));

  // A density with a pole would flatten the bars.
  const tallest = Math.max(...heights, 1);
  const hasPole = lines.some(({ y }) => Math.max(...y) > 2 * tallest);
  return {
    id: 'histogram',
    title,
    caption: sampleCaption(summary),
    size: 'full',
    x: { ...axisOf(series), log, domain },
    y: { title: 'Count', domain: hasPole ? [0, 1.5 * tallest] : undefined },
    marks: [{ type: 'bars', tone: 'data', edges, heights }, ...bands, ...lines],
    controls: canLog ? ['bins', 'logAxis'] : ['bins'],
  };
}
