import type { Format } from '../../result/request';
import { isRefusal, refuse, type Refusal } from '../../result/result';
import { grouped } from '../../result/words';
import type { Layout } from '../layout';
import { LIMITS } from '../limits';
import { doubtAboutColumns } from './comma';
import { bestCandidate } from './dialects';
import { listLayout, startsAsList } from './list';
import { hasKeys, isWordy, logLayout } from './log';
import { contentOf, headOf } from './rows';
import { tableLayout } from './table';
import { isTable } from './verdict';

/** The part of a format that bears on the layout. */
export type Overrides = Pick<Format, 'separator' | 'decimal' | 'header'>;

/** Excel's way to name the separator. */
const SEPARATOR_LINE = /^"?sep=(.)"?[,;\t]*$/i;

/**
 * Infers how a text is laid out from its first whole lines. Each separator is tried, and the one that explains the
 * lines most consistently wins. Text that none explains is log lines if its fields recur, and else a list.
 */
export function inferLayout(text: string, given: Overrides): Layout | Refusal {
  if (isBinary(text)) return notText();
  const head = headOf(text);
  const content = contentOf(head);
  const overrides = { ...given, separator: given.separator ?? SEPARATOR_LINE.exec(content[0] ?? '')?.[1] };
  const isList = startsAsList(content);
  if (!isList && content.slice(-2).every(isFarTooWide)) return tooWide();
  const best = isList && !overrides.header ? undefined : bestCandidate(head, overrides);

  const doubt = (overrides.separator ?? overrides.decimal) ? undefined : doubtAboutColumns(head, best);
  if (isRefusal(doubt)) return doubt;
  if (best && (overrides.separator || overrides.header || isTable(best, head))) {
    return best.fields > LIMITS.columns ? tooWide() : tableLayout(best, head);
  }
  const isLog = hasKeys(head) || (!isList && isWordy(content));
  return (isLog ? logLayout(head) : undefined) ?? listLayout(text, overrides);
}

/** UTF-16 has a NUL in every other byte, and other binary data many control codes among bytes that are not UTF-8. */
function isBinary(text: string): boolean {
  const start = text.slice(0, 1000);
  // eslint-disable-next-line no-control-regex -- control codes are what it counts
  const controls = start.match(/[\0-\x08]/g)?.length ?? 0;
  return /\0[^\0]\0[^\0]\0[^\0]\0/.test(start) || (controls > 8 && start.includes('\ufffd'));
}

function notText(): Refusal {
  const message = 'The data is not UTF-8 text. If it is UTF-16, open it in the editor or save it as UTF-8.';
  return refuse('not-text', message, { fixes: [{ label: 'Read as UTF-16', format: { encoding: 'utf-16le' } }] });
}

/** Splitting such lines in every dialect would take seconds, only to refuse them. */
function isFarTooWide(line: string): boolean {
  return line.length > 6 * LIMITS.columns && (line.match(/\d"?[,;\t| ]/g)?.length ?? 0) > 3 * LIMITS.columns;
}

function tooWide(): Refusal {
  const most = grouped(LIMITS.columns);
  return refuse('too-many-columns', `The table has more than ${most} columns, the most that Stima reads.`);
}
