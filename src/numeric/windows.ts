import { bisectRight } from 'd3-array';
import { mergeTallies, tallyOfSorted, type Weighted } from './tally';

/** How many values lie before, between and after some windows, and the values that lie within one. */
export interface WindowCounts {
  outside: number[];
  inside: Weighted[];
}

const BUCKETS = 4096;

/** Counts values against windows, each from an edge with an even index up to the next edge. */
export class WindowTally {
  /** For each bucket of an even grid: the stretch that holds all of it, or −1. */
  private readonly stretches = new Int8Array(BUCKETS + 2);
  private readonly low: number;
  private readonly perUnit: number;

  constructor(private readonly edges: number[]) {
    const finite = edges.filter(Number.isFinite);
    this.low = finite[0];
    this.perUnit = (BUCKETS - 1) / (finite[finite.length - 1] - this.low);
    if (edges.length === 0) return;
    this.stretches.forEach((_, bucket) => {
      const [from, to] = [bucket - 1.01, bucket + 0.01].map((at) => bisectRight(edges, this.low + at / this.perUnit));
      this.stretches[bucket] = from === to && this.perUnit > 0 && this.perUnit < Infinity ? from : -1;
    });
  }

  count(values: Float64Array): WindowCounts {
    const { edges, stretches, low, perUnit } = this;
    const counts = new Float64Array(edges.length + 1);
    const inside: number[] = [];
    for (let i = 0; i < values.length; i++) {
      let stretch = stretches[Math.max(0, Math.min((values[i] - low) * perUnit + 1, BUCKETS + 1)) | 0];
      if (stretch < 0) stretch = bisectRight(edges, values[i]);
      counts[stretch]++;
      if (stretch & 1) inside.push(values[i]);
    }
    const { values: distinct, weights } = tallyOfSorted(Float64Array.from(inside).sort());
    return {
      outside: Array.from(counts).filter((_, i) => i % 2 === 0),
      inside: [{ values: distinct.slice(), weights: weights.slice() }],
    };
  }
}

/** Tallies of like length are merged as they come, which keeps ties from piling up at little cost. */
export function extendWindowCounts(counts: WindowCounts, next: WindowCounts): void {
  next.outside.forEach((count, i) => (counts.outside[i] += count));
  let tally = next.inside[0];
  while (counts.inside.length > 0 && counts.inside[counts.inside.length - 1].values.length <= 2 * tally.values.length)
    tally = mergeTallies(counts.inside.splice(-1)[0], tally);
  counts.inside.push(tally);
}

/** All the values as a tally: exact within the windows, and each stretch outside them as one value in its middle. */
export function windowedTally({ outside, inside }: WindowCounts, edges: number[], min: number, max: number): Weighted {
  const ends = [min, ...edges, max];
  const middles = outside.map((_, i) =>
    i === 0 ? min : i === outside.length - 1 ? max : (ends[2 * i] + ends[2 * i + 1]) / 2,
  );
  return [tallyOfSorted(Float64Array.from(middles), Float64Array.from(outside)), ...inside].reduce(mergeTallies);
}

/** The edges of windows that cover some closed stretches, with those that overlap joined. */
export function windowEdges(stretches: (readonly [low: number, high: number])[]): number[] {
  const edges: number[] = [];
  for (const [low, high] of stretches.toSorted((a, b) => a[0] - b[0] || 0)) {
    const end = high + Math.abs(high) * 1e-15 + Number.MIN_VALUE;
    if (low <= edges[edges.length - 1]) edges[edges.length - 1] = Math.max(edges[edges.length - 1], end);
    else edges.push(low, end);
  }
  return edges;
}

export function isWithin(edges: number[], value: number): boolean {
  return bisectRight(edges, value) % 2 === 1;
}
