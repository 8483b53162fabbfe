import { median } from 'd3-array';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { DECLARATIONS } from '../../../src/engine/engine';
import { engine, fitted, FOUR, IRIS, near, refusal } from '../estimating';

const used = ({ data }) => Object.fromEntries(data.used.map(({ role, name }) => [role, name]));

describe('columns', () => {
  test.each(['Petal.Length', ' petal.LENGTH ', 3, '3'])('%j finds the third column of iris', async (x) => {
    expect(used(await fitted('gaussian', IRIS, {}, { x }))).toEqual({ x: 'Petal.Length' });
  });

  test('an unknown column is refused with those that exist', async () => {
    expect((await refusal('gaussian', IRIS, {}, { x: 'Stem' })).message).toMatch(/"Stem".*"Sepal.Length"/);
  });

  test('among several numeric columns none is guessed, and each is offered', async () => {
    const { fixes } = await refusal('gaussian', { text: 'x,y\n1.5,2.5\n3.5,4.5\n' });
    expect(fixes.map(({ columns }) => columns)).toEqual([{ x: 'x' }, { x: 'y' }]);
  });

  test.each([
    ['t,n\n1,5\n2,7\n3,8\n', { x: 't', y: 'n' }],
    ['y,x\n5,1\n7,2\n8,3\n', { x: 'x', y: 'y' }],
    ['t,n,exposure\n1,5,1\n2,7,2\n3,8,1\n', { x: 't', y: 'n', exposure: 'exposure' }],
  ])('a line through %j takes its columns by name, then in order', async (text, roles) => {
    expect(used(await fitted('poisson-line', { text }))).toEqual(roles);
  });
});

describe('bad requests', () => {
  test.each([
    [{ level: 95 }, /level must be a number above 0 and below 1, not 95/],
    [{ knownVariance: NaN }, /known variance must be a number above 0, not NaN/],
    [{ knownMean: '1' }, /known mean must be a number, not "1"/],
    [{ knownmean: 1 }, /no option "knownmean"/],
  ])('%j is refused', async (options, message) => {
    expect((await refusal('gaussian', FOUR, options)).message).toMatch(message);
  });

  test('anything at all gives a result or a refusal, never an exception', async () => {
    const named = (...keys) =>
      fc.oneof(fc.anything(), fc.dictionary(fc.constantFrom(...keys), fc.anything(), { maxKeys: 2 }));
    const requests = fc.record(
      {
        model: fc.constantFrom(...DECLARATIONS.map(({ id }) => id), 'none', undefined),
        data: fc.oneof(fc.constant({ text: 'a,b\n1,2\n2,5\n3,7\n' }), named('text', 'arrays', 'summary')),
        columns: named('x', 'y', 'by', '__proto__'),
        format: named('separator', 'decimal', 'header', 'lines', 'selection', 'encoding'),
        options: named('level', 'formula', 'start', 'bounds', 'family', 'first'),
      },
      { requiredKeys: ['model', 'data'] },
    );
    await fc.assert(
      fc.asyncProperty(fc.oneof(requests, requests, fc.anything()), async (request) => {
        expect(['fitted', 'refused']).toContain((await engine.estimate(request)).status);
      }),
      { numRuns: 3000 },
    );
  });
});

test('one unfit group does not sink the others', async () => {
  const { fits } = await fitted('bayes-gaussian', { text: 'g,v\na,1.5\nb,2.5\nb,4.5\n' }, {}, { by: 'g' });
  expect(fits.map(({ group, estimates }) => [group, estimates.mean?.value])).toEqual([
    ['a', undefined],
    ['b', 3.5],
  ]);
  expect(fits[0].notes[0].message).toMatch(/two different values/);
});

test('hundreds of groups are all compared with the first', async () => {
  const rows = Array.from({ length: 250 }, (_, group) => `g${group},${group + 0.5}\ng${group},${group + 1.5}`);
  const { fits, comparisons } = await fitted('gaussian', { text: `g,v\n${rows.join('\n')}` }, {}, { by: 'g' });
  expect(fits).toHaveLength(250);
  expect(comparisons.map(({ group, difference }) => [group, difference.value])).toEqual(
    rows.slice(1).map((_, i) => [`g${i + 1}`, i + 1]),
  );
});

test('a caller that alters a result does not alter the next', async () => {
  const first = await fitted('gaussian', FOUR);
  first.data.skipped = first.fits[0].estimates.mean.value = 99;
  expect(await fitted('gaussian', FOUR)).toMatchObject({
    data: { skipped: 0 },
    fits: [{ estimates: { mean: { value: 1.25 } } }],
  });
});

test("a column summary's median is that of the sorted values", async () => {
  const values = fc.array(fc.integer({ min: -500, max: 500 }), { minLength: 1, maxLength: 300, size: 'max' });
  await fc.assert(
    fc.asyncProperty(values, fc.constantFrom(1, 8, 1e-3), async (whole, divisor) => {
      const x = whole.map((value) => value / divisor);
      expect((await engine.summarise({ data: { arrays: { x } } }, {})).median).toBeCloseTo(median(x), 9);
    }),
  );
});

describe('the baseline', () => {
  const against = async (text, baseline) =>
    (await engine.analyse({ model: 'gaussian', data: { text } }, {}, baseline, {})).versus;

  test("is converted to the sample's time unit", async () => {
    const { difference, ratio } = await against('1400ms\n1500ms\n1600ms\n', {
      label: '',
      n: 3,
      mean: 1,
      sd: 0.1,
      unit: 's',
    });
    expect(difference).toMatchObject({ value: near(500), se: near(100 * Math.sqrt(2 / 3)) });
    expect(ratio.value).toEqual(near(1.5));
  });

  test('is not compared across unlike units', async () => {
    expect((await against('1.5 kg\n2.5 kg\n', { label: '', n: 3, mean: 1, sd: 0.1, unit: 's' })).message).toMatch(
      /kg.* s\b/,
    );
  });
});
