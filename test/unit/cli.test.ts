import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { DECLARATIONS } from '../../src/engine/engine';
import { near } from './estimating';

const IRIS = 'media/samples/iris.csv';

function stima(words, input = '') {
  return spawnSync(process.execPath, ['dist/cli.js', ...words.split(' ').filter(Boolean)], { input, encoding: 'utf8' });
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
