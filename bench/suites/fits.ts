import { randomLcg, randomPoisson } from 'd3-random';
import type { Request } from '../../src/protocol/request';
import type { Estimate } from '../../src/protocol/result';
import { samplerOf, type Example } from '../calibration/families';
import { dataFile } from '../data';
import { Peers } from '../peers';
import { milliseconds, printRaces, printTable } from '../print';
import { race, timed, type Lap } from '../race';
import { estimate } from '../stima';

type Arrays = Record<string, Float64Array>;
type Races = Record<string, Record<string, number>>;

const MILLION = 1_000_000;
const FAMILIES: (Example & { title: string; peer: string })[] = [
  { title: 'Weibull', family: 'weibull', parameters: [1.7, 4], peer: 'weibull_with_scipy' },
  { title: 'Student t', family: 'student-t', parameters: [10, 2, 4], peer: 'student_t_with_scipy' },
];

/** The Poisson line against iminuit and single families against SciPy, from arrays in memory; then the ranking. */
export async function run(): Promise<void> {
  const peers = new Peers('fits');
  printRaces('Poisson line with profile intervals; Stima also gives the p-value', await lineRaces(peers));
  printRaces("10⁶ values: Stima's whole result against SciPy's point estimate", await familyRaces(peers));
  peers.close();

  const rows: string[][] = [];
  for (const n of [1000, MILLION]) {
    // Values between 0 and 1 are the most work, since all ten continuous families take them.
    const x = samplerOf({ family: 'beta', parameters: [2, 5] })(n);
    const { Stima } = await race({ Stima: () => stimaLap({ model: 'distribution' }, { x }, () => []) }, { rounds: 3 });
    rows.push([n.toLocaleString('en-US'), milliseconds(Stima)]);
  }
  printTable('Ranking ten families', ['Values', 'Stima'], rows);
}

async function lineRaces(peers: Peers): Promise<Races> {
  const races: Races = {};
  for (const n of [10_000, MILLION]) {
    const poisson = randomPoisson.source(randomLcg(1));
    const x = Float64Array.from({ length: n }, (_, j) => (10 * j) / n);
    const arrays = { x, y: x.map((at) => poisson(3 + at / 2)()) };
    await share(peers, `line-${n}`, arrays);
    const withEnds = ({ value, interval }: Estimate): number[] => [value, interval?.low ?? NaN, interval?.high ?? NaN];
    races[`${n.toLocaleString('en-US')} points`] = await race(
      {
        Stima: () => stimaLap({ model: 'poisson-line', columns: { x: 'x', y: 'y' } }, arrays, withEnds),
        'iminuit with numba': () => peers.call('line_with_iminuit'),
      },
      n < MILLION ? { rounds: 30, warmUps: 10, tolerance: 1e-3 } : { tolerance: 1e-3 },
    );
  }
  return races;
}

async function familyRaces(peers: Peers): Promise<Races> {
  const races: Races = {};
  for (const { title, peer, ...example } of FAMILIES) {
    const arrays = { x: samplerOf(example)(MILLION) };
    await share(peers, example.family, arrays);
    const request = { model: 'distribution', options: { family: example.family } };
    races[title] = await race(
      { Stima: () => stimaLap(request, arrays, ({ value }) => [value]), SciPy: () => peers.call(peer) },
      { rounds: 2, warmUps: 0, tolerance: 1e-3 },
    );
  }
  return races;
}

/** Each lap gets its own copy of the arrays, so that nothing is served from a cache. */
function stimaLap(
  request: Omit<Request, 'data'>,
  arrays: Arrays,
  answerOf: (estimate: Estimate) => number[],
): Promise<Lap> {
  const copies = Object.fromEntries(Object.entries(arrays).map(([name, values]) => [name, values.slice()]));
  return timed(async () => {
    const { fits } = await estimate({ ...request, data: { arrays: copies } });
    return Object.values(fits[0].estimates).flatMap(answerOf);
  });
}

async function share(peers: Peers, name: string, arrays: Arrays): Promise<void> {
  const columns = Object.values(arrays);
  const file = dataFile(`fits-${name}.f64`, () => columns.map(({ buffer }) => new Uint8Array(buffer)));
  await peers.call('load', file, columns.length);
}
