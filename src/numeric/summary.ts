import type { Dependence } from './dependence';
import { gather, rowsWhere } from './gather';
import { momentsOf, type Moments } from './moments';
import { tallyOf, type Weighted } from './tally';
import type { Trace } from './trace';

/** One group's data, reduced. Arrays may be shared between threads and cached: never write to them. */
export interface Summary {
  group?: string;
  /** In a comparison of runs, what is compared separately. */
  each?: string;
  n: number;
  /** In the order of the model's roles. */
  series: Series[];
  /** The source line of each kept row, ascending. Fewer than `n` means that the kept rows are a sample. */
  lines: Uint32Array;
  /** Σ(xᵢ − x̄)(yᵢ − ȳ) for each pair of series, where the model asks for them. */
  comoments?: number[][];
  /** The lines of the first series' smallest and largest value, where they stand out; else 0. */
  extremeLines?: number[];
  /** How the first series runs from row to row, where the order could matter. */
  trace?: Trace;
  /** In place of a trace, what it showed. */
  dependence?: Dependence;
  /** The rows may well be in the order of time. */
  isInTime?: boolean;
  /** The first series as a tally, where `values` does not hold it all: exact for a frequency table, or in windows. */
  tally?: Weighted;
}

/** One column of a summary. The moments cover all rows; `values` holds the kept ones. */
export interface Series extends Moments {
  role: string;
  name: string;
  unit?: string;
  values: Float64Array;
  /** It is one independent part of the error of the series with this index. */
  errorOf?: number;
}

/** Which rows a reduction keeps beside the moments. A sample is every row up to a million. */
export type Keep = 'moments' | 'sample' | 'rows';

/** A sample known only by its size, its mean and its squares about that. */
export function summaryOfMoments(n: number, mean: number, squares: number): Summary {
  return {
    n,
    series: [
      { role: 'x', name: 'x', values: new Float64Array(), n, mean, squares, sum: n * mean, min: mean, max: mean },
    ],
    lines: new Uint32Array(),
  };
}

export function findSeries(summary: Summary, role: string): Series | undefined {
  return summary.series.find((series) => series.role === role);
}

/** The series of a role that the model requires. */
export function seriesOf(summary: Summary, role: string): Series {
  const series = findSeries(summary, role);
  if (!series) throw new Error(`The summary has no series for the role ${role}`);
  return series;
}

/** A series' error on each kept row, from its independent parts, if it has any. */
export function errorsOf({ series }: Summary, of: Series): Float64Array | undefined {
  const parts = series.filter(({ errorOf = -1 }) => series[errorOf] === of);
  if (parts.length === 1 && parts[0].min >= 0) return parts[0].values;
  return parts.at(0)?.values.map((_, row) => Math.sqrt(parts.reduce((sum, { values }) => sum + values[row] ** 2, 0)));
}

export function isSampled(summary: Summary): boolean {
  return summary.lines.length < summary.n;
}

/** The summary of those kept rows whose index passes a test. */
export function filterRows(summary: Summary, passes: (row: number) => boolean): Summary {
  const rows = rowsWhere(summary.lines.length, passes);
  if (rows.length === summary.lines.length) return summary;
  return narrowed(summary, new Uint32Array(gather(summary.lines, rows)), (values) => gather(values, rows));
}

export function firstRows(summary: Summary, count: number): Summary {
  return narrowed(summary, summary.lines.subarray(0, count), (values) => values.subarray(0, count));
}

/** A frequency table's rows are written out for plots up to this many values, and beyond it in proportion. */
const MOST_WRITTEN_OUT = 1_000_000;

/** Where the role `count` says how often each row occurred, the summary of all that they stand for. */
export function withFrequencies(summary: Summary): Summary {
  const counts = findSeries(summary, 'count');
  if (!counts) return summary;
  const { sum: n, values: weights } = counts;
  const step = Math.max(n / MOST_WRITTEN_OUT, 1);
  const rows = new Uint32Array(Math.round(n / step));
  for (let i = 0, row = -1, passed = 0; i < rows.length; rows[i++] = row)
    while (passed <= (i + 0.5) * step && row + 1 < weights.length) passed += weights[++row];
  const series = summary.series.flatMap((each): Series[] => {
    if (each === counts) return [];
    const mean = each.values.reduce((sum, value, row) => sum + (value - each.mean) * weights[row], 0) / n + each.mean;
    const squares = each.values.reduce((sum, value, row) => sum + (value - mean) ** 2 * weights[row], 0);
    const { min, max } = momentsOf(each.values.filter((_, row) => weights[row] > 0));
    return [
      {
        ...each,
        n,
        mean,
        squares,
        sum: n * mean,
        min,
        max,
        values: gather(each.values, rows),
      },
    ];
  });
  const tally = step > 1 ? tallyOf({ values: summary.series[0].values, weights }) : undefined;
  return { group: summary.group, n, series, lines: rows.map((row) => summary.lines[row]), tally };
}

function narrowed(summary: Summary, lines: Uint32Array, narrow: (values: Float64Array) => Float64Array): Summary {
  const series = summary.series.map((whole): Series => {
    const values = narrow(whole.values);
    return { ...whole, ...momentsOf(values), values };
  });
  return { group: summary.group, n: lines.length, series, lines };
}
