import { binned } from '../numeric/bins';
import { median } from '../numeric/quantile';
import { isSampled, type Summary } from '../numeric/summary';
import type { Glance } from '../result/analysis';
import { pace } from './read/pace';

/** A few passes over at most a million values: over sooner in this thread than a worker could start. */
export async function glanceAt(summary: Summary, missing: number, signal?: AbortSignal): Promise<Glance> {
  const [series] = summary.series;
  const { name, unit, n, mean, squares, min, max, values } = series;
  const sd = n > 1 ? Math.sqrt(squares / (n - 1)) : undefined;
  await pace(signal);
  const bars = binned(series, { bins: Math.min(1.5 * Math.sqrt(n) + 2, 30) }).heights;
  await pace(signal);
  return {
    ...{ name, unit, n, missing, sd, min, max, bars },
    mean: { value: mean, se: sd && sd / Math.sqrt(n) },
    median: median(values),
    sampled: isSampled(summary),
  };
}
