import { parseArgs } from 'node:util';
import { printTable } from '../print';
import { CENSORED, DENSITIES } from './events';
import type { Experiment } from './experiments';
import { EXAMPLES, familyRates, type Example, type Trials } from './families';
import { lineRates } from './line';
import { ERRORS_IN_X, GIVEN } from './measured';
import { FROM_PRIORS, ranksOf } from './posteriors';
import { experimentRates, type Rates } from './rates';
import { runRates } from './runs';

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

const RUN_SIZES = [
  [5, 5],
  [10, 10],
  [40, 40],
  [500, 500],
  [2, 100],
  [3, 100],
  [5, 100],
];

const TABLES: Record<string, (trials: number) => void | Promise<void>> = {
  'errors-in-x': (trials) => printRates('Errors in x', ERRORS_IN_X, trials),
  given: (trials) => printRates('Measured inputs', GIVEN, trials),
  censored: (trials) => printRates('Half censored', CENSORED, trials),
  density: (trials) => printRates('Typed densities', DENSITIES, trials),

  async posterior(trials) {
    const rows: string[][] = [];
    for (const [title, experiment] of Object.entries(FROM_PRIORS))
      for (const [name, { sampled, covered, tenths, pValue }] of Object.entries(await ranksOf(experiment, trials)))
        rows.push([title, name, String(sampled), percent(covered), tenths.join(' '), pValue.toFixed(2)]);
    printTable(
      'Parameters drawn from the prior',
      ['Model', 'Parameter', 'Posteriors', '% covered', 'Ranks by tenth', 'p of uniform ranks'],
      rows,
    );
  },

  runs(trials) {
    const rows = RUN_SIZES.map((sizes) => {
      const { covered, rejected } = runRates(sizes, trials);
      return [sizes.join(' and '), percent(covered.ratio), percent(rejected)];
    });
    printTable('Two runs with no change', ['Repeats', '% of 95% intervals that cover', '% rejected at 5%'], rows);
  },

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
      'n = 50': { n: 50 },
      'n = 1,000': { n: 1000 },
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

// Usage: tsx bench/calibration/main.ts [TABLE…] [--trials 2000]
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { trials: { type: 'string', default: '2000' } },
});
void print(positionals.length > 0 ? positionals : Object.keys(TABLES), Number(values.trials));

async function print(names: string[], trials: number): Promise<void> {
  for (const name of names) await TABLES[name](trials);
}

async function printRates(title: string, experiments: Record<string, Experiment>, trials: number): Promise<void> {
  const rows: string[][] = [];
  for (const [name, experiment] of Object.entries(experiments)) {
    const { covered, rejected } = await experimentRates(experiment, trials);
    const shares = Object.entries(covered).map(([estimate, share]) => `${estimate} ${percent(share)}`);
    rows.push([name, shares.join(', '), rejected > 0 ? percent(rejected) : '']);
  }
  printTable(title, ['Experiment', '% of 95% intervals that cover', '% rejected at 5%'], rows);
}

function titleOf({ family, parameters }: Example): string {
  return `${family} (${parameters.join(', ')})`;
}

function percent(share: number): string {
  return (100 * share).toFixed(1);
}
