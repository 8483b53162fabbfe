import { range } from 'd3-array';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ends, fitted, near, noteOf, refusal } from '../estimating';

/** A table of timings, from each build's by benchmark. */
function timings(builds) {
  const rows = Object.entries(builds).flatMap(([build, benchmarks]) =>
    Object.entries(benchmarks).flatMap(([name, times]) => times.map((time) => `${build},${name},${time}`)),
  );
  return { text: `build,benchmark,time\n${rows.join('\n')}\n` };
}

const OLD = { parse: [100, 100.9, 99.2, 97.3, 98.6, 97, 100.2, 104], print: [51.39, 47.31, 49.08, 46.2, 47.42, 46.32] };
const NEW = {
  parse: [110.5, 110.1, 113.5, 113.1, 112.3, 109.2, 111.9],
  print: [49.53, 47.47, 50.54, 50.31, 49.63, 44.97],
};

test("each benchmark has its medians' ratio, with the exact interval and test of R's wilcox.test", async () => {
  const { comparisons, overall } = await fitted('compare', timings({ old: OLD, new: NEW }));
  expect(comparisons).toMatchObject([
    {
      each: 'parse',
      group: 'new',
      ...{
        difference: { value: near(12.3, 7), interval: ends(9.5, 14.3, 7) },
        ratio: { value: near(1.12349398, 7), interval: ends(1.092, 1.14415323, 7) },
        pValue: near(0.000310800311, 7),
      },
    },
    {
      each: 'print',
      group: 'new',
      ...{
        difference: { value: near(2.215, 7), interval: ends(-1.86, 3.33, 7) },
        ratio: { value: near(1.04676449, 7), interval: ends(0.963806188, 1.07207792, 7) },
        pValue: near(0.393939394, 7),
      },
    },
  ]);
  expect(overall).toMatchObject([{ group: 'new', ratio: { value: near(1.084450827, 8) } }]);
});

test("long runs with ties get SciPy's mannwhitneyu", async () => {
  const run = (step, least) => ({ sort: range(200).map((i) => ((i * step) % 23) + least) });
  const { comparisons } = await fitted('compare', timings({ old: run(5, 1), new: run(7, 2) }), { independent: true });
  expect(comparisons[0].pValue).toEqual(near(0.12216, 3));
});

test('swapping the runs inverts the ratio and its interval, and keeps the p-value', async () => {
  const run = fc.array(fc.integer({ min: 1, max: 500 }), { minLength: 5, maxLength: 80, size: 'max' });
  await fc.assert(
    fc.asyncProperty(run, run, async (a, b) => {
      const compared = async (first, second) =>
        (await fitted('compare', timings({ old: { sort: first }, new: { sort: second } }))).comparisons[0];
      const [{ ratio, pValue }, back] = [await compared(a, b), await compared(b, a)];
      expect(back).toMatchObject({
        ratio: { value: near(1 / ratio.value), interval: ends(1 / ratio.interval.high, 1 / ratio.interval.low) },
        pValue: near(pValue),
      });
    }),
    { numRuns: 30, endOnFailure: true },
  );
});

test('names on one side only are listed, and not compared', async () => {
  const result = await fitted('compare', timings({ old: OLD, new: { parse: NEW.parse, lex: NEW.print } }));
  expect(result.comparisons.map(({ each }) => each)).toEqual(['parse']);
  expect(result.notes.map(({ message }) => message).join()).toMatch(/Only in old.*print.*Only in new.*lex/);
});

test('three repeats can show no change', async () => {
  const result = await fitted('compare', timings({ old: { sort: [1, 2, 3] }, new: { sort: [11, 12, 13] } }));
  expect(result.comparisons[0].pValue).toEqual(near(0.1));
  expect(noteOf(result, 'too-few').warning).toBe(true);
});

test('one run, or runs with no name in common, are refused', async () => {
  const refused = (builds) => refusal('compare', timings(builds), {}, { by: 'build', each: 'benchmark' });
  expect((await refused({ old: OLD })).message).toMatch(/only one run/);
  expect((await refused({ old: { a: OLD.parse }, new: { b: NEW.parse } })).message).toMatch(/no name in common/);
});
