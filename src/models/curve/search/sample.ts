import { range } from 'd3-array';
import type { Frame } from '../../../formula/compile';
import { strongestCycles } from '../../../numeric/periodogram';
import { perExposure } from '../loss';
import type { Problem } from '../problem';
import { smaller, thinned, withRows } from '../smaller';
import { hasWave } from '../waves';

/** A small weighted least-squares problem with about the same minimum as the real one, in order of x. */
export interface Sample extends Frame {
  y: Float64Array;
  weights: Float64Array;
  /** The strongest frequencies of the whole data, if the sample may be too sparse to show them. */
  cycles: number[];
}

const MOST_ROWS = 1000;
const MOST_PERIODOGRAM_ROWS = 130_000;

/** `varianceOf` stands in for the Poisson likelihood, by giving each count a variance. */
export function sampleOf(whole: Problem, varianceOf: (count: number, mean: number) => number): Sample {
  const problem = ascending(smaller(whole, MOST_ROWS));
  const mean = problem.y.reduce((sum, count) => sum + count) / problem.y.length;
  const sigma = problem.noise === 'poisson' ? problem.y.map((y) => Math.sqrt(varianceOf(y, mean))) : problem.sigma;
  const [y, weights = new Float64Array(problem.table.rows).fill(1)] = perExposure(problem, sigma);
  return {
    ...problem.table,
    y,
    weights,
    cycles: whole.table.rows > MOST_ROWS && hasWave(whole.shape) ? cyclesOf(whole) : [],
  };
}

function ascending(problem: Problem): Problem {
  const [x] = problem.table.columns.values();
  if (!x || !problem.abscissa) return problem;
  const rows = range(x.length).sort((a, b) => x[a] - x[b]);
  return withRows(problem, rows);
}

function cyclesOf(whole: Problem): number[] {
  const { table, y } = whole.table.rows > MOST_PERIODOGRAM_ROWS ? thinned(whole, MOST_PERIODOGRAM_ROWS) : whole;
  const [x] = table.columns.values();
  return x ? strongestCycles(x, y, 3) : [];
}
