import { MATRIX_QUANTITIES } from '../../inference/infer';
import { sum } from 'd3-array';
import { chiSquareCdf } from '../../numeric/special';
import { seriesOf } from '../../numeric/summary';
import type { Quantity } from '../../protocol/declaration';
import type { Fit, Note } from '../../protocol/result';
import { COUNT_QUANTITIES, countStatistics } from '../counts/deviance';
import { countFitTest } from '../counts/fit-test';
import { rankOf } from '../../inference/estimation';
import { minimise } from '../../inference/optimum';
import { meansOf, regressionTerm } from '../../likelihood/regression';
import { brief } from '../../report/round';
import type { CurveFit } from './fit';

export const CURVE_QUANTITIES: Record<string, Quantity> = {
  ...COUNT_QUANTITIES,
  logProbability: { ...COUNT_QUANTITIES.logProbability, headline: false },
  chiSquare: { label: 'χ²' },
  reducedChiSquare: { label: 'χ² per degree of freedom', headline: true },
  residualSumOfSquares: { label: 'Residual sum of squares' },
  residualSd: { label: 'Scatter about the curve (SD)', headline: true },
  rSquared: { label: 'R²' },
  ...MATRIX_QUANTITIES,
};

type Goodness = Pick<Fit, 'statistics' | 'notes'>;

/** How well the curve follows the data. Without counts or error bars there is nothing to test it against. */
export function goodnessOf(fitted: CurveFit): Goodness & { doubts: string[] } {
  const { rows, noise } = fitted.problem;
  const degreesOfFreedom = rows.y.length - rankOf(fitted.inference.estimator.estimation);
  const { statistics, notes } = (!noise.isSquares ? ofCounts : rows.sigma ? ofErrorBars : ofScatter)(
    fitted,
    degreesOfFreedom,
  );
  const doubts = notes.filter(({ warning }) => warning).map(({ message }) => message);
  return { statistics: { ...statistics, degreesOfFreedom }, notes: notes.filter(({ warning }) => !warning), doubts };
}

function ofScatter({ problem, optimum }: CurveFit, degrees: number): Goodness {
  const { squares } = seriesOf(problem.summary, 'y');
  const statistics = {
    residualSumOfSquares: optimum.value,
    ...(degrees > 0 && { residualSd: Math.sqrt(optimum.value / degrees) }),
    ...(squares > 0 && { rSquared: 1 - optimum.value / squares }),
  };
  return { statistics, notes: [] };
}

function ofErrorBars({ optimum: { value: chiSquare, converged } }: CurveFit, degrees: number): Goodness {
  if (degrees === 0 || !converged) return { statistics: { chiSquare }, notes: [] };
  const [pValue, reducedChiSquare] = [chiSquareCdf(chiSquare, degrees, 'upper'), chiSquare / degrees];
  return { statistics: { reducedChiSquare, pValue, chiSquare }, notes: errorBarNotes(pValue, reducedChiSquare) };
}

function errorBarNotes(pValue: number, reducedChiSquare: number): Note[] {
  const scatter = `The points scatter ${brief(Math.sqrt(reducedChiSquare), 3)} times as much as their error bars say.`;
  if (pValue < 0.05) {
    const message = `The fit is poor. ${scatter} Either the formula is wrong or the bars are too small, and the errors may be too.`;
    return [{ code: 'poor-fit', message, warning: true }];
  }
  return pValue > 0.99 ? [{ code: 'too-good', message: `${scatter} The bars may be too large.` }] : [];
}

function ofCounts({ problem: { shape, rows, noise }, optimum }: CurveFit, degrees: number): Goodness {
  const counts = rows.y;
  const means = meansOf(shape, rows, noise)(optimum.theta);
  const statistics = { ...countStatistics(counts, means) };
  if (!optimum.converged) return { statistics, notes: [] };

  const simulated = { ...rows, y: new Float64Array(counts.length) };
  const [term, meansAt] = [regressionTerm(shape, simulated, noise), meansOf(shape, simulated, noise)];
  const { pValue, notes } = countFitTest({
    counts,
    means,
    parameters: counts.length - degrees - Number(optimum.onBarrier),
    fitsTotal: shape.linear.includes(true) && Math.abs(sum(means) / sum(counts) - 1) < 1e-6,
    refit: (drawn) => {
      simulated.y.set(drawn);
      const { theta, value } = minimise(term, optimum.theta, {
        bounds: shape.bounds,
        absolute: 0.01,
        iterations: 15,
        isRough: true,
      });
      return value < Infinity ? meansAt(theta) : undefined;
    },
    mostDraws: 499,
  });
  return { statistics: { ...(pValue !== undefined && { pValue }), ...statistics }, notes };
}
