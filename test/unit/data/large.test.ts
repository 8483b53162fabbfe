import { appendFileSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { describe, expect, test, vi } from 'vitest';
import { LIMITS } from '../../../src/data/limits';
import { Reader } from '../../../src/data/reader';
import { attempt, bundledWorker, fileWith, poolOf, read, readerInWorkers, refusalOf, valuesIn } from './reading';

const linesOf = (count: number, line: (i: number) => string) =>
  Array.from({ length: count }, (_, i) => `${line(i)}\n`).join('');
/** Over 2 MB, so that it is read from disk. */
const BIG = `g,x\n${linesOf(300_000, (i) => `${'abc'[i % 3]},${((i * 7919) % 10007) / 100}`)}`;

describe('workers', () => {
  test('their number does not change the result', async () => {
    const data = { file: fileWith('same.csv', BIG) };
    const asked = { x: ['#', 'x'], by: 'g', keep: 'moments', comoments: true } as const;
    const [one, three] = [1, 3].map((size) =>
      read(data, { ...asked, x: [...asked.x], reader: readerInWorkers(poolOf(size), 1 << 15) }),
    );
    expect(await three).toEqual(await one);
    expect((await one).groups.map(({ n }) => n)).toEqual([100_000, 100_000, 100_000]);
  });

  test('they serve one read after another, and the calling thread can stand in for one', async () => {
    const start = vi.fn(() => new Worker(bundledWorker()));
    const pool = poolOf(2, start);
    const tuning = { inThreadBytes: 0, inThreadRangeBytes: 1 << 15, workerRangeBytes: 1 << 15 };
    const outcomes = [];
    for (const mayStall of [false, true, false, false])
      outcomes.push(
        await read(BIG, { x: 'x', by: 'g', keep: 'moments', reader: new Reader(pool, { ...tuning, mayStall }) }),
      );
    for (const outcome of outcomes) expect(outcome).toEqual(outcomes[0]);
    expect(start).toHaveBeenCalledTimes(2);
  });

  test('a quoted line break at the end of a range does not fool them', async () => {
    const text = `note,x\n${linesOf(200, (i) => `"a\n9,9\n""b"",${'9'.repeat(i % 5)}\n",${i}`)}`;
    const pool = poolOf(2);
    for (const rangeBytes of [16, 61, 256]) {
      const [{ series, lines }] = (await read(text, { x: 'x', reader: readerInWorkers(pool, rangeBytes) })).groups;
      expect([...series[0].values]).toEqual([...Array(200).keys()]);
      expect(lines[199]).toBe(2 + 4 * 199);
    }
  });

  test.each(['the calling thread', 'workers'])('cancelling stops %s, and the next call works', async (where) => {
    const reader = where === 'workers' ? readerInWorkers(poolOf(2), 1 << 12) : undefined;
    const controller = new AbortController();
    const reported: number[] = [];
    const onProgress = ({ done }: { done: number }) => (reported.push(done), controller.abort(new Error('Stop')));
    await expect(attempt(BIG, { reader, signal: controller.signal, onProgress })).rejects.toThrow('Stop');
    expect(reported).toHaveLength(1);
    expect((await read(BIG, { reader })).groups[0].n).toBe(300_000);
  });

  test('one that dies is reported, and the next call works', async () => {
    const marker = fileWith('die', '');
    const script = `if (require('fs').existsSync(${JSON.stringify(marker)})) process.exit(1);
      require(${JSON.stringify(bundledWorker())});`;
    const reader = readerInWorkers(poolOf(2, fileWith('dying.js', script)), 1 << 16);
    expect((await refusalOf(BIG, { reader })).code).toBe('worker-died');
    rmSync(marker);
    expect((await read(BIG, { reader })).groups[0].n).toBe(300_000);
  });
});

describe('files', () => {
  test.each([
    ['changed', (file: string) => appendFileSync(file, 'a,1\n')],
    ['deleted', (file: string) => rmSync(file, { force: true })],
  ])('one that is %s while it is read is reported', async (how, meddle) => {
    const file = fileWith(`${how}.csv`, BIG);
    expect((await refusalOf({ file }, { onProgress: () => meddle(file) })).message).toContain(how);
    writeFileSync(file, BIG);
    expect((await read({ file })).groups[0].n).toBe(300_000);
  });

  test('a worker reports it too', async () => {
    const [file, reader] = [fileWith('moved.csv', BIG), readerInWorkers(poolOf(1), 1 << 16)];
    const [table] = await reader.open({ file }, {}, {});
    rmSync(file);
    const plan = {
      slots: [{ column: 1, part: 'number' }],
      series: [{ value: { kind: 'name', name: '#0' } }],
      keep: 'moments',
    };
    expect(await reader.reduce(table as never, plan, {}, {})).toHaveProperty('reason.code', 'file-changed');
  });

  test('a repeat comes from the cache, but not after a rewrite of the same size and time', async () => {
    const file = fileWith('again.csv', 'x\n1\n2\n');
    const { atime, mtime } = statSync(file);
    await setTimeout(50);
    expect(await read({ file })).toBe(await read({ file }));
    writeFileSync(file, 'x\n3\n4\n');
    utimesSync(file, atime, mtime);
    expect(await valuesIn({ file })).toEqual([3, 4]);
  });

  test('a missing file and a folder are refused', async () => {
    expect((await refusalOf({ file: 'no/such.csv' })).message).toContain('no such file');
    expect((await refusalOf({ file: __dirname })).message).toContain('folder');
  });
});

describe('merging', () => {
  test('moments and co-moments across batches are those of the closed forms', async () => {
    const n = 200_001;
    const arrays = { y: Float64Array.from({ length: n }, (_, i) => 1e9 - 2 * i) };
    const [{ series, comoments = [] }] = (await read({ arrays }, { x: ['#', 'y'], keep: 'moments', comoments: true }))
      .groups;
    const squares = (n * (n * n - 1)) / 12;
    expect(series[0]).toMatchObject({ n, min: 1, max: n, sum: (n * (n + 1)) / 2 });
    expect(series[1].mean).toBeCloseTo(1e9 - (n - 1), 5);
    [1, -2, -2, 4].forEach((factor, i) => expect(comoments.flat()[i] / squares).toBeCloseTo(factor, 10));
  });

  test('beyond a million rows, the sample is even, blind to a period, repeatable and spares a small group', async () => {
    const length = 2_500_000;
    const arrays = {
      x: new Uint8Array(length).map((_, i) => i % 4),
      g: new Uint8Array(length).map((_, i) => +(i % 10_000 === 9999)),
    };
    const sample = () => read({ arrays }, { x: 'x', by: 'g', keep: 'sample' });
    const [large, small] = (await sample()).groups;
    const [{ values }] = large.series;
    expect(small.lines).toHaveLength(250);
    expect(values.length).toBeGreaterThan(500_000);
    expect(values.length).toBeLessThanOrEqual(1_000_000);
    expect(values.buffer).toBeInstanceOf(SharedArrayBuffer);
    expect(values.every((value, i) => value === (large.lines[i] - 1) % 4)).toBe(true);
    for (const phase of [0, 1, 2, 3])
      expect(values.filter((value) => value === phase).length / values.length).toBeCloseTo(0.25, 2);
    expect(large.lines[values.length >> 1] / length).toBeCloseTo(0.5, 3);
    expect((await sample()).groups[0].lines.every((line, i) => line === large.lines[i])).toBe(true);
  });
});

describe('limits', () => {
  const columns = (count: number) =>
    linesOf(3, (row) => Array.from({ length: count }, (_, i) => (row ? `${i}` : `c${i}`)).join());

  test('columns', async () => {
    expect(await valuesIn(columns(LIMITS.columns), { x: 'c19999' })).toEqual([19_999, 19_999]);
    for (const count of [LIMITS.columns + 1, 10 * LIMITS.columns]) {
      expect((await refusalOf(columns(count))).code).toBe('too-many-columns');
    }
  });

  test('groups', async () => {
    const groups = (count: number) => `g,x\n${linesOf(count, (i) => `g${i},1`)}`;
    expect((await read(groups(LIMITS.groups), { x: 'x', by: 'g' })).groups).toHaveLength(LIMITS.groups);
    expect((await refusalOf(groups(LIMITS.groups + 1), { x: 'x', by: 'g' })).code).toBe('too-many-groups');
  });

  test('the length of a row', async () => {
    const withRow = (bytes: number) =>
      `note,x\n${linesOf(200, () => 'a,1')}${'a'.repeat(bytes)},2\n${linesOf(200, () => 'a,3')}`;
    expect(await valuesIn(withRow(LIMITS.rowBytes - 10))).toHaveLength(401);
    expect(await refusalOf(withRow(1.5 * LIMITS.rowBytes))).toMatchObject({ code: 'long-row', line: 202 });
  });

  test('a quote that stays open for longer than a row may be', async () => {
    expect(await refusalOf(`${BIG}"a,1\n${BIG}${BIG}`)).toMatchObject({ code: 'quote', line: 300_002 });
  });

  test('a list on one line may be longer than a row', async () => {
    const text = `[${'1.0000000000000000000000000000000000000000, '.repeat(100_000)}2]`;
    expect((await read(text, { keep: 'moments' })).groups[0].series[0]).toMatchObject({ n: 100_001, sum: 100_002 });
  });

  test('the values kept for a model that needs every row', async () => {
    const arrays = { x: new Uint8Array(LIMITS.keptValues / 10 + 1) };
    expect((await refusalOf({ arrays }, { x: Array(10).fill('x') })).code).toBe('too-many-rows');
  });
});
