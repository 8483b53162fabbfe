import { randomLcg, randomNormal } from 'd3-random';
import { fileOf, reading, stimaLap, withEnds } from '../arrays';
import { Peers } from '../peers';
import { milliseconds, printRaces } from '../print';
import { race } from '../race';

/** Errors in both x and y against iminuit, and many groups with a parameter in common. */
export async function run(): Promise<void> {
  const peers = new Peers('lab');
  const races: Record<string, Record<string, number>> = {};
  // V8 compiles Stima's code as it runs, whereas the peer's loop is compiled beforehand.
  for (const [when, warmUps] of [
    ['first calls', 4],
    ['after 100 calls', 100],
  ] as const) {
    races[`Straight line, ${when}`] = await withErrorsInX(peers, 'line', (x) => 2 * x + 1, { m: 1.5, q: 2 }, warmUps);
    races[`Decay, ${when}`] = await withErrorsInX(
      peers,
      'exponential-background',
      (x) => 80 * Math.exp(-x / 3) + 5,
      { A: 60, tau: 4, B: 3 },
      warmUps,
    );
  }
  peers.close();
  printRaces('Errors in x and y on 10,000 points, from the same start, with profile intervals', races);

  const normal = randomNormal.source(randomLcg(0.4))();
  const by = Float64Array.from({ length: 200 * 12 }, (_, row) => Math.floor(row / 12));
  const x = by.map((_, row) => 0.02 * 1.5 ** (row % 12));
  const y = x.map((at, row) => ((150 + by[row] / 2) * at) / (0.1 + at) + 5 * normal());
  const options = { preset: 'michaelis-menten', shared: ['Km'] };
  const request = { model: 'curve', columns: { x: 'x', y: 'y', by: 'by' }, options };
  const { Stima } = await race({ Stima: () => stimaLap(request, { x, y, by }) });
  console.log(`\n200 groups of 12 that share Km, with no start: ${milliseconds(Stima)}`);
}

async function withErrorsInX(
  peers: Peers,
  preset: string,
  truth: (x: number) => number,
  start: Record<string, number>,
  warmUps: number,
): Promise<Record<string, number>> {
  const normal = randomNormal.source(randomLcg(0.3))();
  const exact = Float64Array.from({ length: 10_000 }, (_, row) => row / 1000);
  const [sx, sy] = [exact.map((at) => 0.02 + at / 500), exact.map((_, row) => 0.3 + (row % 5) / 20)];
  const x = exact.map((at, row) => at + sx[row] * normal());
  const y = exact.map((at, row) => truth(at) + sy[row] * normal());
  await peers.call('prepare', fileOf(`lab-${preset}`, { x, y, sx, sy }), preset);
  const prepare = { errors: { x: 'sx', y: 'sy' } };
  const request = { model: 'curve', columns: { x: 'x', y: 'y' }, prepare, options: { preset, start } };
  return race(
    {
      Stima: () => stimaLap(request, { x, y, sx, sy }, reading(Object.keys(start), withEnds)),
      'iminuit with numba and minos': () => peers.call('with_iminuit', start),
    },
    { rounds: 10, warmUps, tolerance: 1e-3 },
  );
}
