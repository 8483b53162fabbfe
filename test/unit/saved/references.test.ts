import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { referredAnalysis } from '../../../src/saved/references';
import { IRIS, near } from '../estimating';
import { estimateOf, propagate, resultsOf, runAll } from './running';

// An error that is propagated through references must equal that of the same formula within one fit.

const DECAY = { text: readFileSync('media/samples/simulated-decay.csv', 'utf8') };
const TWO_LINES = { text: 'g,x,y\na,1,3.1\na,2,4.8\na,3,7.2\na,4,8.9\nb,5,20.3\nb,6,21.8\nb,7,24.1\nb,8,26.2\n' };
const decay = (derived) => ({ model: 'curve', data: DECAY, options: { preset: 'exponential-background', derived } });

test.each([
  ['parameters', decay, 'A', 'tau'],
  ['a parameter and a derived quantity', decay, 'A', 'halfLife'],
  ['an estimate and a formula of it alone', decay, 'tau', 'halfLife'],
  [
    'a Poisson line',
    (derived) => ({ model: 'poisson-line', data: DECAY, prepare: { where: 'time < 90' }, options: { derived } }),
    'slope',
    'intercept',
  ],
  ['a posterior', (derived) => ({ ...decay(), options: { ...decay(derived).options, priors: {} } }), 'A', 'halfLife'],
])('%s keep their covariance', async (_, source, a, b) => {
  const { fit, later } = await resultsOf({
    fit: source({ sum: `${a} + 3*${b}` }),
    later: propagate({ a: `fit.${a}`, b: `fit.${b}` }, { sum: 'a + 3*b' }),
  });
  expect(estimateOf(later, 'sum').se).toEqual(near(estimateOf(fit, 'sum').se, 5));
  expect(later.notes.map(({ message }) => message)[0]).toContain(`a is ${a} from the saved analysis "fit"`);
});

test('analyses with a common ancestor keep theirs', async () => {
  const { fit, last } = await resultsOf({
    fit: decay({ all: 'A*tau + tau*B - 50*A' }),
    left: propagate({ A: 'fit.A', tau: 'fit.tau' }, { area: 'A*tau' }),
    right: propagate({ t: 'fit.tau', B: 'fit.B' }, { under: 't*B' }),
    last: propagate({ p: 'left.area', A: 'fit.A', q: 'right.under' }, { all: 'p + q - 50*A' }),
  });
  expect(estimateOf(last, 'all').se).toEqual(near(estimateOf(fit, 'all').se, 5));
});

test('so does an input that went into a column', async () => {
  const { last } = await resultsOf({
    scale: propagate({ k: '2.0 ± 0.2' }),
    fit: {
      model: 'gaussian',
      data: { text: 'v\n1\n2\n3\n' },
      columns: { x: 'k*v' },
      options: { given: { k: 'scale.k' } },
    },
    last: propagate({ mean: 'fit.mean', k: 'scale.k' }, { bare: 'mean/k' }),
  });
  expect(estimateOf(last, 'bare').se).toEqual(near(Math.sqrt(1 / 3), 5));
});

test('groups that share a slope vary together', async () => {
  const { later } = await resultsOf({
    fit: {
      model: 'curve',
      data: TWO_LINES,
      columns: { x: 'x', y: 'y', by: 'g' },
      prepare: { errors: { y: 0.2 } },
      options: { shared: ['m'] },
    },
    later: propagate({ a: 'fit[a].q', b: 'fit[b].q', m: 'fit.m' }, { gap: 'b - a' }),
  });
  // The gap is ȳb − ȳa − 4m, with 4 points in each mean and Σ(x − x̄)² = 10.
  expect(estimateOf(later, 'gap').se).toEqual(near(0.2 * Math.sqrt(2 / 4 + 16 / 10), 5));
});

test('a reference has to name its group or its family', async () => {
  const { results } = await runAll({
    groups: { model: 'gaussian', data: IRIS, columns: { x: 'Sepal.Length', by: 'Species' } },
    ranked: { model: 'distribution', data: IRIS, columns: { x: 'Sepal.Length' } },
    vague: propagate({ a: 'groups.mean' }),
    best: propagate({ a: 'ranked.shape' }),
    clear: propagate({
      a: 'groups[setosa].mean',
      b: 'ranked[gamma].shape',
      c: 'ranked[gamma].expectedValue',
      d: 'groups[setosa].sd',
    }),
  });
  expect(results.vague.reason.message).toContain('"groups[setosa].mean", "groups[versicolor].mean"');
  expect(results.best.reason.message).toContain('"ranked[gamma].shape"');
  expect(estimateOf(results.clear, 'a').value).toEqual(near(5.006));
  expect(results.clear.notes.filter(({ warning }) => warning)).toEqual([]);
  expect(results.clear.notes[3].message).toContain('width of its interval');
});

test('a correlation that cannot be had is a warning', async () => {
  const { later } = await resultsOf({
    fit: { model: 'robust', data: IRIS, columns: { x: 'Sepal.Length' } },
    later: propagate({ a: 'fit.median', b: 'fit.upperQuartile' }, { d: 'b - a' }),
  });
  expect(later.notes.at(-1)).toMatchObject({ warning: true, message: expect.stringContaining('taken as independent') });
});

test('a fixed parameter is exact, and an estimate with no error is refused', async () => {
  const { results } = await runAll({
    fit: { model: 'curve', data: TWO_LINES, options: { fixed: { q: 1 } } },
    exact: propagate({ q: 'fit.q', m: 'fit.m' }, { y: 'm + q' }),
    one: { model: 'gaussian', data: { text: '5' } },
    none: propagate({ a: 'one.mean' }),
  });
  expect(estimateOf(results.exact, 'y').se).toEqual(near(estimateOf(results.fit, 'm').se, 6));
  expect(results.none.reason.code).toBe('no-error');
});

test.each(['1.00 ± 0.01', '1.e3', 'USD 3.5', 'Rs. 3.5', 'USD 3.50 ± 0.10', 'EUR 3.5(1)', 4])(
  '%j is no reference',
  (value) => {
    expect(referredAnalysis(value)).toBeUndefined();
  },
);
