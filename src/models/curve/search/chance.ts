import { bisectLeft, cumsum, maxIndex } from 'd3-array';
import { randomNormal } from 'd3-random';
import { strongestCycles } from '../../../numeric/periodogram';
import type { SearchRows } from './sample';

/** The random choices that a draw is made of. */
export interface Chance {
  uniform: () => number;
  /** Mostly +1, since formulas are usually written for positive parameters. */
  sign: () => number;
  /** About 1, and now and then orders of magnitude from it. */
  factor: () => number;
  /** A row, more often one with much left to explain, and a second row at any distance from it. */
  rows: () => [anchor: number, other: number];
  /** How often a wave repeats over the data, more often at a peak of the periodogram. */
  cycles: () => number;
}

/** `unexplained` has a value for each row of the sample. */
export function chanceOf(uniform: () => number, sample: SearchRows, unexplained: Float64Array): Chance {
  const n = sample.rows;
  const normal = randomNormal.source(uniform)();
  const cumulative = cumsum(unexplained, (value: number) => value * value);
  const [x] = sample.columns.values();
  let peaks: number[] | undefined;
  const worst = maxIndex(unexplained, Math.abs);
  const anchorRow = (): number => {
    const kind = uniform();
    if (kind < 0.15) return worst;
    return kind < 0.65 ? bisectLeft(cumulative, uniform() * cumulative[n - 1]) : Math.floor(uniform() * n);
  };
  return {
    uniform,
    sign: () => (uniform() < 0.7 ? 1 : -1),
    factor: () => Math.exp(normal() * (uniform() < 0.8 ? 0.8 : 2.5)),
    rows: () => {
      const anchor = anchorRow();
      const distance = Math.round(n ** (anchor === worst ? uniform() : Math.sqrt(uniform())));
      const forward = uniform() * (n - 1) >= anchor;
      return [anchor, forward ? Math.min(anchor + distance, n - 1) : Math.max(anchor - distance, 0)];
    },
    cycles: () => {
      peaks ??= [...sample.cycles, ...strongestCycles(x, unexplained, 5).map(({ cycles }) => cycles)];
      if (peaks.length === 0 || uniform() < 0.25) return 0.2 * (2.5 * n) ** (uniform() ** 2);
      return peaks[Math.floor(uniform() ** 2 * peaks.length)] + 0.1 * normal();
    },
  };
}
