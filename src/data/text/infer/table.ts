import { max, range } from 'd3-array';
import { mentionsTotal } from '../../cells/summary-words';
import type { PassedOver } from '../../../protocol/reading';
import { passOver } from '../non-data';
import type { Layout, TableRules } from '../layout';
import { commentedRow, headingOf, summaryClaim } from '../scan/row';
import { filledWidth } from '../split';
import type { Candidate } from './candidate';
import { describeColumns, type ColumnHead } from '../../describe';
import { oddFirstRow, unitIn } from './header';
import type { Head, Row } from './rows';

/** The layout of the table that a candidate describes. */
export function tableLayout(candidate: Candidate, head: Head): Layout {
  const { header, units, body } = candidate;
  const rules = rulesOf(candidate, head);
  const above = (units ?? header)?.line ?? 0;
  let firstLine = body[0]?.line ?? above + 1;
  // Lines above the first row that start like comments may be rows, which the scanner decides.
  for (let line = firstLine - 1; line > above && head.lines[line - 1].nonData; line--)
    if (
      (header || !rules.numeric[0]) &&
      head.lines[line - 1].nonData === 'comment' &&
      commentedRow(head.lines[line - 1].text, rules)
    )
      firstLine = line;
  const odd = body.length > 0 ? oddFirstRow(body, candidate) : undefined;
  return {
    rules,
    ...describeColumns(headsOf(candidate, rules, head)),
    firstLine,
    headerLine: header?.line,
    oddRow:
      odd && (!header || odd.cells[0] === '' || !rules.numeric[0]) ? { line: odd.line, text: odd.text } : undefined,
    lastLine: lastLineOf(candidate),
    passedOver: linesAbove(head, firstLine, candidate),
  };
}

function rulesOf(candidate: Candidate, { comments }: Head): TableRules {
  const { dialect, header, units, names, body, fields } = candidate;
  const usual = body.filter(({ cells }) => cells.length === fields);
  const filled = max(usual, ({ cells }) => filledWidth(cells)) || 1;
  let width = filled;
  // A short header leaves the rows with extra fields. Between blanks, it is the header that is hard to split.
  if (names) width = dialect.separator === ' ' ? fields : Math.max(filledWidth(names), Math.min(filled, names.length));
  width ||= 1;
  const numeric = range(width).map((column) => candidate.numeric[column] ?? false);
  const hasWords = (column: number): boolean => usual.some(({ read }) => read[column]?.kind === 'word');
  const firstText = numeric.findIndex((isNumeric, column) => column > 0 && !isNumeric && hasWords(column));
  const needsCuts = !!dialect.cuts && body.some(({ text }) => text.trim().split(/\s+/).length !== fields);
  const rules: TableRules = {
    kind: 'table',
    ...dialect,
    width,
    fields: filled > width ? width : Math.max(fields, width),
    headings: [header, units].flatMap((row) => (row ? [headingOf(row.cells)] : [])),
    numeric,
    labelColumns: firstText > 0 ? [0, firstText] : [0],
    // At least four rows in five have a label.
    labelled: width > 1 && !numeric[0] && 5 * usual.filter(({ cells }) => cells[0] !== '').length >= 4 * usual.length,
    comments,
    outerBars: dialect.framed ? [/^\s*\|/, /\|\s*$/].map((bar) => Number(bar.test(usual[0]?.text ?? ''))) : undefined,
    multiline: body.some(({ text }) => text.includes('\n')),
    cutsLast: !needsCuts,
    irregular: needsCuts,
  };
  // The fast path knows only labels that are a summary word and nothing else.
  rules.irregular ||= body.some(({ cells }) => summaryClaim(cells, rules)?.tentative && cells.some(mentionsTotal));
  return rules;
}

function headsOf(candidate: Candidate, rules: TableRules, head: Head): ColumnHead[] {
  const { units, body, fields, rowNames } = candidate;
  const isData = ({ cells }: Row): boolean =>
    summaryClaim(cells, rules)?.tentative !== false && !rules.headings.includes(headingOf(cells));
  const data = body.filter(isData);
  const rows = data.length > 0 ? data : body;
  const names = rules.separator === ' ' && candidate.names?.length !== fields ? [] : (candidate.names ?? []);
  const lacking = rowNames && units ? fields - units.cells.length : 0;
  return range(rules.width).map((column) => ({
    name: names[column]?.replace(/:$/, '') ?? '',
    cells: rows.map(({ line, cells }) => ({ line, text: cells[column] ?? '' })),
    unit: unitIn(units?.cells[column - lacking] ?? ''),
    isIndex: column === 0 && (rowNames || isIndexed(candidate, head)),
  }));
}

/** Row numbers under a blank corner, beside the values of a printed pandas series, or of a numbered list. */
function isIndexed({ names, body, fields }: Candidate, { lines }: Head): boolean {
  const isSeries = !names && fields === 2 && lines.some(({ text }) => text.includes('dtype: '));
  const isNumberedList = !names && fields > 1 && body.every(({ cells }, i) => cells[0] === `${i + 1}.`);
  return (
    isSeries || isNumberedList || (names?.[0] === '' && fields > 1 && body.every(({ cells }) => /^\d+$/.test(cells[0])))
  );
}

/** A table gives way at a line of words that follows a blank line, or that another odd line follows. */
function lastLineOf({ body, fields, header }: Candidate): number | undefined {
  const isOdd = (row?: Row): boolean =>
    row !== undefined &&
    row.text !== header?.text &&
    (row.cells.length !== fields || row.read.every(({ kind }) => kind === 'word' || kind === 'unreadable'));
  const index = body.findIndex((row, i) => row.numbers === 0 && isOdd(row) && (row.afterBlank || isOdd(body[i + 1])));
  return index > 0 ? body[index - 1].line : undefined;
}

function linesAbove({ lines }: Head, firstLine: number, { header, units }: Candidate): PassedOver[] {
  const passedOver: PassedOver[] = [];
  const headerLines = header ? range(header.line, header.line + header.text.split('\n').length) : [];
  lines.slice(0, firstLine - 1).forEach(({ text, nonData }, index) => {
    const line = index + 1;
    const reason = nonData ?? (line === units?.line ? 'units row' : /^"?sep=/i.test(text) ? 'separator line' : 'title');
    if (!headerLines.includes(line)) passOver(passedOver, { line, lastLine: line, reason, text });
  });
  return passedOver;
}
