import { randomLcg, randomNormal } from 'd3-random';
import { fileOf, stimaLap, type Arrays } from '../arrays';
import { Peers } from '../peers';
import { milliseconds, printRaces } from '../print';
import { race, type Lap } from '../race';

const PRIORS = { A: 'normal(50, 20)', mu: 'normal(40, 10)', sigma: 'lognormal(2, 1)', B: 'normal(10, 10)' };
const REQUEST = {
  model: 'curve',
  columns: { x: 'x', y: 'y', sigma: 'error' },
  options: { preset: 'gaussian-peak', priors: PRIORS },
};

/**
 * The posterior of a peak's four parameters. Each time is scaled to 1,000 effective draws of the slowest parameter.
 * Stima's includes the search for a start, the warm-up and the checks; emcee is started at the truth.
 */
export async function run(): Promise<void> {
  const arrays = peakOn(200);
  const peers = new Peers('posterior');
  await peers.call('load', fileOf('posterior', arrays));
  const perThousand = ({ ms, answer: [effectiveDraws, ...means] }: Lap): Lap => ({
    ms: (1000 * ms) / effectiveDraws,
    answer: means,
  });
  const stima = (): Promise<Lap> =>
    stimaLap(REQUEST, arrays, ({ fits: [{ statistics, estimates }] }) => [
      statistics.effectiveDraws,
      ...Object.keys(PRIORS).map((name) => estimates[name].value),
    ]);
  const times = await race(
    { Stima: () => stima().then(perThousand), 'emcee, vectorised': () => peers.call('with_emcee').then(perThousand) },
    { tolerance: 0.005 },
  );
  peers.close();
  printRaces('1,000 effective draws', { '4 parameters, 200 points': times });

  for (const rows of [200, 100_000]) {
    const data = peakOn(rows);
    const { Stima } = await race({ Stima: () => stimaLap(REQUEST, data) }, { rounds: 3 });
    console.log(`\nThe whole posterior on ${rows.toLocaleString('en-US')} rows: ${milliseconds(Stima)}`);
  }
}

function peakOn(rows: number): Arrays {
  const normal = randomNormal.source(randomLcg(0.9))();
  const x = Float64Array.from({ length: rows }, (_, row) => (100 * row) / rows);
  const y = x.map((at) => 50 * Math.exp(-((at - 42) ** 2) / 72) + 10 + 3 * normal());
  return { x, y, error: x.map(() => 3) };
}
