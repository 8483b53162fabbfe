import type { PassedOver } from '../../result/reading';
import { passOver } from '../asides';
import type { Layout, TableRules } from '../layout';
import { headingOf, summaryClaim } from '../scan/row';
import { filledWidth } from '../split';
import type { Candidate } from './candidate';
import { describeColumns } from './columns';
import { unitIn } from './frame';
import type { Head, Row } from './rows';

/** The layout of the table that a candidate describes. */
export function tableLayout(candidate: Candidate, head: Head): Layout {
  const { dialect, header, units, names, body, fields, rowNames } = candidate;
  const usual = body.filter(({ cells }) => cells.length === fields);
  const filled = Math.max(1, ...usual.map(({ cells }) => filledWidth(cells)));
  // A short header leaves the rows with extra fields. Between blanks, it is the header that is hard to split.
  const named =
    names && (dialect.separator === ' ' ? fields : Math.max(filledWidth(names), Math.min(filled, names.length)));
  const width = named ?? filled;
  const numeric = Array.from({ length: width }, (_, column) => candidate.numeric[column] ?? false);
  const textColumn = numeric.findIndex(
    (isNumeric, column) => !isNumeric && usual.some(({ read }) => read[column]?.kind === 'word'),
  );
  const rules: TableRules = {
    kind: 'table',
    ...dialect,
    width,
    fields: filled > width ? width : Math.max(fields, width),
    headings: [header, units].flatMap((row) => (row ? [headingOf(row.cells)] : [])),
    numeric,
    labelColumns: textColumn > 0 ? [0, textColumn] : [0],
    comments: head.comments,
    irregular: dialect.cuts !== undefined && body.some(({ text }) => text.trim().split(/\s+/).length !== fields),
  };
  const claims = body.map(({ cells }) => summaryClaim(cells, rules));
  // The fast path only knows whole labels in the label columns.
  rules.irregular ||= claims.some((claim) => claim?.tentative);

  const rows = body.filter(
    ({ cells }, i) => claims[i]?.tentative !== false && !rules.headings.includes(headingOf(cells)),
  );
  const unitCells = units ? [...(rowNames ? [''] : []), ...units.cells] : [];
  const hasIndex = rowNames || isIndexed(candidate, head);
  const glimpses = numeric.map((_, column) => ({
    name: dialect.separator === ' ' && names?.length !== fields ? '' : (names?.[column]?.replace(/:$/, '') ?? ''),
    cells: rows.map(({ line, cells }) => ({ line, text: cells[column] ?? '' })),
    unit: unitIn(unitCells[column] ?? ''),
    isIndex: column === 0 && hasIndex,
  }));
  const above = units ?? header;
  const firstLine = body[0]?.line ?? (above ? above.line + 1 : 1);
  const passedOver = linesAbove(head, firstLine, header, units);
  return {
    rules,
    ...describeColumns(glimpses),
    firstLine,
    headerLine: header?.line,
    lastLine: lastLineOf(candidate),
    passedOver,
  };
}

/** A table gives way at a line without numbers that follows a blank line, or at two odd lines running. */
function lastLineOf({ body, fields, header }: Candidate): number | undefined {
  const isOdd = (row?: Row): boolean =>
    row !== undefined &&
    (row.cells.length !== fields || row.read.every(({ kind }) => kind === 'word' || kind === 'unreadable')) &&
    row.text !== header?.text;
  const index = body.findIndex(
    (row, i) => i > 0 && isOdd(row) && row.numbers === 0 && (row.afterBlank || isOdd(body[i + 1])),
  );
  return index > 0 ? body[index - 1].line : undefined;
}

/** Row numbers under a blank corner, or beside the values of a printed pandas series. */
function isIndexed({ names, body, fields }: Candidate, { lines }: Head): boolean {
  const isSeries = !names && fields === 2 && lines.some(({ text }) => text.includes('dtype: '));
  return isSeries || (names?.[0] === '' && fields > 1 && body.every(({ cells }) => /^\d+$/.test(cells[0])));
}

function linesAbove({ lines }: Head, firstLine: number, header?: Row, units?: Row): PassedOver[] {
  const passedOver: PassedOver[] = [];
  const headerLines = header ? header.text.split('\n').length : 0;
  lines.slice(0, firstLine - 1).forEach(({ text, aside }, index) => {
    const line = index + 1;
    if (header && line >= header.line && line < header.line + headerLines) return;
    const reason = aside ?? (line === units?.line ? 'units row' : /^"?sep=/i.test(text) ? 'separator line' : 'title');
    passOver(passedOver, { line, lastLine: line, reason, text });
  });
  return passedOver;
}
