import { describe, expect, test } from 'vitest';
import { withFix } from '../../../src/protocol/result';
import { engine, near } from '../estimating';

/** The count and the first estimate, or the labels of a refusal's ways on. */
async function outcome(text, rest = {}) {
  const result = await engine.estimate({ model: 'gaussian', data: { text }, ...rest });
  if (result.status === 'refused') return result.reason;
  return [result.fits[0].n, Object.values(result.fits[0].estimates)[0].value];
}
const x = (name) => ({ columns: { x: name } });
const curve = { model: 'curve' };

describe('structure is never flattened', () => {
  test.each([
    ['named arrays', 'x = [1, 2, 3]\ny = [2, 4, 6]', curve, [3, 2]],
    [
      'a script around them',
      'import numpy as np\nt = np.array([1,2,3])\nv = np.array([2,4,6])\nplot(t, v, lw=2)',
      curve,
      [3, 2],
    ],
    ['keyed runs', 'x: 1 2 3\ny: 4 6 8\n', curve, [3, 2]],
    ['an R data frame', 'df <- data.frame(x = c(1,2,3), y = c(2,4,6))', curve, [3, 2]],
    ['pairs', '[(1, 2.5), (2, 4.5), (3, 6.5)]', curve, [3, 2]],
    ['two long lists', '[[1,2,3,4,5],[2,4,6,8,10]]', curve, [5, 2]],
    ['a keyed list', '{"alice": 1.5, "bob": 2.5, "eve": 3.5}', {}, [3, 2.5]],
    ['keyed records', '{"a":{"h":1,"w":2},"b":{"h":3,"w":4}}', x('w'), [2, 3]],
    ["pandas' JSON", '{"a":{"0":1,"1":2},"b":{"0":5,"1":7}}', x('b'), [2, 6]],
    ['YAML lists', 'train:\n  - 1\n  - 2\nval:\n  - 5\n  - 7\n', x('val'), [2, 6]],
    ['a key that shows late', `{\n"a": [\n${'1,\n'.repeat(5000)}1],\n"b": [2, 4]\n}`, x('b'), [2, 3]],
    [
      'a label outside its list',
      '{"r":[{"c":"a","t":[1,3]},\n{"c":"b","t":[7,9]}]}',
      { columns: { x: 't', by: 'c' } },
      [2, 2],
    ],
    [
      'nested keys',
      '{"train":{"loss":1},"val":{"loss":2}}\n{"train":{"loss":3},"val":{"loss":6}}',
      x('val.loss'),
      [2, 4],
    ],
    [
      'keys of two words',
      'step 0: train loss 4, val loss 5\nstep 1: train loss 3, val loss 2\n',
      x('val loss'),
      [2, 3.5],
    ],
    ['keys that come round', 'real 1.2\nuser 0.9\nsys 0.1\nreal 1.4\nuser 0.9\nsys 0.1\n', x('real'), [2, 1.3]],
    [
      'numbers named by a rate',
      'BenchmarkA-8\t100\t240 ns/op\t9 B/op\nBenchmarkB-8\t100\t250 ns/op\n',
      x('ns/op'),
      [2, 245],
    ],
    ['an argument', 'np.round([1.5, 2.5, 3.5], 2)', {}, [3, 2.5]],
  ])('%s', async (_, text, rest, [n, value]) => expect(await outcome(text, rest)).toEqual([n, near(value, 7)]));

  test.each([
    ['train loss: 0.9\nval loss: 1.9\ntrain loss: 0.7\nval loss: 1.5\n', x('loss'), /train loss.*val loss/],
    ['x = [1,2,3]\ny = [4,5]', curve, /cannot be paired/],
    ['ans =\n\n   1.0e+03 *\n\n    1.2000    1.5000\n', {}, /common factor/],
    ['<a>\n<b>\n1\n2\n</b>\n</a>\n', {}, /XML/],
  ])('%j is refused', async (text, rest, cause) => expect((await outcome(text, rest)).message).toMatch(cause));
});

