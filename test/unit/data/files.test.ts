import { describe, expect, test } from 'vitest';
import type { Request } from '../../../src/protocol/request';
import { estimate, fileWith } from './reading';

const filesOf = (texts: Record<string, string>) => ({
  files: Object.entries(texts).map(([name, text]) => fileWith(name, text)),
});

/** Each file's count and mean, or the refusal's message. */
async function byFile(data: Request['data'], more: Partial<Request> = {}) {
  const result = await estimate({ model: 'gaussian', data, ...more, columns: { x: 'x', by: 'file', ...more.columns } });
  if (result.status === 'refused') return result.reason.message;
  return Object.fromEntries(
    result.fits.map(({ group, n, estimates }) => [group, [n, +estimates.mean.value.toPrecision(12)]]),
  );
}

const FIRST = 'g,x\na,1\nb,3\n';

describe('several files are one table', () => {
  test.each([
    ['another order', 'x,y,g\n5,0,a\n7,0,b\n'],
    ['another dialect', 'Title\n\ng;x\na;5,5\nb;6,5\nTotal;12\n'],
    ['a log', 'INFO x=5 g=a\nINFO x=6 g=a\nINFO x=7 g=b\n', 3],
    ['JSON', '{"x": [5, 7]}'],
    ['another case', 'g,X\na,5\nb,7\n'],
    ['other tables beside it', 'p,q\n1,2\n3,5\n4,9\n\ng,x\na,5\nb,7\n'],
  ])('with %s in the second', async (_, second, n = 2) => {
    expect(await byFile(filesOf({ 'a.csv': FIRST, 'b.txt': second }))).toEqual({ a: [2, 2], b: [n, 6] });
  });

  test.each([
    ['cells', 'x\n1 ms\n3 ms\n', 'x\n5 s\n7 s\n'],
    ['headers', 'x (ms)\n1\n3\n', 'x (s)\n5\n7\n'],
    ['units rows', 'g,x\n,ms\na,1\nb,3\n', 'g,x\n,s\na,5\nb,7\n'],
    ['a header and cells', 'x [ms]\n1\n3\n', 'x\n5 s\n7 s\n'],
  ])('in the unit of the first, from %s', async (_, first, second) => {
    const data = filesOf({ 'a.csv': first, 'b.csv': second });
    expect(await byFile(data)).toEqual({ a: [2, 2], b: [2, 6000] });
    expect(JSON.stringify(await estimate({ model: 'gaussian', data, columns: { x: 'x' } }))).toMatch(
      /"used":[^}]*\bms\b/,
    );
  });

  test('and stacked columns are converted too', async () => {
    const data = filesOf({ 'a.csv': 'p,q\n1 ms,0.003 s\n1 ms,0.003 s\n', 'b.csv': 'q,p\n5 s,7 ms\n5 s,7 ms\n' });
    expect(await byFile(data, { prepare: { stack: ['p', 'q'] }, columns: { x: 'value' } })).toEqual({
      a: [4, 2],
      b: [4, 2503.5],
    });
  });

  test('whose file can be filtered by', async () => {
    const data = filesOf({ 'a.csv': FIRST, 'b.csv': 'x\n5\n7\n' });
    expect(await byFile(data, { prepare: { where: 'file == "b"' } })).toEqual({ b: [2, 6] });
  });

  test.each([
    [
      ['old/run.csv', 'new/run.csv'],
      ['old/run', 'new/run'],
    ],
    [
      ['run.csv', 'run.txt'],
      ['run.csv', 'run.txt'],
    ],
    [
      ['run.csv', 'run.csv'],
      ['run 1', 'run 2'],
    ],
  ])('in which %j are told apart', async (names, labels) => {
    expect(Object.keys(await byFile({ files: names.map((name) => fileWith(name, FIRST)) }))).toEqual(labels);
  });

  test.each([
    ['g,y\na,5\nb,7\n', /^In b: There is no column "x"/],
    ['x\n5 kg\n7 kg\n', /^In b: .*kg/],
    ['g,x\na,5\nb,7\nc,1O\n', /^In b: "1O" on line 4/],
    ['x\n2024-03-01\n2024-03-02\n', /^In b: .*dates/],
    ['', /^In b: No numbers/],
  ])('unless the second is %j', async (second, message) => {
    expect(await byFile(filesOf({ 'a.csv': FIRST, 'b.csv': second }))).toMatch(message);
  });

  test('with a warning of one that gives no row', async () => {
    const data = filesOf({ 'a.csv': FIRST, 'b.csv': 'g,x\na,-\nb,-\n' });
    const result = await estimate({ model: 'gaussian', data, columns: { x: 'x' } });
    expect(result).toHaveProperty(
      'notes',
      expect.arrayContaining([expect.objectContaining({ file: 'b', warning: true })]),
    );
  });

  test('unless one is missing', async () => {
    expect(await byFile({ files: [fileWith('a.csv', FIRST), 'no/such.csv'] })).toMatch(
      /no\/such\.csv: there is no such file/,
    );
  });
});

