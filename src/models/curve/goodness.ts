import { maxIndex, sum } from 'd3-array';
import { INFERRED } from '../../inference/infer';
import { minimise } from '../../inference/optimum';
import { binomialNoise } from '../../likelihood/noise/binomial';
import { poissonNoise } from '../../likelihood/noise/poisson';
import { meansOf, regressionTerm } from '../../likelihood/regression';
import { chiSquareCdf } from '../../numeric/special';
import { seriesOf } from '../../numeric/summary';
import type { Quantity } from '../../protocol/declaration';
import type { Fit, Fix, Note } from '../../protocol/result';
import { brief, pIs } from '../../report/round';
import { COUNT_QUANTITIES, countStatistics } from '../counts/deviance';
import { countFitTest } from '../counts/fit-test';
import type { CurveFit } from './fit';
import type { CurveOptions } from './options';
import { hasErrorBars } from './problem';
import { isStated } from './scatter';

export const CURVE_QUANTITIES: Record<string, Quantity> = {
  ...COUNT_QUANTITIES,
  logProbability: { ...COUNT_QUANTITIES.logProbability, headline: false },
  chiSquare: { label: 'χ²' },
  reducedChiSquare: { label: 'χ² per degree of freedom', headline: true, digits: 3 },
  residualSumOfSquares: { label: 'Residual sum of squares' },
  residualSd: { label: 'Scatter about the curve (SD)', headline: true, digits: 3 },
  relativeScatter: { label: 'Scatter as a share of y', headline: true, digits: 2 },
  dispersion: { label: 'Dispersion (variance / y)', headline: true, digits: 3 },
  rSquared: { label: 'R²' },
  origin: { label: 'Origin of x', headline: true, digits: 15 },
  halfLife: { label: 'Half-life', isEstimate: true },
  doublingTime: { label: 'Doubling time', isEstimate: true },
  area: { label: 'Area', isEstimate: true },
  period: { label: 'Period', isEstimate: true },
  fwhm: { label: 'FWHM', isEstimate: true },
  ...INFERRED,
};

type Goodness = Pick<Fit, 'statistics' | 'notes'>;

/** How well the curve follows the data, with each reason to doubt it and the ways on from those. */
export function goodnessOf(
  fitted: CurveFit,
  options: CurveOptions,
  rank: number,
): Goodness & { doubts: string[]; fixes: Fix[] } {
  const { problem, optimum, unfound, favoured, pattern } = fitted;
  const { noise, rows } = problem;
  const inputs = fitted.inference.estimator.estimation.parameters.filter(
    ({ isInput }) => isInput && problem.measuredShape,
  ).length;
  const degreesOfFreedom = rows.y.length - rank + inputs;
  const test = hasErrorBars(problem)
    ? ofErrorBars
    : noise === poissonNoise
      ? ofCounts
      : noise === binomialNoise
        ? ofTrials
        : ofScatter;
  const { statistics, notes } = test(fitted, degreesOfFreedom);
  const stated = isStated(problem, options);
  const bends = {
    above: 'the middle points lie above the curve and the outer ones below',
    below: 'the middle points lie below the curve and the outer ones above',
    wavy: 'they swing from one side of the fit to the other',
  };
  const isWorse = statistics.rSquared < 0 && problem.shape.parameters.length > 0 && statistics.rSquared < -1e-6;
  const doubts = [
    optimum.elsewhere === 'better' && 'This is the best fit near the starting values, but not overall.',
    ...unfound.map(
      ({ feature: { kind }, chance }) =>
        `No ${kind} was found: noise alone gives one as strong somewhere in such data (${pIs(chance)}), so its values have no errors.`,
    ),
    isWorse &&
      `The curve fits worse than a constant would (R² = ${brief(statistics.rSquared, 3)}), so the formula does not suit the data.`,
    pattern.bend && !isWorse && `The residuals curve: ${bends[pattern.bend]}. The formula misses part of the shape.`,
    pattern.dependence &&
      !pattern.bend &&
      !isWorse &&
      `The residuals run in stretches above and below the curve (lag-1 correlation ${brief(pattern.dependence.correlation, 2)}): the noise drifts, or the formula misses something.${stated ? ' The errors do not allow for that.' : ''}`,
    favoured && `The residuals show ${favoured.assumes}, so errors from equal scatter may not hold.`,
    ...notes.filter(({ warning }) => warning).map(({ message }) => message),
  ].filter((doubt) => typeof doubt === 'string');
  const mayFollow =
    options.likelihood !== undefined &&
    !hasErrorBars(problem) &&
    (favoured || pattern.dependence || (statistics.pValue < 0.05 && fitted.pearson > degreesOfFreedom));
  const fixes = mayFollow ? [{ label: 'Take the errors from the data', options: { likelihood: null } }] : [];
  return {
    statistics: { ...statistics, degreesOfFreedom },
    notes: notes.filter(({ warning }) => !warning),
    doubts,
    fixes,
  };
}

