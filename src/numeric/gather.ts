// `TypedArray.from` and `filter` go through iterators and boxed numbers, and take many times as long as these loops.

/** The values at some rows, in the order of those. */
export function gather(values: ArrayLike<number>, rows: ArrayLike<number>): Float64Array {
  const gathered = new Float64Array(rows.length);
  for (let i = 0; i < rows.length; i++) gathered[i] = values[rows[i]];
  return gathered;
}

/** The rows below `count` that pass a test, ascending. */
export function rowsWhere(count: number, passes: (row: number) => boolean): Uint32Array {
  const rows = new Uint32Array(count);
  let kept = 0;
  for (let row = 0; row < count; row++) if (passes(row)) rows[kept++] = row;
  return rows.subarray(0, kept);
}
