import { seriesOf, type Summary } from '../../numeric/summary';
import { refuse, type Estimate, type Fit, type Note, type Refusal } from '../../protocol/result';
import { countStatistics } from '../counts/deviance';
import { countFitTest } from '../counts/fit-test';
import type { Options } from '../model';
import { covarianceOf, intervalOf, isPeaked, likelihoodOf, type Likelihood } from './likelihood';
import { bestLine, dot, heightWeights, meansOf, slopeWeights, type Ends } from './line';

/** y ~ Poisson(μ) with μ = t·(m·x + q) ≥ 0 at every point. */
export function fitPoissonLine(summary: Summary, { level }: Options): Fit | Refusal {
  const x = seriesOf(summary, 'x');
  if (x.min === x.max) {
    const found = summary.n === 1 ? 'there is only one row' : `every value of ${x.name} is ${x.min}`;
    return refuse('one-x', `A line needs at least two different values of x, but ${found}.`);
  }
  const likelihood = likelihoodOf(summary);
  const { design, best, total } = likelihood;
  const [slope, intercept] = [slopeWeights(design), heightWeights(design, 0)];
  const hasErrors = isPeaked(likelihood);
  const se = (weights: Ends): number => Math.sqrt(covarianceOf(likelihood, weights, weights));
  const estimate = (weights: Ends): Estimate => {
    const [low, high] = intervalOf(likelihood, weights, level);
    const interval = { low, high, level, method: 'profile likelihood' };
    return { value: dot(weights, best), ...(hasErrors && { se: se(weights) }), interval };
  };

  const counts = seriesOf(summary, 'y').values;
  const means = meansOf(design, best);
  let refitted: Float64Array | undefined;
  const { pValue, notes } = countFitTest({
    counts,
    means,
    parameters: summary.n > 2 && best.includes(0) ? 1 : 2,
    fitsTotal: true,
    refit: (drawn) => (refitted = meansOf(design, bestLine(design, drawn, total), refitted)),
  });
  return {
    n: summary.n,
    estimates: { slope: estimate(slope), intercept: estimate(intercept) },
    statistics: {
      ...(pValue !== undefined && { pValue }),
      ...countStatistics(counts, means),
      degreesOfFreedom: summary.n - 2,
      ...(hasErrors && { correlation: covarianceOf(likelihood, slope, intercept) / se(slope) / se(intercept) }),
    },
    notes: [...notesOnPeak(likelihood, summary), ...notes, ...notesOnStirling(summary)],
  };
}

function notesOnPeak(likelihood: Likelihood, summary: Summary): Note[] {
  if (isPeaked(likelihood)) return [];
  const x = seriesOf(summary, 'x');
  const advice = 'Symmetric errors do not hold there, so read the intervals.';
  if (likelihood.total === 0) {
    const message = `All counts are zero, so the best line is zero everywhere, on the boundary. ${advice}`;
    return [{ code: 'all-zero', message, warning: true }];
  }
  if (likelihood.best.includes(0)) {
    const where = `${x.name} = ${likelihood.best[0] === 0 ? x.min : x.max}`;
    const message = `The best line is on the boundary: it reaches zero at ${where}, and a mean count cannot be negative. ${advice}`;
    return [{ code: 'boundary', message }];
  }
  const message =
    `All counts lie at one value of ${x.name}, so many slopes fit equally well and the level line is shown. ` +
    'It has no symmetric errors, so read the intervals.';
  return [{ code: 'undetermined', message, warning: true }];
}

function notesOnStirling(summary: Summary): Note[] {
  if (seriesOf(summary, 'y').min > 0) return [];
  return [
    { code: 'no-stirling', message: "Stirling's form of the probability is left out, as it fails at a count of 0." },
  ];
}