describe('sections', () => {
  const late = `a,b\n${'1,2\n'.repeat(5000)}\nc,d\n10,20\n30,40\n`;
  test.each([
    ['the one with the column', 'a,b\n1,2\n3,4\nc,d\n10,20\n30,40\n', x('d'), [2, 30]],
    ['one that starts late', late, x('d'), [2, 30]],
    ['the one before it', late, x('b'), [5000, 2]],
    ['data between settings', '[Header]\nGain=2\n[Data]\n1.5\n2.5\n3.5\n4.5\n[Footer]\n12\n', {}, [4, 3]],
  ])('%s', async (_, text, rest, expected) => expect(await outcome(text, rest)).toEqual(expected));

  test('tables that both have the column are each offered', async () => {
    const text = 'Run 1\nt,v\n1,2\n2,4\n\nRun 2\nt,v\n1,20\n2,30\n';
    const { fixes } = await outcome(text, x('v'));
    expect(await Promise.all(fixes.map((fix) => outcome(text, withFix(x('v'), fix))))).toEqual([
      [2, 3],
      [2, 25],
    ]);
  });
});

describe('cells', () => {
  test.each([
    ['t\n45 s\n1 min 55 s\n1h2m3s\n', (45 + 115 + 3723) / 3],
    ['m\n4.5 g\n800 mg\n1.2 kg\n', (4.5 + 0.8 + 1200) / 3],
    ['g\n9.81 ± 0.02\n9.79(3)\n9.8 +/- 1%\n', 9.8],
    ['v\n12.5\n(4.5)\n7*\n', 5],
    ['v\n1.2 x 10^-3\n1.5×10⁻³\n0.0018\n', 0.0015],
    ['ok\ntrue\nno\nTRUE\n', 2 / 3],
    ['lap\n0:01:55\n0:02:05\n0:02:00\n', 120],
  ])('%j', async (text, mean) => expect(await outcome(text)).toEqual([3, near(mean)]));

  test.each([
    ['d,v\n1 Mar 2024,1\n3 Mar 2024,2\n"Mar 5, 2024",3\n', 0.5],
    ['d;v\n28.02.2024;1\n01.03.2024;2\n03.03.2024;3\n', 0.5],
    ['t,v\n23:58,1\n23:59,2\n00:01,4\n', 1 / 60],
    ['t,v\n2024-03-01T01:00+01:00,1\n2024-03-01T00:01Z,2\n2024-03-01 00:02,3\n', 1 / 60],
    ['2024-03-01T10:00:01Z up=4\n2024-03-01T10:00:03Z up=5\n2024-03-01T10:00:05Z up=6\n', 0.5],
  ])('%j as x', async (text, slope) => expect(await outcome(text, curve)).toEqual([3, near(slope, 7)]));

  test.each([
    ['d,v\n01/02/2024,1\n03/02/2024,2\n05/02/2024,3\n', 'Day first', 0.5],
    ['t,v\n0:30,1\n1:00,2\n1:30,3\n', 'Minutes and seconds', 1 / 30],
  ])('%j is asked about', async (text, label, slope) => {
    const fix = (await outcome(text, curve)).fixes.find((each) => each.label === label);
    expect(await outcome(text, withFix(curve, fix))).toEqual([3, near(slope, 7)]);
  });
});

describe('the choice of columns', () => {
  const chosen = async (text, model, columns = {}) => {
    const { chosen, plan } = await engine.plan({ model, data: { text }, columns });
    return plan.reason?.code ?? { ...chosen, ...(plan.series.at(-1).from && { errors: plan.series.at(-1).from }) };
  };
  test.each([
    ['id,w\n1,70\n5,80\n', 'gaussian', {}, { x: 'w' }],
    ['trial,time\n1,70\n2,80\n', 'gaussian', {}, { x: 'time' }],
    ['a,b\n1,2\n3,4\n', 'gaussian', {}, 'which-column'],
    ['successes,trials\n1,10\n0,10\n', 'bayes-proportion', { x: 'successes' }, { x: 'successes', trials: 'trials' }],
    ['t,n\n10,3\n20,5\n', 'poisson-line', { y: 'n' }, { x: 't', y: 'n' }],
    ['id,n\n10,3\n20,5\n', 'poisson-line', {}, { x: 'row', y: 'n' }],
    ['a,b,n\n1,5,3\n2,4,5\n', 'poisson-line', { y: 'n' }, 'which-column'],
    ['t,V,V_err\n1,2,0.1\n2,4,0.1\n', 'curve', {}, { x: 't', y: 'V', errors: 'V_err' }],
    ['t,V,V_err\n1,2,0.1\n2,4,0.1\n', 'curve', { sigma: null }, { x: 't', y: 'V', sigma: null }],
    ['h,error\n1,2\n2,4\n', 'curve', {}, { x: 'h', y: 'error' }],
    ['a,b\n1,2\n2,4\n', 'curve', { x: 'a', y: 'b', sigma: 2 }, 'bad-sigma'],
  ])('%j for %s with %j', async (text, model, columns, expected) =>
    expect(await chosen(text, model, columns)).toEqual(expected),
  );
});

