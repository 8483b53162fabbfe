import { range } from 'd3-array';
import { randomLcg, randomNormal } from 'd3-random';
import type { Request } from '../../src/protocol/request';
import { DECLARATIONS } from '../../src/engine/engine';
import { declarationOf } from '../../src/protocol/declaration';
import { flagsOf } from '../../src/report/flags';
import { dataFile, touched } from '../data';
import { milliseconds, printTable } from '../print';
import { race, timed } from '../race';
import { estimate, runCli } from '../stima';

const SIZES = [300, 3000];
const DECAY = { preset: 'exponential-background' };

const JOBS: Record<string, Omit<Request, 'data'>> = {
  'A series that drifts': { model: 'gaussian', columns: { x: 'drift' } },
  'Paired groups': { model: 'gaussian', columns: { x: 'decay', by: 'group', pair: 'subject' } },
  'An input in a column': { model: 'gaussian', columns: { x: 'c*life' }, options: { given: { c: '2 ± 0.1' } } },
  Simulate: { model: 'gaussian', columns: { x: 'life' }, options: { simulate: 20 } },
  'Compare runs': { model: 'compare', columns: { x: 'life', by: 'group' } },
  'A decay with no start': { model: 'curve', columns: { x: 'x', y: 'decay' }, options: DECAY },
  'The same with errors in x': {
    model: 'curve',
    columns: { x: 'x', y: 'decay' },
    prepare: { errors: { x: 0.02, decay: 1 } },
    options: DECAY,
  },
  'The same with τ shared': {
    model: 'curve',
    columns: { x: 'x', y: 'decay', by: 'group' },
    options: { ...DECAY, shared: ['tau'] },
  },
  'The same with a prior': {
    model: 'curve',
    columns: { x: 'x', y: 'decay' },
    options: { ...DECAY, priors: { tau: 'normal(3, 1)' } },
  },
  'Dose and response, read back': {
    model: 'curve',
    columns: { x: 'x', y: 'response' },
    options: { preset: 'dose-response', invert: [20, 50] },
  },
  'A damped sine with no start': { model: 'curve', columns: { x: 'x', y: 'wave' }, options: { preset: 'damped-sine' } },
  'Ranking, censored': { model: 'distribution', columns: { x: 'life', event: 'seen' } },
  'A typed density': { model: 'distribution', columns: { x: 'life' }, options: { density: 'x^k*exp(-x/s)' } },
  'A mixture of two': { model: 'distribution', columns: { x: 'twin' }, options: { family: 'normal', components: 2 } },
  'A Weibull with priors': {
    model: 'distribution',
    columns: { x: 'life' },
    options: { family: 'weibull', priors: {} },
  },
};

/** Each kind of job on a file of the usual size and of ten times that, through a warm API and from a new process. */
export async function run(): Promise<void> {
  const rows: string[][] = [];
  for (const [name, job] of Object.entries(JOBS)) {
    const times: number[] = [];
    for (const file of SIZES.map(fileOf)) {
      const contenders = {
        api: () => timed(async () => [(await estimate({ ...job, data: { file: touched(file) } })).fits[0].n]),
        cli: () => timed(() => [runCli([...wordsOf(job), file]).fits[0].n]),
      };
      times.push(...Object.values(await race(contenders, { rounds: 3 })));
    }
    rows.push([name, ...times.map(milliseconds)]);
  }
  printTable('Each kind of job', ['', ...SIZES.flatMap((size) => [`API, ${size} rows`, 'CLI'])], rows);
}

function wordsOf(job: Omit<Request, 'data'>): string[] {
  const flags = flagsOf(declarationOf(DECLARATIONS, job.model)).flatMap(({ flag, part, name, takes, print }) => {
    const value: unknown = Reflect.get(job, part)?.[name];
    return value === undefined || !takes ? [] : [`--${flag}`, print(value as never)];
  });
  return [job.model, ...flags];
}

function fileOf(size: number): string {
  const normal = randomNormal.source(randomLcg(size))();
  let drift = 0;
  const rowOf = (row: number): string => {
    const x = (10 * (row + 1)) / size;
    const numbers = [
      x,
      (drift = 0.9 * drift + normal()),
      50 * Math.exp(-x / 3) + 5 + normal(),
      5 + 80 / (1 + (3 / x) ** 2) + normal(),
      9 * Math.exp(-x / 5) * Math.sin(4 * x) + normal(),
      Math.exp(normal() / 2),
      (normal() > 0.3 ? 6 : 0) + normal(),
    ];
    return [...numbers.map((each) => each.toFixed(4)), Number(normal() > 0), 'ab'[row % 2], row >> 1].join();
  };
  const header = 'x,drift,decay,response,wave,life,twin,seen,group,subject';
  return dataFile(`features-${size}.csv`, () => [[header, ...range(size).map(rowOf), ''].join('\n')]);
}
