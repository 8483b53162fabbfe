import { statSync } from 'node:fs';
import { answerOf, gaussianLap } from '../gaussian';
import { Peers } from '../peers';
import { printRaces } from '../print';
import { race, timed, type Contenders, type Lap } from '../race';
import { runCli } from '../stima';
import { LONG_DIGITS, QUOTED, SHORT, tableFile, WIDE } from '../tables';

const PEERS = { polars: 'with_polars', DuckDB: 'with_duckdb', pandas: 'with_pandas' };

const WORK = [
  { title: '5 short columns', shape: SHORT },
  { title: 'The same, in 8 groups', shape: SHORT, by: 'site' },
  { title: '20 columns of 17 digits', shape: WIDE },
  { title: 'Quoted text', shape: QUOTED },
  { title: '1 column of 17 digits', shape: LONG_DIGITS },
];

/** A CSV file to the mean and variance of one column, against polars, DuckDB and pandas. */
export async function run(): Promise<void> {
  const warm: Record<string, Record<string, number>> = {};
  const cold: typeof warm = {};
  const peers = new Peers('csv');
  for (const { title, shape, by } of WORK) {
    const file = tableFile(shape);
    const name = `${title}, ${Math.round(statSync(file).size / 1e6)} MB`;
    const args = ['gaussian', file, '--x', 'x', ...(by ? ['--by', by] : [])];
    warm[name] = await race({ Stima: () => gaussianLap(file, by), ...rivals((call) => peers.call(call, file, by)) });
    cold[name] = await race(
      { Stima: () => timed(() => answerOf(runCli(args))), ...rivals((call) => inNewProcess(call, file, by)) },
      { rounds: 2, warmUps: 0 },
    );
  }
  peers.close();
  printRaces('CSV file to gaussian, warm', warm);
  printRaces('CSV file to gaussian, in a new process', cold);
}

function rivals(lap: (call: string) => Promise<Lap>): Contenders {
  return Object.fromEntries(Object.entries(PEERS).map(([name, call]) => [name, () => lap(call)]));
}

function inNewProcess(call: string, file: string, by?: string): Promise<Lap> {
  return timed(async () => {
    const peers = new Peers('csv');
    const { answer } = await peers.call(call, file, by);
    peers.close();
    return answer;
  });
}
