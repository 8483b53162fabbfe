import { rangeOf } from './moments';

/** So many buckets keep their write positions in the processor's cache. */
const MOST_BUCKETS = 1024;
/** A bucket of up to so many values is finished by insertion sort. */
const MOST_INSERTED = 24;
/** Values that are still crowded after so many rounds are left to a comparison sort. */
const MOST_ROUNDS = 5;

/** An ascending copy, by bucket sort: on many values it is several times as fast as the built-in sort. No value may be NaN. */
export function bucketSorted(values: Float64Array): Float64Array {
  if (values.length < MOST_BUCKETS) return values.toSorted();
  const copy = values.slice();
  distribute(copy, new Float64Array(values.length), MOST_ROUNDS);
  return copy;
}

function distribute(values: Float64Array, scratch: Float64Array, rounds: number): void {
  const n = values.length;
  const [min, max] = rangeOf(values);
  if (min === max) return;
  const count = Math.min(n, MOST_BUCKETS);
  const perUnit = (count - 1) / (max - min);
  if (rounds === 0 || !(perUnit > 0 && perUnit < Infinity)) return void values.sort();

  const ends = new Int32Array(count + 1);
  for (let i = 0; i < n; i++) ends[(((values[i] - min) * perUnit) | 0) + 1]++;
  for (let bucket = 1; bucket < count; bucket++) ends[bucket] += ends[bucket - 1];
  for (let i = 0; i < n; i++) scratch[ends[((values[i] - min) * perUnit) | 0]++] = values[i];
  values.set(scratch.subarray(0, n));
  for (let bucket = 0, start = 0; bucket < count; start = ends[bucket++]) {
    if (ends[bucket] - start > MOST_INSERTED) distribute(values.subarray(start, ends[bucket]), scratch, rounds - 1);
    else insertionSort(values, start, ends[bucket]);
  }
}

function insertionSort(values: Float64Array, start: number, end: number): void {
  for (let i = start + 1; i < end; i++) {
    const value = values[i];
    let j = i;
    for (; j > start && values[j - 1] > value; j--) values[j] = values[j - 1];
    values[j] = value;
  }
}
