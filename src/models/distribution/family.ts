import type { Tail } from '../../numeric/special';
import type { Sample } from './sample';
import type { Support } from './support';

/** A family of distributions. Its errors, intervals, fit test and plots all follow from this much. */
export interface Family {
  id: string;
  /** As it reads inside a sentence. */
  name: string;
  support: Support;
  /** A location comes just before its scale, and a limit comes last. */
  parameters: Parameter[];
  /** The density or the probability, in TeX, in the parameters' symbols. */
  formula: string;
  member(parameters: number[]): Member;
  /** The maximum-likelihood parameters, or else guesses from which the search for them starts. */
  starts(sample: Sample): number[][];
  /** Why the likelihood has no maximum on a sample that lies within the support, if it has none. */
  objection?(sample: Sample): string | undefined;
  /** √n times each error, where differences cannot find the curvature. The first start must then be exact. */
  errors?(parameters: number[]): number[];
}

export type Parameter = Named & ({ kind: 'location' | 'scale' | 'shape' } | Limit);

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

/** One distribution of a family. For counts, all three functions run smoothly between the whole numbers. */
export interface Member {
  logDensity: (x: number) => number;
  cdf: (x: number, tail?: Tail) => number;
  quantile: (p: number) => number;
}
