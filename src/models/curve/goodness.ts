import { sum } from 'd3-array';
import { chiSquareCdf } from '../../numeric/special';
import { seriesOf } from '../../numeric/summary';
import type { Quantity } from '../../protocol/declaration';
import type { Fit, Note } from '../../protocol/result';
import { COUNT_QUANTITIES, countStatistics } from '../counts/deviance';
import { countFitTest } from '../counts/fit-test';
import type { Solved } from './intervals';
import { objectiveOf } from './objective';
import { meansAt } from './problem';

export const CURVE_QUANTITIES: Record<string, Quantity> = {
  ...COUNT_QUANTITIES,
  logProbability: { ...COUNT_QUANTITIES.logProbability, headline: false },
  chiSquare: { label: 'χ²' },
  reducedChiSquare: { label: 'χ² per degree of freedom', headline: true },
  residualSumOfSquares: { label: 'Residual sum of squares' },
  residualSd: { label: 'Scatter about the curve (SD)', headline: true },
  rSquared: { label: 'R²' },
  covariance: { label: 'Covariance' },
  correlation: { label: 'Correlation' },
};

type Goodness = Pick<Fit, 'statistics' | 'notes'>;

/** How well the curve follows the data. Without counts or error bars there is nothing to test it against. */
export function goodnessOf(solved: Solved): Goodness {
  return { poisson: ofCounts, sigma: ofErrorBars, scatter: ofScatter }[solved.problem.noise](solved);
}

function ofScatter({ problem, optimum, errors: { degreesOfFreedom } }: Solved): Goodness {
  const { squares } = seriesOf(problem.summary, 'y');
  const statistics = {
    residualSumOfSquares: optimum.value,
    ...(degreesOfFreedom > 0 && { residualSd: Math.sqrt(optimum.value / degreesOfFreedom) }),
    ...(squares > 0 && { rSquared: 1 - optimum.value / squares }),
    degreesOfFreedom,
  };
  return { statistics, notes: [] };
}

function ofErrorBars({ optimum, errors: { degreesOfFreedom } }: Solved): Goodness {
  const chiSquare = optimum.value;
  const statistics = { chiSquare, degreesOfFreedom };
  if (degreesOfFreedom === 0 || !optimum.converged) return { statistics, notes: [] };
  const pValue = chiSquareCdf(chiSquare, degreesOfFreedom, 'upper');
  const reducedChiSquare = chiSquare / degreesOfFreedom;
  return { statistics: { reducedChiSquare, pValue, ...statistics }, notes: errorBarNotes(pValue, reducedChiSquare) };
}

function errorBarNotes(pValue: number, reducedChiSquare: number): Note[] {
  const scatter = `The points scatter ${Number(Math.sqrt(reducedChiSquare).toPrecision(3))} times as much as their error bars say.`;
  if (pValue < 0.05) {
    const message = `The fit is poor. ${scatter} Either the formula is wrong or the bars are too small, and the errors may be too.`;
    return [{ code: 'poor-fit', message, warning: true }];
  }
  return pValue > 0.99 ? [{ code: 'too-good', message: `${scatter} The bars may be too large.` }] : [];
}

function ofCounts({ problem, optimum, errors: { degreesOfFreedom, rank } }: Solved): Goodness {
  const { y: counts, shape } = problem;
  const means = meansAt(problem)(optimum.theta);
  const statistics = { ...countStatistics(counts, means), degreesOfFreedom };
  if (!optimum.converged) return { statistics, notes: [] };

  const simulated = { ...problem, y: new Float64Array(counts.length) };
  const [objective, meansOf] = [objectiveOf(simulated), meansAt(simulated)];
  const { pValue, notes } = countFitTest({
    counts,
    means,
    parameters: rank - Number(optimum.onWall),
    fitsTotal: shape.linear.includes(true) && Math.abs(sum(means) / sum(counts) - 1) < 1e-6,
    refit: (drawn) => {
      simulated.y.set(drawn);
      const { theta, value } = objective.descend(optimum.theta, { absolute: 0.01, iterations: 15, isRough: true });
      return value < Infinity ? meansOf(theta) : undefined;
    },
    mostDraws: 499,
  });
  return { statistics: { ...(pValue !== undefined && { pValue }), ...statistics }, notes };
}
