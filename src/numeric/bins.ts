import { tickStep } from 'd3-array';
import { roughQuantiles } from './quantile';
import type { Series } from './summary';

const MOST_BINS = 200;

/** Bin i holds edges[i] ≤ value < edges[i + 1]. */
export interface Bins {
  edges: number[];
  heights: number[];
}

/**
 * Equal bins with round edges, or equal ratios on a log axis. `bins` is a wish that the round edges may move;
 * the default follows Freedman and Diaconis.
 */
export function binned({ values, min, max }: Series, { bins, log }: { bins?: number; log?: boolean } = {}): Bins {
  const toAxis = log ? Math.log10 : (value: number): number => value;
  const [low, high] = [toAxis(min), toAxis(max)];
  const [lower, upper] = roughQuantiles(values, [0.25, 0.75]).map(toAxis);
  const suggested = ((high - low) * Math.cbrt(values.length)) / (2 * (upper - lower)) || 0;
  const sturges = Math.log2(values.length + 1) + 1;
  const wanted = Math.min(bins ?? Math.min(Math.max(suggested, sturges), 4 * sturges, 50), MOST_BINS / 2);

  const whole = !log && high - low < 1e6 && Math.abs(high) < 1e15 && values.every(Number.isInteger);
  const finest = whole ? 1 : Math.abs(high) * 1e-13;
  const step = Math.max(high > low ? tickStep(low, high, wanted) : Math.abs(high) / 10 || 1, finest);
  // Whole numbers sit in the middle of unit bars.
  const shift = whole && step === 1 ? -0.5 : 0;
  const edgeAt = (index: number): number => {
    const edge = Number((index * step + shift).toPrecision(15));
    return log ? 10 ** edge : edge;
  };
  let first = Math.floor((low - shift) / step) + 1;
  while (edgeAt(first) > min) first--;
  const edges = [edgeAt(first)];
  while (edges[edges.length - 1] <= max) edges.push(edgeAt(first + edges.length));

  const heights = new Uint32Array(edges.length - 1);
  tally(values, Float64Array.from(edges), log ?? false, 1 / step, heights);
  return { edges, heights: Array.from(heights) };
}

function tally(
  values: Float64Array,
  edges: Float64Array,
  log: boolean,
  binsPerUnit: number,
  heights: Uint32Array,
): void {
  const origin = log ? Math.log10(edges[0]) : edges[0];
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    // The product can be one off for a value on an edge. The edges decide, without a branch on which side it fell.
    const bin = Math.min((((log ? Math.log10(value) : value) - origin) * binsPerUnit) | 0, heights.length - 1);
    heights[bin + Number(value >= edges[bin + 1]) - Number(value < edges[bin])]++;
  }
}

/** Whether positive data has so long a right tail that a linear axis would squeeze most of it into a corner. */
export function isSkewed({ values, min, max }: Series): boolean {
  const [median, upper] = roughQuantiles(values, [0.5, 0.75]);
  return min > 0 && max > 10 * median && upper - min < (max - min) / 10;
}
