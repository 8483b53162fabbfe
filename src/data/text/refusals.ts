import type { ColumnInfo } from '../../protocol/reading';
import { TO_THE_END, type Format } from '../../protocol/request';
import { refuse, type Fix, type Refusal } from '../../protocol/result';
import { grouped, listed } from '../../protocol/words';
import type { SummaryRow, Trouble } from '../batch';
import { isFormula, isOutOfReach, readCell, type DecimalMark } from '../cells/cell';
import type { Evidence, Sighting, Syntax } from '../cells/syntax';
import { readTime } from '../cells/time';
import { LIMITS } from '../limits';
import { AS_WINDOWS_1252 } from '../reduce/labels';
import { excerpt } from './non-data';

/** The rows that cannot be read: how many of how many, and the first that differ. */
export interface Troubles {
  count: number;
  rows: number;
  first: Trouble[];
  /** False if the scan stopped early. */
  isCounted: boolean;
}

/** A column as a message about one of its cells needs it. */
interface Culprit {
  column: ColumnInfo;
  position: number;
  evidence: Evidence;
  syntax: Syntax;
}

export const KEEP_SUMMARY_ROWS: Fix = { label: 'Read as data', format: { keepSummaryRows: true } };
const MARK_NAMES: Record<DecimalMark, string> = { '.': 'point', ',': 'comma' };

/** Refuses the first row that cannot be read. Skipping comes last, and only where it leaves most of the data. */
export function troubleRefusal(troubles: Troubles, firstLine: number, format: Format, culprit?: Culprit): Refusal {
  const { count, rows, first, isCounted } = troubles;
  const [trouble] = first;
  const { kind, line, text, isApart } = trouble;
  if (kind === 'commented-row') {
    const fixes = [
      { label: 'Read as data', format: { comments: false } },
      { label: 'It is a comment', format: { comments: true } },
    ];
    return refuse(kind, describeTrouble(trouble), { line, fixes });
  }
  const fixes = culprit ? fixesForCell(first, format, culprit) : [];
  if (line > firstLine && (isApart || /\p{L}{3} .*\d|\d.* \p{L}{3}/u.test(text)) && !fixes.length)
    fixes.push({ label: `Stop at line ${line - 1}`, format: { lines: [firstLine, line - 1] } });
  const what = kind === 'cell' ? 'cell' : 'row';
  const label = !isCounted
    ? `Skip the unreadable ${what}s`
    : count === 1
      ? `Skip this ${what}`
      : `Skip these ${count} ${what}s`;
  if (count < rows) fixes.push({ label: isApart ? `${label} and read on` : label, format: { skipUnreadable: true } });

  const others = count === 1 ? '' : ` ${isCounted ? count - 1 : 'Many'} more cannot be read either.`;
  const cell = readCell(text);
  const code = cell.kind === 'number' && cell.censored ? 'censored-cell' : `unreadable-${what}`;
  return refuse(code, describeTrouble(trouble, culprit) + others, { line, column: culprit?.position, fixes });
}

/** The ways to read a cell that keep its value. */
function fixesForCell(troubles: Trouble[], { missing = [], decimal }: Format, { syntax }: Culprit): Fix[] {
  const [{ text }] = troubles;
  const cell = readCell(text);
  if (text.includes('\ufffd')) return [AS_WINDOWS_1252];
  if (isOutOfReach(text)) {
    const words = [...new Set(troubles.map((each) => each.text).filter(isOutOfReach))];
    return [{ label: `Read ${listed(words)} as missing`, format: { missing: [...missing, ...words] } }];
  }
  if (cell.kind === 'number' && cell.censored)
    return [{ label: 'Fit a distribution, which uses limits', model: 'distribution' }];
  if (cell.kind !== 'number' || syntax.holds) return [];
  if (Number.isNaN(cell[syntax.mark]))
    return [
      decimal
        ? markFix(syntax.mark === '.' ? ',' : '.')
        : { label: 'Read both as decimal marks', format: { decimal: 'both' } },
    ];
  const isOneBare = !cell.unit || !syntax.unit;
  return isOneBare ? [{ label: 'Take the numbers as they stand', format: { ignoreUnits: true } }] : [];
}

/** Refuses at what ended a scan. */
export function fatalRefusal(trouble: Trouble, firstLine: number): Refusal {
  const { kind, line } = trouble;
  const above: Fix[] =
    line > firstLine
      ? [{ label: `Read lines ${firstLine} to ${line - 1}`, format: { lines: [firstLine, line - 1] } }]
      : [];
  const below: Fix = { label: `Read from line ${line} on`, format: { lines: [line, TO_THE_END] } };
  return refuse(kind, describeTrouble(trouble), { line, ...(kind === 'second-table' && { fixes: [...above, below] }) });
}

