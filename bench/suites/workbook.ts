import { existsSync, statSync } from 'node:fs';
import { dataPath } from '../data';
import { answerOf } from '../gaussian';
import { Peers } from '../peers';
import { megabytes, printRaces } from '../print';
import { race, timed } from '../race';
import { runCli } from '../stima';

const ROWS = 100_000;

/** A workbook to the mean and variance of one column, from the start of a new process. */
export async function run(): Promise<void> {
  const file = await workbookFile();
  const times = await race(
    {
      Stima: () => timed(() => answerOf(runCli(['gaussian', file, '--x', 'x']))),
      'pandas with openpyxl': () => Peers.once('workbook', 'with_openpyxl', file),
    },
    { rounds: 2, warmUps: 0 },
  );
  const name = `100,000 rows of 6 columns, ${megabytes(statSync(file).size)}`;
  printRaces('A workbook to gaussian, in a new process', { [name]: times });
}

async function workbookFile(): Promise<string> {
  const file = dataPath(`book-${ROWS}.xlsx`);
  if (!existsSync(file)) await Peers.once('workbook', 'write', file, ROWS);
  return file;
}
