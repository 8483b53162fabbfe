import { statSync } from 'node:fs';
import { gaussianLap } from '../gaussian';
import { megabytes, milliseconds, printTable, ratio } from '../print';
import { race } from '../race';
import { SHORT, tableFile, type Style } from '../tables';

const STYLES: Record<string, Style> = {
  Clean: {},
  'Semicolons and decimal commas': { separator: ';', decimal: ',' },
  Tabs: { separator: '\t' },
  CRLF: { lineEnd: '\r\n' },
  Exponents: { exponents: true },
  '10% missing': { missing: 0.1 },
  Spaces: { separator: ' ' },
};

/** The same table saved in other ways, against the clean file. */
export async function run(): Promise<void> {
  const files = Object.entries(STYLES).map(([name, style]) => [name, tableFile(SHORT, style)]);
  // Only the file with gaps holds other numbers, and its count of them is left out of the comparison.
  const lap = async (file: string): ReturnType<typeof gaussianLap> => {
    const { ms, answer } = await gaussianLap(file);
    return { ms, answer: answer.slice(1) };
  };
  const times = await race(Object.fromEntries(files.map(([name, file]) => [name, () => lap(file)])), {
    tolerance: 1e-3,
  });
  const rows = files.map(([name, file]) => [
    name,
    megabytes(statSync(file).size),
    milliseconds(times[name]),
    ratio(times[name] / times.Clean),
  ]);
  printTable('The 5 short columns saved in other ways', ['', 'Size', 'Time', 'Of the clean time'], rows);
}
