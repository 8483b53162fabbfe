import { inverseGamma } from '../../distributions/inverse-gamma';
import { studentT } from '../../distributions/student-t';
import { constant, power, variable } from '../../formula/algebra';
import type { Inference } from '../../inference/infer';
import { constantQuantity, formulaQuantity, type Quantities } from '../../inference/quantity';
import type { Settings } from '../../inference/settings';
import type { Dependence } from '../../numeric/dependence';
import type { Moments } from '../../numeric/moments';
import { LN_2PI } from '../../numeric/special';
import { seriesOf, type Summary } from '../../numeric/summary';
import { refuse, type Estimate, type Note, type Refusal } from '../../protocol/result';
import { brief } from '../../report/round';
import { withDerived } from '../derived';
import { centralInterval } from '../interval';
import type { Options, StatefulFit } from '../model';
import { noteOnOrder, serialityOf } from '../series';

export interface GaussianOptions extends Options, Settings {
  knownMean?: number;
  knownVariance?: number;
}

export type GaussianState = Inference | undefined;

/** The likelihood peaks at m = x̄ and v = SS/n, with SS taken about the known mean if there is one. */
export function fitGaussian(summary: Summary, options: GaussianOptions): StatefulFit<GaussianState> | Refusal {
  const { knownMean, knownVariance, level } = options;
  if (knownMean !== undefined && knownVariance !== undefined)
    return refuse('nothing-unknown', 'With a known mean and a known variance, nothing is left to estimate. Clear one.');
  const x = seriesOf(summary, 'x');
  const { n } = x;
  const mean = knownMean ?? x.mean;
  const squares = squaresAbout(x, mean);
  const variance = knownVariance ?? squares / n;
  const seriality = serialityOf(summary, options);
  const { inflation = 1 } = seriality.used ?? {};
  // In a first-order autoregression, the squares are worth 2/(τ + 1/τ) of their number.
  const worth = 2 / (inflation + 1 / inflation);
  const degrees = (knownMean === undefined ? n - 1 : n) * worth;

  const ofMean = knownMean === undefined ? { mean: meanEstimate(x, options, seriality.used) } : undefined;
  const ofSpread = knownVariance === undefined ? spreadEstimates(variance, squares * worth, degrees, level) : undefined;
  const sampleVariance = x.squares / (n - 1);
  const statistics = {
    ...(knownMean === undefined && { sampleVariance, sampleSd: Math.sqrt(sampleVariance) }),
    ...(seriality.used && ofMean && { independentSe: meanEstimate(x, options).se ?? NaN }),
    logLikelihood: gaussianLogLikelihood(x, mean, variance),
  };
  const notes = [
    ...notesOnSpread(n, variance),
    ...noteOnWildValue(summary),
    ...(variance > 0 ? [noteOnOrder(seriality, summary, options)] : []),
  ];
  const sd = ofSpread && { sd: { ...ofSpread.sd, se: ofSpread.sd.value / Math.sqrt(2 * degrees) } };
  const others = (known: Quantities): Quantities =>
    new Map([
      ...(ofMean ? [] : [['mean', constantQuantity(mean)] as const]),
      ...(sd ? [] : [['sd', constantQuantity(Math.sqrt(variance))] as const]),
      ['variance', sd ? formulaQuantity(power(variable('sd'), constant(2)), known) : constantQuantity(variance)],
    ]);
  return withDerived(
    { n, estimates: { ...ofMean, ...ofSpread }, statistics, notes },
    { ...ofMean, ...sd },
    options,
    others,
  );
}

/** Σ(xᵢ − m)² = SS + n(x̄ − m)². */
export function squaresAbout({ n, mean, squares }: Moments, m: number): number {
  return squares + n * (mean - m) ** 2;
}

export function gaussianLogLikelihood(x: Moments, m: number, v: number): number {
  return -(x.n * (LN_2PI + Math.log(v)) + squaresAbout(x, m) / v) / 2;
}

/** x̄ ± s/√n with a t interval, or x̄ ± √(v/n) with a normal one when the variance is known; wider for a series that drifts. */
export function meanEstimate(
  { n, mean, squares }: Moments,
  { knownVariance, level }: GaussianOptions,
  dependence?: Dependence,
): Estimate {
  const se = Math.sqrt(((knownVariance ?? squares / (n - 1)) * (dependence?.inflation ?? 1)) / n);
  if (!(se > 0)) return { value: mean };
  const degreesOfFreedom = dependence?.degrees ?? (knownVariance === undefined ? n - 1 : Infinity);
  const method = dependence ? 'Student t on slow components' : knownVariance === undefined ? 'Student t' : 'normal';
  return {
    value: mean,
    se,
    degreesOfFreedom,
    interval: centralInterval(studentT.at([mean, se, degreesOfFreedom]), level, method),
  };
}

/** SS/v is χ², so the interval for v is that of an inverse gamma. */
function spreadEstimates(
  variance: number,
  squares: number,
  degrees: number,
  level: number,
): Record<'variance' | 'sd', Estimate> {
  if (variance === 0) return { variance: { value: 0 }, sd: { value: 0 } };
  const interval = centralInterval(inverseGamma(degrees / 2, squares / 2), level, 'chi-square');
  return {
    variance: { value: variance, interval },
    sd: {
      value: Math.sqrt(variance),
      interval: { ...interval, low: Math.sqrt(interval.low), high: Math.sqrt(interval.high) },
    },
  };
}

function notesOnSpread(n: number, variance: number): Note[] {
  if (n === 1) {
    const lacking = variance > 0 ? 'it has no n − 1 variance' : 'it has no errors or intervals';
    return [{ code: 'one-value', message: `A single value shows no spread, so ${lacking}.`, warning: variance === 0 }];
  }
  if (variance > 0) return [];
  return [
    {
      code: 'constant',
      message: 'All values are equal, so the likelihood has no finite maximum and there are no errors or intervals.',
      warning: true,
    },
  ];
}

/** In standard deviations of the other values. */
const WILD = 10;

/** Names a value that makes up most of the variance, and so rules the mean's error. */
function noteOnWildValue({ series: [{ n, mean, squares, min, max }], extremeLines = [] }: Summary): Note[] {
  const side = Number(max - mean > mean - min);
  const [value, line] = [side ? max : min, extremeLines[side]];
  const own = ((value - mean) ** 2 * n) / (n - 1);
  // Beside values that are all equal, as in a column of flags, any other value would count as wild.
  const rest = squares - own;
  if (n < 5 || !line || own < rest || own < (WILD ** 2 * rest) / (n - 2) || (rest < 1e-9 * squares && max - min <= 1))
    return [];
  const message = `The value ${brief(value)} on line ${line} makes up most of the variance. Without it the mean would be ${brief(mean - (value - mean) / (n - 1), 4)}.`;
  return [{ code: 'wild-value', message, line, warning: true, fixes: [{ label: 'Use the median', model: 'robust' }] }];
}
