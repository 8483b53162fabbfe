import { greatest } from 'd3-array';

/** How often each value occurs, or the sum of its weights. */
export function tallyOf<T>(values: T[], weights?: number[]): Map<T, number> {
  const tally = new Map<T, number>();
  values.forEach((value, i) => tally.set(value, (tally.get(value) ?? 0) + (weights?.[i] ?? 1)));
  return tally;
}

/** The value that occurs most often; of several, the one that occurs first. */
export function commonest<T>(values: T[], weights?: number[]): T | undefined {
  return greatest(tallyOf(values, weights), ([, count]) => count)?.[0];
}
