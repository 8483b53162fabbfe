import { describe, expect, test } from 'vitest';
import { resultsOf, runOnDisk } from '../../../src/saved/disk';
import { headlineOf } from '../../../src/saved/headline';
import { engine, near } from '../estimating';
import { estimateOf, propagate, runAll, runText } from './running';

describe('version 1', async () => {
  const { results, faults } = resultsOf(await runOnDisk(engine, 'test/fixtures/saved-v1/lab.stima.json'));

  // From the closed form of a weighted line, in Python.
  test('gives the same numbers', () => {
    expect(faults).toEqual([]);
    expect(estimateOf(results.g, 'g')).toMatchObject({
      value: near(9.596699254626385, 8),
      se: near(0.22614712776409496, 6),
    });
    expect(estimateOf(results.middle, 'l')).toMatchObject({ value: near(200, 8), se: near(0.5, 6) });
    expect(estimateOf(results.gain, 'd')).toMatchObject({ value: near(6), se: near(Math.sqrt(0.5 + 0.125), 6) });
    expect(estimateOf(results.typed, 'mean').value).toBe(3);
    expect(estimateOf(results.summary, 'mean').value).toEqual(near(1));
  });

  test('has a headline for each analysis', () => {
    expect(['stretch', 'middle', 'runs'].map((name) => headlineOf(results[name]))).toEqual([
      'm = 3.960 ± 0.045 · q = 101.0 ± 1.2',
      'l = 200.00 ± 0.50',
      'old: Mean = 12.00 ± 0.71 · new: Mean = 6.00 ± 0.35',
    ]);
  });
});

const MEAN = '{ "model": "gaussian", "data": { "text": "1 2 4" } }';
const around = (line) => `{\n"version": 1,\n"analyses": {\n"first": ${MEAN},\n${line}\n"last": ${MEAN}\n}\n}\n`;

test.each([
  ['"b": { "model": "gaussian", "data": { "file": "gone.csv" } },', 'file-unreadable', 47],
  ['"b": { "model": "gaussian" "data": { "text": "1 2" } },', 'syntax', 28],
  ['"b": { "model": "gaussian", "data": { "text": "1 2" }, "format": { "sep": "," } },', 'bad-request', 68],
  ['"b": { "model": "oracle" },', 'unknown-model', 17],
  ['"b": { "model": "gaussian", "data": { "text": "v\\n1\\n2" }, "columns": { "x": "w" } },', 'unknown-column', 78],
  ['"b": { "model": "propagate", "options": { "given": { "a": "frist.mean" } } },', 'unknown-reference', 59],
  ['"b": { "model": "propagate", "options": { "given": { "a": "first.men" } } },', 'unknown-reference', 59],
  ['"b": { "model": "propagate", "options": { "given": { "a": "b.a" } } },', 'circular-reference', 59],
  ['"b": 3,', 'bad-request', 1],
])('%s is named with its place, and the others run', async (line, code, character) => {
  const { faults, fitted, results } = await runText(around(line));
  expect(faults).toMatchObject([{ analysis: 'b', code, line: 5, character }]);
  expect([fitted, results.b.status]).toEqual([['first', 'last'], 'refused']);
});

test.each([
  ['a brace too few', '"b": { "model": "gaussian", "data": { "text": "1 2" },'],
  ['a brace too many', '"b": { "model": "gaussian", "data": { "text": "1 2" } }, "options": { "level": 0.5 } },'],
  ['an open quote', '"b": { "model": "gaussian", "data": { "text": "1 2 } },'],
])('%s spoils one analysis', async (_, line) => {
  const { faults, fitted } = await runText(around(line));
  expect(fitted).toEqual(['first', 'last']);
  expect(faults.map(({ code }) => code)).toContain('syntax');
});

test('a lost comma between analyses is named, and spoils none', async () => {
  const { faults, fitted } = await runText(around(`"b": ${MEAN}`));
  expect([faults, fitted]).toMatchObject([[{ code: 'syntax', line: 6, character: 1 }], ['first', 'b', 'last']]);
});

test.each([
  [around('').replace('1,', '2,'), 'newer-version'],
  [around('').replace('"version": 1,', ''), 'bad-file'],
  ['{ "version": 1 }', 'bad-file'],
  ['', 'syntax'],
])('%j runs nothing', async (text, code) => {
  expect(await runText(text)).toMatchObject({ fitted: [], faults: [{ code }] });
});

test('a name that is given twice stands for neither', async () => {
  const { faults, fitted } = await runText(around(`"first": ${MEAN},`));
  expect([faults, fitted]).toMatchObject([[{ code: 'same-name', line: 5 }], ['last']]);
});

test('a circle is spelt out, and what hangs on it says so', async () => {
  const { results } = await runAll({
    c: propagate({ x: 'a.x' }),
    a: propagate({ x: 'b.x' }),
    b: propagate({ x: 'a.x' }),
  });
  expect(results.a.reason.message).toContain('a → b → a');
  expect(results.c.reason.code).toBe('failed-reference');
});

test('a byte-order mark, and names that objects inherit, do no harm', async () => {
  const uses = '{ "model": "propagate", "options": { "given": { "constructor": "__proto__.mean" } } }';
  const { faults, fitted } = await runText(`\uFEFF${around(`"__proto__": ${MEAN}, "toString": ${uses},`)}`);
  expect([faults, fitted]).toEqual([[], ['first', '__proto__', 'toString', 'last']]);
});
