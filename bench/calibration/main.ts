import { parseArgs } from 'node:util';
import { printTable } from '../print';
import { EXAMPLES, familyRates, type Example, type Trials } from './families';
import { lineRates } from './line';
import type { Rates } from './rates';

const POINTS = [10, 30, 100, 299, 300, 1000, 3000, 10_000];
const MEANS: [number, number][] = [
  [0.1, 0.1],
  [0.1, 1],
  [1, 5],
  [3, 8],
  [10, 15],
  [0.1, 60],
  [60, 60],
];

const TABLES: Record<string, (trials: number) => void> = {
  line(trials) {
    const cell = ({ rejected, covered }: Rates): string => `${percent(rejected)} / ${percent(covered.slope)}`;
    printTable(
      'Poisson line: % of true lines rejected at 5% / % of 95% slope intervals that cover',
      ['Points', ...MEANS.map(([first, last]) => (first === last ? `Means ${first}` : `${first} to ${last}`))],
      POINTS.map((points) => [String(points), ...MEANS.map((means) => cell(lineRates(points, means, trials)))]),
    );
  },

  coverage(trials) {
    const rows = EXAMPLES.map((example) => {
      const { percentile, probabilityAbove, ...own } = familyRates(example, { n: 50, trials, percentile: 99 }).covered;
      return [
        titleOf(example),
        Object.values(own).map(percent).join(', '),
        percent(percentile),
        percent(probabilityAbove),
      ];
    });
    printTable(
      '% of 95% intervals that cover, n = 50',
      ['Family', 'Parameters', '99th percentile', 'P above it'],
      rows,
    );
  },

  tests(trials) {
    const round = (value: number): number => Number(value.toPrecision(2));
    const columns: Record<string, Omit<Trials, 'trials'>> = {
      'n = 10': { n: 10 },
      '50': { n: 50 },
      '1,000': { n: 1000 },
      '50, two digits': { n: 50, record: round },
      '1,000, two digits': { n: 1000, record: round },
    };
    const rows = EXAMPLES.map((example) => [
      titleOf(example),
      ...Object.values(columns).map((column) => percent(familyRates(example, { ...column, trials }).rejected)),
    ]);
    printTable('% of true families rejected at 5%', ['Family', ...Object.keys(columns)], rows);
  },
};

// Usage: tsx bench/calibration/main.ts [line] [coverage] [tests] [--trials 2000]
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { trials: { type: 'string', default: '2000' } },
});
for (const name of positionals.length > 0 ? positionals : Object.keys(TABLES)) TABLES[name](Number(values.trials));

function titleOf({ family, parameters }: Example): string {
  return `${family} (${parameters.join(', ')})`;
}

function percent(share: number): string {
  return (100 * share).toFixed(1);
}