test.each([
  [{ level: 0.5 }, /A request has no key "level"/],
  [{ format: { heder: true } }, /"format" has no key "heder"/],
  [{ format: { header: 'yes' } }, /"format.header" must be true or false/],
  [{ data: { text: 5 } }, /"data.text" must be text/],
  [{ prepare: { stack: 'a' } }, /"prepare.stack" must be a list/],
])('%j is refused by name', async (rest, message) => expect((await outcome('1 2 3', rest)).message).toMatch(message));

test.each([
  ['indented', (records: string[]) => `[\n${records.join(',\n')}\n]`],
  ['in lines', (records: string[]) => records.join('\n')],
])('JSON %s has labels, keys and numbers as a table would', async (_, join) => {
  const labels = ['café', 'caf\\u00e9', 'cafe\u0301', ' café '];
  const records = Array.from({ length: 400 }, (_, i) => `{"g": "${labels[i % 4]}", "\\u00b5": " ${i}.5 "}`);
  const { fits } = await engine.estimate({
    model: 'gaussian',
    data: { text: join(records) },
    columns: { x: 'µ', by: 'g' },
  });
  expect(fits.map(({ group, n, estimates }) => [group, n, estimates.mean.value])).toEqual([['café', 400, 200]]);
});

test.each([
  [
    'open ends',
    'from,to\n,20\n10,20\n20,30\n30,\n20,30\n47.3,47.3\n',
    { model: 'distribution', columns: { x: 'from', upper: 'to' }, options: { family: 'weibull' } },
    6,
  ],
  ['a sum that overflows', 'v\n1e308\n1e308\n1e308\n1e308\n4.25\n', { model: 'robust' }, 5],
])('a last row that is no sum or mean is data, below %s', async (_, text, rest, n) =>
  expect((await outcome(text, rest))[0]).toBe(n),
);

test.each([
  ['.', 5],
  [',', 0.005],
])('the error of 1,234(5) follows the decimal mark %s', async (decimal, error) => {
  const data = { text: 'v;w\n1,234(5);1\n1,234(5);2\n1,234(5);3\n1,234(5);4\n' };
  const { fits } = await engine.estimate({ model: 'weighted-mean', data, format: { decimal }, ...x('v') });
  expect(Object.values(fits[0].estimates)[0].se / error).toBeCloseTo(0.5, 9);
});

test('a blank word for "missing" leaves zeros alone', async () =>
  expect(await outcome('v\n0\n1\n0\n3\n', { format: { missing: [' '] } })).toEqual([4, 1]));

test('1:75 is no time', async () => {
  const text = 't,y\n1:10,1\n1:75,2\n2:30,3\n3:00,4\n';
  const rest = { ...curve, format: { clock: 'm:ss' }, options: { preset: 'line' } };
  expect(await outcome(text, rest)).toMatchObject({ code: 'unreadable-cell', line: 3 });
});

test('an open end hides no code for a missing value', async () => {
  const text = 'from,to\n10,20\n20,30\n30,9999\n20,30\n25,\n15,25\n';
  const rest = { model: 'distribution', columns: { x: 'from', upper: 'to' }, options: { family: 'weibull' } };
  expect(await outcome(text, rest)).toMatchObject({ code: 'missing-code', line: 4 });
});
