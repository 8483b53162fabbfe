import { randomExponential, randomLcg, randomWeibull } from 'd3-random';
import { fileOf, reading, stimaLap, withEnds } from '../arrays';
import { Peers, runR } from '../peers';
import { printRaces } from '../print';
import { race, type Lap } from '../race';

const COUNT = 1_000_000;
const WINDOW = 20;

/** A censored Weibull against R's `survreg`, and a decay over a flat background against iminuit. */
export async function run(): Promise<void> {
  const random = randomLcg(0.7);
  printRaces('10⁶ values, with intervals', {
    'Weibull, half censored': await censored(random),
    ...(await decays(random)),
  });
}

function censored(random: () => number): Promise<Record<string, number>> {
  const life = randomWeibull.source(random)(1.7, 0, 4);
  const [lives, ends] = [life, () => 7 * random()].map((draw) => Float64Array.from({ length: COUNT }, () => draw()));
  const arrays = { x: lives.map((x, i) => Math.min(x, ends[i])), event: lives.map((x, i) => Number(x <= ends[i])) };
  const file = fileOf('events-censored', arrays);
  const request = { model: 'distribution', columns: { x: 'x', event: 'event' }, options: { family: 'weibull' } };
  const survreg = (): Promise<Lap> => {
    const [ms, ...answer] = runR('events', file, String(COUNT));
    return Promise.resolve({ ms, answer });
  };
  const answerOf = reading(['shape', 'scale'], withEnds);
  return race({ Stima: () => stimaLap(request, arrays, answerOf), survreg }, { rounds: 3, tolerance: 1e-4 });
}

async function decays(random: () => number): Promise<Record<string, Record<string, number>>> {
  const decay = randomExponential.source(random)(1 / 2.2);
  const draw = (x: number = random() < 0.9 ? decay() : WINDOW * random()): number => (x < WINDOW ? x : draw());
  const arrays = { x: Float64Array.from({ length: COUNT }, () => draw()) };
  const peers = new Peers('events');
  await peers.call('load', fileOf('events-decay', arrays));
  const raceWith = (options: object): Promise<Record<string, number>> => {
    const request = { model: 'distribution', options: { ...options, range: [0, WINDOW] } };
    return race(
      {
        Stima: () => stimaLap(request, arrays, reading(['tau'], withEnds)),
        'iminuit with numba and minos': () => peers.call('decay_with_iminuit', WINDOW),
      },
      { tolerance: 1e-4 },
    );
  };
  const races = {
    'Decay on a background, the preset': await raceWith({ preset: 'decay' }),
    'The same as a typed density': await raceWith({ density: 'exp(-x/tau) + b' }),
  };
  peers.close();
  return races;
}
