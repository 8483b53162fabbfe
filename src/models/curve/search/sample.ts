import { range } from 'd3-array';
import type { Table } from '../../../formula/compile';
import { contains, mentions, type Expression } from '../../../formula/expression';
import { thinnedRows } from '../../plots/thin';
import { perExposure } from '../loss';
import type { Problem } from '../problem';

/** A small weighted least-squares problem with about the same minimum as the real one, in order of x. */
export interface Sample extends Table {
  y: Float64Array;
  weights: Float64Array;
}

const MOST_ROWS = 1000;

export function sampleOf(problem: Problem, sigma?: Float64Array): Sample {
  const { table, abscissa, shape } = problem;
  const [y, weights = new Float64Array(table.rows).fill(1)] = perExposure(problem, sigma);
  const order = abscissa && ascendingRows(abscissa.values);
  // Averaging neighbours keeps a narrow or faint feature that picking rows would lose, but it erases a fast wave.
  const stretches =
    order && !contains(shape.expression, (node) => isWave(node, shape.parameters))
      ? equalStretches(order)
      : pickedRows(y, abscissa?.values);
  const totals = stretches.map((rows) => rows.reduce((sum, row) => sum + weights[row] ** 2, 0));
  const averaged = (values: Float64Array): Float64Array =>
    Float64Array.from(stretches, (rows, k) =>
      rows.length === 1
        ? values[rows[0]]
        : rows.reduce((sum, row) => sum + values[row] * weights[row] ** 2, 0) / totals[k],
    );
  return {
    rows: stretches.length,
    columns: new Map([...table.columns].map(([name, values]) => [name, averaged(values)])),
    y: averaged(y),
    weights: Float64Array.from(totals, Math.sqrt),
  };
}

/** A sine or cosine with a parameter in its angle. */
export function isWave(node: Expression, parameters: string[]): boolean {
  return node.kind === 'call' && (node.name === 'sin' || node.name === 'cos') && mentions(node, parameters);
}

function ascendingRows(x: Float64Array): number[] {
  return range(x.length).sort((a, b) => x[a] - x[b]);
}

function equalStretches(order: number[]): number[][] {
  const count = Math.min(order.length, MOST_ROWS);
  const edge = (k: number): number => Math.floor((k * order.length) / count);
  return range(count).map((k) => order.slice(edge(k), edge(k + 1)));
}

function pickedRows(y: Float64Array, x?: Float64Array): number[][] {
  const rows = thinnedRows(y, MOST_ROWS);
  return (x ? rows.sort((a, b) => x[a] - x[b]) : rows).map((row) => [row]);
}
