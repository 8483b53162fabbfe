import type { Reading } from '../../protocol/reading';
import type { Format } from '../../protocol/request';
import { isRefusal, type Refusal } from '../../protocol/result';
import type { Table } from '../table';
import { cellAt } from './cell-at';
import type { Threads } from './chunks';
import { spansOf } from './cuts';
import type { Document } from './documents';
import { withEnds, type Text } from './open';
import { TextPass } from './pass';
import { sectionsOf, type Search, type Section } from './sections';
import { select } from './selection';

/** The tables of a document, or of what the format selects in it. `whole` gives those of all of it. */
export async function textTables(
  document: Document,
  key: string,
  search: Search,
  whole: () => Promise<Section[] | Refusal>,
): Promise<Table[] | Refusal> {
  const { format, control } = search;
  const spans = spansOf(format);
  let sections = await whole();
  let selected: number[] | undefined;
  if (spans) {
    const [first, last] = [spans[0]?.[0], spans.at(-1)?.[2] ?? 0];
    const holder = isRefusal(sections)
      ? undefined
      : sections.find(({ lines }) => lines[0] <= first && last - 2 <= lines[1]);
    const selection = await select(spans, holder?.text.layout, document.lines, control.signal);
    if ('text' in selection) {
      const { text, overrides } = selection;
      const decimal = format.decimal ?? overrides?.decimal;
      sections = await sectionsOf(text, { ...search, format: { ...format, ...overrides, decimal } });
    } else if (holder) {
      const { layout } = holder.text;
      const oddRow = first < (layout.oddRow?.line ?? 0) ? layout.oddRow : undefined;
      sections = [
        { ...holder, text: withEnds({ ...holder.text, format, layout: { ...layout, oddRow }, rows: selection.rows }) },
      ];
      selected = selection.selected;
    }
  }
  if (isRefusal(sections)) return sections;
  return sections.map(({ text, lines }, index, all): Table => {
    const label = lines[1] === Infinity ? `from line ${lines[0]}` : `lines ${lines[0]}–${lines[1]}`;
    const part = all.length > 1 ? { label, lines, format: { section: index + 1 } } : undefined;
    return { ...tableOf(text, `${key} ${lines.join()}`, search), selected, part };
  });
}

function tableOf(text: Text, key: string, { pool, tuning }: Threads): Table {
  const { layout, rows, format } = text;
  return {
    key,
    weight: 2 * key.length + 500 * layout.columns.length + ('bytes' in rows.source ? rows.source.bytes.length : 0),
    columns: layout.columns,
    reading: readingOf(text, format),
    cellAt: (lineText, line, character) => cellAt(layout, lineText, line, character),
    pass(plan) {
      const pass = new TextPass(text, plan, { pool, tuning });
      return (merger, control) => pass.run(merger, control);
    },
  };
}

function readingOf({ layout: { rules, headerLine, evidence, columns, passedOver } }: Text, format: Format): Reading {
  const proven = evidence.find(({ proof }, i) => proof && !columns[i].holds)?.proof?.mark;
  const decimal = (format.decimal === 'both' ? undefined : format.decimal) ?? proven ?? '.';
  const table = rules.kind === 'table' && {
    ...(rules.separator && { separator: rules.separator }),
    header: headerLine !== undefined,
  };
  return { layout: rules.kind, ...table, decimal, used: [], skipped: 0, passedOver, preview: [] };
}
