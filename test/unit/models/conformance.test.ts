import fc from 'fast-check';
import katex from 'katex';
import { expect, test } from 'vitest';
import { DECLARATIONS } from '../../../src/engine/engine';
import { binned } from '../../../src/numeric/bins';
import { FORMATS } from '../../../src/report/formats';
import { engine } from '../estimating';
import { summaryOf } from '../summaries';

const number = fc.oneof(
  fc.integer({ min: 0, max: 1 }),
  fc.integer({ min: 0, max: 30 }),
  fc.double({ min: -50, max: 50, noNaN: true }),
);
const tables = fc
  .tuple(
    fc.constantFrom(number, fc.nat(1), fc.nat(40), fc.constant(3)),
    fc.constantFrom(1, 1, 1, 1e-9, 1e9),
    fc.boolean(),
  )
  .chain(([cell, scale, grouped]) =>
    fc.array(fc.tuple(cell, fc.constantFrom('a', 'b', '$\\x{')), { minLength: 1, maxLength: 25 }).map((rows) => ({
      text: `t,v,g\n${rows.map(([value, group], t) => `${t},${value * scale},${group}`).join('\n')}\n`,
      by: grouped ? 'g' : undefined,
    })),
  );

function* numbersIn(value) {
  if (typeof value === 'number') yield value;
  else if (typeof value === 'object' && value) for (const inner of Object.values(value)) yield* numbersIn(inner);
}

const READERS = DECLARATIONS.filter(({ roles }) => roles.length > 0);

test.each(READERS)('$id gives finite results, drawable plots and valid TeX, or a plain refusal', async (model) => {
  const required = model.options.filter((option) => option.required && option.kind === 'number');
  const options = Object.fromEntries(required.map(({ name }) => [name, 1]));
  const roles = model.roles.some(({ name }) => name === 'y')
    ? { x: 't', y: 'v' }
    : { x: model.roles[0].many ? ['t', 'v'] : 'v' };
  const prepare = model.id === 'weighted-mean' ? { errors: { v: '0.5 + t/10' } } : undefined;
  let fits = 0;
  await fc.assert(
    fc.asyncProperty(tables, async ({ text, by }) => {
      const request = { model: model.id, data: { text }, columns: { ...roles, by }, prepare, options };
      const { result, plots, working, hints } = await engine.analyse(request, {}, undefined, {});
      if (result.status === 'refused') return void expect(result.reason.message).not.toMatch(/undefined|NaN|\[object/);
      fits++;
      expect([...numbersIn([result, plots, hints])].filter((value) => !Number.isFinite(value))).toEqual([]);
      for (const { domain } of plots.flatMap(({ x, y }) => [x, y]))
        if (domain) expect(domain[0]).toBeLessThan(domain[1]);
      for (const { tex } of working) katex.renderToString(tex, { strict: false });
      for (const { write } of Object.values(FORMATS))
        expect(write({ model, result })).not.toMatch(/undefined|NaN|Infinity/);
    }),
    { numRuns: 80 },
  );
  expect(fits).toBeGreaterThan(5);
});

test('a histogram puts every value in the one bar whose edges hold it', () => {
  const values = fc.array(fc.integer({ min: 1, max: 3000 }), { minLength: 1, maxLength: 200 });
  const view = fc.record({ bins: fc.option(fc.integer({ min: 1, max: 1e6 }), { nil: undefined }), log: fc.boolean() });
  fc.assert(
    fc.property(values, fc.constantFrom(1, 10, 1000, 1e-12), view, (digits, divisor, wish) => {
      const x = digits.map((value) => value / divisor);
      const { edges, heights } = binned(summaryOf({ x }).series[0], wish);
      expect(heights).toEqual(
        heights.map((_, i) => x.filter((value) => value >= edges[i] && value < edges[i + 1]).length),
      );
      expect(heights.reduce((sum, height) => sum + height)).toBe(x.length);
      expect(heights.length).toBeLessThanOrEqual(200);
    }),
  );
});
