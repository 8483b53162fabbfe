import { execFileSync } from 'node:child_process';
import { readFileSync, statSync } from 'node:fs';
import { dataFile } from '../data';
import { milliseconds, printTable } from '../print';
import { API } from '../stima';
import { SHORT, tableFile } from '../tables';

/** Run by a new process, whose peak memory is then that of one analysis. */
const PROBE = `
  const [api, model, file] = process.argv.slice(1);
  const start = performance.now();
  require(api).estimate({ model, data: { file }, columns: { x: 'x' } }).then(({ fits }) => {
    const report = { ms: performance.now() - start, n: fits[0].n, kilobytes: process.resourceUsage().maxRSS };
    console.log(JSON.stringify(report));
  });`;

/** Time and peak memory as a file grows to a gigabyte. `robust` also keeps the sample that plots are drawn from. */
export async function run(): Promise<void> {
  const rows = [1, 2, 4, 8].flatMap((copies) => {
    const file = copies === 1 ? tableFile(SHORT) : dataFile(`short-times-${copies}.csv`, () => repeated(copies));
    const megabytes = statSync(file).size / 1e6;
    return (copies === 8 ? ['gaussian', 'robust'] : ['gaussian']).map((model) => {
      const runs = [0, 1, 2].map(() => probe(model, file, copies * SHORT.rows));
      const ms = Math.min(...runs.map((run) => run.ms));
      const peak = Math.max(...runs.map((run) => run.kilobytes)) * 1024;
      const speed = `${Math.round((1000 * megabytes) / ms)} MB/s`;
      return [`${Math.round(megabytes)} MB`, model, milliseconds(ms), speed, `${Math.round(peak / 1e6)} MB`];
    });
  });
  printTable('Large files, each in a new process', ['File', 'Model', 'Time', 'Speed', 'Peak memory'], rows);
}

function probe(model: string, file: string, rows: number): { ms: number; kilobytes: number } {
  const output = execFileSync(process.execPath, ['-e', PROBE, API, model, file], { encoding: 'utf8' });
  const report = JSON.parse(output) as { ms: number; n: number; kilobytes: number };
  if (report.n !== rows) throw new Error(`Stima read ${report.n} rows of ${rows}.`);
  return report;
}

function* repeated(copies: number): Generator<Uint8Array> {
  const bytes = readFileSync(tableFile(SHORT));
  yield bytes;
  for (let copy = 1; copy < copies; copy++) yield bytes.subarray(bytes.indexOf('\n') + 1);
}
