import { sorted } from '../../numeric/quantile';
import type { Series, Summary } from '../../numeric/summary';
import type { Plot } from '../../result/plot';
import { axisOf } from './curve';
import { pick, sampleCaption } from './thin';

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

/** All ranks of a small sample; otherwise both tails in full, where a misfit shows, and an even spread between. */
function ranksToDraw(n: number): number[] {
  const [tail, middle] = [40, 220];
  if (n <= 2 * tail + middle) return Array.from({ length: n }, (_, rank) => rank);
  return Array.from({ length: 2 * tail + middle }, (_, i) => {
    if (i < tail) return i;
    if (i >= tail + middle) return n - (2 * tail + middle - i);
    return tail + Math.floor(((i - tail + 0.5) * (n - 2 * tail)) / middle);
  });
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
