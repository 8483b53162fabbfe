import { randomLcg, randomNormal, randomPoisson } from 'd3-random';

/** A curve as plain JavaScript, with true values for x from about 0 to `X` and y of about `Y`. */
interface Truth {
  values: Record<string, number>;
  f: (x: number) => number;
}

interface Dice {
  X: number;
  Y: number;
  between: (low: number, high: number) => number;
  /** Evenly in the logarithm. */
  scaled: (low: number, high: number) => number;
  /** +1, or for data other than counts sometimes −1. */
  sign: () => number;
}

function truth(values: Record<string, number>, f: (x: number, values: Record<string, number>) => number): Truth {
  return { values, f: (x) => f(x, values) };
}

export const TRUTHS: Record<string, (dice: Dice) => Truth> = {
  line: ({ X, Y, between, sign }) =>
    truth({ m: (sign() * between(0.3, 1) * Y) / X, q: between(0.1, 1) * Y }, (x, { m, q }) => m * x + q),
  proportional: ({ X, Y, between, sign }) => truth({ m: (sign() * between(0.3, 1) * Y) / X }, (x, { m }) => m * x),
  polynomial: ({ X, Y, between, sign }) =>
    truth(
      { c0: between(0.5, 1) * Y, c1: (between(-0.5, 1) * Y) / X, c2: (sign() * between(0.3, 1) * Y) / X ** 2 },
      (x, { c0, c1, c2 }) => c0 + c1 * x + c2 * x * x,
    ),
  exponential: ({ X, Y, between, scaled, sign }) =>
    truth(
      { A: sign() * Y, tau: between(0, 1) < 0.75 ? scaled(0.08, 1.5) * X : -scaled(0.3, 1.5) * X },
      (x, { A, tau }) => A * Math.exp(-x / tau),
    ),
  'exponential-background': ({ X, Y, scaled, sign }) =>
    truth(
      { A: sign() * Y, tau: scaled(0.06, 0.5) * X, B: sign() * scaled(0.03, 3) * Y },
      (x, { A, tau, B }) => A * Math.exp(-x / tau) + B,
    ),
  'power-law': ({ X, Y, between, sign }) => {
    const k = between(0, 1) < 0.7 ? between(0.3, 3) : -between(0.3, 1.5);
    return truth({ A: (sign() * Y) / (k > 0 ? X : X / 10) ** k, k }, (x, { A }) => A * x ** k);
  },
  'gaussian-peak': ({ X, Y, between, scaled, sign }) =>
    truth(
      { A: sign() * Y, mu: between(0.15, 0.85) * X, sigma: scaled(0.025, 0.15) * X, B: scaled(0.03, 3) * Y },
      (x, { A, mu, sigma, B }) => A * Math.exp(-0.5 * ((x - mu) / sigma) ** 2) + B,
    ),
  'gaussian-peak-slope': (dice) => {
    const { values, f } = TRUTHS['gaussian-peak'](dice);
    return truth({ ...values, C: (dice.between(-1, 1) * values.B) / dice.X }, (x, { mu, C }) => f(x) + C * (x - mu));
  },
  'lorentzian-peak': ({ X, Y, between, scaled, sign }) =>
    truth(
      { A: sign() * Y, mu: between(0.15, 0.85) * X, gamma: scaled(0.025, 0.15) * X, B: scaled(0.03, 3) * Y },
      (x, { A, mu, gamma, B }) => (A * gamma ** 2) / (gamma ** 2 + (x - mu) ** 2) + B,
    ),
  'damped-sine': ({ X, Y, between, scaled, sign }) =>
    truth(
      {
        A: Y,
        tau: scaled(0.2, 2) * X,
        omega: (2 * Math.PI * scaled(1.5, 12)) / X,
        phi: between(-2.8, 2.8),
        B: sign() * between(1.1, 3) * Y,
      },
      (x, { A, tau, omega, phi, B }) => A * Math.exp(-x / tau) * Math.sin(omega * x + phi) + B,
    ),
  logistic: ({ X, Y, between, scaled, sign }) =>
    truth(
      { L: sign() * Y, k: (Math.sign(between(-1, 3)) * scaled(8, 40)) / X, x0: between(0.25, 0.75) * X },
      (x, { L, k, x0 }) => L / (1 + Math.exp(-k * (x - x0))),
    ),
  'michaelis-menten': ({ X, Y, scaled }) =>
    truth({ Vmax: Y, Km: scaled(0.03, 0.8) * X }, (x, { Vmax, Km }) => (Vmax * x) / (Km + x)),
  'dose-response': ({ X, Y, between, scaled }) => {
    const Bottom = between(0.03, 0.5) * Y;
    return truth(
      { Bottom, Top: Bottom + Y, EC50: scaled(0.15, 0.45) * X, Hill: Math.sign(between(-1, 1)) * between(2, 5) },
      (x, { Top, EC50, Hill }) => Bottom + (Top - Bottom) / (1 + (EC50 / x) ** Hill),
    );
  },
};

