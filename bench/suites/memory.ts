import { readFileSync, statSync } from 'node:fs';
import type { Fitted } from '../../src/protocol/result';
import { dataFile } from '../data';
import { answerOf } from '../gaussian';
import { Peers } from '../peers';
import { megabytes, milliseconds, printTable, speed, versus } from '../print';
import { probe } from '../probe';
import { race, type Lap } from '../race';
import { SHORT, tableFile } from '../tables';

const MODELS = {
  gaussian: answerOf,
  robust: ({ fits: [{ n, estimates }] }: Fitted) => [
    n,
    ...['median', 'p95', 'p99', 'mad'].map((name) => estimates[name].value),
  ],
};

const WORK = [
  [1, 'gaussian'],
  [8, 'gaussian'],
  [8, 'robust'],
] as const;

/** Time and peak memory up to a gigabyte. `robust` reads the file twice, to be exact without holding it. */
export async function run(): Promise<void> {
  const rows: string[][] = [];
  for (const [copies, model] of WORK) {
    const file = copies === 1 ? tableFile(SHORT) : dataFile(`short-times-${copies}.csv`, () => repeated(copies));
    const peaks = { Stima: 0, polars: 0 };
    const Stima = (): Promise<Lap> => {
      const { ms, bytes, result } = probe({ model, data: { file }, columns: { x: 'x' } });
      peaks.Stima = Math.max(peaks.Stima, bytes);
      return Promise.resolve({ ms, answer: MODELS[model](result) });
    };
    const polars = async (): Promise<Lap> => {
      const peers = new Peers('memory');
      const lap = await peers.call(model, file);
      [peaks.polars] = (await peers.call('peak_bytes')).answer;
      peers.close();
      return lap;
    };
    const times = await race({ Stima, polars }, { rounds: 3, warmUps: 0 });
    const { size } = statSync(file);
    rows.push([
      ...[megabytes(size), model, milliseconds(times.Stima), speed(size, times.Stima), megabytes(peaks.Stima)],
      ...[versus(times.polars, times.Stima), megabytes(peaks.polars)],
    ]);
  }
  const header = ['File', 'Model', 'Time', 'Speed', 'Peak memory', 'polars', 'Its peak memory'];
  printTable('Large files, each in a new process', header, rows);
}

function* repeated(copies: number): Generator<Uint8Array> {
  const bytes = readFileSync(tableFile(SHORT));
  yield bytes;
  for (let copy = 1; copy < copies; copy++) yield bytes.subarray(bytes.indexOf('\n') + 1);
}