export function describeTrouble({ kind, line, text: whole }: Trouble, culprit?: Culprit): string {
  const text = excerpt(whole);
  switch (kind) {
    case 'cell':
      return `"${text}" on line ${line} ${culprit ? faultOf(whole, culprit) : 'is not a number'}.`;
    case 'extra-fields':
      return `The row on line ${line} has more fields than the table has columns: "${text}". A separator inside a cell needs quotes around the cell.`;
    case 'unaligned':
      return `The row on line ${line} is short of a cell, and its spacing does not show which: "${text}".`;
    case 'commented-row':
      return `"${text}" on line ${line} starts like a comment, but fits the table as a row.`;
    case 'quote':
      return `A quote that opens in the row on line ${line} is never closed: "${text}".`;
    case 'long-row':
      return `The row on line ${line} is longer than ${LIMITS.rowBytes / 2 ** 20} MB, the most that Stima reads.`;
    case 'second-table':
      return `Another table starts on line ${line}: "${text}". Select the rows of one table, or give their lines.`;
    case 'unequal-lists':
      return `The lists cannot be paired: ${whole}, on line ${line}.`;
  }
}

/** Refuses a number such as `1,234`, or a date such as 01/02/2024, that nothing in its column explains. */
export function doubtRefusal({ line, text }: Sighting, { name, holds }: ColumnInfo): Refusal {
  if (holds === 'clock') {
    const fixes: Fix[] = [
      { label: 'Minutes and seconds', format: { clock: 'm:ss' } },
      { label: 'Hours and minutes', format: { clock: 'h:mm' } },
    ];
    return refuse('clock-in-doubt', `"${text}" on line ${line} may be minutes and seconds, or hours and minutes.`, {
      line,
      fixes,
    });
  }
  if (holds) {
    const message = `"${text}" on line ${line} may have the day or the month first, and no date of "${name}" shows which.`;
    const fixes = [true, false].map((dayFirst) => ({
      label: `${dayFirst ? 'Day' : 'Month'} first`,
      format: { dayFirst },
    }));
    return refuse('date-in-doubt', message, { line, fixes });
  }
  const cell = readCell(text);
  const [decimal, other]: DecimalMark[] = text.includes(',') ? [',', '.'] : ['.', ','];
  const [small, large] = cell.kind === 'number' ? [cell[decimal], cell[other]] : [];
  const message =
    `"${text}" on line ${line} is ${small} if the ${MARK_NAMES[decimal]} is a decimal mark, and ${large} if it marks ` +
    `thousands. No cell of "${name}" shows which, so give the decimal mark.`;
  const thousands: Fix = { ...markFix(other), label: 'Read as thousands marks' };
  return refuse('mark-in-doubt', message, { line, fixes: [markFix(decimal), thousands] });
}

export function oddRowRefusal({ line, text }: Sighting, hasHeader: boolean): Refusal {
  const message = `The row "${excerpt(text)}" on line ${line} is unlike the rows below it. It may hold names or settings, and not data.`;
  const fixes: Fix[] = [
    hasHeader
      ? { label: 'Leave it out', format: { lines: [line + 1, TO_THE_END] } }
      : { label: 'It is the header', format: { header: true } },
    { label: 'Read as data', format: { header: hasHeader } },
  ];
  return refuse('odd-first-row', message, { line, fixes });
}

/** Asks about a row whose label and numbers disagree on whether it sums up the rows above. */
export function summaryRefusal({ line, text }: SummaryRow, matches: boolean): Refusal {
  const message = matches
    ? `The row "${excerpt(text)}" on line ${line} is the sum or the mean of the rows above it, but no label says so. It may be a total.`
    : `The row "${text}" on line ${line} is labelled as a summary, but does not match the rows above it. It may be data.`;
  const fixes = [{ label: 'Leave it out', format: { keepSummaryRows: false } }, KEEP_SUMMARY_ROWS];
  return refuse(matches ? 'unlabelled-summary' : 'summary-mismatch', message, {
    line,
    fixes: matches ? fixes : fixes.reverse(),
  });
}

export function tooManySummaries(): Refusal {
  const message = `More than ${grouped(LIMITS.summaryRows)} rows are labelled Total, Mean or the like.`;
  return refuse('too-many-summaries', message, { fixes: [KEEP_SUMMARY_ROWS] });
}

function markFix(decimal: DecimalMark): Fix {
  return { label: `Read as decimal ${MARK_NAMES[decimal]}s`, format: { decimal } };
}

function faultOf(text: string, { column: { name, holds }, evidence: { first, proof }, syntax }: Culprit): string {
  const cell = readCell(text);
  if (text.includes('\ufffd')) return 'has characters that are not UTF-8. The file may have another encoding';
  if (isOutOfReach(text))
    return 'stands for a value out of reach, such as one below a detection limit. Leaving such values out biases the result';
  if (isFormula(text))
    return 'is a formula whose result was not saved. Open the file in a spreadsheet and save it again';
  if (holds)
    return holds === 'truth'
      ? `is neither true nor false, as the rest of "${name}" is`
      : `is not a date or a time like the rest of "${name}"`;
  if (cell.kind !== 'number')
    return readTime(text)
      ? `is a date or a time, and "${name}" must hold numbers`
      : `cannot be read as a number of "${name}"`;
  if (cell.censored)
    return `gives only a limit: the value lies ${cell.censored > 0 ? 'above' : 'below'} it. Leaving such values out biases the result`;
  if (Number.isNaN(cell[syntax.mark])) {
    const witness = proof?.mark === syntax.mark ? `, as in "${proof.text}" on line ${proof.line}` : '';
    return `is not a number with a decimal ${MARK_NAMES[syntax.mark]}${witness}`;
  }
  return `is not in the same unit as "${first?.text}" on line ${first?.line}`;
}
