import { repeat, type Dice, type Experiment } from './experiments';

interface Lifetime {
  truth: Record<string, number>;
  draw: (dice: Dice) => number;
  median: number;
}

const LIFETIMES: Record<string, Lifetime> = {
  exponential: { truth: { rate: 0.1 }, draw: ({ exponential }) => 10 * exponential(), median: 10 * Math.LN2 },
  weibull: {
    truth: { shape: 2, scale: 10 },
    draw: ({ exponential }) => 10 * Math.sqrt(exponential()),
    median: 10 * Math.sqrt(Math.LN2),
  },
  lognormal: {
    truth: { meanLog: 2, sdLog: 0.6 },
    draw: ({ normal }) => Math.exp(2 + 0.6 * normal()),
    median: Math.exp(2),
  },
};

/** Half of the units outlive their watch on average: it ends at the median, or after a second draw of the lifetime. */
function censored(family: string, n: number, end: 'median' | 'random'): Experiment {
  const { truth, draw, median } = LIFETIMES[family];
  return (dice) => {
    const units = repeat(n, () => [draw(dice), end === 'median' ? median : draw(dice)]);
    const arrays = { x: units.map((unit) => Math.min(...unit)), event: units.map(([life, watch]) => +(life <= watch)) };
    return {
      request: {
        model: 'distribution',
        data: { arrays },
        columns: { x: 'x', event: 'event' },
        options: { family, percentile: 50 },
      },
      truth: { ...truth, percentile: median },
    };
  };
}

export const CENSORED: Record<string, Experiment> = {
  'Weibull, 20 units, ended at the median': censored('weibull', 20, 'median'),
  'Weibull, 100 units, ended at the median': censored('weibull', 100, 'median'),
  'Weibull, 20 units, ended at random': censored('weibull', 20, 'random'),
  'Weibull, 100 units, ended at random': censored('weibull', 100, 'random'),
  'Lognormal, 40 units, ended at random': censored('lognormal', 40, 'random'),
  'Exponential, 20 units, ended at the median': censored('exponential', 20, 'median'),
};

/** Events from a density that is at most 1 on the range, by rejection. */
function typed(
  density: string,
  truth: Record<string, number>,
  f: (x: number) => number,
  [low, high]: [number, number],
  n: number,
): Experiment {
  return ({ uniform }) => {
    const x: number[] = [];
    while (x.length < n) {
      const at = low + (high - low) * uniform();
      if (uniform() < f(at)) x.push(at);
    }
    return {
      request: { model: 'distribution', data: { arrays: { x } }, options: { density, range: [low, high] } },
      truth,
    };
  };
}

const decay = (n: number): Experiment =>
  typed('exp(-x/tau) + b', { tau: 2.2, b: 0.02 }, (x) => Math.exp(-x / 2.2) + 0.02, [0.2, 20], n);

export const DENSITIES: Record<string, Experiment> = {
  '`exp(-x/tau) + b`, 100 events': decay(100),
  '`exp(-x/tau) + b`, 1,000 events': decay(1000),
  '`1 + a*x^2`, 200 events': typed('1 + a*x^2', { a: 1 }, (x) => (1 + x * x) / 2, [-1, 1], 200),
};
