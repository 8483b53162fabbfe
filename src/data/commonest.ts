/** The value that occurs most often; of several, the one that occurs first. */
export function commonest<T>(values: T[], weights?: number[]): T | undefined {
  const tally = new Map<T, number>();
  values.forEach((value, i) => tally.set(value, (tally.get(value) ?? 0) + (weights?.[i] ?? 1)));
  let best: [T, number] | undefined;
  for (const entry of tally) if (!best || entry[1] > best[1]) best = entry;
  return best?.[0];
}
