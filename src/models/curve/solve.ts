import { inverseOf, plainParameter, type Parameter } from '../../inference/estimation';
import { FEW_ROWS } from '../../inference/infer';
import { bestOf, finished, minimise, type Effort, type Optimum } from '../../inference/optimum';
import { MANY_ROWS } from '../../inference/profile';
import { regressionTerm } from '../../likelihood/regression';
import type { Term } from '../../likelihood/term';
import { brief } from '../../report/round';
import { relabelled } from './labelling';
import { hasErrorBars, termOf, type Problem } from './problem';
import { search } from './search';
import { leftoverStarts } from './search/leftovers';
import { searchRowsOf, smaller } from './search/sample';

/** A problem at the minimum of its deviance. The value is infinite if the formula was nowhere defined. */
export interface Solved {
  problem: Problem;
  term: Term;
  optimum: Solution;
}

export interface Solution extends Optimum {
  /**
   * What a search without the starting values came to: it `replaced` a fit that they had led nowhere, or it
   * found a `better` one than the proper fit that they led to, which is kept since it may be the one wanted.
   */
  elsewhere?: 'replaced' | 'better';
  /** Other minima that the search found. */
  others?: Optimum[];
}

/**
 * The best fit: downhill from the starting values as far as they are given, since they may pick one peak of many,
 * and otherwise the best that a search finds. `hint` is one more place to descend from.
 */
export function solve(problem: Problem, given: Map<string, number>, hint?: number[]): Solved {
  // Starting values refer to x = 0, so those of parameters that are fitted about another origin are dropped.
  const start = new Map([...given].filter(([name]) => !problem.origin?.atZero.has(name)));
  // Errors in x are left out of the search, and taken in for the last descent.
  const { errorSources, rows } = problem;
  const plain = errorSources
    ? {
        ...problem,
        errorSources: undefined,
        rows: { ...rows, sigma: rows.sigma?.includes(0) ? undefined : rows.sigma },
      }
    : problem;
  const term = termOf(problem);
  const theta = problem.shape.parameters.map((name) => start.get(name) ?? NaN);
  // With many rows, a full start that leads to a proper fit is not checked against a search.
  if (term.cost > MANY_ROWS && !term.isQuadratic && !theta.some(Number.isNaN)) {
    const direct = descendCoarseToFine(plain, term, theta);
    if (isSound(problem, direct)) return finishFit(problem, term, direct, start);
  }
  const found = bestOptimum(plain, errorSources ? termOf(plain) : term, start, hint);
  const last = errorSources && found.value < Infinity ? minimise(term, found.theta, effortFor(problem)) : found;
  return finishFit(problem, term, { ...found, ...last }, start);
}

/** Downhill from the fit of a like problem, without a search. Undefined if that leads to no proper fit. */
export function solveNear(problem: Problem, theta: number[]): Solved | undefined {
  const term = termOf(problem);
  const optimum = minimise(term, theta, { ...effortFor(problem), damping: 1e-3, iterations: 30 });
  const start = new Map(problem.shape.parameters.map((name, j) => [name, theta[j]]));
  return isSound(problem, optimum) ? finishFit(problem, term, optimum, start) : undefined;
}

/** Takes the last Gauss–Newton step, and the usual one among labellings that give the same curve. */
function finishFit(problem: Problem, term: Term, best: Solution, start: Map<string, number>): Solved {
  if (best.value === Infinity) return { problem, term, optimum: best };
  const last: Solution = { ...best, ...finished(best) };
  const theta = relabelled(problem, last, start);
  const other = theta === last.theta ? undefined : term.linearise?.(theta);
  const isSame =
    other && other.value <= Math.max(best.value, term.value(last.theta)) * (1 + 1e-6) + 1e-9 * devianceScale(problem);
  return { problem, term, optimum: isSame ? { ...last, theta, next: theta, factor: other.factor } : last };
}

export function parametersOf({ shape: { parameters, bounds, linear }, origin, rows }: Problem): Parameter[] {
  return parameters.map((name, j) => ({
    ...plainParameter(name, [...bounds[j]]),
    keepsSign: !linear[j],
    label: origin?.atZero.has(name) ? `${name} at ${rows.abscissa?.name} = ${brief(origin.at, 15)}` : undefined,
  }));
}

/** A descent ends within 10⁻⁸ standard errors of the minimum, or with many rows within 0.03, before its last step. */
function effortFor({ shape, rows }: Problem): Effort {
  const isLarge = rows.y.length > MANY_ROWS;
  return { bounds: shape.bounds, relative: (isLarge ? 1e-3 : 1e-16) / rows.y.length, iterations: isLarge ? 40 : 200 };
}

