import { seriesOf } from '../../numeric/summary';
import { covarianceOf } from './covariance';
import { relabelled } from './labelling';
import type { Effort, Objective, Optimum } from './objective';
import type { Problem } from './problem';
import { search } from './search';
import { sampleOf } from './search/sample';

/** Beyond this many rows the errors are far smaller than the values, and every pass over the data counts. */
export const MANY_ROWS = 5000;

export interface Solution extends Optimum {
  /**
   * What a search without the starting values came to: it `replaced` a fit that they had led nowhere, or it
   * found a `better` one than the proper fit that they led to, which is kept since it may be the one wanted.
   */
  elsewhere?: 'replaced' | 'better';
}

/**
 * The best fit: downhill from the starting values as far as they are given, since they may pick one peak of many,
 * and otherwise the best that a search finds. Its value is infinite if the formula was nowhere defined.
 */
export function solve(problem: Problem, objective: Objective, start: Map<string, number>): Solution {
  const best = bestOptimum(problem, objective, start);
  if (best.value === Infinity) return best;
  // The last step is too small to need checking, yet it is worth a few more digits.
  const finished = best.converged ? { ...best, theta: best.next, value: Math.max(best.value - best.gain, 0) } : best;
  const theta = relabelled(problem, finished, start);
  if (theta === finished.theta) return finished;
  const { value, triangle } = objective.at(theta);
  return value <= best.value * (1 + 1e-6) + 1e-9 * slack(problem) ? { ...finished, theta, triangle } : finished;
}

function bestOptimum(problem: Problem, objective: Objective, start: Map<string, number>): Solution {
  const { shape, table, noise } = problem;
  const isLarge = table.rows > MANY_ROWS;
  // A gain of ε times the value per row is a step of √ε standard errors.
  const effort: Effort = { relative: (isLarge ? 1e-4 : 1e-16) / table.rows, iterations: isLarge ? 60 : 200 };
  const given = shape.parameters.map((name) => start.get(name) ?? 0);
  if (shape.linear.every(Boolean) && noise !== 'poisson') return objective.descend(given, effort);

  const isComplete = shape.parameters.every((name) => start.has(name));
  const direct = isComplete ? [objective.descend(given, { ...effort, damping: 1e-3 })] : [];
  const isSound = (optimum: Optimum): boolean => optimum.converged && covarianceOf(shape, optimum).tangled.length === 0;
  if (isLarge && direct.some(isSound)) return direct[0];

  const searchesOf = (kept: Map<string, number>): Optimum[] => searched(problem, objective, kept, effort);
  const near = bestOf([...direct, ...searchesOf(start)]) ?? objective.descend(given, effort);
  if (!shape.parameters.some((name, j) => start.has(name) && !shape.linear[j])) return near;
  const anywhere = bestOf([near, ...searchesOf(new Map())]) ?? near;
  if (anywhere === near) return near;
  if (!isSound(near)) return { ...anywhere, elsewhere: 'replaced' };
  const unit = noise === 'scatter' ? Math.max(anywhere.value / table.rows, 1e-20 * slack(problem)) : 1;
  return isSound(anywhere) && near.value - anywhere.value > CLEARLY_BETTER * unit
    ? { ...near, elsewhere: 'better' }
    : near;
}

/** Three standard errors. */
const CLEARLY_BETTER = 9;

/** The search runs on a stand-in for the real objective, and each of its finds is then taken to a real minimum. */
function searched(problem: Problem, objective: Objective, kept: Map<string, number>, effort: Effort): Optimum[] {
  const { shape, noise, y, sigma, summary } = problem;
  const weighedBy = (errorBars?: Float64Array): Optimum[] =>
    search(shape, sampleOf(problem, errorBars), kept).map((theta) => objective.descend(theta, effort));
  if (noise !== 'poisson') return weighedBy(sigma);

  // A count plus a little stands for its variance. That lets stray zeros, as in dead channels, outweigh
  // everything else, so a poor outcome gets a second try with more even weights.
  const optima = weighedBy(y.map((count) => Math.sqrt(count + 3)));
  if (shape.linear.every(Boolean) || optima.some(({ converged, value }) => converged && value < 2 * y.length)) {
    return optima;
  }
  const { mean } = seriesOf(summary, 'y');
  return [...optima, ...weighedBy(y.map((count) => Math.sqrt(count + 3 * mean)))];
}

/** A later one must be better by more than rounding, or as good and converged. */
function bestOf(optima: Optimum[]): Optimum | undefined {
  let best = optima.at(0);
  for (const optimum of optima) {
    const margin = optimum.converged && !best?.converged ? 1 + 1e-8 : 1 - 1e-8;
    if (best && optimum.value < best.value * margin) best = optimum;
  }
  return best;
}

/** A change of the objective that is small beside the data, for a fit so exact that its own value is no guide. */
function slack({ y, sigma, noise }: Problem): number {
  return noise === 'poisson'
    ? 1
    : y.reduce((most, value, row) => Math.max(most, (value / (sigma?.[row] ?? 1)) ** 2), 0);
}
