import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { DECLARATIONS } from '../../src/engine/engine';
import { near } from './estimating';
import { textsIn } from './svg';

const IRIS = 'media/samples/iris.csv';

const folder = mkdtempSync(join(tmpdir(), 'stima-cli-'));
afterAll(() => rmSync(folder, { recursive: true }));

function stima(words, input = '') {
  const list = Array.isArray(words) ? words : words.split(' ').filter(Boolean);
  return spawnSync(process.execPath, ['dist/cli.js', ...list], { input, encoding: 'utf8' });
}

test('flags come from the declaration', () => {
  const { status, stdout } = stima(
    `bayes-mean ${IRIS} --x Petal.Length --by Species --prior-mean 1.6 --prior-sd 0.2 --known-variance 0.04`,
  );
  expect(status).toBe(0);
  expect(stdout).toMatch(/setosa +50 +1\.465 ± 0\.028/);
});

test('no file means standard input, and a value may be negative', () => {
  const { stdout } = stima('gaussian --known-mean -1 --output json', '1 2 1.5 0.5');
  expect(JSON.parse(stdout).fits[0].estimates.variance.value).toEqual(near(5.375));
});

test('a refusal exits with 1, and gives its ways on as flags', () => {
  const { status, stdout, stderr } = stima('gaussian --x v', 'id\tv\na\t1,234\nb\t2,345\n');
  expect([status, stdout]).toEqual([1, '']);
  expect(stderr).toContain('--decimal ,');
  expect(stima('gaussian no-such-file.csv')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('no-such-file.csv'),
  });
});

test.each([
  '',
  'gauss',
  'gaussian --nope',
  'gaussian --level',
  'gaussian --level high',
  'gaussian a -',
  'gaussian --output pdf',
  'gaussian --x a --x b',
])('"stima %s" is bad usage', (words) => {
  expect(stima(words)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringMatching(/^stima: /) });
});

test('the help names every model, and every option of one', () => {
  const general = stima('--help').stdout;
  for (const { id } of DECLARATIONS) expect(general).toContain(id);
  expect(stima('bayes-rate --help').stdout).toMatch(
    /--exposure-column COLUMN.*--prior-shape NUMBER.*--exposure NUMBER/s,
  );
});

describe('compare', () => {
  /** Go's output for one benchmark, with times of about `centre` ns. */
  function run(name, centre, spread = 1) {
    const lines = [0, 3, -2, 1, -3, 2, -1].map((step) => `BenchmarkParse-8 \t 1000\t ${centre + spread * step} ns/op`);
    const file = join(folder, `${name}.txt`);
    writeFileSync(file, `goos: linux\ngoarch: amd64\n${lines.join('\n')}\nPASS\n`);
    return file;
  }

  test.each([
    ['a clear slowdown beyond the limit', 3, 1100, 1, /\+10(\.0+)?%/],
    ['a clear slowdown within it', 0, 1030, 1, /\+3(\.0+)?%/],
    ['a slowdown lost in the noise', 0, 1100, 150, /no clear change/],
    ['a clear gain', 0, 800, 1, /[-−]20(\.0+)?%/],
  ])('with --fail-above, %s exits with %i', (_, status, centre, spread, words) => {
    const files = [run('old', 1000), run('new', centre, spread)];
    expect(stima(['compare', ...files, '--fail-above', '5%'])).toMatchObject({
      status,
      stdout: expect.stringMatching(words),
    });
  });
});

test("--figures writes each plot as SVG, in which a column's name stays text", () => {
  const figures = join(folder, 'figures');
  const { status } = stima(['curve', '--figures', figures], 't,<b>R&D</b>\n1,2.1\n2,3.9\n3,6.2\n4,7.8\n');
  expect(status).toBe(0);
  const files = readdirSync(figures);
  expect(files.filter((name) => !/^curve-[\w-]+\.svg$/.test(name))).toEqual([]);
  expect(files.flatMap((name) => textsIn(readFileSync(join(figures, name), 'utf8')))).toContain('<b>R&D</b>');
});
