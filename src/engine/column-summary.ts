import { cumsum } from 'd3-array';
import { serialityOf } from '../models/series';
import { binned, type Bins } from '../numeric/bins';
import { ranksAround, sortedAt } from '../numeric/quantile';
import { isSampled, type Summary } from '../numeric/summary';
import type { ColumnSummary } from '../protocol/analysis';
import { pace } from '../threads/pace';

/** A few passes over at most a million values: over sooner in this thread than a worker could start. */
export async function summariseColumn(summary: Summary, missing: number, signal?: AbortSignal): Promise<ColumnSummary> {
  const [series] = summary.series;
  const { name, unit, n, mean, squares, min, max, values } = series;
  const sd = n > 1 ? Math.sqrt(squares / (n - 1)) : undefined;
  const { used } = serialityOf(summary, { level: 0.95 });
  await pace(signal);
  const bins = binned(series, { bins: Math.min(1.5 * Math.sqrt(n) + 2, 30) });
  await pace(signal);
  return {
    ...{ name, unit, n, missing, sd, min, max, bars: bins.heights },
    mean: { value: mean, se: sd && sd * Math.sqrt((used?.inflation ?? 1) / n) },
    drifts: used !== undefined,
    median: medianByBins(values, bins),
    sampled: isSampled(summary),
  };
}

/** The histogram tells which bars hold the middle ranks, so only their values need ordering. */
function medianByBins(values: Float64Array, { edges, heights }: Bins): number {
  const totals = cumsum(heights);
  const ranks = ranksAround(values.length, 0.5);
  const [first, last] = ranks.map((rank) => totals.findIndex((total) => total > rank));
  const [low, high, before] = [edges[first], edges[last + 1], totals[first] - heights[first]];
  const middle = new Float64Array(totals[last] - before + 1);
  let count = 0;
  for (let i = 0; i < values.length; i++) {
    middle[count] = values[i];
    count += Number(values[i] >= low) & Number(values[i] < high);
  }
  const [lower, upper] = ranks.map((rank) => rank - before);
  const ordered = sortedAt(middle.subarray(0, count), [lower, upper]);
  return ordered[lower] + (ordered[upper] - ordered[lower]) / 2;
}
