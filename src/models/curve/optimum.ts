import { covarianceOf } from './covariance';
import { relabelled } from './labelling';
import { objectiveOf, type Effort, type Objective, type Optimum } from './objective';
import type { Problem } from './problem';
import { search } from './search';
import { sampleOf } from './search/sample';
import { smaller } from './smaller';

/** Beyond this many rows the errors are far smaller than the values, and every pass over the data counts. */
export const MANY_ROWS = 5000;

/** How many rows stand in for many. */
export const FEW_ROWS = 2000;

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
  const steps = best.converged && best.next.every(Number.isFinite);
  const finished = steps ? { ...best, theta: best.next, value: Math.max(best.value - best.gain, 0) } : best;
  const theta = relabelled(problem, finished, start);
  if (theta === finished.theta) return finished;
  const { value, triangle } = objective.at(theta);
  return value <= best.value * (1 + 1e-6) + 1e-9 * slack(problem) ? { ...finished, theta, triangle } : finished;
}

function bestOptimum(problem: Problem, objective: Objective, start: Map<string, number>): Solution {
  const { shape, table, noise } = problem;
  const isLarge = table.rows > MANY_ROWS;
  // A gain of ε times the value per row is a step of √ε standard errors.
  const effort: Effort = { relative: (isLarge ? 1e-3 : 1e-16) / table.rows, iterations: isLarge ? 40 : 200 };
  const given = shape.parameters.map((name) => start.get(name) ?? 0);
  if (shape.linear.every(Boolean) && noise !== 'poisson') return objective.descend(given, effort);

  const isComplete = shape.parameters.every((name) => start.has(name));
  const direct = isComplete ? [fromAfar(problem, objective, given, effort)] : [];
  if (isLarge && direct.some((optimum) => isSound(problem, optimum))) return direct[0];

  const searchesOf = (kept: Map<string, number>): Optimum[] =>
    searched(problem, kept, (theta) => objective.descend(theta, effort));
  const near = bestOf([...direct, ...searchesOf(start)]) ?? objective.descend(given, effort);
  if (!shape.parameters.some((name, j) => start.has(name) && !shape.linear[j])) return near;
  const anywhere = bestOf([near, ...searchesOf(new Map())]) ?? near;
  if (anywhere === near) return near;
  if (!isSound(problem, near)) return { ...anywhere, elsewhere: 'replaced' };
  const unit = noise === 'scatter' ? Math.max(anywhere.value / table.rows, 1e-20 * slack(problem)) : 1;
  return isSound(problem, anywhere) && near.value - anywhere.value > CLEARLY_BETTER * unit
    ? { ...near, elsewhere: 'better' }
    : near;
}

/** Three standard errors. */
const CLEARLY_BETTER = 9;

/** The search runs on a sample, and each of its finds is then taken to a minimum of the real objective. */
function searched(problem: Problem, kept: Map<string, number>, polish: (theta: number[]) => Optimum): Optimum[] {
  const { shape, noise, table } = problem;
  const sample = sampleOf(problem, (count) => count + 3);
  const optima = search(shape, sample, kept).map(polish);
  const fitsWell = optima.some(({ converged, value }) => converged && value < 2 * table.rows);
  if (noise !== 'poisson' || fitsWell || shape.linear.every(Boolean)) return optima;
  // Stray zeros, as in dead channels, may have outweighed everything else, so try again with more even weights.
  const evenly = sampleOf(problem, (count, mean) => count + 3 * mean);
  return [...optima, ...search(shape, evenly, kept).map(polish)];
}

/** Descends on few rows first, so that all the rows are mostly needed for one or two passes. */
function fromAfar(problem: Problem, objective: Objective, start: number[], effort: Effort): Optimum {
  const cautious = { ...effort, damping: 1e-3 };
  if (problem.table.rows <= MANY_ROWS || !problem.abscissa) return objective.descend(start, cautious);
  const rough = objectiveOf(smaller(problem, FEW_ROWS)).descend(start, { ...cautious, relative: 1e-8 });
  const polished = rough.converged ? objective.descend(rough.next, effort) : undefined;
  return polished && isSound(problem, polished) ? polished : objective.descend(start, cautious);
}

function isSound({ shape }: Problem, optimum: Optimum): boolean {
  return optimum.converged && covarianceOf(shape, optimum).tangled.length === 0;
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
