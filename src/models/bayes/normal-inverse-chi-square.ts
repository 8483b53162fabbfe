import { type Distribution } from '../../distributions/family';
import { studentT } from '../../distributions/student-t';
import { inverseGamma } from '../../distributions/inverse-gamma';
import type { Moments } from '../../numeric/moments';

/** A belief about a Gaussian: v is InvGamma(ν/2, S/2), and given v, m is normal about μ with variance v/κ. */
export interface Belief {
  /** μ */
  mean: number;
  /** κ */
  count: number;
  /** ν */
  degrees: number;
  /** S, which is ν times the guess of the variance. */
  squares: number;
}

/** p(m, v) ∝ 1/v, as a limit of the family. */
export const REFERENCE: Belief = { mean: 0, count: 0, degrees: -1, squares: 0 };

export function updated(prior: Belief, x: Moments): Belief {
  const count = prior.count + x.n;
  const shift = prior.count > 0 ? prior.mean - x.mean : 0;
  return {
    mean: x.mean + (prior.count / count) * shift,
    count,
    degrees: prior.degrees + x.n,
    squares: prior.squares + x.squares + ((prior.count * x.n) / count) * shift ** 2,
  };
}

export function meanMarginal({ mean, count, degrees, squares }: Belief): Distribution {
  return studentT.at([mean, Math.sqrt(squares / (degrees * count)), degrees]);
}

export function varianceMarginal({ degrees, squares }: Belief): Distribution {
  return inverseGamma(degrees / 2, squares / 2);
}

/** The distribution of the next observation. */
export function predictiveOf({ mean, count, degrees, squares }: Belief): Distribution {
  return studentT.at([mean, Math.sqrt((squares / degrees) * (1 + 1 / count)), degrees]);
}

/** ln p(m, v), up to a constant. */
export function logJoint({ mean, count, degrees, squares }: Belief, m: number, v: number): number {
  return -((degrees + 3) * Math.log(v) + (squares + count * (m - mean) ** 2) / v) / 2;
}
