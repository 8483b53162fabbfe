import * as d3 from 'd3-random';
import { distribution } from '../../src/models/distribution';
import { familyOf } from '../../src/distributions';
import { summaryOf } from '../../test/unit/summaries';
import { ratesOver, type Rates } from './rates';

/** One member of a family, with a way to draw from it that shares no code with the fit. */
export interface Example {
  family: string;
  parameters: number[];
}

type Source = () => number;

const SAMPLERS: Record<string, (random: Source, parameters: number[]) => Source> = {
  normal: (random, [mean, sd]) => d3.randomNormal.source(random)(mean, sd),
  lognormal: (random, [mean, sd]) => d3.randomLogNormal.source(random)(mean, sd),
  exponential: (random, [rate]) => d3.randomExponential.source(random)(rate),
  gamma: (random, [shape, scale]) => d3.randomGamma.source(random)(shape, scale),
  weibull: (random, [shape, scale]) => d3.randomWeibull.source(random)(shape, 0, scale),
  logistic: (random, [location, scale]) => d3.randomLogistic.source(random)(location, scale),
  gumbel: (random, [location, scale]) => d3.randomWeibull.source(random)(0, location, scale),
  laplace: (random, [location, scale]) => {
    const exponential = d3.randomExponential.source(random)(1 / scale);
    return () => location + exponential() - exponential();
  },
  'student-t': (random, [location, scale, degrees]) => {
    const normal = d3.randomNormal.source(random)(0, scale);
    const precision = d3.randomGamma.source(random)(degrees / 2, 2 / degrees);
    return () => location + normal() / Math.sqrt(precision());
  },
  beta: (random, [alpha, beta]) => d3.randomBeta.source(random)(alpha, beta),
  poisson: (random, [mean]) => d3.randomPoisson.source(random)(mean),
  'negative-binomial': (random, [mean, size]) => {
    const rate = d3.randomGamma.source(random)(size, mean / size);
    const poisson = d3.randomPoisson.source(random);
    return () => poisson(rate())();
  },
};

export const EXAMPLES: Example[] = [
  { family: 'normal', parameters: [3, 2] },
  { family: 'lognormal', parameters: [1, 0.6] },
  { family: 'exponential', parameters: [0.3] },
  { family: 'gamma', parameters: [2.5, 4] },
  { family: 'weibull', parameters: [1.7, 4] },
  { family: 'logistic', parameters: [-2, 3] },
  { family: 'gumbel', parameters: [10, 2] },
  { family: 'laplace', parameters: [1, 2] },
  { family: 'student-t', parameters: [10, 2, 4] },
  { family: 'beta', parameters: [2, 5] },
  { family: 'poisson', parameters: [4] },
  { family: 'negative-binomial', parameters: [8, 3] },
];

/** Each call draws the next `n` values of one seeded stream. */
export function samplerOf({ family, parameters }: Example, seed: number = 1): (n: number) => Float64Array {
  const draw = SAMPLERS[family](d3.randomLcg(seed), parameters);
  return (n) => Float64Array.from({ length: n }, () => draw());
}

export interface Trials {
  n: number;
  trials: number;
  /** What is written down for a drawn value, if it is rounded. */
  record?: (value: number) => number;
  /** Also asks for this percentile, and for the probability above its true value. */
  percentile?: number;
}

export function familyRates(example: Example, { n, trials, record = (value) => value, percentile }: Trials): Rates {
  const family = familyOf(example.family);
  const truth = Object.fromEntries(family.parameters.map(({ name }, i) => [name, example.parameters[i]]));
  if (percentile !== undefined) {
    const { quantile, cdf } = family.at(example.parameters);
    truth.percentile = family.support === 'counts' ? Math.ceil(quantile(percentile / 100)) : quantile(percentile / 100);
    truth.probabilityAbove = cdf(truth.percentile, 'upper');
  }
  const draw = samplerOf(example, n);
  const options = { level: 0.95, family: family.id, percentile, above: truth.percentile };
  return ratesOver(trials, truth, () => {
    const outcome = distribution.fit(summaryOf({ x: draw(n).map(record) }), options);
    return 'fits' in outcome ? outcome.fits[0] : undefined;
  });
}
