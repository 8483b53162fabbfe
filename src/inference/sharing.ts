import { range } from 'd3-array';
import { quadraticTerm, sumOf, type Term } from '../likelihood/term';
import { holding, type Bounds } from '../numeric/bounds';
import type { Linearised } from '../numeric/least-squares';
import { withColumns } from '../numeric/qr';
import { finished, minimise, type Optimum } from './optimum';

/** One group's term as a function of the shared parameters alone, with its own at their best. */
export interface Profiled extends Term {
  linearise: (shared: number[]) => Linearised;
  /** All of the group's parameters there. */
  best: (shared: number[]) => Optimum;
}

/** Groups meet only in what they share, so a joint fit of many costs no more than their separate fits. */
export function profiled(term: Term, bounds: Bounds, start: number[], shared: string[]): Profiled {
  const places = shared.map((name) => term.parameters.indexOf(name));
  const best = (values: number[]): Optimum =>
    minimise(term, start, {
      bounds: holding(bounds, places, values),
      relative: 1e-13,
      absolute: 1e-30,
      iterations: 60,
    });
  const linearise = (theta: number[]): Linearised => {
    const { value, gain, factor, theta: all } = best(theta);
    const own = range(all.length).filter((j) => !places.includes(j) && !bounds[j].includes(all[j]));
    // With the group's own columns first, the last rows of R are what is left for the shared ones.
    const rows = withColumns(factor, [...own, ...places]).slice(own.length);
    return { theta, value: value - gain, factor: rows.map((row) => row.slice(own.length)) };
  };
  const { count, cost, isQuadratic } = term;
  return {
    parameters: shared,
    count,
    cost: 3 * cost,
    isQuadratic,
    value: (theta) => linearise(theta).value,
    linearise,
    best: (theta) => finished(best(theta)),
  };
}

/** With more groups than this, the others determine the shared parameters so well that a paraboloid stands for them. */
const MOST_EXACT = 6;

/** For each group, the sum of all the others near their joint minimum. */
export function othersOf(groups: Profiled[], shared: number[]): Term[][] {
  if (groups.length <= MOST_EXACT) return groups.map((group) => groups.filter((other) => other !== group));
  const { parameters } = groups[0];
  const paraboloids = groups.map((group) => quadraticTerm(parameters, group.linearise(shared)));
  const running = (terms: Term[]): Term[][] => {
    const sums: Term[][] = [[]];
    for (const term of terms)
      sums.push([quadraticTerm(parameters, sumOf([term, ...sums[sums.length - 1]]).linearise?.(shared) as Linearised)]);
    return sums;
  };
  const [before, after] = [running(paraboloids), running(paraboloids.toReversed())];
  return groups.map((_, i) => [...before[i], ...after[groups.length - 1 - i]]);
}
