import { cumsum, range, sum } from 'd3-array';
import { tabulate } from '../../formula/compile';
import { finiteSlope } from '../../likelihood/regression';
import { pickRows, type Rows } from '../../likelihood/rows';
import { dependenceOf, type Dependence } from '../../numeric/dependence';
import { fisherTail } from '../../numeric/special';
import { rangeOf } from '../../numeric/moments';
import { traceOf } from '../../numeric/trace';
import { dot, orthonormalised } from '../../numeric/vector';
import type { Problem } from './problem';

/** What the residuals show along x. */
export interface Pattern {
  /** Where a term in a further power of x would clearly help: whether the middle points lie above the curve or below, if it is a bow. */
  bend?: 'above' | 'below' | 'wavy';
  dependence?: Dependence;
}

const MOST_BLOCKS = 512;
/** For each of the two tests of a bend. */
const LEVEL = 0.0025;

/** `rows` are the problem's, or some of them, with the errors that the fit ended with. */
export function patternOf(
  { shape, noise }: Problem,
  rows: Rows,
  x: Float64Array,
  means: Float64Array,
  theta: number[],
): Pattern {
  const n = means.length;
  const order = ascendingOrder(x);
  // Half a count keeps one event in an empty stretch from counting as a pattern.
  const floor = noise.range && !noise.isDispersed ? 0.5 : 0;
  const weightOf = (row: number): number => finiteSlope(1 / Math.sqrt(noise.variance(means[row], rows, row) + floor));
  const residuals = new Float64Array(n);
  let [total, squares] = [0, 0];
  for (let i = 0; i < n; i++) {
    const row = order ? order[i] : i;
    const residual = (rows.y[row] - means[row]) * weightOf(row);
    residuals[i] = residual;
    total += residual;
    squares += residual * residual;
  }
  const trace = traceOf(residuals, Math.ceil(n / MOST_BLOCKS));

  // The directions that the fit has used, and further ones, each block by its middle row.
  const middles = Array.from(cumsum(trace.sizes), (end, i) => Math.floor(end - trace.sizes[i] / 2)).map(
    (i) => order?.[i] ?? i,
  );
  const roots = trace.sizes.map(Math.sqrt);
  const scales = middles.map((row, i) => roots[i] * weightOf(row));
  const slopes = tabulate(shape.jacobian, shape.parameters, pickRows(rows, middles).frame, theta);
  const jacobian = slopes.map((slope) =>
    scales.map((scale, i) => scale * finiteSlope(slope[i]) * (rows.exposure?.[middles[i]] ?? 1)),
  );
  const fitted = orthonormalised(jacobian);
  const [first, last] = [x[middles[0]], x[middles[middles.length - 1]]];
  const positions = middles.map((row) => (2 * (x[row] - first)) / (last - first) - 1 || 0);
  const further = orthonormalised(
    range(fitted.length + 2).map((k) => positions.map((u, i) => scales[i] * u ** k)),
    fitted,
  ).slice(0, 2);

  const blocks = trace.means.map((mean, i) => mean * roots[i]);
  const gains = further.map((direction) => dot(direction, blocks) ** 2);
  const bends = gains.some((_, k) => {
    const [gain, degrees] = [sum(gains.slice(0, k + 1)), n - fitted.length - k - 1];
    return degrees > 0 && fisherTail(gain / (k + 1) / (Math.max(squares - gain, 0) / degrees), k + 1, degrees) < LEVEL;
  });
  const level = orthonormalised([roots]);
  const dependence = dependenceOf(trace, squares - total ** 2 / n, false, orthonormalised(jacobian, level));
  // Residuals that wander always bend a little, so there the bend must be most of them.
  if (!bends || (dependence && sum(gains) < squares / 2)) return { dependence };
  const bow =
    dot(
      positions.map((u, i) => roots[i] * (1 / 3 - u * u)),
      blocks,
    ) / Math.sqrt(sum(positions, (u, i) => trace.sizes[i] * (1 / 3 - u * u) ** 2));
  return { dependence, bend: bow * bow < sum(gains) / 2 ? 'wavy' : bow > 0 ? 'above' : 'below' };
}

const MOST_SORTED = 20_000;

/** The rows in order of x, or undefined if they are so already. Many rows are ordered only by cells, by counting. */
function ascendingOrder(x: Float64Array): Uint32Array | undefined {
  let isSorted = true;
  for (let row = 1; isSorted && row < x.length; row++) isSorted = x[row] >= x[row - 1];
  if (isSorted) return undefined;
  const order = Uint32Array.from(x.keys());
  if (x.length <= MOST_SORTED) return order.sort((a, b) => x[a] - x[b] || a - b);
  const [min, max] = rangeOf(x);
  const perUnit = (x.length - 1) / (max - min);
  const starts = new Uint32Array(x.length + 1);
  for (let row = 0; row < x.length; row++) starts[Math.round((x[row] - min) * perUnit) + 1]++;
  for (let cell = 1; cell < starts.length; cell++) starts[cell] += starts[cell - 1];
  for (let row = 0; row < x.length; row++) order[starts[Math.round((x[row] - min) * perUnit)]++] = row;
  return order;
}
