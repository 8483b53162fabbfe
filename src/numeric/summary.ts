import { momentsOf, type Moments } from './moments';

/** One group's data, reduced. Arrays may be shared between threads and cached: never write to them. */
export interface Summary {
  group?: string;
  n: number;
  /** In the order of the model's roles. */
  series: Series[];
  /** The source line of each kept row, ascending. Fewer than `n` means that the kept rows are a sample. */
  lines: Uint32Array;
  /** Σ(xᵢ − x̄)(yᵢ − ȳ) for each pair of series, where the model asks for them. */
  comoments?: number[][];
}

/** One column of a summary. The moments cover all rows; `values` holds the kept ones. */
export interface Series extends Moments {
  role: string;
  name: string;
  unit?: string;
  values: Float64Array;
}

/** Which rows a reduction keeps beside the moments. A sample is every row up to a million. */
export type Keep = 'moments' | 'sample' | 'rows';

export function findSeries(summary: Summary, role: string): Series | undefined {
  return summary.series.find((series) => series.role === role);
}

/** The series of a role that the model requires. */
export function seriesOf(summary: Summary, role: string): Series {
  const series = findSeries(summary, role);
  if (!series) throw new Error(`The summary has no series for the role ${role}`);
  return series;
}

export function isSampled(summary: Summary): boolean {
  return summary.lines.length < summary.n;
}

/** The summary of those kept rows whose index passes a test. */
export function filterRows(summary: Summary, passes: (row: number) => boolean): Summary {
  return narrowed(summary, (column) => column.filter((_, row) => passes(row)) as typeof column);
}

export function firstRows(summary: Summary, count: number): Summary {
  return narrowed(summary, (column) => column.subarray(0, count) as typeof column);
}

function narrowed(summary: Summary, narrow: <C extends Float64Array | Uint32Array>(column: C) => C): Summary {
  const lines = narrow(summary.lines);
  const series = summary.series.map((whole): Series => {
    const values = narrow(whole.values);
    return { ...whole, ...momentsOf(values), values };
  });
  return { group: summary.group, n: lines.length, series, lines };
}
