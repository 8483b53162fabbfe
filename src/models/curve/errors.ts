import { roundingOf } from '../../numeric/least-squares';
import { normalQuantile, studentQuantile } from '../../numeric/special';
import { covarianceOf, withCurvature, type Covariance, type Factor } from './covariance';
import type { Optimum } from './objective';
import type { Problem } from './problem';

/** How well the data determines the parameters. */
export interface Errors extends Covariance {
  degreesOfFreedom: number;
  /** The rise of the objective that one standard error makes: RSS/(n − p) without error bars, and otherwise 1. */
  unit: number;
  /** How many standard errors reach the confidence level: Student's t without error bars, and otherwise normal. */
  quantile: number;
  /** Of the parameters' covariance. Absent where symmetric errors would not hold. */
  scaled?: Factor;
}

export function errorsOf(problem: Problem, optimum: Optimum, level: number): Errors {
  const covariance = covarianceOf(problem.shape, optimum);
  const degreesOfFreedom = problem.table.rows - covariance.rank;
  const isScatter = problem.noise === 'scatter';
  // No fit is more exact than its rounding.
  const unit = isScatter ? Math.max(optimum.value, roundingOf(optimum) ** 2) / degreesOfFreedom : 1;
  const tail = (1 - level) / 2;
  const quantile = -(isScatter ? studentQuantile(tail, degreesOfFreedom) : normalQuantile(tail));
  const errors = { ...covariance, degreesOfFreedom, unit, quantile };
  if (!optimum.converged || optimum.onWall || !Number.isFinite(unit) || optimum.theta.length === 0) return errors;
  const scaled =
    problem.noise === 'poisson'
      ? withCurvature(problem, optimum.theta, covariance.factor)
      : covariance.factor.map((row) => row.map((value) => value * Math.sqrt(unit)));
  return { ...errors, scaled };
}
