import { diagonalMatrix } from './vector';

/**
 * The least-squares problem min ‖r − Jδ‖ reduced to [R | z], with J = QR and z = Qᵀr: p rows of p + 1 numbers.
 * Unlike JᵀJ it does not square the condition number.
 */
export type RFactor = number[][];

export function emptyFactor(size: number): RFactor {
  const factor: RFactor = [];
  for (let j = 0; j < size; j++) factor.push(new Array<number>(size + 1).fill(0));
  return factor;
}

/** The factor at a minimum, for independent parameters with these reciprocal errors. */
export function diagonalFactor(pivots: number[]): RFactor {
  return diagonalMatrix(pivots).map((row) => [...row, 0]);
}

/**
 * Takes `count` more rows of [J | r] into the factor by Householder reflections, so that J is never held whole.
 * Column j starts at `block[j * count]`, and the block is overwritten. A column with no more than `floors[j]` left
 * of its length after the earlier ones are taken out is passed over, and its diagonal stays 0.
 */
export function updateQr(factor: RFactor, block: Float64Array, count: number, floors?: number[]): void {
  const size = factor.length;
  for (let j = 0; j < size; j++) {
    const row = factor[j];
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
export function backSubstitute(factor: RFactor, z?: number[]): number[] {
  const size = factor.length;
  const solution = new Array<number>(size).fill(0);
  for (let j = size - 1; j >= 0; j--) {
    const row = factor[j];
    let rest = z ? z[j] : row[size];
    for (let k = j + 1; k < size; k++) rest -= row[k] * solution[k];
    if (row[j] !== 0) solution[j] = rest / row[j];
  }
  return solution;
}

/** The factor of the problem in some of its columns alone. */
export function withColumns(factor: RFactor, columns: number[]): RFactor {
  const size = factor.length;
  const block = new Float64Array(size * (columns.length + 1));
  [...columns, size].forEach((j, k) => factor.forEach((row, i) => (block[k * size + i] = row[j])));
  const reduced = emptyFactor(columns.length);
  updateQr(reduced, block, size);
  return reduced;
}

/** The columns of R⁻¹, which are independent directions one standard error long. */
export function errorAxes(factor: RFactor): number[][] {
  return diagonalMatrix(factor.map(() => 1)).map((unit) => backSubstitute(factor, unit));
}

/** The lengths of the columns of J. */
export function columnLengths(factor: RFactor): number[] {
  return factor.map((_, j) => {
    let squares = 0;
    for (let i = 0; i <= j; i++) squares += factor[i][j] ** 2;
    return Math.sqrt(squares);
  });
}

/** Jᵀr for one column: half the rate at which the sum of squares falls as that parameter rises. */
export function jacobianTimesResidual(factor: RFactor, j: number): number {
  let sum = 0;
  for (let i = 0; i <= j; i++) sum += factor[i][j] * factor[i][factor.length];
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
  const end = to + count;
  for (; to + 3 < end; to += 4, from += 4) {
    block[to] += factor * block[from];
    block[to + 1] += factor * block[from + 1];
    block[to + 2] += factor * block[from + 2];
    block[to + 3] += factor * block[from + 3];
  }
  for (; to < end; to++, from++) block[to] += factor * block[from];
}
