import { momentsOf } from '../../src/numeric/moments';
import type { Summary } from '../../src/numeric/summary';

/** A summary of arrays by role, for calling a model without the engine. Row i is on line i + 1. */
export function summaryOf(arrays: Record<string, ArrayLike<number>>): Summary {
  const series = Object.entries(arrays).map(([role, numbers]) => {
    const values = Float64Array.from(numbers);
    return { role, name: role, values, ...momentsOf(values) };
  });
  const { n } = series[0];
  return { n, series, lines: Uint32Array.from({ length: n }, (_, row) => row + 1) };
}

/** The one fit of a family, or the ranking, or the refusal. */
export function loneFit(outcome: object): object {
  return 'fits' in outcome && Array.isArray(outcome.fits) && outcome.fits.length === 1 ? outcome.fits[0] : outcome;
}
