import { rollup } from 'd3-array';
import type { ColumnInfo } from '../../result/reading';
import { readCell } from '../cells/cell';
import { weigh, type Evidence, type Sighting } from '../cells/syntax';
import { dimensionOf } from '../cells/units';
import type { Layout } from '../layout';
import { isName } from './header';

/** A column's first cells. */
export interface Glimpse {
  /** Blank if it has none. */
  name: string;
  cells: Sighting[];
  /** From a units row. */
  unit?: string;
  /** It only names or numbers the rows. */
  isIndex?: boolean;
}

/** Describes columns by their first cells, and gives each a name of its own. */
export function describeColumns(glimpses: Glimpse[]): Pick<Layout, 'columns' | 'evidence'> {
  const names = glimpses.map(
    ({ name }, index) => name.replace(/\s+/g, ' ') || (glimpses.length === 1 ? 'Values' : `Column ${index + 1}`),
  );
  const counts = rollup(
    names,
    ({ length }) => length,
    (name) => name,
  );
  const taken = new Set(names);
  const described = glimpses.map((glimpse, index) => {
    // Namesakes all get their position, so that the bare name picks none of them.
    let name = names[index];
    if (counts.get(name) !== 1) while (taken.has(name)) name += ` (${index + 1})`;
    taken.add(name);
    return describe({ ...glimpse, name });
  });
  return { columns: described.map(([column]) => column), evidence: described.map(([, evidence]) => evidence) };
}

function describe({ name, cells, unit, isIndex }: Glimpse): [ColumnInfo, Evidence] {
  const read = cells.map(({ line, text }) => ({ line, text, cell: readCell(text) }));
  const numbers = read.flatMap(({ line, text, cell }) =>
    cell.kind === 'number' ? [{ line, text, numeral: cell }] : [],
  );
  const evidence = weigh(numbers);
  const dimension = dimensionOf(evidence.first?.unit ?? '');
  // Labels such as 1a, 2b and 3rd read as numbers, but not as numbers of one unit.
  const alike = numbers.filter(({ numeral }) => dimensionOf(numeral.unit) === dimension).length;
  const names = read.filter(({ text, cell }) => isName(text, cell)).length;
  const numeric = !isIndex && alike > 0 && 2 * alike >= numbers.length + names;
  const mark = evidence.proof?.mark ?? '.';
  const counts = numeric && numbers.every(({ numeral }) => Number.isInteger(numeral[mark]) && numeral[mark] >= 0);
  const distinct = new Set(cells.map(({ text }) => text)).size;
  const shownUnit = (numeric && evidence.first?.unit) || unit;
  return [{ name, numeric, counts, distinct, seen: cells.length, ...(shownUnit && { unit: shownUnit }) }, evidence];
}
