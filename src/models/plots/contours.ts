import type { Range } from '../../result/declaration';
import type { Plot } from '../../result/plot';
import { spaced } from './curve';

export interface Surface {
  title: string;
  /** What the height is: "Likelihood" or "Posterior". */
  quantity?: string;
  /** About three standard errors to each side of `best` shows all the contours. */
  x: { title: string; domain: Range; best: number };
  y: { title: string; domain: Range; best: number };
  /** The logarithm of the height, up to a constant. NaN counts as a height of zero. */
  logHeight: (x: number, y: number) => number;
  /** Grid nodes along each axis. */
  nodes?: number;
}

/** Filled contours of a likelihood or a posterior, as a share of its maximum, which a cross marks. */
export function contourPlot({ title, quantity = 'Likelihood', x, y, logHeight, nodes = 49 }: Surface): Plot {
  const peak = logHeight(x.best, y.best);
  const across = spaced(x.domain, nodes);
  const values = spaced(y.domain, nodes).flatMap((row) =>
    across.map((column) => Math.round(1e4 * Math.min(Math.exp(logHeight(column, row) - peak) || 0, 1)) / 1e4),
  );
  return {
    id: 'contours',
    title,
    size: 'half',
    x: { title: x.title, domain: x.domain },
    y: { title: y.title, domain: y.domain },
    marks: [
      { type: 'region', label: `${quantity} / maximum`, values },
      { type: 'points', shape: 'cross', x: [x.best], y: [y.best] },
    ],
  };
}
