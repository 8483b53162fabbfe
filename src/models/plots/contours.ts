import type { Range } from '../../protocol/declaration';
import type { Plot } from '../../protocol/plot';
import { spaced } from './graph';

export interface ContourGrid {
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
  /** The stretch of x to cover at each y, where the ridge is known. */
  spanAt?: (y: number) => Range;
}

/** A row's slice through the ridge, as a Gaussian. */
interface Slice {
  centre: number;
  sd: number;
}

const SDS_TO_EACH_SIDE = 4;

/** Filled contours of a likelihood or a posterior, as a share of its maximum, which a cross marks. */
export function contourPlot(surface: ContourGrid): Plot {
  const { title, quantity = 'Likelihood', x, y, logHeight, nodes = 49 } = surface;
  const peak = logHeight(x.best, y.best);
  const rows = spaced(y.domain, nodes);
  const spans =
    (surface.spanAt && rows.map(surface.spanAt)) ?? spansAlongRidge(surface, rows) ?? rows.map(() => x.domain);
  const values = rows.flatMap((row, i) =>
    spaced(spans[i], nodes).map(
      (column) => Math.round(1e4 * Math.min(Math.exp(logHeight(column, row) - peak) || 0, 1)) / 1e4,
    ),
  );
  return {
    id: 'contours',
    title,
    size: 'half',
    x: { title: x.title, domain: x.domain },
    y: { title: y.title, domain: y.domain },
    marks: [
      { type: 'region', label: `${quantity} / maximum`, spans, values },
      { type: 'points', shape: 'cross', x: [x.best], y: [y.best] },
    ],
  };
}

/**
 * Strongly correlated parameters make a ridge thinner than a square grid's cells, which would break it into beads.
 * Each row then covers only its slice of the ridge, followed outwards from the maximum.
 */
function spansAlongRidge({ x, y, logHeight }: ContourGrid, rows: number[]): Range[] | undefined {
  const sliceAt = (row: number, guess: Slice): Slice | undefined => {
    const [left, middle, right] = [-1, 0, 1].map((side) => logHeight(guess.centre + side * guess.sd, row));
    const curvature = 2 * middle - left - right;
    if (!(curvature > 0 && curvature < Infinity)) return undefined;
    return {
      centre: guess.centre + (guess.sd * (right - left)) / (2 * curvature),
      sd: guess.sd / Math.sqrt(curvature),
    };
  };
  const width = x.domain[1] - x.domain[0];
  const top = sliceAt(y.best, { centre: x.best, sd: width / 200 });
  if (!top || 2 * SDS_TO_EACH_SIDE * top.sd > width / 2) return undefined;

  const follow = (outwards: number[]): Slice[] => {
    let [last, drift] = [top, 0];
    return outwards.map((row) => {
      const guess = { centre: last.centre + drift, sd: last.sd };
      const slice = sliceAt(row, guess) ?? guess;
      drift = slice.centre - last.centre;
      return (last = slice);
    });
  };
  const below = follow(rows.filter((row) => row < y.best).reverse()).reverse();
  const above = follow(rows.filter((row) => row >= y.best));
  return [...below, ...above].map(({ centre, sd }) => [centre - SDS_TO_EACH_SIDE * sd, centre + SDS_TO_EACH_SIDE * sd]);
}
