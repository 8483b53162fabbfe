import { writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { loadProgram } from '../src/cli/program';

/** V8 compiles a function when it first runs, so these jobs decide what the bytecode holds. */
const JOBS = [
  'gaussian media/samples/iris.csv --x 1 --by 5',
  'distribution media/samples/iris.csv --x 1 --output json',
  'curve media/samples/iris.csv --x 1 --y 3',
  'curve media/samples/simulated-decay.csv --preset exponential-background --output json',
];

/** Stores the CLI's bytecode beside its bundle. */
export async function storeBytecode(): Promise<void> {
  const { main, script, cacheFile } = loadProgram(resolve('dist'));
  const { log } = console;
  console.log = () => {};
  for (const job of JOBS) if ((await main(job.split(' '))) !== 0) throw new Error(`"stima ${job}" failed.`);
  console.log = log;
  await writeFile(cacheFile, script.createCachedData());
}
