import { mean, min, range } from 'd3-array';
import type { Frame } from '../../../formula/compile';
import { perExposure } from '../../../likelihood/noise/gaussian';
import { binned, pickRows, type Rows } from '../../../likelihood/rows';
import { strongestCycles } from '../../../numeric/periodogram';
import { spreadRows } from '../../plots/thin';
import { hasWave } from '../features';
import type { Problem } from '../problem';

/** A small weighted least-squares problem with about the same minimum as the real one, in order of x. */
export interface SearchRows extends Frame {
  y: Float64Array;
  weights: Float64Array;
  /** The strongest frequencies of the whole data, if these rows may be too sparse to show them. */
  cycles: number[];
}

const MOST_ROWS = 1000;
const MOST_PERIODOGRAM_ROWS = 130_000;

/** About this many rows. Bins keep a narrow or faint feature that picking rows would lose, but erase a fast wave. */
export function smaller({ rows, shape, noise }: Problem, most: number): Rows {
  return (rows.y.length <= most || hasWave(shape) ? undefined : binned(rows, most, noise)) ?? thinned(rows, most);
}

export function thinned(rows: Rows, most: number): Rows {
  return rows.y.length <= most ? rows : pickRows(rows, spreadRows(rows.y, most));
}

/** Each y stands in for its mean in its variance, with a little added, or with `evenness` times the mean of all. */
export function sampleOf(problem: Problem, evenness?: number, most: number = MOST_ROWS): SearchRows {
  const rows = ascending(smaller(problem, most));
  const { noise } = problem;
  const floor = evenness
    ? evenness * (mean(rows.y, Math.abs) ?? 0)
    : noise.isDispersed
      ? (min(rows.y, (y: number) => Math.abs(y) || Infinity) ?? 0)
      : 3;
  const varianceOf = (y: number, row: number): number =>
    noise.isProbability ? (rows.exposure?.[row] ?? 1) : noise.variance(Math.abs(y) + floor, rows, row);
  const sigma = noise.isSquares ? rows.sigma : rows.y.map((y, row) => Math.sqrt(varianceOf(y, row)));
  const [y, weights = new Float64Array(y.length).fill(1)] = perExposure({ ...rows, sigma });
  const isSparse = most === MOST_ROWS && problem.rows.y.length > most && hasWave(problem.shape);
  return { ...rows.frame, y, weights, cycles: isSparse ? cyclesOf(problem.rows) : [] };
}

function ascending(rows: Rows): Rows {
  const [x] = rows.frame.columns.values();
  return x && rows.abscissa && x.some((at, row) => at < x[row - 1])
    ? pickRows(
        rows,
        range(x.length).sort((a, b) => x[a] - x[b]),
      )
    : rows;
}

function cyclesOf(whole: Rows): number[] {
  const { frame, y } = thinned(whole, MOST_PERIODOGRAM_ROWS);
  const [x] = frame.columns.values();
  return x ? strongestCycles(x, y, 3).map(({ cycles }) => cycles) : [];
}
