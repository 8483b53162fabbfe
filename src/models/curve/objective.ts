import { clamp, type Bounds } from '../../numeric/bounded-step';
import { leastSquares, type Descent, type Linearised, type Minimum } from '../../numeric/least-squares';
import { lineariser } from './linearise';
import { perExposure, poissonLoss, squaresLoss, WALL_STAGES, type Wall } from './loss';
import type { Problem } from './problem';

export interface Optimum extends Minimum {
  /** Some Poisson mean is pressed against zero. */
  onWall: boolean;
}

export type Effort = Pick<Descent, 'absolute' | 'relative' | 'iterations' | 'damping'> & {
  bounds?: Bounds;
  /** Stops stiffening the wall early, where the value matters and not the last digits of the means. */
  isRough?: boolean;
};

/** The residual sum of squares, χ² or the deviance, on all rows. */
export interface Objective {
  at: (theta: number[]) => Linearised;
  /** The minimum that lies downhill from a start. */
  descend: (start: number[], effort: Effort) => Optimum;
}

export function objectiveOf(problem: Problem): Objective {
  const { shape, table } = problem;
  const wall: Wall = { give: 0, touched: false };
  const isPoisson = problem.noise === 'poisson';
  const loss = isPoisson ? poissonLoss(problem, wall) : squaresLoss(...perExposure(problem, problem.sigma));
  const linearise = lineariser(shape, table, loss);
  const lastStage = WALL_STAGES.length - 1;

  function descend(start: number[], { bounds = shape.bounds, isRough, ...effort }: Effort): Optimum {
    let theta = clamp(start, bounds);
    // The wall is stiffened for as long as the minimum leans on it.
    for (let stage = 0; ; stage++) {
      wall.give = WALL_STAGES[stage];
      const touching = new Set<number[]>();
      const watched = (point: number[]): Linearised => {
        wall.touched = false;
        const linearised = linearise(point);
        if (wall.touched) touching.add(point);
        return linearised;
      };
      const minimum = leastSquares({ ...effort, linearise: watched, bounds }, theta);
      const onWall = touching.has(minimum.theta);
      if (!onWall || (isRough && stage > 0)) return { ...minimum, onWall };
      if (stage === lastStage) return { ...minimum, onWall, next: clamp(offTheWall(theta, minimum.theta), bounds) };
      theta = minimum.theta;
      effort.damping = undefined;
    }
  }

  /** The means lie below zero in proportion to the give, so going on past a give of 0 lifts them just above it. */
  function offTheWall(before: number[], last: number[]): number[] {
    const share = (2 * WALL_STAGES[lastStage]) / WALL_STAGES[lastStage - 1];
    return last.map((value, j) => {
      const lifted = value + share * (value - before[j]);
      return lifted * value < 0 ? 0 : lifted;
    });
  }

  return {
    at: (theta) => {
      wall.give = WALL_STAGES[lastStage];
      return linearise(theta);
    },
    descend,
  };
}
