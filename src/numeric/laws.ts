import { betaQuantile, gammaQuantile, LN_2PI, lnBeta, lnGamma, normalQuantile, studentQuantile } from './special';

/** A continuous distribution with known parameters, as a prior, a posterior or a sampling distribution. */
export interface Law {
  density: (x: number) => number;
  quantile: (p: number) => number;
}

export function normalLaw(mean: number, sd: number): Law {
  return {
    density: (x) => Math.exp(-(((x - mean) / sd) ** 2 + LN_2PI) / 2) / sd,
    quantile: (p) => mean + sd * normalQuantile(p),
  };
}

export function studentLaw(location: number, scale: number, degrees: number): Law {
  const peak = Math.exp(-lnBeta(degrees / 2, 0.5)) / (Math.sqrt(degrees) * scale);
  return {
    density: (x) => peak * Math.exp((-(degrees + 1) / 2) * Math.log1p(((x - location) / scale) ** 2 / degrees)),
    quantile: (p) => location + scale * studentQuantile(p, degrees),
  };
}

/** p(x) ∝ x^(shape − 1) exp(−rate·x). */
export function gammaLaw(shape: number, rate: number): Law {
  const constant = Math.log(rate) - lnGamma(shape);
  return {
    density: (x) => (x < 0 ? 0 : Math.exp(constant + timesLog(shape - 1, rate * x) - rate * x)),
    quantile: (p) => gammaQuantile(p, shape) / rate,
  };
}

/** p(v) ∝ v^(−shape − 1) exp(−scale/v). */
export function inverseGammaLaw(shape: number, scale: number): Law {
  const constant = -lnGamma(shape);
  return {
    density: (v) => (v > 0 ? Math.exp(constant + shape * Math.log(scale / v) - scale / v) / v : 0),
    quantile: (p) => scale / gammaQuantile(p, shape, 'upper'),
  };
}

export function betaLaw(alpha: number, beta: number): Law {
  const constant = -lnBeta(alpha, beta);
  return {
    density: (x) => (x < 0 || x > 1 ? 0 : Math.exp(constant + timesLog(alpha - 1, x) + timesLog(beta - 1, 1 - x))),
    quantile: (p) => betaQuantile(p, alpha, beta),
  };
}

/** The ends that leave (1 − level)/2 in each tail. */
export function centralRange(law: Law, level: number): [low: number, high: number] {
  return [law.quantile((1 - level) / 2), law.quantile((1 + level) / 2)];
}

/** a·ln x, which is 0 when a is, even at x = 0. */
export function timesLog(a: number, x: number): number {
  return a === 0 ? 0 : a * Math.log(x);
}
