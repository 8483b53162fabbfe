import { randomLcg, randomNormal } from 'd3-random';
import { execFileSync } from 'node:child_process';
import { dataFile } from '../data';
import { runR } from '../peers';
import { milliseconds, printRaces } from '../print';
import { race, timed } from '../race';
import { runCli } from '../stima';

/** Each job's arguments for the CLI, and the estimates that R must agree on. */
const JOBS = {
  mean: { args: 'gaussian --x y', names: ['mean'] },
  line: { args: 'curve --x x --y y', names: ['m', 'q'] },
  decay: { args: 'curve --x x --y decay --preset exponential-background', names: ['A', 'tau', 'B'] },
};

/** A file of 200 rows to estimates with intervals, from the start of a new process. */
export async function run(): Promise<void> {
  const normal = randomNormal.source(randomLcg(0.1))();
  const rowOf = (x: number): string =>
    [x, 3 + x / 500 + normal(), 80 * Math.exp(-x / 40) + 5 + normal()].map((value) => value.toFixed(3)).join();
  const rows = Array.from({ length: 200 }, (_, i) => rowOf((i * 77) % 200));
  const file = dataFile('small.csv', () => [Buffer.from(['x,y,decay', ...rows, ''].join('\n'))]);
  const races: Record<string, Record<string, number>> = {};
  for (const [job, { args, names }] of Object.entries(JOBS)) {
    const stima = (): number[] => {
      const [{ estimates }] = runCli([...args.split(' '), file]).fits;
      return names.map((name) => estimates[name].value);
    };
    races[`A ${job}`] = await race(
      { Stima: () => timed(stima), Rscript: () => timed(() => runR('small', job, file)) },
      { rounds: 20, tolerance: 1e-4 },
    );
  }
  printRaces('200 rows, in a new process', races);
  const nothing = (): number[] => [execFileSync(process.execPath, ['-e', '0']).length];
  console.log(`\nNode alone: ${milliseconds((await race({ Node: () => timed(nothing) }, { rounds: 20 })).Node)}`);
}
