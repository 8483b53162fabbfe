/**
 * The least-squares problem min ‖r − Jδ‖ reduced to [R | z], with J = QR and z = Qᵀr: p rows of p + 1 numbers.
 * Unlike JᵀJ it does not square the condition number.
 */
export type Triangle = number[][];

export function emptyTriangle(size: number): Triangle {
  const triangle: Triangle = [];
  for (let j = 0; j < size; j++) triangle.push(new Array<number>(size + 1).fill(0));
  return triangle;
}

/**
 * Takes `count` more rows of [J | r] into the triangle by Householder reflections, so that J is never held whole.
 * Column j starts at `block[j * count]`, and the block is overwritten. A column with no more than `floors[j]` left
 * of its length after the earlier ones are taken out is passed over, and its diagonal stays 0.
 */
export function absorb(triangle: Triangle, block: Float64Array, count: number, floors?: number[]): void {
  const size = triangle.length;
  for (let j = 0; j < size; j++) {
    const row = triangle[j];
    const pivot = j * count;
    const squares = dot(block, pivot, pivot, count);
    if (squares <= (floors ? floors[j] ** 2 : 0)) continue;
    const diagonal = (row[j] > 0 ? -1 : 1) * Math.sqrt(row[j] ** 2 + squares);
    const head = row[j] - diagonal;
    row[j] = diagonal;
    for (let k = j + 1; k <= size; k++) {
      const share = (row[k] + dot(block, pivot, k * count, count) / head) / diagonal;
      row[k] += share * head;
      if (j + 1 < size) addMultiple(block, k * count, share, pivot, count);
    }
  }
}

/** Solves Rδ = z, with 0 for the columns that were passed over. */
export function backSubstitute(triangle: Triangle): number[] {
  const size = triangle.length;
  const solution = new Array<number>(size).fill(0);
  for (let j = size - 1; j >= 0; j--) {
    const row = triangle[j];
    let rest = row[size];
    for (let k = j + 1; k < size; k++) rest -= row[k] * solution[k];
    if (row[j] !== 0) solution[j] = rest / row[j];
  }
  return solution;
}

/** The lengths of the columns of J. */
export function columnLengths(triangle: Triangle): number[] {
  return triangle.map((_, j) => {
    let squares = 0;
    for (let i = 0; i <= j; i++) squares += triangle[i][j] ** 2;
    return Math.sqrt(squares);
  });
}

/** Jᵀr for one column: half the rate at which the sum of squares falls as that parameter rises. */
export function pull(triangle: Triangle, j: number): number {
  let sum = 0;
  for (let i = 0; i <= j; i++) sum += triangle[i][j] * triangle[i][triangle.length];
  return sum;
}

/** Four running sums, so that each addition need not wait for the one before. */
function dot(block: Float64Array, a: number, b: number, count: number): number {
  let s0 = 0;
  let s1 = 0;
  let s2 = 0;
  let s3 = 0;
  const end = a + count;
  for (; a + 3 < end; a += 4, b += 4) {
    s0 += block[a] * block[b];
    s1 += block[a + 1] * block[b + 1];
    s2 += block[a + 2] * block[b + 2];
    s3 += block[a + 3] * block[b + 3];
  }
  for (; a < end; a++, b++) s0 += block[a] * block[b];
  return s0 + s1 + (s2 + s3);
}

function addMultiple(block: Float64Array, to: number, factor: number, from: number, count: number): void {
  for (const end = to + count; to < end; to++, from++) block[to] += factor * block[from];
}