function ofScatter({ problem: { summary, noise, rows }, optimum, means, dispersion, degrees }: CurveFit): Goodness {
  const { squares } = seriesOf(summary, 'y');
  const residualSumOfSquares = noise.isSquares
    ? optimum.value
    : means().reduce((total, mean, row) => total + (rows.y[row] - mean) ** 2, 0);
  const size: Record<string, number> = noise.isSquares
    ? { residualSd: Math.sqrt(dispersion) }
    : noise.range
      ? { dispersion }
      : { relativeScatter: Math.sqrt(dispersion) };
  const statistics = {
    residualSumOfSquares,
    ...(degrees > 0 && size),
    ...(squares > 0 && { rSquared: 1 - residualSumOfSquares / squares }),
    ...(!noise.isSquares && { deviance: optimum.value }),
  };
  return { statistics, notes: [] };
}

function ofErrorBars(fitted: CurveFit, degrees: number): Goodness {
  const { optimum, inference } = fitted;
  const { estimation } = inference.estimator;
  const chiSquare = optimum.value + (estimation.measured?.(estimation.optimum.theta) ?? 0);
  if (degrees <= 0 || !optimum.converged) return { statistics: { chiSquare }, notes: [] };
  const [pValue, reducedChiSquare] = [chiSquareCdf(chiSquare, degrees, 'upper'), chiSquare / degrees];
  const scatter =
    reducedChiSquare < 1e-12
      ? 'The points lie exactly on the curve.'
      : `The points scatter ${brief(Math.sqrt(reducedChiSquare), 3)} times as much as their error bars say.`;
  const poor: Note[] =
    pValue < 0.05
      ? [{ code: 'poor-fit', message: `The fit is poor. ${scatter} ${causesOf(fitted, degrees)}`, warning: true }]
      : [];
  return {
    statistics: { reducedChiSquare, pValue, chiSquare },
    notes: pValue > 0.99 ? [{ code: 'too-good', message: `${scatter} The bars may be too large.` }] : poor,
  };
}

/** What most likely made χ² large. */
function causesOf({ problem, rows, means, optimum, pattern }: CurveFit, degrees: number): string {
  const pulls = means().map((mean, row) => (rows.y[row] - mean) / (rows.sigma?.[row] ?? 1));
  const worst = maxIndex(pulls, Math.abs);
  if (
    degrees > 2 &&
    Math.abs(pulls[worst]) > 3 &&
    chiSquareCdf(optimum.value - pulls[worst] ** 2, degrees - 1, 'upper') > 0.05
  )
    return `One point causes that: line ${problem.summary.lines[worst]} lies ${brief(Math.abs(pulls[worst]), 2)} error bars off. Check it for a slip.`;
  if (pattern.bend || pattern.dependence)
    return 'The pattern in the residuals points at the formula more than at the bars.';
  const ofX = problem.errorSources || !rows.abscissa ? '' : `, ${rows.abscissa.name} has errors that were not given`;
  return `Likely causes: the bars are too small${ofX}, or the formula leaves something out. The errors of the result may be too small too.`;
}

function ofTrials({ rows, optimum, pearson, degrees: errorDegrees }: CurveFit, degrees: number): Goodness {
  // Pearson's χ² says nothing about single trials.
  const isTestable = degrees > 0 && optimum.converged && sum(rows.exposure ?? []) >= 5 * rows.y.length;
  if (!isTestable) return { statistics: { deviance: optimum.value }, notes: [] };
  const pValue = chiSquareCdf(pearson, degrees, 'upper');
  const message = `The rows vary ${brief(pearson / degrees, 2)} times as much as independent trials would (${pIs(pValue)}).`;
  return {
    statistics: { pValue, deviance: optimum.value, chiSquare: pearson },
    notes: pValue < 0.05 && errorDegrees === Infinity ? [{ code: 'poor-fit', message, warning: true }] : [],
  };
}

function ofCounts(
  { problem: { shape, rows, noise }, optimum, means: meansOfRows }: CurveFit,
  degrees: number,
): Goodness {
  const [counts, means] = [rows.y, meansOfRows()];
  const statistics = { ...countStatistics(counts, means) };
  if (!optimum.converged) return { statistics, notes: [] };

  const simulated = { ...rows, y: new Float64Array(counts.length) };
  const [term, meansAt] = [regressionTerm(shape, simulated, noise), meansOf(shape, simulated, noise)];
  const { pValue, notes } = countFitTest({
    counts,
    means,
    parameters: counts.length - degrees - (optimum.onBarrier ? 1 : 0),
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
