// Smaller problems with nearly the same minimum. They keep the `summary` and `abscissa` of the whole.
import type { Series } from '../../numeric/summary';
import { pick, thinnedRows } from '../plots/thin';
import type { Problem } from './problem';
import { hasWave } from './waves';

/** About this many rows. Bins keep a narrow or faint feature that picking rows would lose, but erase a fast wave. */
export function smaller(problem: Problem, rows: number): Problem {
  if (problem.table.rows <= rows) return problem;
  return (hasWave(problem.shape) ? undefined : binned(problem, rows)) ?? thinned(problem, rows);
}

export function thinned(problem: Problem, most: number): Problem {
  return withRows(problem, thinnedRows(problem.y, most));
}

export function withRows(problem: Problem, rows: number[]): Problem {
  const picked = (values: Float64Array): Float64Array => new Float64Array(pick(values, rows));
  const { table, y, sigma, exposure } = problem;
  return {
    ...problem,
    table: { rows: rows.length, columns: new Map([...table.columns].map(([name, all]) => [name, picked(all)])) },
    y: picked(y),
    sigma: sigma && picked(sigma),
    exposure: exposure && picked(exposure),
  };
}

/**
 * Neighbours in x merged into about `most` bins of equally many rows: counts and exposures add up, and measurements
 * give their weighted mean with its error bar. Undefined for a formula of several columns, or if x is too clumped.
 */
export function binned(problem: Problem, most: number): Problem | undefined {
  const known = binnings.get(problem) ?? new Map<number, Problem | undefined>();
  binnings.set(problem, known);
  if (!known.has(most)) known.set(most, merged(problem, most));
  return known.get(most);
}

const binnings = new WeakMap<Problem, Map<number, Problem | undefined>>();

function merged(problem: Problem, most: number): Problem | undefined {
  const { abscissa, table, noise } = problem;
  if (!abscissa || abscissa.min === abscissa.max) return undefined;
  const cells = cellSums(problem, abscissa, CELLS_PER_BIN * most);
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
    if (rows < (at + 4 < cells.length ? table.rows / most : 1)) continue;
    x.push(abscissa.min + weightedX / weight);
    y.push(noise === 'poisson' ? weightedY : weightedY / weight);
    weights.push(weight);
    rows = weight = weightedX = weightedY = 0;
  }
  if (x.length < most / 4) return undefined;

  const centres = new Float64Array(x);
  const totals = new Float64Array(weights);
  return {
    ...problem,
    table: { rows: x.length, columns: new Map([...table.columns.keys()].map((name) => [name, centres])) },
    y: new Float64Array(y),
    sigma: noise === 'poisson' ? undefined : totals.map((total) => 1 / Math.sqrt(total)),
    exposure: noise === 'poisson' ? totals : undefined,
  };
}

/** Rows first fall into a fine even grid, which takes one pass and no sorting. */
const CELLS_PER_BIN = 8;

/** For each cell: its rows, Σw, Σw(x − min), and Σ of the counts or else Σw·y/t. */
function cellSums(problem: Problem, { values, min, max, mean }: Series, count: number): Float64Array {
  const { y, sigma, exposure } = problem;
  const isCounts = problem.noise === 'poisson';
  const isLogarithmic = min > 0 && mean - min < (max - min) / 8;
  const perUnit = (count - 1) / (isLogarithmic ? Math.log(max / min) : max - min);
  const sums = new Float64Array(4 * count);
  for (let row = 0; row < y.length; row++) {
    const offset = values[row] - min;
    const at = 4 * Math.floor(perUnit * (isLogarithmic ? Math.log(values[row] / min) : offset) + 0.5);
    const t = exposure ? exposure[row] : 1;
    const share = isCounts ? 1 : sigma ? t / (sigma[row] * sigma[row]) : t;
    sums[at]++;
    sums[at + 1] += share * t;
    sums[at + 2] += share * t * offset;
    sums[at + 3] += share * y[row];
  }
  return sums;
}
