import { answerOf } from '../gaussian';
import { Peers } from '../peers';
import { timed, type Lap } from '../race';
import { raceShapes } from '../shapes';
import { runCli } from '../stima';

/** A CSV file to the mean and variance of one column, from the start of a new process. */
export async function run(): Promise<void> {
  await raceShapes('CSV file to gaussian, in a new process', withCli, (...call) => Peers.once('csv', ...call), {
    rounds: 3,
    warmUps: 0,
  });
}

/** Up to a million rows the CLI would add percentiles, which the peers are not asked for. */
function withCli(file: string, by?: string): Promise<Lap> {
  return timed(() =>
    answerOf(runCli(['gaussian', file, '--x', 'x', '--percentiles', 'false', ...(by ? ['--by', by] : [])])),
  );
}
