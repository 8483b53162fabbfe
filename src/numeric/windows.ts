import { bisectRight } from 'd3-array';
import { mergeTallies, tallyOfSorted, type Weighted } from './tally';

/** How many values lie before, between and after some windows, and the values that lie within one. */
export interface WindowCounts {
  outside: number[];
  inside: Weighted[];
}

/** The buckets of one tally, and of all together. */
const BUCKETS = { each: 16_384, all: 4_000_000 };
/** The grid reaches this many times the span of the edges below them, so that few values lie beyond it. */
const REACH = 1.5;
/** In place of a stretch: the values of this bucket must be looked at one by one. */
const NEAR = 127;

let near = new Float64Array(0);

/** Counts values against windows, each from an edge with an even index up to the next edge. */
export class WindowTally {
  /** For each bucket of an even grid: the stretch outside the windows that holds all of it, or `NEAR`. */
  private readonly stretches: Uint8Array;
  private readonly low: number;
  private readonly perUnit: number;

  /** `peers` is how many tallies share the memory. There must be fewer edges than `NEAR`. */
  constructor(
    private readonly edges: number[],
    peers: number,
  ) {
    const last = Math.ceil(Math.min(BUCKETS.each, BUCKETS.all / peers));
    const finite = edges.filter(Number.isFinite);
    const span = finite[finite.length - 1] - finite[0];
    this.low = finite[0] - REACH * span;
    this.perUnit = (last - 1) / ((1 + REACH) * span);
    this.stretches = new Uint8Array(last + 1).fill(NEAR);
    const buckets = [-1, ...edges.map((edge) => bucketOf((edge - this.low) * this.perUnit, last)), last + 1];
    for (let stretch = 0; stretch <= edges.length; stretch += 2)
      this.stretches.fill(stretch, buckets[stretch] + 1, buckets[stretch + 1]);
  }

  count(values: Float64Array): WindowCounts {
    const { edges } = this;
    const counts = new Int32Array(NEAR + 1);
    if (near.length < values.length) near = new Float64Array(2 * values.length);
    const found = this.sift(values, counts, near);
    let inside = 0;
    for (let i = 0; i < found; i++) {
      let stretch = 0;
      while (stretch < edges.length && edges[stretch] <= near[i]) stretch++;
      counts[stretch]++;
      if (stretch & 1) near[inside++] = near[i];
    }
    const { values: distinct, weights } = tallyOfSorted(near.subarray(0, inside).sort());
    return {
      outside: Array.from(counts.subarray(0, edges.length + 1)).filter((_, i) => i % 2 === 0),
      inside: [{ values: distinct.slice(), weights: weights.slice() }],
    };
  }

  /** Counts the values that are clear of all windows, and lists the others. No branch depends on which a value is. */
  private sift(values: Float64Array, counts: Int32Array, others: Float64Array): number {
    const { stretches, low, perUnit } = this;
    const last = stretches.length - 1;
    let found = 0;
    for (let i = 0; i < values.length; i++) {
      const value = values[i];
      const stretch = stretches[bucketOf((value - low) * perUnit, last)];
      counts[stretch]++;
      others[found] = value;
      found = (found + ((stretch + 1) >> 7)) | 0;
    }
    return found;
  }
}

/** It never falls as the place rises, so a bucket between those of two edges holds only values between them. */
function bucketOf(place: number, last: number): number {
  return place > 0 ? (place < last ? place | 0 : last) : 0;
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
