import { sum } from 'd3-array';
import { evaluate } from '../../../formula/expression';
import { roundingOf, type Minimum } from '../../../numeric/least-squares';
import type { BoundedMean } from '../problem';
import { anglesOf } from '../features';
import type { SearchRows } from './sample';

/**
 * The distinct minima found so far, best first, with one more. On evenly spaced points a wave fits exactly as well
 * as its faster aliases, so of two equally good minima the slower one stays.
 */
export function withFind(found: Minimum[], minimum: Minimum, shape: BoundedMean, sample: SearchRows): Minimum[] {
  if (minimum.value === Infinity) return found;
  const isEqual = (other: Minimum): boolean =>
    Math.abs(other.value - minimum.value) <= 1e-6 * other.value || (isExact(other) && isExact(minimum));
  const twin = found.find(isEqual);
  if (twin && !(turning(minimum, shape, sample) < 0.99 * turning(twin, shape, sample))) return found;
  return [...found.filter((other) => other !== twin), minimum].sort((a, b) => a.value - b.value);
}

/** Whether the curve passes through every point, but for rounding. */
export function isExact(minimum: Minimum): boolean {
  return minimum.value <= (100 * roundingOf(minimum)) ** 2;
}

/** How far the formula's waves turn from the first row to the last. */
function turning({ theta }: Minimum, shape: BoundedMean, { rows, columns }: SearchRows): number {
  const on = (row: number) => (name: string) => columns.get(name)?.[row] ?? theta[shape.parameters.indexOf(name)];
  return sum(anglesOf(shape), (angle) => Math.abs(evaluate(angle, on(rows - 1)) - evaluate(angle, on(0))));
}
