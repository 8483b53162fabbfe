import type { ColumnInfo } from '../protocol/reading';
import { isName, isOutOfReach, readCell, readTruth, type Numeral } from './cells/cell';
import { weigh, type Evidence, type Sighting } from './cells/syntax';
import { readTime } from './cells/time';
import { dimensionOf } from './cells/units';
import { tallyOf } from './commonest';

/** A column's first cells. */
export interface ColumnHead {
  /** Blank if it has none. */
  name: string;
  cells: Sighting[];
  /** From a units row. */
  unit?: string;
  /** It only names or numbers the rows. */
  isIndex?: boolean;
}

/** Describes columns by their first cells, and gives each a name of its own. */
export function describeColumns(heads: ColumnHead[]): { columns: ColumnInfo[]; evidence: Evidence[] } {
  const names = heads.map(
    ({ name }, index) => name.replace(/\s+/g, ' ') || (heads.length === 1 ? 'Values' : `Column ${index + 1}`),
  );
  const counts = tallyOf(names);
  const taken = new Set(names);
  const described = heads.map((head, index) => {
    // Columns of the same name all get their position, so that the bare name picks none of them.
    let name = names[index];
    if (counts.get(name) !== 1) while (taken.has(name)) name += ` (${index + 1})`;
    taken.add(name);
    return describe({ ...head, name });
  });
  return { columns: described.map(([column]) => column), evidence: described.map(([, evidence]) => evidence) };
}

/** What a column's first values show. */
export function traitsOf(values: number[]): Pick<ColumnInfo, 'counts' | 'min' | 'max' | 'rising'> {
  return {
    counts: values.length > 0 && values.every((value) => Number.isInteger(value) && value >= 0),
    min: Math.min(...values),
    max: Math.max(...values),
    rising: values.length > 1 && values.every((value, i) => i === 0 || value > values[i - 1]),
  };
}

function describe({ name, cells, unit, isIndex }: ColumnHead): [ColumnInfo, Evidence] {
  const read = cells.map(({ line, text }) => ({ line, text, cell: readCell(text) }));
  const filled = read.filter(
    ({ text, cell }) => cell.kind !== 'missing' && !(cell.kind === 'word' && isOutOfReach(text)),
  );
  const numeralsBy = (numeralOf: (cell: (typeof read)[number]) => Numeral | undefined): Parameters<typeof weigh>[0] =>
    filled.flatMap((each) => {
      const numeral = numeralOf(each);
      return numeral ? [{ line: each.line, text: each.text, numeral }] : [];
    });
  const numbers = numeralsBy(({ cell }) => (cell.kind === 'number' ? cell : undefined));
  const stamps = numeralsBy(({ text, cell }) => (cell.kind === 'unreadable' ? readTime(text) : undefined));
  const labels = [...new Set(filled.map(({ text }) => text))];
  const common = {
    name,
    distinct: new Set(cells.map(({ text }) => text)).size,
    seen: cells.length,
    ...(labels.length <= 2 && { labels }),
  };
  const traitsIn = (numerals: typeof numbers, { proof }: Evidence): ReturnType<typeof traitsOf> =>
    traitsOf(numerals.map(({ numeral }) => numeral[proof?.mark ?? '.']));

  if (2 * stamps.length > filled.length) {
    const holds = (['datetime', 'date'] as const).find((kind) => stamps.some(({ numeral }) => numeral.unit === kind));
    const evidence = weigh(stamps);
    return [{ ...common, numeric: false, holds: holds ?? 'clock', ...traitsIn(stamps, evidence) }, evidence];
  }
  const truths = filled.map(({ text }) => readTruth(text));
  if (truths.length > 0 && !truths.some(Number.isNaN))
    return [{ ...common, numeric: false, holds: 'truth', ...traitsOf(truths) }, {}];

  const evidence = weigh(numbers);
  const dimension = dimensionOf(evidence.first?.unit ?? '');
  // Labels such as 1a, 2b and 3rd read as numbers, but not as numbers of one unit.
  const alike = numbers.filter(({ numeral }) => dimensionOf(numeral.unit) === dimension).length;
  // Nor are <18 and 65+ numbers beside 18-65.
  const names = filled.filter(({ text, cell }) => isName(text, cell) || /^\d+ ?[-–] ?\d+$/.test(text)).length;
  const censored = numbers.filter(({ numeral }) => numeral.censored).length;
  const numeric = !isIndex && alike > 0 && 2 * (names > 0 ? alike - censored : alike) >= numbers.length + names;
  const shownUnit = (numeric && evidence.first?.unit) || unit;
  const info: ColumnInfo = {
    ...common,
    numeric,
    ...traitsIn(numeric ? numbers : [], evidence),
    ...(shownUnit && { unit: shownUnit }),
    ...(censored > 0 && { censored: true }),
    ...(numbers.some(({ numeral }) => numeral.error) && { hasErrors: true }),
  };
  return [info, evidence];
}
