import { statSync } from 'node:fs';
import { megabytes, printRaces } from './print';
import { race, type Lap, type Rules } from './race';
import { LONG_DIGITS, QUOTED, SHORT, tableFile, WIDE } from './tables';

/** The functions of suites/csv.py, by the name of the peer. */
const PEERS = { polars: 'with_polars', DuckDB: 'with_duckdb', pandas: 'with_pandas' };

const WORK = [
  { title: '5 short columns', shape: SHORT },
  { title: 'The same, in 8 groups', shape: SHORT, by: 'site' },
  { title: '20 columns of 17 digits', shape: WIDE },
  { title: 'Quoted text', shape: QUOTED },
  { title: '1 column of 17 digits', shape: LONG_DIGITS },
];

/** Races Stima against each peer on five shapes of CSV file, and prints the table. */
export async function raceShapes(
  heading: string,
  own: (file: string, by?: string) => Promise<Lap>,
  peer: (call: string, file: string, by?: string) => Promise<Lap>,
  rules: Rules,
): Promise<void> {
  const races: Record<string, Record<string, number>> = {};
  for (const { title, shape, by } of WORK) {
    const file = tableFile(shape);
    const peers = Object.entries(PEERS).map(([name, call]) => [name, () => peer(call, file, by)] as const);
    const name = `${title}, ${megabytes(statSync(file).size)}`;
    races[name] = await race({ Stima: () => own(file, by), ...Object.fromEntries(peers) }, rules);
  }
  printRaces(heading, races);
}
