import { normal } from '../../distributions/normal';
import { studentT } from '../../distributions/student-t';
import { inverseGamma } from '../../distributions/inverse-gamma';
import type { Moments } from '../../numeric/moments';
import { LN_2PI } from '../../numeric/special';
import { seriesOf, type Summary } from '../../numeric/summary';
import { refuse, type Estimate, type Fit, type Note, type Refusal } from '../../protocol/result';
import { centralInterval } from '../interval';
import type { Options } from '../model';

export interface GaussianOptions extends Options {
  knownMean?: number;
  knownVariance?: number;
}

/** The likelihood peaks at m = x̄ and v = SS/n, with SS taken about the known mean if there is one. */
export function fitGaussian(summary: Summary, options: GaussianOptions): Fit | Refusal {
  const { knownMean, knownVariance, level } = options;
  if (knownMean !== undefined && knownVariance !== undefined) {
    return refuse('nothing-unknown', 'With a known mean and a known variance, nothing is left to estimate. Clear one.');
  }
  const x = seriesOf(summary, 'x');
  const { n } = x;
  const mean = knownMean ?? x.mean;
  const squares = squaresAbout(x, mean);
  const variance = knownVariance ?? squares / n;
  const degrees = knownMean === undefined ? n - 1 : n;

  const estimates = {
    ...(knownMean === undefined && { mean: meanEstimate(x, options) }),
    ...(knownVariance === undefined && spreadEstimates(variance, squares, degrees, level)),
  };
  const sampleVariance = x.squares / (n - 1);
  const statistics = {
    sampleVariance,
    sampleSd: Math.sqrt(sampleVariance),
    logLikelihood: gaussianLogLikelihood(x, mean, variance),
  };
  return { n, estimates, statistics, notes: notesOn(n, variance) };
}

/** Σ(xᵢ − m)² = SS + n(x̄ − m)². */
export function squaresAbout({ n, mean, squares }: Moments, m: number): number {
  return squares + n * (mean - m) ** 2;
}

export function gaussianLogLikelihood(x: Moments, m: number, v: number): number {
  return -(x.n * (LN_2PI + Math.log(v)) + squaresAbout(x, m) / v) / 2;
}

/** x̄ ± s/√n with a t interval, or x̄ ± √(v/n) with a normal one when the variance is known. */
export function meanEstimate({ n, mean, squares }: Moments, { knownVariance, level }: GaussianOptions): Estimate {
  const se = Math.sqrt((knownVariance ?? squares / (n - 1)) / n);
  if (!(se > 0)) return { value: mean };
  const interval =
    knownVariance === undefined
      ? centralInterval(studentT.at([mean, se, n - 1]), level, 'Student t')
      : centralInterval(normal.at([mean, se]), level, 'normal');
  return { value: mean, se, interval };
}

/** SS/v is χ², so the interval for v is that of an inverse gamma. */
function spreadEstimates(variance: number, squares: number, degrees: number, level: number): Record<string, Estimate> {
  if (variance === 0) return { variance: { value: 0 }, sd: { value: 0 } };
  const distribution = inverseGamma(degrees / 2, squares / 2);
  const interval = centralInterval(distribution, level, 'chi-square');
  return {
    variance: { value: variance, interval },
    sd: {
      value: Math.sqrt(variance),
      interval: { ...interval, low: Math.sqrt(interval.low), high: Math.sqrt(interval.high) },
    },
  };
}

function notesOn(n: number, variance: number): Note[] {
  if (n === 1) {
    const lacking = variance > 0 ? 'it has no n − 1 variance' : 'it has no errors or intervals';
    return [{ code: 'one-value', message: `A single value shows no spread, so ${lacking}.`, warning: variance === 0 }];
  }
  if (variance > 0) return [];
  const message = 'All values are equal, so the likelihood has no finite maximum and there are no errors or intervals.';
  return [{ code: 'constant', message, warning: true }];
}
