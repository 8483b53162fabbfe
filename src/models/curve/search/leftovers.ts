import { cumsum, range } from 'd3-array';
import { randomLcg } from 'd3-random';
import { intoBounds } from '../../../numeric/bounds';
import { strongestCycles } from '../../../numeric/periodogram';
import { featuresOf } from '../features';
import type { Problem } from '../problem';
import { chanceOf } from './chance';
import { Draw } from './draw';
import { searchRowsOf, type SearchRows } from './sample';
import { separableOf } from './separable';

const MOST_ROWS = { peak: 16_384, wave: 65_536 };
const DRAWS = 8;

/**
 * A sample can hide a narrow peak or a fast wave, and the strongest feature can hide the next. This looks for one in
 * the residuals of many more rows, and gives a start with each feature of that kind moved there.
 */
export function leftoverStarts(problem: Problem): (theta: number[]) => number[][] {
  const { shape } = problem;
  const features = featuresOf(problem);
  if (features.length === 0) return () => [];
  const sample = searchRowsOf(
    problem,
    undefined,
    MOST_ROWS[features.some(({ kind }) => kind === 'wave') ? 'wave' : 'peak'],
  );
  const separable = separableOf(shape, sample);
  return (theta) => {
    const residuals = separable.residuals(theta);
    const found = { peak: once(() => strongestBump(residuals)), wave: once(() => strongestWave(sample, residuals)) };
    return features.flatMap(({ kind, own }) => {
      const place = found[kind]();
      if (!place) return [];
      const chance = { ...chanceOf(randomLcg(0.5), sample, residuals), ...place };
      const trials = range(DRAWS).map(() => {
        const values = new Map(
          shape.parameters.flatMap((name, j) =>
            shape.linear[j] ? [[name, 1]] : own.includes(j) ? [] : [[name, theta[j]]],
          ),
        );
        new Draw(values, shape.parameters, sample, chance).formula(shape.expression);
        const drawn = shape.parameters.map((name) => values.get(name) ?? 1);
        return separable.settle(intoBounds(drawn, shape.bounds));
      });
      const [best] = trials.sort((a, b) => a.value - b.value);
      return best.value < Infinity ? [separable.descend(best.theta, 20).theta] : [];
    });
  };
}

/** In squared standard deviations, about what the strongest of so many places reaches by chance. */
function chanceLevel(residuals: Float64Array): number {
  return (
    ((2 * Math.log(residuals.length) + 4) * residuals.reduce((sum, residual) => sum + residual * residual, 0)) /
    residuals.length
  );
}

/** The stretch whose residuals add up to the most, at widths that double: its middle row and one at its edge. */
function strongestBump(residuals: Float64Array): { rows: () => [number, number] } | undefined {
  const totals = cumsum([0, ...residuals]);
  let best = { square: chanceLevel(residuals), first: 0, width: 0 };
  for (let width = 1; width <= residuals.length / 4; width *= 2) {
    for (let first = 0; first + width < totals.length; first += Math.ceil(width / 4)) {
      const square = (totals[first + width] - totals[first]) ** 2 / width;
      if (square > best.square) best = { square, first, width };
    }
  }
  const middle = best.first + Math.floor(best.width / 2);
  const reach = Math.ceil(best.width / 2);
  return best.width > 0 ? { rows: () => [middle, middle >= reach ? middle - reach : middle + reach] } : undefined;
}

function strongestWave(
  sample: SearchRows,
  residuals: Float64Array,
): { cycles: () => number; rows: () => [number, number] } | undefined {
  const [x] = sample.columns.values();
  const [peak] = strongestCycles(x, residuals, 1);
  return peak?.squares > chanceLevel(residuals)
    ? { cycles: () => peak.cycles, rows: () => [0, sample.rows - 1] }
    : undefined;
}

function once<T>(make: () => T): () => T {
  let made: [T] | undefined;
  return () => (made ??= [make()])[0];
}
