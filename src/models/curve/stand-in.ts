import { covarianceOf } from './covariance';
import type { Solved } from './intervals';
import { objectiveOf, type Objective } from './objective';
import { binned } from './smaller';

/**
 * The same fit on binned data, moved to the real minimum, for tracing the likelihood around it at a fraction of the
 * cost. Undefined unless the bins reproduce every standard error to within `tolerance` of itself.
 */
export function standIn(solved: Solved, bins: number, tolerance: number): Solved | undefined {
  const { optimum, errors } = solved;
  const problem = solved.problem.table.rows > 2 * bins && errors.scaled && binned(solved.problem, bins);
  if (!problem) return undefined;
  const objective = objectiveOf(problem);
  const own = objective.descend(optimum.theta, { absolute: 1e-8 * errors.unit, iterations: 10 });
  if (!own.converged || own.onWall) return undefined;

  const shift = own.theta.map((value, j) => value - optimum.theta[j]);
  const agrees = covarianceOf(problem.shape, own).factor.every((row, j) => {
    const spread = Math.hypot(...errors.factor[j]);
    const isNear = Math.abs(shift[j]) <= 100 * tolerance * spread * Math.sqrt(errors.unit);
    return isNear && Math.abs(Math.hypot(...row) - spread) <= tolerance * spread;
  });
  if (!agrees) return undefined;

  const moved = (theta: number[], direction: number): number[] => theta.map((value, j) => value + direction * shift[j]);
  const descend: Objective['descend'] = (start, { bounds = problem.shape.bounds, ...effort }) => {
    const movedBounds = bounds.map(([low, high], j) => [low + shift[j], high + shift[j]] as const);
    const found = objective.descend(moved(start, 1), { ...effort, bounds: movedBounds });
    return { ...found, theta: moved(found.theta, -1), next: moved(found.next, -1) };
  };
  return { problem, objective: { descend }, optimum: { ...optimum, value: own.value }, errors };
}
