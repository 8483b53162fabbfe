import type { Tail } from '../numeric/special';
import type { Weighted } from '../numeric/tally';
import type { Sample } from './sample';

/** The values that a family can take. */
export type Support = 'real' | 'non-negative' | 'positive' | 'unit' | 'counts';

/** A family of distributions. Its errors, intervals, fit test and plots all follow from this much. */
export interface Family {
  id: string;
  /** As it reads inside a sentence. */
  name: string;
  support: Support;
  /** A location must come just before its scale. */
  parameters: FamilyParameter[];
  /** The density or the probability, in TeX, in the parameters' symbols. */
  formula: string;
  /** Its mean, as a formula of the parameters, where there is one. */
  mean?: string;
  at(parameters: number[]): Distribution;
  /** The maximum-likelihood parameters, or else guesses from which the search for them starts. */
  starts(sample: Sample): number[][];
  /** Why the likelihood has no maximum on a sample that lies within the support, if it has none. */
  objection?(sample: Sample): string | undefined;
  /** Its values, or their logarithms, are normal, so small samples have exact intervals. */
  isNormal?: boolean;
  /** It may have a narrow feature anywhere. */
  hasFeatures?: boolean;
  /** It is normalised over this stretch, and needs no window. */
  domain?: readonly [low: number, high: number];
  /** The parameter along which the likelihood has a corner at each value. */
  corner?: string;
  /** √n times each error, where differences cannot find the curvature. The first start must then be exact. */
  errors?(parameters: number[]): number[];
}

export type FamilyParameter = Named & ({ kind: 'location' | 'scale' | 'shape' | 'share' } | Limit | Free);

interface Named {
  name: string;
  /** In TeX. */
  symbol: string;
}

/** A parameter of a typed formula, with a first guess at its error. */
export interface Free {
  kind: 'free';
  range: [low: number, high: number];
  error: number;
  keepsSign: boolean;
}

/** A shape that may be infinite, where the family turns into a simpler one. */
export interface Limit {
  kind: 'limit';
  least: number;
  /** What it means for the data that the best value is infinite. */
  atInfinity: string;
}

/** One distribution, as a family's member, a prior or a posterior. For counts, all three functions run smoothly between the whole numbers. */
export interface Distribution {
  logDensity: (x: number) => number;
  cdf: (x: number, tail?: Tail) => number;
  quantile: (p: number) => number;
  /** A faster way to the weighted sum of log-densities. */
  logLikelihood?: (values: Weighted) => number;
  /** Where its family has no formula for it. */
  mean?: number;
}

export function densityOf({ logDensity }: Distribution): (x: number) => number {
  return (x) => Math.exp(logDensity(x));
}

/** The ends that leave (1 − level)/2 in each tail. */
export function centralRange({ quantile }: Distribution, level: number): [low: number, high: number] {
  return [quantile((1 - level) / 2), quantile((1 + level) / 2)];
}
