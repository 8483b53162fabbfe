import type { Tail } from '../numeric/special';
import type { Sample } from './sample';

/** The values that a family can take. */
export type Support = 'real' | 'non-negative' | 'positive' | 'unit' | 'counts';

/** A family of distributions. Its errors, intervals, fit test and plots all follow from this much. */
export interface Family {
  id: string;
  /** As it reads inside a sentence. */
  name: string;
  support: Support;
  /** A location comes just before its scale. */
  parameters: FamilyParameter[];
  /** The density or the probability, in TeX, in the parameters' symbols. */
  formula: string;
  /** Its mean, as a formula of the parameters. */
  mean: string;
  at(parameters: number[]): Distribution;
  /** The maximum-likelihood parameters, or else guesses from which the search for them starts. */
  starts(sample: Sample): number[][];
  /** Why the likelihood has no maximum on a sample that lies within the support, if it has none. */
  objection?(sample: Sample): string | undefined;
  /** The parameter along which the likelihood has a corner at each value. */
  corner?: string;
  /** √n times each error, where differences cannot find the curvature. The first start must then be exact. */
  errors?(parameters: number[]): number[];
}

export type FamilyParameter = Named & ({ kind: 'location' | 'scale' | 'shape' } | Limit);

interface Named {
  name: string;
  /** In TeX. */
  symbol: string;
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
}

export function densityOf({ logDensity }: Distribution): (x: number) => number {
  return (x) => Math.exp(logDensity(x));
}

/** The ends that leave (1 − level)/2 in each tail. */
export function centralRange({ quantile }: Distribution, level: number): [low: number, high: number] {
  return [quantile((1 - level) / 2), quantile((1 + level) / 2)];
}
