import { mean, sum } from 'd3-array';
import { chiSquareCdf } from '../../src/numeric/special';
import { repeat, repetitions, type Experiment } from './experiments';
import { covers } from './rates';

/** Each draws its truth from the priors that its request states. */
export const FROM_PRIORS: Record<string, Experiment> = {
  'Decay, 20 points': ({ normal }) => {
    const truth = { A: 10 + 2 * normal(), tau: Math.exp(1 + 0.4 * normal()), scatter: Math.exp(-0.5 + 0.4 * normal()) };
    const x = repeat(20, (i) => i / 2);
    const y = x.map((at) => truth.A * Math.exp(-at / truth.tau) + truth.scatter * normal());
    const priors = { A: 'normal(10, 2)', tau: 'lognormal(1, 0.4)', scatter: 'lognormal(-0.5, 0.4)' };
    const options = { preset: 'exponential', likelihood: 'gaussian', priors, draws: true };
    return { request: { model: 'curve', data: { arrays: { x, y } }, options }, truth };
  },

  'Weibull, 10 values': ({ normal, exponential }) => {
    const truth = { shape: Math.exp(0.5 + 0.4 * normal()), scale: Math.exp(2 + 0.5 * normal()) };
    const x = repeat(10, () => truth.scale * exponential() ** (1 / truth.shape));
    const priors = { shape: 'lognormal(0.5, 0.4)', scale: 'lognormal(2, 0.5)' };
    const options = { family: 'weibull', priors, draws: true };
    return { request: { model: 'distribution', data: { arrays: { x } }, options }, truth };
  },

  'Poisson line, 10 counts': ({ normal, exponential, poisson }) => {
    const x = repeat(10, (i) => i);
    let truth: { slope: number; intercept: number };
    // The priors are cut to the lines that are nowhere negative.
    do truth = { slope: 0.2 + 0.3 * normal(), intercept: exponential() / 4 };
    while (truth.intercept + 9 * truth.slope < 0);
    const y = x.map((at) => poisson(truth.intercept + truth.slope * at));
    const options = { priors: { slope: 'normal(0.2, 0.3)', intercept: 'exponential(4)' }, draws: true };
    return { request: { model: 'poisson-line', data: { arrays: { x, y } }, options }, truth };
  },
};

export interface Ranks {
  /** The repetitions that gave a posterior. */
  sampled: number;
  covered: number;
  /** How many truths lay in each tenth of their draws. */
  tenths: number[];
  /** Pearson's test that all tenths are equally likely. */
  pValue: number;
}

/** Simulation-based calibration: a truth drawn from the prior has a uniform rank among the draws of a right posterior. */
export async function ranksOf(experiment: Experiment, trials: number): Promise<Record<string, Ranks>> {
  const found: Record<string, { tenths: number[]; hits: number }> = {};
  for await (const { fit, truth } of repetitions(experiment, trials)) {
    for (const [name, value] of Object.entries(truth)) {
      const tally = (found[name] ??= { tenths: repeat(10, () => 0), hits: 0 });
      const rank = mean(fit?.draws?.[name] ?? [], (draw) => Number(draw < value));
      if (rank !== undefined) tally.tenths[Math.min(Math.floor(10 * rank), 9)]++;
      if (covers(fit?.estimates[name], value)) tally.hits++;
    }
  }
  const entries = Object.entries(found).map(([name, { tenths, hits }]) => {
    const sampled = sum(tenths);
    const pearson = sum(tenths, (count) => (count - sampled / 10) ** 2 / (sampled / 10));
    return [name, { sampled, covered: hits / trials, tenths, pValue: 1 - chiSquareCdf(pearson, 9) }] as const;
  });
  return Object.fromEntries(entries);
}
