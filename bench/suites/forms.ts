import { statSync } from 'node:fs';
import path from 'node:path';
import { formFile, FORMS } from '../forms';
import { gaussianLap } from '../gaussian';
import { Peers } from '../peers';
import { megabytes, milliseconds, printTable, speed, versus } from '../print';
import { race } from '../race';
import { SHORT, tableFile } from '../tables';

/** Logs, JSON lines and other texts, against a plain table's bytes a second and against polars. */
export async function run(): Promise<void> {
  const peers = new Peers('forms');
  const plain = tableFile(SHORT);
  const rows: string[][] = [];
  for (const form of FORMS) {
    const file = formFile(form);
    const times = await race(
      {
        Stima: () => gaussianLap(file, undefined, form.x),
        polars: () => peers.call(path.parse(form.name).name, file),
        plain: async () => ({ ms: (await gaussianLap(plain)).ms }),
      },
      { rounds: 4 },
    );
    const { size } = statSync(file);
    const share = size / times.Stima / (statSync(plain).size / times.plain);
    rows.push([
      `${form.title}, ${megabytes(size)}`,
      milliseconds(times.Stima),
      speed(size, times.Stima),
      `${Math.round(100 * share)}%`,
      versus(times.polars, times.Stima),
    ]);
  }
  peers.close();
  printTable('Other forms of text to gaussian, warm', ['', 'Stima', 'Speed', "Of a plain table's", 'polars'], rows);
}
