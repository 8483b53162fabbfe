import type { Frame } from '../formula/compile';
import { gather } from '../numeric/gather';
import type { Series } from '../numeric/summary';
import type { Noise } from './noise';

/** The data of a regression. */
export interface Rows {
  /** The columns that the formula reads. */
  frame: Frame;
  y: Float64Array;
  /** What multiplies the formula on each row: an exposure, or under the binomial likelihood the number of trials. */
  exposure?: Float64Array;
  sigma?: Float64Array;
  /** The one column that the formula is a function of, unless there are several. Fewer rows keep that of the whole. */
  abscissa?: Series;
}

export function pickRows(rows: Rows, indices: ArrayLike<number>): Rows {
  const picked = (values: Float64Array): Float64Array => gather(values, indices);
  const { frame, y, sigma, exposure } = rows;
  const columns = new Map([...frame.columns].map(([name, all]) => [name, picked(all)]));
  return {
    ...rows,
    frame: { rows: indices.length, columns },
    y: picked(y),
    sigma: sigma && picked(sigma),
    exposure: exposure && picked(exposure),
  };
}

const binnings = new WeakMap<Rows, Map<string, Rows | undefined>>();

/**
 * Neighbours in x merged into about `most` bins of equally many rows: counts and exposures add up, and measurements
 * give their weighted mean with its error bar. Undefined for a formula of several columns, or if x is too clumped.
 */
export function binned(rows: Rows, most: number, { isSquares, range }: Noise): Rows | undefined {
  if (!isSquares && !range) return undefined;
  const known = binnings.get(rows) ?? new Map<string, Rows | undefined>();
  const key = `${most} ${isSquares}`;
  if (!known.has(key)) binnings.set(rows, known.set(key, merged(rows, most, !isSquares)));
  return known.get(key);
}

function merged(whole: Rows, most: number, areCounts: boolean): Rows | undefined {
  const { abscissa, frame } = whole;
  if (!abscissa || abscissa.min === abscissa.max) return undefined;
  const cells = cellSums(whole, abscissa, CELLS_PER_BIN * most, areCounts);
  const [x, y, weights]: number[][] = [[], [], []];
  let rows = 0;
  let weight = 0;
  let weightedX = 0;
  let weightedY = 0;
  for (let at = 0; at < cells.length; at += 4) {
    rows += cells[at];
    weight += cells[at + 1];
    weightedX += cells[at + 2];
    weightedY += cells[at + 3];
    if (rows < (at + 4 < cells.length ? frame.rows / most : 1)) continue;
    x.push(abscissa.min + weightedX / weight);
    y.push(areCounts ? weightedY : weightedY / weight);
    weights.push(weight);
    rows = weight = weightedX = weightedY = 0;
  }
  if (x.length < most / 4) return undefined;

  const [centres, totals] = [new Float64Array(x), new Float64Array(weights)];
  return {
    ...whole,
    frame: { rows: x.length, columns: new Map([...frame.columns.keys()].map((name) => [name, centres])) },
    y: new Float64Array(y),
    sigma: areCounts ? undefined : totals.map((total) => 1 / Math.sqrt(total)),
    exposure: areCounts ? totals : undefined,
  };
}

/** Rows first fall into a fine even grid, which takes one pass and no sorting. */
const CELLS_PER_BIN = 8;

/** For each cell: its rows, Σw, Σw(x − min), and Σ of the counts or else Σw·y/t. */
function cellSums(
  { y, sigma, exposure }: Rows,
  { values, min, max, mean }: Series,
  count: number,
  areCounts: boolean,
): Float64Array {
  const isLogarithmic = min > 0 && mean - min < (max - min) / 8;
  const perUnit = (count - 1) / (isLogarithmic ? Math.log(max / min) : max - min);
  const sums = new Float64Array(4 * count);
  for (let row = 0; row < y.length; row++) {
    const offset = values[row] - min;
    const at = 4 * Math.floor(perUnit * (isLogarithmic ? Math.log(values[row] / min) : offset) + 0.5);
    const t = exposure ? exposure[row] : 1;
    const share = areCounts ? 1 : sigma ? t / (sigma[row] * sigma[row]) : t;
    sums[at]++;
    sums[at + 1] += share * t;
    sums[at + 2] += share * t * offset;
    sums[at + 3] += share * y[row];
  }
  return sums;
}
