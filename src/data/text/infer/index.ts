import { isRefusal, refuse, type Refusal } from '../../../protocol/result';
import { grouped } from '../../../protocol/words';
import type { Layout, Overrides } from '../layout';
import { LIMITS } from '../../limits';
import { describeTrouble } from '../refusals';
import { splitRow } from '../split';
import { doubtAboutColumns } from './comma';
import { bestCandidate } from './dialects';
import { isNested, listLayout, startsAsList } from './list';
import { hasKeys, isWordy, logLayout } from './log';
import { contentOf, headOf, type Head } from './rows';
import { tableLayout } from './table';
import { isTable, namesItsNumbers } from './verdict';

/** Excel's way to name the separator. */
const SEPARATOR_LINE = /^"?sep=(.)"?[,;\t]*$/i;

const PART_LINES = 30;

/**
 * Infers how a text is laid out from its first whole lines. Each separator is tried, and the one that explains the
 * lines most consistently wins. Text that none explains is log lines if its fields recur, and else a list.
 */
export function inferLayout(text: string, given: Overrides): Layout | Refusal {
  if (isBinary(text)) return notText();
  const head = headOf(text);
  const content = contentOf(head);
  const overrides = { ...given, separator: given.separator ?? SEPARATOR_LINE.exec(content[0] ?? '')?.[1] };
  if (isMarkup(content)) return keysOfMarkup(head);
  // Code does not come with tabs for a separator, and a sheet of a workbook does.
  const isTabbed = given.separator === '\t' && content.filter((line) => line.includes('\t')).length > 1;
  const nested = !overrides.header && !isTabbed && isNested(content);
  const log = !nested && isLongLog(head, given) ? logLayout(head) : undefined;
  if (log) return log;
  const isList = nested || (!isTabbed && startsAsList(content));
  if (!isList && content.slice(-2).every(isFarTooWide)) return tooWide();
  const best = isList && !overrides.header ? undefined : bestCandidate(head, overrides);

  const doubt = (overrides.separator ?? overrides.decimal) ? undefined : doubtAboutColumns(head, best);
  if (doubt) return doubt;
  if (best && (overrides.separator || overrides.header || isTable(best, head))) {
    return best.fields > LIMITS.columns ? tooWide() : tableLayout(best, head);
  }
  const unclosed = nested ? undefined : refuseOpenQuote(head);
  if (unclosed) return unclosed;
  const isLog =
    (!nested && hasKeys(head)) || (!isList && (isWordy(content) || (best !== undefined && namesItsNumbers(best))));
  return (isLog ? logLayout(head) : undefined) ?? listLayout(text, overrides);
}

/** Whether a long head's start, middle and end are each a log. That spares trying each separator on all of it. */
function isLongLog({ lines }: Head, overrides: Overrides): boolean {
  const isLogFrom = (start: number): boolean => {
    const part = lines.slice(start, start + PART_LINES).map(({ text }) => text);
    const layout = inferLayout(part.join('\n'), overrides);
    return !isRefusal(layout) && layout.rules.kind === 'log';
  };
  return lines.length > 8 * PART_LINES && [0, lines.length >> 1, lines.length - PART_LINES].every(isLogFrom);
}

/** A quote that opens a field and never closes keeps the rows from showing their table. */
function refuseOpenQuote({ lines }: Head): Refusal | undefined {
  const [separator] = /(?<=^[\p{L} ]+)[,;\t]/u.exec(lines[0]?.text ?? '') ?? [];
  const index = lines.findLastIndex(({ text }) => text.includes('"'));
  const text = lines[index]?.text ?? '';
  if (!separator || index < 1 || splitRow(text, { separator }).broken !== 'open') return undefined;
  return refuse('quote', describeTrouble({ kind: 'quote', line: index + 1, text }), { line: index + 1 });
}

function isMarkup(content: string[]): boolean {
  return /^\s*<[?!A-Za-z]/.test(content[0] ?? '') && content.some((line) => /<\/[A-Za-z]|\/>/.test(line));
}

/** Of XML, Stima reads numbers that stand in an attribute or between two tags on one line. */
function keysOfMarkup(head: Head): Layout | Refusal {
  const layout = logLayout(head);
  const hasLooseNumbers = contentOf(head).some((line) => /^\s*[-\d.]/.test(line));
  if (layout?.columns.some(({ numeric }) => numeric) && !hasLooseNumbers) return layout;
  return refuse(
    'markup',
    'The data is XML or HTML, whose structure Stima does not read. Select the numbers of one column, or export a CSV file.',
  );
}

/** UTF-16 has a NUL in every other byte, and other binary data many control codes among bytes that are not UTF-8. */
function isBinary(text: string): boolean {
  const start = text.slice(0, 1000);
  // eslint-disable-next-line no-control-regex -- control codes are what it counts
  const controls = start.match(/[\0-\x08]/g)?.length ?? 0;
  return /\0[^\0]\0[^\0]\0[^\0]\0/.test(start) || (controls > 8 && start.includes('\ufffd'));
}

function notText(): Refusal {
  const message = 'The data is not UTF-8 text. It may be UTF-16, as Windows programs often write, or no text at all.';
  return refuse('not-text', message, { fixes: [{ label: 'Read as UTF-16', format: { encoding: 'utf-16' } }] });
}

/** Splitting such lines in every dialect would take seconds, only to refuse them. */
function isFarTooWide(line: string): boolean {
  return line.length > 6 * LIMITS.columns && (line.match(/\d"?[,;\t| ]/g)?.length ?? 0) > 3 * LIMITS.columns;
}

function tooWide(): Refusal {
  const most = grouped(LIMITS.columns);
  return refuse('too-many-columns', `The table has more than ${most} columns, the most that Stima reads.`);
}
