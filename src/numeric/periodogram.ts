import { momentsOf } from './moments';

/**
 * The frequencies at the highest peaks of the periodogram, highest first, as cycles over the span of x, with the sum of
 * squares that each explains. They go up to one cycle for every two points. The points may be unevenly spaced: each
 * goes to the nearest node of a fine grid.
 */
export function strongestCycles(
  x: Float64Array,
  y: Float64Array,
  count: number,
): { cycles: number; squares: number }[] {
  const { min, max, n } = momentsOf(x);
  if (min === max) return [];
  const { mean } = momentsOf(y);
  const size = 2 ** Math.ceil(Math.log2(2 * PADDING * n));
  const [real, imaginary] = [new Float64Array(size), new Float64Array(size)];
  for (let i = 0; i < n; i++) real[Math.round((((x[i] - min) / (max - min)) * size) / PADDING)] += y[i] - mean;
  fourierTransform(real, imaginary);

  const power = (k: number): number => real[k] ** 2 + imaginary[k] ** 2;
  const peaks: number[] = [];
  for (let k = 1; k < (PADDING * (n - 1)) / 2; k++) {
    if (power(k) > power(k - 1) && power(k) >= power(k + 1)) peaks.push(k);
  }
  peaks.sort((a, b) => power(b) - power(a));
  return peaks.slice(0, count).map((k) => ({ cycles: k / PADDING, squares: (2 * power(k)) / n }));
}

/** The grid is this many times as long as the data, which samples each peak at as many frequencies. */
const PADDING = 4;

/** In place, by radix-2 decimation in time. */
function fourierTransform(real: Float64Array, imaginary: Float64Array): void {
  const size = real.length;
  // The input is real, so only that part has to be put in bit-reversed order.
  for (let i = 1, reversed = 0; i < size; i++) {
    let bit = size >> 1;
    for (; reversed & bit; bit >>= 1) reversed ^= bit;
    reversed |= bit;
    if (i < reversed) [real[i], real[reversed]] = [real[reversed], real[i]];
  }
  const [cosines, sines] = [new Float64Array(size / 2), new Float64Array(size / 2)];
  for (let half = 1; half < size; half *= 2) {
    for (let k = 0; k < half; k++) {
      cosines[k] = Math.cos((Math.PI * k) / half);
      sines[k] = -Math.sin((Math.PI * k) / half);
    }
    for (let first = 0; first < size; first += 2 * half) {
      for (let k = 0, even = first, odd = first + half; k < half; k++, even++, odd++) {
        const re = cosines[k] * real[odd] - sines[k] * imaginary[odd];
        const im = cosines[k] * imaginary[odd] + sines[k] * real[odd];
        real[odd] = real[even] - re;
        imaginary[odd] = imaginary[even] - im;
        real[even] += re;
        imaginary[even] += im;
      }
    }
  }
}
