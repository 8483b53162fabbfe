import { answerOf } from '../gaussian';
import { Peers } from '../peers';
import { timed, type Lap } from '../race';
import { raceShapes } from '../shapes';
import { runCli } from '../stima';

/** A CSV file to the mean and variance of one column, from the start of a new process. */
export async function run(): Promise<void> {
  await raceShapes('CSV file to gaussian, in a new process', withCli, withPython, { rounds: 2, warmUps: 0 });
}

function withCli(file: string, by?: string): Promise<Lap> {
  return timed(() => answerOf(runCli(['gaussian', file, '--x', 'x', ...(by ? ['--by', by] : [])])));
}

function withPython(call: string, file: string, by?: string): Promise<Lap> {
  return timed(async () => {
    const peers = new Peers('csv');
    const { answer } = await peers.call(call, file, by);
    peers.close();
    return answer;
  });
}
