import { range } from 'd3-array';
import fc from 'fast-check';
import { diceOf } from '../../../bench/calibration/experiments';
import { table } from '../estimating';

/** A noisy experiment in two groups, with a column for every role. */
const data = fc
  .record({
    seed: fc.integer({ min: 1, max: 1e6 }),
    n: fc.constantFrom(12, 20, 40),
    noise: fc.constantFrom(0.02, 0.1, 0.3),
  })
  .map(({ seed, n, noise }) => {
    const { normal, uniform, exponential, poisson } = diceOf(seed);
    const t = range(n).map((row) => 1 + Math.floor(row / 2) * (20 / n));
    const life = t.map(() => (0.1 + 5 * Math.sqrt(exponential())).toFixed(3));
    return table({
      t,
      v: t.map((at) => ((10 * at) / (3 + at) + 3 * noise * normal()).toFixed(3)),
      k: t.map((at) => poisson(at)),
      hits: t.map((at) => range(12).filter(() => uniform() < at / (3 + at)).length),
      life,
      later: life.map((each) => (Number(each) + 1).toFixed(3)),
      seen: t.map(() => Number(uniform() < 0.7)),
      g: t.map((_, row) => 'ab'[row % 2]),
    });
  });

/** Each key is present in about one request of three, with one of its values. */
function some(choices, always = {}) {
  const entries = Object.entries(choices).map(([key, values]) =>
    fc.oneof(
      { arbitrary: fc.constant([]), weight: 2 },
      { arbitrary: fc.constantFrom(...values.map((value) => [[key, value]])), weight: 1 },
    ),
  );
  return fc.tuple(...entries).map((drawn) => ({ ...always, ...Object.fromEntries(drawn.flat()) }));
}

/** `always` holds the parts of every request, and `maybe` lists values for more. */
function requestsOf(model, always, maybe) {
  const keys = ['columns', 'prepare', 'options'];
  const drawn = Object.fromEntries(keys.map((key) => [key, some(maybe[key] ?? {}, always[key])]));
  return {
    requests: fc.noBias(
      fc.record({ model: fc.constant(model), data: always.columns ? data : fc.constant(undefined), ...drawn }),
    ),
    parts: keys.flatMap((key) => Object.keys(maybe[key] ?? {})),
  };
}

const level = [0.68, 0.99];
const by = ['g'];
const where = ['t > 1', 'row != 3'];
const given = { c: '2.0 ± 0.1' };

/** Questions about the estimate with this name. */
const about = (name) => ({
  level,
  derived: [{ z: `c*${name}` }, { z: `ln(abs(${name}))`, w: 'z/c' }],
  expect: [{ [name]: '3' }, { [name]: '3 ± 1' }],
});

export const REQUESTS = {
  'a mean': requestsOf(
    'gaussian',
    { columns: { x: 'v' }, options: { given } },
    {
      columns: { x: ['v^2', 'v/c', 'diff(v)'], by, count: ['k'] },
      prepare: { where, define: [{ u: '2*t' }] },
      options: { ...about('mean'), independent: [true, false], simulate: [3], knownVariance: [4] },
    },
  ),
  pairs: requestsOf(
    'gaussian',
    { columns: { x: 'value', by: 'name' }, prepare: { stack: ['v', 'life', 'k'] } },
    { columns: { pair: ['row', 't'] }, prepare: { where }, options: { level, independent: [true, false] } },
  ),
  'a weighted mean': requestsOf(
    'weighted-mean',
    { columns: { x: 'life' }, prepare: { errors: { life: 2 } }, options: { given } },
    {
      columns: { x: ['ln(life)', 'life*c'], by },
      prepare: { errors: [{ life: '30%' }, { life: 't/3' }], where },
      options: about('mean'),
    },
  ),
  'no data': requestsOf(
    'propagate',
    { options: { given: { ...given, a: '-3.1(2)' } } },
    { options: { ...about('a'), correlations: [{ 'a & c': 0 }] } },
  ),
  'a curve': requestsOf(
    'curve',
    { columns: { x: 't', y: 'v' }, options: { preset: 'michaelis-menten', given } },
    {
      columns: { x: ['t*c', 'sqrt(t)'], y: ['v^2', 'k'], by },
      prepare: { where, errors: [{ v: 0.3 }, { t: 0.1, v: '5%' }, { t: '2%' }] },
      options: {
        ...about('Km'),
        likelihood: ['gaussian', 'quasi-poisson', 'proportional'],
        at: [[0, 4, 50]],
        invert: [[5]],
        range: [[2, null]],
        start: [{ Km: 1 }],
        fixed: [{ Vmax: 10 }],
        bounds: [{ Km: [0, 3] }],
        priors: [{}, { Km: 'lognormal(1, 1)' }],
      },
    },
  ),
  'shared curves': requestsOf(
    'curve',
    { columns: { x: 't', y: 'v', by: 'g' }, options: { preset: 'michaelis-menten', shared: ['Km'], given } },
    {
      prepare: { errors: [{ v: 0.3 }, { t: 0.1, v: 0.3 }] },
      options: {
        ...about('Vmax'),
        shared: [['Vmax'], ['Km', 'Vmax']],
        formula: ['Vmax*x/(Km*c + x)'],
        invert: [[5, 20]],
      },
    },
  ),
  'k of n': requestsOf(
    'curve',
    { columns: { x: 't', y: 'hits', trials: '12 + 0*t' }, options: { preset: 'dose-response', given } },
    {
      options: {
        ...about('EC50'),
        fixed: [{ Bottom: 0, Top: 1 }],
        likelihood: ['binomial'],
        at: [[0, 3]],
        invert: [[0.5]],
      },
    },
  ),
  'a Poisson line': requestsOf(
    'poisson-line',
    { columns: { x: 't', y: 'k' }, options: { given } },
    {
      columns: { y: ['seen'], x: ['t + 2000'], by },
      options: {
        ...about('slope'),
        priors: [{}, { slope: 'normal(1, 1)' }],
        probability: ['slope > 1'],
        draws: [true],
      },
    },
  ),
  lifetimes: requestsOf(
    'distribution',
    { columns: { x: 'life' }, options: { family: 'weibull', given } },
    {
      columns: { event: ['seen'], count: ['k'], by },
      options: {
        ...about('expectedValue'),
        family: ['lognormal', 'gamma', 'normal', undefined],
        range: [
          [1, null],
          [0, 9],
        ],
        percentile: [10, 99],
        above: [6],
        priors: [{}],
      },
    },
  ),
  'intervals and mixtures': requestsOf(
    'distribution',
    { columns: { x: 'life' }, options: { family: 'normal' } },
    {
      columns: { upper: ['later'] },
      options: { family: ['lognormal'], components: [2], percentile: [50], above: [6], level },
    },
  ),
  'a typed density': requestsOf(
    'distribution',
    { columns: { x: 'life' }, options: { density: 'x*exp(-(x/s)^2)', given } },
    {
      columns: { event: ['seen'] },
      options: {
        ...about('s'),
        density: ['x^a*exp(-x/s)', 'x^c*exp(-x/s)'],
        range: [[0.1, 20]],
        percentile: [90],
        bounds: [{ s: [0.1, 50] }],
      },
    },
  ),
  runs: requestsOf(
    'compare',
    { columns: { x: 'life', by: 'g' } },
    {
      columns: { x: ['k', 'v - 6'], each: ['seen'] },
      prepare: { where },
      options: { level, independent: [true, false] },
    },
  ),
};
