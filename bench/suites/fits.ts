import { randomLcg, randomPoisson } from 'd3-random';
import { fileOf, reading, stimaLap, withEnds } from '../arrays';
import { samplerOf, type Example } from '../calibration/families';
import { Peers } from '../peers';
import { milliseconds, printRaces, printTable } from '../print';
import { race } from '../race';

type Races = Record<string, Record<string, number>>;

const MILLION = 1_000_000;
const FAMILIES: (Example & { title: string; peer: string; names: string[] })[] = [
  { title: 'Weibull', family: 'weibull', parameters: [1.7, 4], peer: 'weibull_with_scipy', names: ['shape', 'scale'] },
  {
    title: 'Student t',
    family: 'student-t',
    parameters: [10, 2, 4],
    peer: 'student_t_with_scipy',
    names: ['location', 'scale', 'degreesOfFreedom'],
  },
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
    const { Stima } = await race({ Stima: () => stimaLap({ model: 'distribution' }, { x }) }, { rounds: 3 });
    rows.push([n.toLocaleString('en-US'), milliseconds(Stima)]);
  }
  const x = samplerOf({ family: 'weibull', parameters: [1.7, 4] })(300_000);
  const groups = { x, by: x.map((_, row) => Math.floor(row / 30)) };
  const { ms } = await stimaLap({ model: 'distribution', columns: { x: 'x', by: 'by' } }, groups);
  printTable('Ranking the families', ['Values', 'Stima'], [...rows, ['10,000 groups of 30', milliseconds(ms)]]);
}

async function lineRaces(peers: Peers): Promise<Races> {
  const races: Races = {};
  // The first race is the first use of the line in this process. The peer's loop is compiled before it.
  const settings = [
    { title: '10,000 points, calls 2 to 5', n: 10_000, rounds: 4, warmUps: 1 },
    { title: '10,000 points, later calls', n: 10_000, rounds: 30, warmUps: 10 },
    { title: '1,000,000 points', n: MILLION },
  ];
  for (const { title, n, ...rules } of settings) {
    const poisson = randomPoisson.source(randomLcg(1));
    const x = Float64Array.from({ length: n }, (_, j) => (10 * j) / n);
    const arrays = { x, y: x.map((at) => poisson(3 + at / 2)()) };
    await peers.call('load', fileOf(`fits-line-${n}`, arrays), 2);
    races[title] = await race(
      {
        Stima: () =>
          stimaLap(
            { model: 'poisson-line', columns: { x: 'x', y: 'y' } },
            arrays,
            reading(['slope', 'intercept'], withEnds),
          ),
        'iminuit with numba': () => peers.call('line_with_iminuit'),
      },
      { ...rules, tolerance: 1e-3 },
    );
  }
  return races;
}

async function familyRaces(peers: Peers): Promise<Races> {
  const races: Races = {};
  for (const { title, peer, names, ...example } of FAMILIES) {
    const arrays = { x: samplerOf(example)(MILLION) };
    await peers.call('load', fileOf(`fits-${example.family}`, arrays), 1);
    const request = { model: 'distribution', options: { family: example.family } };
    races[title] = await race(
      {
        Stima: () =>
          stimaLap(
            request,
            arrays,
            reading(names, ({ value }) => [value]),
          ),
        SciPy: () => peers.call(peer),
      },
      { rounds: 2, warmUps: 0, tolerance: 1e-3 },
    );
  }
  return races;
}
