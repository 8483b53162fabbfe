import { randomLcg } from 'd3-random';
import { expect, test } from 'vitest';
import { estimate, fileWith } from './reading';

const LENGTH = 1_300_001;
const SHARES = { lowerQuartile: 0.25, median: 0.5, upperQuartile: 0.75, p95: 0.95, p99: 0.99, p999: 0.999 };

/** R's and NumPy's default rule, on a full sort. */
function percentile(ascending: Float64Array, share: number) {
  const rank = (ascending.length - 1) * share;
  const [low, high] = [ascending[Math.floor(rank)], ascending[Math.ceil(rank)]];
  return low + (rank % 1) * (high - low);
}

function expectAsSorted({ n, estimates }, values: Float64Array) {
  const ascending = values.toSorted();
  expect(n).toBe(values.length);
  for (const [name, share] of Object.entries(SHARES)) expect(estimates[name].value).toBe(percentile(ascending, share));
  const middle = percentile(ascending, 0.5);
  expect(estimates.mad.value).toBe(percentile(values.map((value) => Math.abs(value - middle)).sort(), 0.5));
}

function drawn(draw: (uniform: number, row: number) => number) {
  const random = randomLcg(0.3);
  return new Float64Array(LENGTH).map((_, row) => draw(random(), row));
}

test.each<[string, Parameters<typeof drawn>[0]]>([
  ['a heavy tail', (uniform) => 1 / uniform],
  ['a jump at p99', (uniform, row) => (row % 100 === 99 ? 2000 : 100) + 35 * uniform],
  ['many ties', (uniform) => Math.floor(-3 * Math.log(uniform))],
  ['a steady rise', (uniform, row) => row / 1000 + uniform],
])('above a million rows, the percentiles of %s are those of a sort', async (_, draw) => {
  const x = drawn(draw);
  expectAsSorted((await estimate({ model: 'robust', data: { arrays: { x } } })).fits[0], x);
});

test('and so are those of each group in a filtered file that threads share out', async () => {
  const x = drawn((uniform) => Math.round(1e6 / uniform) / 1e4);
  const groupOf = (row: number) => (row % 50 === 0 ? 'rare' : 'usual');
  const file = fileWith('long.csv', `g,x\n${Array.from(x, (value, row) => `${groupOf(row)},${value}\n`).join('')}`);
  const { fits } = await estimate({
    model: 'robust',
    data: { file },
    columns: { by: 'g' },
    prepare: { where: 'x > 101' },
  });
  expect(fits).toHaveLength(2);
  for (const fit of fits)
    expectAsSorted(
      fit,
      x.filter((value, row) => value > 101 && groupOf(row) === fit.group),
    );
});
