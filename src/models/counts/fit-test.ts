import { randomBinomial, randomLcg, randomPoisson } from 'd3-random';
import { clamp } from '../../numeric/bounds';
import { upperTail } from '../../numeric/cumulants';
import { chiSquareCdf } from '../../numeric/special';
import type { Note } from '../../protocol/result';
import { brief } from '../../report/round';
import { poissonDeviance } from './deviance';

/** Counts, and any mean function fitted to them by Poisson likelihood. */
export interface CountFit {
  counts: Float64Array;
  means: Float64Array;
  /** How many parameters were free to move: not fixed, and not at a bound. */
  parameters: number;
  /** Whether the parameters can scale all means together, so that the total count says nothing about the fit. */
  fitsTotal: boolean;
  /** The fitted means for other counts, or undefined if that fit fails. It may return the same array each time. */
  refit: (counts: Float64Array) => Float64Array | undefined;
  /** Lowers the number of simulated data sets where a refit is slow. */
  mostDraws?: number;
}

export interface FitTest {
  /** Absent when the data cannot test the fit; a note then says why. */
  pValue?: number;
  notes: Note[];
}

/** Where `countFitTest` changes its method. */
const FEW_POINTS = 300;
const LARGE_MEAN = 10;
const SPARSE = { total: 300, points: 2000 };

/**
 * How often counts that do follow the model would fit it as badly as these. χ² on the deviance is far off at low
 * counts, so the method goes by the data: χ² on Pearson's X² for a few large means, a simulation for few points or
 * few counts, and the cumulants of X² for the rest.
 */
export function countFitTest(fit: CountFit): FitTest {
  const { counts, means, parameters } = fit;
  const n = counts.length;
  let total = 0;
  for (let j = 0; j < n; j++) total += counts[j];
  if (n <= parameters || total <= 1) {
    const lack = total <= 1 ? 'too few counts' : 'no more points than parameters';
    return { notes: [{ code: 'no-fit-test', message: `There are ${lack} to test the fit, so it has no p-value.` }] };
  }

  let pValue: number;
  if (n < FEW_POINTS && means.every((mean) => mean >= LARGE_MEAN)) pValue = byChiSquare(fit);
  else if (n < FEW_POINTS || (total < SPARSE.total && n <= SPARSE.points)) pValue = bySimulation(fit, total);
  else pValue = byCumulants(fit, total);
  return { pValue, notes: pValue < 0.05 ? [poorFit(pValue)] : [] };
}

function byChiSquare({ counts, means, parameters }: CountFit): number {
  const pearson = counts.reduce((sum, y, j) => sum + (y - means[j]) ** 2 / means[j], 0);
  return chiSquareCdf(pearson, counts.length - parameters, 'upper');
}

/**
 * T = Σ((y − μ)² − y)/μ is Pearson's X² less the part that the fitted parameters move. Each term has mean 0,
 * variance 2 and third cumulant 8 + 4/μ, and each parameter takes one term's worth away. The divisor has a floor,
 * so that a few means near zero cannot rule the sum.
 */
function byCumulants({ counts, means, parameters }: CountFit, total: number): number {
  const n = counts.length;
  const floor = Math.min(total / n, 1) / 4;
  let [statistic, shares, variance, third] = [0, 0, 0, 0];
  for (let j = 0; j < n; j++) {
    const weight = 1 / (means[j] > floor ? means[j] : floor);
    const share = means[j] * weight;
    const gap = counts[j] - means[j];
    statistic += (gap * gap - counts[j]) * weight;
    shares += share;
    variance += 2 * share * share;
    third += share * share * (8 * share + 4 * weight);
  }
  const left = Math.max(1 - parameters / shares, 1 / n);
  return upperTail(statistic, { mean: -parameters, variance: variance * left, third: third * left });
}

/** The share of seeded draws from the fitted means whose deviance, after a refit, is at least the data's. */
function bySimulation(fit: CountFit, total: number): number {
  const { counts, means, refit, mostDraws = 999 } = fit;
  const draws = clamp(Math.floor(1e5 / counts.length), 199, mostDraws);
  // Rounding must not split draws that tie with the data.
  const observed = poissonDeviance(counts, means) * (1 - 1e-9) - 1e-9;
  const draw = sampler(fit, total);
  let [fitted, worse] = [0, 0];
  // After 200 worse draws the p-value is plainly large, and known to 6% of itself.
  for (let tried = 0; tried < draws && worse < 200; tried++) {
    const drawn = draw();
    const refitted = refit(drawn);
    if (!refitted) continue;
    fitted++;
    if (poissonDeviance(drawn, refitted) >= observed) worse++;
  }
  const pValue = (worse + 1) / (fitted + 1);
  // Beyond every draw, the simulation gives only a ceiling.
  return worse === 0 ? Math.min(pValue, byCumulants(fit, total)) : pValue;
}

/** Draws counts into one reused array: multinomial given the total where the fit matches it, or else Poisson. */
function sampler({ counts, means, fitsTotal }: CountFit, total: number): () => Float64Array {
  // A seed from the data repeats for the same data, yet no one set of draws tilts every p-value the same way.
  const random = randomLcg(counts.reduce((hash, y) => (Math.imul(hash, 31) + y) >>> 0, 1));
  const drawn = new Float64Array(means.length);
  if (!fitsTotal) {
    const poissons = Array.from(means, (mean) => randomPoisson.source(random)(mean));
    return () => {
      poissons.forEach((poisson, j) => (drawn[j] = poisson()));
      return drawn;
    };
  }

  // Each point takes a binomial share of the counts that the points after it have left.
  const binomial = randomBinomial.source(random);
  let meansSoFar = 0;
  const shares = means.map((mean) => mean / (meansSoFar += mean) || 0);
  return () => {
    let left = total;
    for (let j = drawn.length - 1; j >= 0; j--) left -= drawn[j] = left > 0 ? binomial(left, shares[j])() : 0;
    return drawn;
  };
}

function poorFit(pValue: number): Note {
  const often = pValue < 0.001 ? 'less than 0.1%' : `only ${brief(100 * pValue, 2)}%`;
  const message =
    `The fit is poor: Poisson counts would scatter this much around it ${often} of the time. ` +
    'Either the shape is wrong or the counts vary more than Poisson counts do, and the errors may be too small.';
  return { code: 'poor-fit', message, warning: true };
}
