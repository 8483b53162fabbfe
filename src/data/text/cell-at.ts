import type { CellPlace } from '../table';
import { fieldsOf } from './fields';
import type { Layout } from './layout';
import { nonDataKind, uncomment } from './non-data';
import { splitRow } from './split';
import { walkValues } from './values';

/** The column at a position. `line` and `character` count from 1. Undefined on titles, comments and the like. */
export function cellAt(layout: Layout, lineText: string, line: number, character: number): CellPlace | undefined {
  const { rules, headerLine, firstLine, columns, columnLines = [] } = layout;
  const header = line === headerLine;
  if (!header && line < firstLine) return undefined;
  const offset = character - 1;
  const at = (places: Omit<CellPlace, 'header'>[]): CellPlace | undefined => {
    const place = places.find(({ column, start, end }) => column >= 0 && start <= offset && offset <= end);
    return place && place.column < columns.length ? { ...place, header } : undefined;
  };

  if (rules.kind === 'list') {
    // One line does not show the keys above it, so it tells the column only where no other reaches it.
    const reaching = columnLines.flatMap(([first, last], i) =>
      first <= line && line <= last && columns[i].numeric ? [i] : [],
    );
    const column = columns.length === 1 ? 0 : reaching.length === 1 ? reaching[0] : -1;
    const places: Omit<CellPlace, 'header'>[] = [];
    walkValues(lineText, rules, ({ start, end, reason }) => reason ?? places.push({ column, start, end }));
    return at(places);
  }
  if (rules.kind === 'log') {
    const fields = fieldsOf(lineText, rules);
    return at(fields.map(({ key, start, end }) => ({ column: rules.keys.indexOf(key), start, end })));
  }
  if (!header && nonDataKind(lineText, rules.comments)) return undefined;
  const text = header && nonDataKind(lineText, true) === 'comment' ? uncomment(lineText) : lineText;
  const { bounds, cells } = splitRow(text, rules);
  if (!header || (cells.length >= rules.width && rules.separator !== ' '))
    return at(bounds.map(([start, end], column) => ({ column, start, end })));
  // The names of such a header need not be one for each field, so each is looked for in turn.
  let from = 0;
  return at(
    columns.flatMap(({ name }, column) => {
      const start = text.indexOf(name, from);
      return start < 0 ? [] : [{ column, start, end: (from = start + name.length) }];
    }),
  );
}
