import { estimationOf, plainParameter, type Parameter } from '../../inference/estimation';
import { FEW_ROWS } from '../../inference/infer';
import { bestOf, finished, minimise, type Effort, type Optimum } from '../../inference/optimum';
import { MANY_ROWS } from '../../inference/profile';
import { regressionTerm } from '../../likelihood/regression';
import type { Term } from '../../likelihood/term';
import { relabelled } from './labelling';
import type { Problem, Shape } from './problem';
import { search } from './search';
import { sampleOf, smaller } from './search/sample';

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
export function solve(problem: Problem, term: Term, start: Map<string, number>): Solution {
  const best = bestOptimum(problem, term, start);
  if (best.value === Infinity) return best;
  const last = finished(best);
  const theta = relabelled(problem, last, start);
  const other = theta === last.theta ? undefined : term.linearise?.(theta);
  return other && other.value <= best.value * (1 + 1e-6) + 1e-9 * slack(problem)
    ? { ...last, theta, factor: other.factor }
    : last;
}

export function parametersOf({ parameters, bounds, linear }: Shape): Parameter[] {
  return parameters.map((name, j) => ({ ...plainParameter(name, [...bounds[j]]), keepsSign: !linear[j] }));
}

/** A gain of ε times the value per row is a step of √ε standard errors. */
export function effortFor({ shape, rows }: Problem): Effort {
  const isLarge = rows.y.length > MANY_ROWS;
  return { bounds: shape.bounds, relative: (isLarge ? 1e-3 : 1e-16) / rows.y.length, iterations: isLarge ? 40 : 200 };
}

/** Three standard errors. */
const CLEARLY_BETTER = 9;

function bestOptimum(problem: Problem, term: Term, start: Map<string, number>): Solution {
  const { shape, rows, noise } = problem;
  const effort = effortFor(problem);
  const given = shape.parameters.map((name) => start.get(name) ?? 0);
  if (term.isQuadratic) return minimise(term, given, effort);

  const isComplete = shape.parameters.every((name) => start.has(name));
  const direct = isComplete ? [fromAfar(problem, term, given)] : [];
  if (term.cost > MANY_ROWS && direct.some((optimum) => isSound(shape, term, optimum))) return direct[0];

  const near = bestOf([...direct, ...searched(problem, term, start)]) ?? minimise(term, given, effort);
  if (!shape.parameters.some((name, j) => start.has(name) && !shape.linear[j])) return near;
  const anywhere = bestOf([near, ...searched(problem, term, new Map())]) ?? near;
  if (anywhere === near) return near;
  if (!isSound(shape, term, near)) return { ...anywhere, elsewhere: 'replaced' };
  const dispersion = noise.isSquares && !rows.sigma ? Math.max(anywhere.value / term.count, 1e-20 * slack(problem)) : 1;
  return isSound(shape, term, anywhere) && near.value - anywhere.value > CLEARLY_BETTER * dispersion
    ? { ...near, elsewhere: 'better' }
    : near;
}

/** The search runs on a sample, and each of its finds is then taken to a minimum of the real term. */
function searched(problem: Problem, term: Term, kept: Map<string, number>): Optimum[] {
  const { shape, noise } = problem;
  const polished = (evenness?: number): Optimum[] =>
    search(shape, sampleOf(problem, evenness), kept).map((theta) => minimise(term, theta, effortFor(problem)));
  const optima = polished();
  const fitsWell = optima.some(({ converged, value }) => converged && value < 2 * term.count);
  // Stray zeros, as in dead channels, may have outweighed everything else, so try again with more even weights.
  return noise.isSquares || fitsWell || shape.linear.every(Boolean) ? optima : [...optima, ...polished(3)];
}

/** Descends on few rows first, so that all the rows are mostly needed for one or two passes. */
function fromAfar(problem: Problem, term: Term, start: number[]): Optimum {
  const { shape, rows, noise } = problem;
  const effort = effortFor(problem);
  const cautious = { ...effort, damping: 1e-3 };
  if (term.cost <= MANY_ROWS || !rows.abscissa) return minimise(term, start, cautious);
  const rough = minimise(regressionTerm(shape, smaller(problem, FEW_ROWS), noise), start, {
    ...cautious,
    relative: 1e-8,
  });
  const polished = rough.converged ? minimise(term, rough.next, effort) : undefined;
  return polished && isSound(shape, term, polished) ? polished : minimise(term, start, cautious);
}

export function isSound(shape: Shape, term: Term, optimum: Optimum): boolean {
  return (
    optimum.converged &&
    estimationOf({ ...term, curvature: undefined }, parametersOf(shape), optimum).unidentifiable.length === 0
  );
}

/** A change of the deviance that is small beside the data, for a fit so exact that its own value is no guide. */
function slack({ rows: { y, sigma }, noise }: Problem): number {
  return noise.isSquares ? y.reduce((most, value, row) => Math.max(most, (value / (sigma?.[row] ?? 1)) ** 2), 0) : 1;
}