export interface Simulated extends Truth {
  columns: Record<string, number[]>;
  likelihood: 'gaussian' | 'poisson';
}

/**
 * 50 to 400 points, evenly or randomly spaced, with x and y each scaled by 10⁻⁶ to 10⁶. The seeds take turns at
 * noise of 0.5 to 5% without error bars, the same with uneven error bars, and counts of about 100 to 10⁶.
 */
export function simulated(makeTruth: (dice: Dice) => Truth, seed: number): Simulated {
  const random = randomLcg((seed * Math.SQRT2) % 1);
  const between = (low: number, high: number): number => low + (high - low) * random();
  const scaled = (low: number, high: number): number => low * (high / low) ** random();
  const isCounts = seed % 3 === 2;
  const [X, Y] = [scaled(1e-6, 1e6), isCounts ? scaled(100, 1e6) : scaled(1e-6, 1e6)];
  const { values, f } = makeTruth({ X, Y, between, scaled, sign: () => (isCounts || random() < 0.7 ? 1 : -1) });

  const n = Math.round(scaled(50, 400));
  const isEven = random() < 0.5;
  const x = Array.from({ length: n }, (_, i) => X * (isEven ? (i + 1) / n : between(0.01, 1)));
  if (isCounts) {
    const poisson = randomPoisson.source(random);
    return { values, f, likelihood: 'poisson', columns: { x, y: x.map((at) => poisson(f(at))()) } };
  }
  const normal = randomNormal.source(random)();
  const noise = scaled(0.005, 0.05) * Y;
  const hasBars = seed % 3 === 1;
  const sigma = x.map(() => noise * (hasBars ? scaled(0.5, 2) : 1));
  const y = x.map((at, i) => f(at) + sigma[i] * normal());
  return { values, f, likelihood: 'gaussian', columns: { x, y, ...(hasBars && { sigma }) } };
}

/** Every true value lies within five standard errors of its estimate, and the fit is at least as likely as the truth. */
export function isRecovered(
  { values, f, columns: { x, y, sigma }, likelihood }: Simulated,
  fit: { estimates?: Record<string, { value: number; se?: number }>; statistics?: Record<string, number> },
): boolean {
  const { estimates = {}, statistics = {} } = fit;
  const misfit = (mean: number, i: number): number =>
    likelihood === 'poisson'
      ? 2 * (mean - y[i] + (y[i] && y[i] * Math.log(y[i] / mean)))
      : ((y[i] - mean) / (sigma?.[i] ?? 1)) ** 2;
  const atTruth = x.reduce((sum, at, i) => sum + misfit(f(at), i), 0);
  const isNear = ([name, value]: [string, number]): boolean =>
    Math.abs(estimates[name]?.value - value) <= 5 * (estimates[name]?.se ?? NaN);
  return (
    (statistics.deviance ?? statistics.chiSquare ?? statistics.residualSumOfSquares) <= atTruth &&
    Object.entries(values).every(isNear)
  );
}