/** A fall of −2 ln L that is worth three standard errors. */
const CLEARLY_BETTER = 9;

function bestOptimum(problem: Problem, term: Term, start: Map<string, number>, hint?: number[]): Solution {
  const { shape, noise } = problem;
  const effort = effortFor(problem);
  const given = shape.parameters.map((name) => start.get(name) ?? 0);
  if (term.isQuadratic) return minimise(term, given, effort);

  const isComplete = shape.parameters.every((name) => start.has(name));
  const direct = isComplete ? [minimise(term, given, { ...effort, damping: 1e-3 })] : [];

  const isPlaced = shape.parameters.some((name, j) => start.has(name) && !shape.linear[j]);
  const optima = [...direct, ...searchOptima(problem, term, start), ...(hint ? [minimise(term, hint, effort)] : [])];
  const near = bestOf(optima) ?? minimise(term, given, effort);
  if (!isPlaced)
    return { ...followResiduals(problem, term, near), others: optima.filter(({ converged }) => converged) };
  const anywhere = bestOf([near, ...searchOptima(problem, term, new Map())]) ?? near;
  if (anywhere === near) return near;
  if (!isSound(problem, near)) return { ...anywhere, elsewhere: 'replaced' };
  const dispersion =
    noise.isDispersed && !hasErrorBars(problem)
      ? Math.max(anywhere.value / term.count, 1e-20 * devianceScale(problem))
      : 1;
  return isSound(problem, anywhere) && near.value - anywhere.value > CLEARLY_BETTER * dispersion
    ? { ...near, elsewhere: 'better' }
    : near;
}

/** A fit to counts with a higher deviance per row may have missed the best minimum. */
const PLAUSIBLE_DEVIANCE = 2;

/** The search runs on a sample, and each of its finds is then taken to a minimum of the real term. */
function searchOptima(problem: Problem, term: Term, kept: Map<string, number>): Optimum[] {
  const { shape, noise } = problem;
  const polished = (evenness?: number): Optimum[] =>
    search(shape, searchRowsOf(problem, evenness), kept).map((theta) => minimise(term, theta, effortFor(problem)));
  const optima = polished();
  const fitsWell = optima.some(({ converged, value }) => converged && value < PLAUSIBLE_DEVIANCE * term.count);
  // Stray zeros, as in dead channels, may have outweighed everything else, so try again with more even weights.
  return noise.isSquares || fitsWell || shape.linear.every(Boolean) ? optima : [...optima, ...polished(3)];
}

const MOST_MOVES = 4;
/** A moved feature is worth a descent if its deviance starts within this factor of the best. */
const PROMISING = 1.05;

/** Moves a peak or a wave to what the residuals still show, for as long as that gains. */
function followResiduals(problem: Problem, term: Term, from: Optimum): Optimum {
  const startsFrom = leftoverStarts(problem);
  let best = from;
  for (let round = 0, before; best !== before && best.value < Infinity && round < MOST_MOVES; round++) {
    before = best;
    const starts = startsFrom(best.theta).filter((theta) => term.value(theta) < PROMISING * best.value);
    best = bestOf([best, ...starts.map((theta) => minimise(term, theta, effortFor(problem)))]) ?? best;
  }
  return best;
}

/** Descends on few rows first, so that all the rows are mostly needed for one or two passes. */
function descendCoarseToFine(problem: Problem, term: Term, start: number[]): Optimum {
  const { shape, rows, noise } = problem;
  const effort = effortFor(problem);
  const cautious = { ...effort, damping: 1e-3 };
  if (!rows.abscissa) return minimise(term, start, cautious);
  const rough = minimise(regressionTerm(shape, smaller(problem, FEW_ROWS), noise), start, {
    ...cautious,
    relative: 1e-8,
  });
  const polished = rough.converged ? minimise(term, rough.next, effort) : undefined;
  return polished && isSound(problem, polished) ? polished : minimise(term, start, cautious);
}

/** It converged, and the data determines every parameter. */
function isSound(problem: Problem, optimum: Optimum): boolean {
  return optimum.converged && inverseOf(parametersOf(problem), optimum).unidentifiable.length === 0;
}

/** A change of the deviance that is small beside the data, for a fit so exact that its own value is no guide. */
function devianceScale({ rows: { y, sigma }, noise }: Problem): number {
  return noise.isSquares ? y.reduce((most, value, row) => Math.max(most, (value / (sigma?.[row] || 1)) ** 2), 0) : 1;
}
