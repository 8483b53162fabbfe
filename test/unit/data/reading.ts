import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { buildSync } from 'esbuild';
import { afterAll } from 'vitest';
import { Pool } from '../../../src/threads/pool';
import { pickTable } from '../../../src/data/parts';
import { ROW, slotName, type Plan, type Reduced } from '../../../src/data/plan';
import { variable } from '../../../src/formula/algebra';
import { Reader } from '../../../src/data/reader';
import { Engine } from '../../../src/engine/engine';
import type { Control, Data, Format, Request } from '../../../src/protocol/request';
import { isRefusal, type Note, type Refusal } from '../../../src/protocol/result';

export interface Asked extends Partial<Pick<Plan, 'keep' | 'comoments'>>, Control {
  /** Names, or indices from 0. The default is the first numeric column. */
  x?: string | number | (string | number)[];
  by?: string | number;
  format?: Format;
  reader?: Reader;
}

const folder = mkdtempSync(path.join(tmpdir(), 'stima-'));
const pools: Pool[] = [];
let workerScript: string | undefined;

afterAll(() => {
  for (const pool of pools) pool.dispose();
  rmSync(folder, { recursive: true, force: true });
});

export function fileWith(name: string, content: string | Uint8Array) {
  mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
  writeFileSync(path.join(folder, name), content);
  return path.join(folder, name);
}

/** The real worker, bundled on first use. */
export function bundledWorker() {
  if (workerScript) return workerScript;
  workerScript = path.join(folder, 'worker.js');
  buildSync({ entryPoints: ['src/engine/worker.ts'], outfile: workerScript, bundle: true, platform: 'node' });
  return workerScript;
}

export function poolOf(size: number, script: ConstructorParameters<typeof Pool>[1] = bundledWorker()) {
  pools.push(new Pool(size, script));
  return pools[pools.length - 1];
}

/** Reads in the calling thread, in ranges of this size. */
export function readerCutting(rangeBytes: number, pool = poolOf(1)) {
  return new Reader(pool, { inThreadBytes: Infinity, inThreadRangeBytes: rangeBytes, workerRangeBytes: rangeBytes });
}

/** Reads even the smallest table in workers, in ranges of this size. */
export function readerInWorkers(pool: Pool, rangeBytes: number) {
  return new Reader(pool, { inThreadBytes: 0, inThreadRangeBytes: rangeBytes, workerRangeBytes: rangeBytes });
}

let engine: Engine | undefined;

export function estimate(request: Request) {
  return (engine ??= new Engine({ mayStall: true }, poolOf(2))).estimate(request);
}

let usual: Reader | undefined;

export async function attempt(data: string | Data, asked: Asked = {}): Promise<Reduced | Refusal> {
  const { reader = (usual ??= new Reader(poolOf(2))), format = {}, keep = 'rows', comoments = false } = asked;
  const given = typeof data === 'string' ? { text: data } : (data as Exclude<Data, { summary: unknown }>);
  const tables = await reader.open(given, format, asked);
  if (isRefusal(tables)) return tables;
  const wanted = [asked.x ?? []].flat().filter((column) => typeof column === 'string' && column !== '#');
  const picked = pickTable(tables, format, ({ columns }) =>
    wanted.every((name) => columns.some((column) => column.name === name)),
  );
  if (isRefusal(picked)) return picked;
  const { table } = picked;
  const indexOf = (column: string | number) => {
    const index = typeof column === 'number' ? column : table.columns.findIndex(({ name }) => name === column);
    if (!table.columns[index]) throw new Error(`No column ${column} among ${table.columns.map(({ name }) => name)}`);
    return index;
  };
  const slots = [];
  const planned = (role, wanted, part) => {
    if (wanted === '#') return { role, name: 'Row', value: variable(ROW) };
    const column = indexOf(wanted);
    return {
      role,
      name: table.columns[column].name,
      position: column + 1,
      value: variable(slotName(slots.push({ column, part }) - 1)),
    };
  };
  const x =
    asked.x ??
    table.selected ??
    Math.max(
      table.columns.findIndex(({ numeric }) => numeric),
      0,
    );
  const series = [x].flat().map((column) => planned('x', column, 'number'));
  const keys = asked.by === undefined ? [] : [planned('by', asked.by, 'label')];
  return reader.reduce(table, { slots, series, keys, keep, comoments }, format, asked);
}

export async function read(data: string | Data, asked?: Asked): Promise<Reduced> {
  const outcome = await attempt(data, asked);
  if (isRefusal(outcome)) throw new Error(`Refused: ${outcome.reason.message}`);
  return outcome;
}

export async function valuesIn(data: string | Data, asked?: Asked): Promise<number[]> {
  return [...(await read(data, asked)).groups[0].series[0].values];
}

export async function refusalOf(data: string | Data, asked?: Asked): Promise<Note> {
  const outcome = await attempt(data, asked);
  if (!isRefusal(outcome)) throw new Error(`Read ${outcome.groups[0].series[0].values}`);
  return outcome.reason;
}
