export function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let total = 0;
  for (let i = 0; i < a.length; i++) total += a[i] * b[i];
  return total;
}

/** Unit vectors at right angles that span the same directions, by Gram–Schmidt. One that adds nothing is dropped. */
export function orthonormalised(vectors: number[][], basis: number[][] = []): number[][] {
  const all = [...basis];
  for (const vector of vectors) {
    const rest = [...vector];
    for (const unit of [...all, ...all]) {
      const along = dot(rest, unit);
      for (let i = 0; i < rest.length; i++) rest[i] -= along * unit[i];
    }
    const length = Math.sqrt(dot(rest, rest));
    if (length > 1e-7 * Math.sqrt(dot(vector, vector))) all.push(rest.map((entry) => entry / length));
  }
  return all.slice(basis.length);
}
