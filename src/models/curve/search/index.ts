import { median } from 'd3-array';
import { randomLcg } from 'd3-random';
import { namesIn, termsOf } from '../../../formula/expression';
import { clamp } from '../../../numeric/bounded-step';
import type { Minimum } from '../../../numeric/least-squares';
import type { BoundedMean } from '../problem';
import { hasWave } from '../features';
import { chanceOf, type Chance } from './chance';
import { Draw } from './draw';
import { isExact, withFind } from './finds';
import type { SearchRows } from './sample';
import { separableOf, type Trial } from './separable';

const SEED = 0.1805;
const DRAWS = 30;
const DESCENTS = 3;
const STEPS = 15;
const STEPS_OF_THE_BEST = 60;

/**
 * The best few minima of the sample, best first; the same every time. Each round draws values for the parameters
 * that are not linear and descends from the most promising draws. Every other round keeps most of the best fit so
 * far and draws the rest again where that fit is poor. Parameters in `given` are held until the end, so that a
 * start at one peak of several is not drawn away to a higher one.
 */
export function search(shape: BoundedMean, sample: SearchRows, given: Map<string, number>): number[][] {
  const separable = separableOf(shape, sample);
  const isHeld = shape.parameters.map((name, j) => !shape.linear[j] && given.has(name));
  const open = shape.parameters.filter((_, j) => !shape.linear[j] && !isHeld[j]);
  const uniform = randomLcg(SEED);
  const draw = (kept: Map<string, number>, chance: Chance): Trial =>
    separable.settle(drawn(shape, sample, kept, chance));

  const level = median(sample.y) ?? 0;
  const deviations = sample.y.map((y, row) => (y - level) * sample.weights[row]);
  const afresh = chanceOf(uniform, sample, deviations);
  const released = ({ theta }: Trial): number[] => separable.descend(theta, STEPS_OF_THE_BEST).theta;
  if (open.length === 0) return [released(draw(given, afresh))];

  let found: Minimum[] = [];
  let residuals: Float64Array = deviations;
  let guided = afresh;
  for (let round = 0, idle = 0; idle < patience(open.length, residuals) && round < 30 + 10 * open.length; round++) {
    const best = found.at(0);
    const amends = best && round % 2 === 1;
    const kept = amends && open.length > 1 ? allButSome(shape, best.theta, open, uniform) : given;
    const candidates = Array.from({ length: DRAWS }, () => draw(kept, amends ? guided : afresh));
    for (const { theta } of promising(candidates, uniform)) {
      const held = shape.bounds.map((bounds, j) => (isHeld[j] ? ([theta[j], theta[j]] as const) : bounds));
      const minimum = separable.descend(theta, STEPS, held);
      const leads = minimum.value < (found.at(0)?.value ?? Infinity);
      const reached = leads && !minimum.converged ? separable.descend(minimum.theta, STEPS_OF_THE_BEST, held) : minimum;
      found = withFind(found, reached, shape, sample);
    }
    idle = found.length > 0 && found[0].value < 0.999 * (best?.value ?? Infinity) ? 0 : idle + 1;
    if (found.length === 0 || found[0] === best) continue;
    if (isExact(found[0]) && !hasWave(shape)) break;
    residuals = separable.residuals(found[0].theta);
    guided = chanceOf(uniform, sample, residuals);
  }
  // The sample's weights are not quite the real ones, so a close second may still win.
  const close = found.filter(({ value }) => value <= found[0].value * (1 + 20 / sample.rows));
  return close.slice(0, 3).map((minimum) => (isHeld.includes(true) ? released(minimum) : minimum.theta));
}

function drawn(shape: BoundedMean, sample: SearchRows, kept: Map<string, number>, chance: Chance): number[] {
  const { parameters, bounds } = shape;
  const values = new Map(kept);
  parameters.forEach((name, j) => {
    const [low, high] = bounds[j];
    if (shape.linear[j]) values.set(name, 1);
    else if (!kept.has(name) && high - low < Infinity && chance.uniform() < 0.5) {
      values.set(name, low + (high - low) * chance.uniform());
    }
  });
  new Draw(values, parameters, sample, chance).formula(shape.expression);
  const theta = parameters.map((name, j) => {
    const value = values.get(name) ?? 1;
    const [low, high] = bounds[j];
    // Reflected at a bound, since a formula is often undefined on the bound itself.
    return value < low ? 2 * low - value : value > high ? 2 * high - value : value;
  });
  return clamp(theta, bounds);
}

/** Lets go of the parameters of one term of the formula, or of a random few. */
function allButSome(shape: BoundedMean, theta: number[], open: string[], uniform: () => number): Map<string, number> {
  const chosen = open[Math.floor(uniform() * open.length)];
  const terms = termsOf(shape.expression).map(({ node }) => namesIn(node));
  const term = terms.find((names) => names.has(chosen));
  const byTerm = uniform() < 0.7 && !open.every((name) => term?.has(name));
  const freed = open.filter((name) => name === chosen || (byTerm ? term?.has(name) : uniform() < 0.3));
  return new Map(shape.parameters.flatMap((name, j) => (freed.includes(name) ? [] : [[name, theta[j]]])));
}

/** The best draws tend to share one valley, so the last place goes to a random one of the better half. */
function promising(candidates: Trial[], uniform: () => number): Trial[] {
  const ranked = candidates.filter(({ value }) => value < Infinity).sort((a, b) => a.value - b.value);
  const best = ranked.splice(0, DESCENTS - 1);
  return [...best, ...ranked.splice(Math.floor((uniform() * ranked.length) / 2), 1)];
}

/** How many rounds without a gain end the search: more while the residuals show a pattern, and for few rows. */
function patience(open: number, residuals: Float64Array): number {
  const cheapness = residuals.length <= 300 ? 2 : 1;
  return cheapness * (open + 1) * (hasPattern(residuals) ? 3 : 1);
}

/** Whether neighbouring residuals are more alike, or more opposed, than chance would make them. */
function hasPattern(residuals: Float64Array): boolean {
  let products = 0;
  let squares = residuals[0] ** 2;
  for (let row = 1; row < residuals.length; row++) {
    products += residuals[row] * residuals[row - 1];
    squares += residuals[row] ** 2;
  }
  return Math.abs(products / squares) > Math.min(2.5 / Math.sqrt(residuals.length), 0.4);
}
