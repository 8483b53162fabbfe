import { gammaCdf, gammaQuantile, normalCdf } from '../numeric/special';
import { halfDeviance, poissonLogProbability } from '../numeric/stirling';
import { towards } from './tails';
import type { Family } from './family';
import { average } from './sample';

export const gamma: Family = {
  id: 'gamma',
  name: 'gamma',
  support: 'positive',
  parameters: [
    { name: 'shape', symbol: 'k', kind: 'shape' },
    { name: 'scale', symbol: '\\theta', kind: 'scale' },
  ],
  formula: String.raw`f(x) = \frac{x^{k - 1} e^{-x/\theta}}{\Gamma(k)\,\theta^k}`,
  mean: 'shape*scale',
  at([shape, scale]) {
    // The density is k/x times the Poisson probability of k at the mean x/θ.
    const constant = Math.log(shape) + poissonLogProbability(shape, shape);
    return {
      logDensity: (x) => constant - halfDeviance(shape, x / scale) - Math.log(x),
      cdf: (x, tail) =>
        shape < 1e8 ? gammaCdf(x / scale, shape, tail) : normalCdf(towards(tail) * cubeRootScore(x / scale, shape)),
      quantile: (p) => scale * gammaQuantile(p, shape),
    };
  },
  starts(sample) {
    // The best shape solves ln k − ψ(k) = ln x̄ − mean(ln x), and the left side is about 1/2k + 1/12k².
    const gap = average(sample, (x) => halfDeviance(1, x / sample.mean));
    const shape = (1 + Math.sqrt(1 + (4 * gap) / 3)) / (4 * gap);
    return [[shape, sample.mean / shape]];
  },
};

/** The cube root of a gamma variable is normal to within 1/k. At huge k the exact tails take a very long series. */
function cubeRootScore(x: number, shape: number): number {
  return 3 * Math.sqrt(shape) * (Math.cbrt(x / shape) - 1 + 1 / (9 * shape));
}
