import { clamp } from './bounds';
import type { Weighted } from './tally';

/**
 * A few thousand weighted values that give the same Σ w·f(x) as the whole sample, for any smooth f.
 *
 * Values whose `position` has the same whole part share a bin, and each bin becomes the two points that have its
 * weight, mean, variance and skewness (a Gauss rule). That is exact for cubics, so bins of width h are off by
 * h⁴f⁗/4320 for each observation. `position` must be finite and increasing from `low` to `high`, and should be
 * steep wherever f bends sharply.
 */
export function condense(
  { values, weights }: Weighted,
  [low, high]: [number, number],
  position: (value: number) => number,
): Weighted {
  const first = Math.floor(position(low));
  const bins = Math.floor(position(high)) - first + 1;
  const origins = new Float64Array(bins);
  // For each bin, the weighted sums of powers 0 to 3 of the distance from the first value that fell in it.
  const sums = new Float64Array(4 * bins);
  for (let i = 0; i < values.length; i++) {
    const weight = weights[i];
    if (weight === 0) continue;
    const bin = (Math.floor(position(values[i])) - first) | 0;
    if (sums[4 * bin] === 0) origins[bin] = values[i];
    // A share of the range, so that its cube neither overflows nor vanishes in extreme units.
    const distance = (values[i] - origins[bin]) / (high - low);
    sums[4 * bin] += weight;
    sums[4 * bin + 1] += weight * distance;
    sums[4 * bin + 2] += weight * distance * distance;
    sums[4 * bin + 3] += weight * distance * distance * distance;
  }

  const nodes: number[] = [];
  const masses: number[] = [];
  const add = (bin: number, distance: number, mass: number): void => {
    nodes.push(clamp(origins[bin] + distance * (high - low), low, high));
    masses.push(mass);
  };
  for (let bin = 0; bin < bins; bin++) {
    const weight = sums[4 * bin];
    if (weight === 0) continue;
    const mean = sums[4 * bin + 1] / weight;
    const variance = sums[4 * bin + 2] / weight - mean * mean;
    if (variance > 1e-200) {
      const lean = (sums[4 * bin + 3] / weight - mean * (3 * variance + mean * mean)) / (2 * variance);
      const reach = Math.sqrt(lean * lean + variance);
      add(bin, mean + lean - reach, (weight * (reach + lean)) / (2 * reach));
      add(bin, mean + lean + reach, (weight * (reach - lean)) / (2 * reach));
    } else {
      add(bin, mean, weight);
    }
  }
  return { values: Float64Array.from(nodes), weights: Float64Array.from(masses) };
}
