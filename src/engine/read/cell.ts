import { asideIn, uncomment } from '../../table/asides';
import { tokensOf } from '../../table/list';
import { fieldsOf } from '../../table/log';
import { splitRow } from '../../table/split';
import type { Table } from './table';

/** A cell in a line. `start` and `end` are offsets in the line, from 0. */
export interface CellPlace {
  column: number;
  start: number;
  end: number;
  header: boolean;
}

/** The column at a position. `line` and `character` count from 1. Undefined on titles, comments and the like. */
export function cellAt(table: Table, lineText: string, line: number, character: number): CellPlace | undefined {
  if (!('found' in table)) return undefined;
  const { rules, headerLine, firstLine } = table.found;
  const header = line === headerLine;
  if (!header && line < firstLine) return undefined;
  const offset = character - 1;
  const at = (places: Omit<CellPlace, 'header'>[]): CellPlace | undefined => {
    const place = places.find(({ column, start, end }) => column >= 0 && start <= offset && offset <= end);
    return place && place.column < table.columns.length ? { ...place, header } : undefined;
  };

  if (rules.kind === 'list') {
    return at([...tokensOf(lineText, rules)].map(({ start, end, aside }) => ({ column: aside ? -1 : 0, start, end })));
  }
  if (rules.kind === 'log') {
    const fields = fieldsOf(lineText, new Set(rules.anchors));
    return at(fields.map(({ key, start, end }) => ({ column: rules.keys.indexOf(key), start, end })));
  }
  if (!header && asideIn(lineText, rules.comments)) return undefined;
  const text = header && asideIn(lineText, true) === 'comment' ? uncomment(lineText) : lineText;
  const { bounds, cells } = splitRow(text, 0, rules);
  if (!header || (cells.length >= rules.width && rules.separator !== ' '))
    return at(bounds.map(([start, end], column) => ({ column, start, end })));
  // The names of such a header need not be one for each field, so each is looked for in turn.
  let from = 0;
  return at(
    table.columns.flatMap(({ name }, column) => {
      const start = text.indexOf(name, from);
      return start < 0 ? [] : [{ column, start, end: (from = start + name.length) }];
    }),
  );
}