describe('runs are compared', () => {
  const TIMES = [1, 1.02, 0.98, 1.01, 0.99];
  const hyperfine = (factors: Record<string, number>, indent?: number) => {
    const results = Object.entries(factors).map(([command, factor]) => ({
      command,
      mean: 99,
      times: TIMES.map((time) => time * factor),
      exit_codes: TIMES.map(() => 0),
    }));
    return JSON.stringify({ results }, null, indent);
  };
  const ratios = async (data: Request['data']) => {
    const result = await estimate({ model: 'compare', data });
    if (result.status === 'refused') return result.reason.message;
    return result.comparisons?.map(({ each, group, ratio }) => [each, group, +ratio.value.toPrecision(9)]);
  };

  test.each([2, undefined])("from hyperfine's JSON with an indent of %s", async (indent) => {
    const [odd, plain] = ['grep "a\tb" \\d, "times": [3]', 'Total'];
    const data = filesOf({
      'old.json': hyperfine({ [odd]: 1, [plain]: 1e-7 }, indent),
      'new.json': hyperfine({ [plain]: 5e-8, [odd]: 1.125 }, indent),
    });
    expect(await ratios(data)).toEqual([
      [odd.replace('\t', ' '), 'new', 1.125],
      [plain, 'new', 0.5],
    ]);
    expect(await ratios({ text: hyperfine({ a: 1, b: 3 }, indent) })).toEqual([[undefined, 'b', 3]]);
  });

  test("but not from hyperfine's summaries, or from half a file", async () => {
    expect(await ratios({ text: 'command,mean,stddev,median,user\na,1,0.1,1,1\n' })).toContain('--export-json');
    expect(await ratios({ text: hyperfine({ a: 1, b: 2, c: 3 }, 2).slice(0, -150) })).toContain('cut short');
  });

  test("from Go's output, whose names have parameters", async () => {
    const go = (factor: number) =>
      ['size=4', 'size=16']
        .flatMap((size) =>
          TIMES.map((time) => `BenchmarkSort/${size}-8 \t 1000\t ${(100 * time * factor).toFixed(1)} ns/op\n`),
        )
        .join('');
    expect(await ratios(filesOf({ 'old.txt': `goos: linux\n${go(1)}`, 'new.txt': go(2) }))).toEqual([
      ['BenchmarkSort/size=4-8', 'new', 2],
      ['BenchmarkSort/size=16-8', 'new', 2],
    ]);
  });
});

test('row numbers and differences run on from one file to the next', async () => {
  const data = filesOf({ 'first.csv': 'v\n1\n2\n4\n', 'second.csv': 'v\n8\n16\n' });
  const meanOf = async (x) =>
    (await estimate({ model: 'gaussian', data, columns: { x } })).fits[0].estimates.mean.value;
  expect([await meanOf('row'), await meanOf('diff(v)')]).toEqual([3, 15 / 4]);
});
