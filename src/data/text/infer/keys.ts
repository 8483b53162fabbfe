import type { Sighting } from '../../cells/syntax';
import { tallyOf } from '../../commonest';
import { describeColumns } from '../../describe';
import { INDEX } from '../fields';
import type { Layout } from '../layout';
import { cellOfValue, STEP } from '../values';

/** A column for each key. It is named by the end of its path where no other has that end. */
export function describeKeys(cellsByKey: [key: string, cells: Sighting[]][]): Pick<Layout, 'columns' | 'evidence'> {
  const parsed = cellsByKey.map(([key]) => key.split(INDEX));
  const paths = [...new Set(parsed.map(([path]) => path))];
  const endOf = (path: string): string => path.slice(path.lastIndexOf(STEP) + 1);
  const sharingEnd = tallyOf(paths.map(endOf));
  const sharingPath = tallyOf(parsed.map(([path]) => path));
  const heads = parsed.map(([path, index], i) => {
    const full = path.replaceAll(STEP, '.');
    const name = sharingEnd.get(endOf(path)) === 1 ? endOf(path) : full;
    const place = index !== undefined && sharingPath.get(path) !== 1 ? ` ${Number(index) + 1}` : '';
    return {
      name: name ? name + place : place ? `Column${place}` : 'Values',
      full: full + place,
      cells: cellsByKey[i][1].map(({ line, text }) => ({ line, text: cellOfValue(text) })),
    };
  });
  const { columns, evidence } = describeColumns(heads);
  return {
    columns: columns.map((column, i) => (/[. ]/.test(heads[i].full) ? { ...column, path: heads[i].full } : column)),
    evidence,
  };
}
