import { range, sum } from 'd3-array';
import { mergeTallies, tallyOfSorted } from './tally';

/** Mann and Whitney's U of the second sample against the first, both ascending. Tied values share their ranks. */
export interface RankSum {
  /** How far U lies from its mean under no difference, in its standard deviations, with the continuity correction. */
  z: number;
  /** Two-sided, for small samples. */
  exactP?: number;
}

/** Whether the exact distribution of U is cheap enough to count out. */
export function isSmall(n: number, m: number): boolean {
  return n * m <= 900 && n + m <= 80;
}

export function rankSum(first: Float64Array, second: Float64Array): RankSum {
  const [n, m] = [first.length, second.length];
  const own = tallyOfSorted(second);
  const { values, weights } = mergeTallies(tallyOfSorted(first), own);
  // Ranks are doubled, so that those of ties stay whole.
  const ranks: number[] = [];
  let [passed, observed, ties] = [0, 0, 0];
  for (let i = 0, j = 0; i < values.length; passed += weights[i++]) {
    const rank = 2 * passed + weights[i] + 1;
    if (own.values[j] === values[i]) observed += rank * own.weights[j++];
    if (isSmall(n, m)) ranks.push(...new Array<number>(weights[i]).fill(rank));
    ties += weights[i] ** 3 - weights[i];
  }
  const gap = Math.abs(observed - m * (n + m + 1)) / 2;
  const z = Math.max(gap - 0.5, 0) / Math.sqrt(((n * m) / 12) * (n + m + 1 - ties / ((n + m) * (n + m - 1)))) || 0;
  if (!isSmall(n, m)) return { z };
  const shares = sumDistribution(ranks, m);
  return {
    z,
    exactP: Math.min(2 * Math.min(sum(shares.subarray(0, observed + 1)), sum(shares.subarray(observed))), 1),
  };
}

/**
 * The Hodges–Lehmann interval of a shift between two small samples: all shifts that the test would not reject.
 * It is open where so few values can never reject.
 */
export function shiftInterval(first: Float64Array, second: Float64Array, level: number): [low: number, high: number] {
  const [n, m] = [first.length, second.length];
  const shares = sumDistribution(range(n + m), m).subarray((m * (m - 1)) / 2);
  let count = 0;
  for (let tail = shares[0]; tail <= (1 - level) / 2; tail += shares[count]) count++;
  const gaps = Float64Array.from(Array.from(second).flatMap((b) => Array.from(first, (a) => b - a))).sort();
  return [gaps[count - 1] ?? -Infinity, gaps[n * m - count] ?? Infinity];
}

/** The chance of each sum of `count` of the ranks, drawn without replacement. */
function sumDistribution(ranks: number[], count: number): Float64Array {
  const ways = range(count + 1).map(() => new Float64Array(sum(ranks) + 1));
  ways[0][0] = 1;
  let reach = 0;
  for (const [i, rank] of ranks.entries()) {
    for (let k = Math.min(i + 1, count); k > 0; k--)
      for (let total = 0; total <= reach; total++) ways[k][total + rank] += ways[k - 1][total];
    reach += rank;
  }
  const all = sum(ways[count]);
  return ways[count].map((each) => each / all);
}
