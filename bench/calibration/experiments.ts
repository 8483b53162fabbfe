import * as d3 from 'd3-random';
import { Engine } from '../../src/engine/engine';
import type { Request } from '../../src/protocol/request';
import { isRefusal, type Fit } from '../../src/protocol/result';

/** One seeded stream of draws, which shares no code with the fits. */
export interface Dice {
  uniform: () => number;
  normal: () => number;
  exponential: () => number;
  poisson: (mean: number) => number;
}

/** A whole request on made-up data, with the true values of what it estimates. */
export type Experiment = (dice: Dice) => { request: Request; truth: Record<string, number> };

const engine = new Engine({ mayStall: true });

export function diceOf(seed: number): Dice {
  const uniform = d3.randomLcg((seed * Math.SQRT2) % 1);
  const poisson = d3.randomPoisson.source(uniform);
  return {
    uniform,
    normal: d3.randomNormal.source(uniform)(),
    exponential: d3.randomExponential.source(uniform)(1),
    poisson: (mean) => poisson(mean)(),
  };
}

export function repeat<T>(n: number, value: (i: number) => T): T[] {
  return Array.from({ length: n }, (_, i) => value(i));
}

/** Each repetition's fit, which is absent after a refusal, beside its truth. */
export async function* repetitions(
  experiment: Experiment,
  trials: number,
): AsyncGenerator<{ fit?: Fit; truth: Record<string, number> }> {
  const dice = diceOf(1);
  for (let trial = 0; trial < trials; trial++) {
    const { request, truth } = experiment(dice);
    const result = await engine.estimate(request);
    yield { fit: isRefusal(result) ? undefined : result.fits[0], truth };
  }
}
