import { range } from 'd3-array';
import { sorted } from '../../numeric/quantile';
import type { Series, Summary } from '../../numeric/summary';
import type { Plot } from '../../protocol/plot';
import { axisOf, spaced } from './graph';
import { pick, sampleCaption } from './thin';

const MOST_POINTS = 300;

/** The observed quantiles of the summary's first column against a fitted distribution's, at (i − ½)/n. */
export function qqPlot(summary: Summary, quantile: (p: number) => number, fitName: string): Plot {
  const [series] = summary.series;
  const ascending = sorted(series.values);
  const ranks = ranksToDraw(ascending.length);
  const x = ranks.map((rank) => quantile((rank + 0.5) / ascending.length));
  const y = pick(ascending, ranks);
  const ends = [x[0], x[x.length - 1]];
  return {
    id: 'qq',
    title: 'Q-Q plot',
    caption: sampleCaption(summary, ranks.length),
    size: 'half',
    x: { title: `${fitName} quantile` },
    y: axisOf(series),
    marks: [
      { type: 'line', x: ends, y: ends },
      { type: 'points', tone: 'data', x, y, lines: linesOf(y, series, summary.lines) },
    ],
  };
}

/** All ranks of a small sample; otherwise ranks evenly spaced in log-odds, which keeps the tails, where a misfit shows. */
function ranksToDraw(n: number): number[] {
  if (n <= MOST_POINTS) return range(n);
  const reach = Math.log(2 * n);
  return [...new Set(spaced([-reach, reach], MOST_POINTS).map((odds) => Math.floor(n / (1 + Math.exp(-odds)))))];
}

/** A source line for each drawn value; tied values get different lines. */
function linesOf(drawn: number[], { values }: Series, lines: Uint32Array): number[] {
  const waiting = new Map<number, number[]>(drawn.map((value) => [value, []]));
  drawn.forEach((value, point) => waiting.get(value)?.push(point));
  const found = new Array<number>(drawn.length);
  for (let row = 0; row < values.length; row++) {
    const point = waiting.get(values[row])?.pop();
    if (point !== undefined) found[point] = lines[row];
  }
  return found;
}
