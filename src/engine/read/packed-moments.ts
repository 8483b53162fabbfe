import type { Moments } from '../../numeric/moments';

/** How many doubles one set of moments takes. */
export const PACKED_MOMENTS = 6;

export function packMoments({ n, mean, squares, sum, min, max }: Moments, packed: Float64Array, index: number): void {
  packed.set([n, mean, squares, sum, min, max], index * PACKED_MOMENTS);
}

/** The moments at an index, of the values plus `offset`. */
export function unpackMoments(packed: Float64Array, index: number, offset: number): Moments {
  const at = index * PACKED_MOMENTS;
  const n = packed[at];
  return {
    n,
    mean: packed[at + 1] + offset,
    squares: packed[at + 2],
    sum: packed[at + 3] + n * offset,
    min: packed[at + 4] + offset,
    max: packed[at + 5] + offset,
  };
}
