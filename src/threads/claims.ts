/** Two counters in shared memory, by which workers share out the ranges of a job without any message. */
export type Claims = Int32Array;

const NEXT = 0;
/** Ranges from this one on must wait, so that results do not pile up faster than they are merged. */
const BARRED = 1;
const ALL = 2 ** 30;

export function newClaims(): Claims {
  return new Int32Array(new SharedArrayBuffer(8));
}

/** The index of the next range, once it is allowed. Only a worker may wait like this. */
export function claim(claims: Claims): number {
  const index = Atomics.add(claims, NEXT, 1);
  for (let barred; index >= (barred = Atomics.load(claims, BARRED)) && barred < ALL;)
    Atomics.wait(claims, BARRED, barred);
  return index;
}

/** The same without waiting: undefined if the next range is not yet allowed, or is not before `end`. */
export function tryClaim(claims: Claims, end: number): number | undefined {
  for (let index; (index = Atomics.load(claims, NEXT)) < Math.min(Atomics.load(claims, BARRED), end);)
    if (Atomics.compareExchange(claims, NEXT, index, index + 1) === index) return index;
  return undefined;
}

/** Lets the ranges before `index` be read. */
export function allow(claims: Claims, index: number): void {
  Atomics.store(claims, BARRED, index);
  Atomics.notify(claims, BARRED);
}

/** Leaves nothing to claim, so that the workers finish and stay warm. */
export function close(claims: Claims): void {
  Atomics.store(claims, NEXT, ALL);
  allow(claims, ALL);
}
