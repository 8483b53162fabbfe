import { randomLcg, randomNormal, randomPoisson } from 'd3-random';
import { fileOf, stimaLap, type Arrays } from '../arrays';
import { Peers } from '../peers';
import { milliseconds, printRaces } from '../print';
import { race, type Lap } from '../race';

const ROWS = 100_000;

interface Work {
  title: string;
  preset: string;
  likelihood: 'gaussian' | 'poisson';
  truth: (x: number) => number;
  start: Record<string, number>;
}

const DECAY = {
  preset: 'exponential-background',
  truth: (x: number) => 80 * Math.exp(-x / 20) + 5,
  start: { A: 60, tau: 30, B: 3 },
};
const PEAK = {
  preset: 'gaussian-peak',
  truth: (x: number) => 50 * Math.exp(-((x - 42) ** 2) / 72) + 10,
  start: { A: 40, mu: 45, sigma: 8, B: 8 },
};
const WAVE = {
  preset: 'damped-sine',
  truth: (x: number) => 30 * Math.exp(-x / 40) * Math.sin(0.5 * x + 1) + 4,
  start: { A: 25, tau: 30, omega: 0.49, phi: 1.2, B: 3 },
};

const WORK: Work[] = [
  { title: 'Decay, error bars', likelihood: 'gaussian', ...DECAY },
  { title: 'Peak, error bars', likelihood: 'gaussian', ...PEAK },
  { title: 'Damped sine, error bars', likelihood: 'gaussian', ...WAVE },
  { title: 'Decay, counts', likelihood: 'poisson', ...DECAY },
  { title: 'Peak, counts', likelihood: 'poisson', ...PEAK },
];

/**
 * Curves through 10⁵ points from the same start. Stima's time includes profile intervals and the fit test, which
 * `curve_fit` does not give and iminuit gives only with minos. `curve_fit` has no Poisson likelihood.
 */
export async function run(): Promise<void> {
  const races: Record<string, Record<string, number>> = {};
  const peers = new Peers('curves');
  for (const work of WORK) {
    const { title, preset, likelihood, start } = work;
    const arrays = simulate(work);
    await peers.call('prepare', fileOf(`curve-${preset}-${likelihood}`, arrays), preset, likelihood);
    const contenders = {
      Stima: () => curveLap(work, arrays),
      ...(likelihood === 'gaussian' && { curve_fit: () => peers.call('with_curve_fit', start) }),
      'iminuit with numba': () => peers.call('with_iminuit', start, false),
      'the same with minos': () => peers.call('with_iminuit', start, true),
    };
    races[title] = await race(contenders, { tolerance: 0.01, warmUps: 4 });
  }
  peers.close();
  printRaces('Curves through 100,000 points, from the same start', races);
  console.log(`\nA peak fitted with no start to 10⁶ rows that have none: ${milliseconds((await peakInNoise()).ms)}`);
}

function simulate({ truth, likelihood }: Work): Record<'x' | 'y' | 'sigma', Float64Array> {
  const random = randomLcg(0.5);
  const [normal, poisson] = [randomNormal.source(random)(), randomPoisson.source(random)];
  const x = Float64Array.from({ length: ROWS }, (_, row) => (100 * row) / ROWS);
  const sigma = x.map(() => 1 + random());
  const y = x.map((at, row) => (likelihood === 'poisson' ? poisson(truth(at))() : truth(at) + sigma[row] * normal()));
  return { x, y, sigma };
}

function curveLap({ preset, likelihood, start }: Work, { x, y, sigma }: Arrays): Promise<Lap> {
  const arrays = { x, y, ...(likelihood === 'gaussian' && { sigma }) };
  const columns = Object.fromEntries(Object.keys(arrays).map((name) => [name, name]));
  return stimaLap({ model: 'curve', columns, options: { preset, likelihood, start } }, arrays, ({ fits }) => {
    const estimates = Object.keys(start).map((name) => fits[0].estimates[name]);
    return [...estimates.map(({ value }) => value), ...estimates.map(({ se }) => se ?? NaN)];
  });
}

/** The search's worst case: every place is as good as any other. */
function peakInNoise(): Promise<Lap> {
  const x = Float64Array.from({ length: 10 * ROWS }, (_, row) => row);
  const normal = randomNormal.source(randomLcg(0.25))(10);
  const request = { model: 'curve', columns: { x: 'x', y: 'y' }, options: { preset: 'gaussian-peak' } };
  return stimaLap(request, { x, y: x.map(() => normal()) });
}
