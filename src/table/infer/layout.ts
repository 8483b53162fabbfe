import type { Format } from '../../result/request';
import { refuse, type Refusal } from '../../result/result';
import { excerpt } from '../asides';
import { readCell } from '../cells/cell';
import { isKnownUnit } from '../cells/units';
import type { Layout } from '../layout';
import { LIMITS } from '../limits';
import type { Dialect } from '../split';
import { candidateFor, hasSpacedUnits, SEPARATORS, type Candidate } from './candidate';
import { cutsOf } from './cuts';
import { headOf, type Head } from './rows';
import { hasKeys, listLayout, logLayout } from './running-text';
import { tableLayout } from './table';

/** The part of a format that bears on the layout. */
export type Overrides = Pick<Format, 'separator' | 'decimal' | 'header'>;

/** Whether the first line with a digit is inside an open bracket, is an item of a YAML list, or is R's `[1] …`. */
const LIST_START = /^[^\d]{0,2000}?(?:[[({]\s*\n\s*[-+.[(]*\d|^\s*(?:[-*•] +[-+.]?|\[1\] +[-+.]?)\d)/m;
const SEPARATOR_LINE = /^"?sep=(.)"?[,;\t]*$/im;

/**
 * Infers how a text is laid out from its first whole lines. Each separator is tried, and the one that explains the
 * lines most consistently wins. Text that none explains is log lines if its fields recur, and else a list.
 */
export function inferLayout(text: string, overrides: Overrides): Layout | Refusal {
  if (
    /\0[^\0]\0[^\0]\0[^\0]\0/.test(text.slice(0, 200)) ||
    (text.match(/[\0-\x08]/g)?.length ?? 0) > 8 + text.length / 3
  )
    return notText();
  const head = headOf(text);
  const content = head.lines.filter(({ aside }) => !aside);
  const separator = overrides.separator ?? SEPARATOR_LINE.exec(content[0]?.text ?? '')?.[1];
  const isList = content.length < 2 || LIST_START.exec(content.map((line) => line.text).join('\n'))?.index === 0;
  const candidates = isList && !overrides.header ? [] : candidatesFor(head, separator, overrides);
  const best = candidates.reduce<Candidate | undefined>((a, b) => (!a || b.score > a.score + 1e-9 ? b : a), undefined);

  if (separator === undefined && overrides.decimal === undefined) {
    const doubt = commaInDoubt(head, best);
    if (doubt) return doubt;
  }
  if (best && (separator !== undefined || overrides.header || isTable(best, head))) {
    if (best.fields <= LIMITS.columns) return tableLayout(best, head);
    const [found, most] = [best.fields, LIMITS.columns].map((count) => count.toLocaleString('en'));
    return refuse('too-many-columns', `The table has ${found} columns, and Stima reads at most ${most}.`);
  }
  const isLog = hasKeys(head) || (!isList && isWordy(head));
  return (isLog ? logLayout(head) : undefined) ?? listLayout(text, overrides);
}

/** In the order in which they win a tie. */
function candidatesFor(head: Head, given: string | undefined, { decimal, header }: Overrides): Candidate[] {
  const content = head.lines.filter(({ aside }) => !aside).map(({ text }) => text);
  const occurs = (pattern: RegExp | string): boolean =>
    content.some((text) => (typeof pattern === 'string' ? text.includes(pattern) : pattern.test(text)));
  const framed =
    2 * content.filter((text) => /^\s*\||[│┃]/.test(text)).length >= content.length ||
    head.lines.some(({ text, aside }) => aside === 'rule' && text.includes('|'));
  const dialects: Dialect[] = [
    ...(given ? [given] : SEPARATORS)
      .filter((separator) => separator !== ' ' && (given || occurs(separator) || (separator === '|' && framed)))
      .map((separator) => (separator === '|' && framed ? { separator, framed } : { separator })),
    { separator: '' },
    ...(hasSpacedUnits(head) ? [{ separator: ' ', joinsUnits: true }] : []),
    ...(given === ' ' || occurs(/\S[ \t]+\S/) ? [{ separator: ' ' }] : []),
  ].filter(({ separator }) => given === undefined || separator === given);

  return dialects.flatMap((dialect) => {
    const candidate = candidateFor(head, dialect, header);
    if (!candidate) return [];
    if (
      given === undefined &&
      candidate.fields === 1 &&
      dialect.separator !== '' &&
      !dialect.framed &&
      !candidate.names?.[1]
    )
      return [];
    if (
      given === undefined &&
      dialect.separator === ',' &&
      decimal === ',' &&
      candidate.fields === 2 &&
      isOneNumberEach(head, candidate.body[0]?.line)
    )
      return [];
    const cuts = dialect.separator === ' ' && !dialect.joinsUnits ? cutsOf(candidate, head) : undefined;
    const cut = cuts && candidateFor(head, { ...dialect, cuts }, header);
    return cut && cut.score >= candidate.score && cut.purity >= candidate.purity ? [cut] : [candidate];
  });
}

/** A header vouches for a table. Without one, the rows must be regular and look like neither code nor a log. */
function isTable(candidate: Candidate, head: Head): boolean {
  const { dialect, names, body, fields, regularity, purity, score } = candidate;
  const isDelimited = SEPARATORS.includes(dialect.separator);
  if (score === 0)
    return (
      isDelimited &&
      regularity > 0.9 &&
      body.length > 0 &&
      body.every(({ numbers, text }) => numbers === 0 && !/[=:]\s*\d|[[({]/.test(text.replace(/\d:\d/g, '')))
    );
  const isNamed = names !== undefined && (names.length >= fields || isDelimited) && !/[:=]$/.test(names.at(-1) ?? '');
  if (isNamed && isDelimited) return purity > 0.25 || !hasKeys(head);
  if (fields === 1)
    return (
      (isNamed ? regularity > 0 : body.length > 1) &&
      purity >= 0.5 &&
      !body.some(
        ({ text }, i) => i < 3 && /^[-+.\d]+[ ,;]+[-+.\d]+[ ,;]+[-+.\d]/.test(text) && readCell(text).kind !== 'number',
      )
    );
  if (body.length < 2 || regularity < 0.6) return false;
  if (isNamed) return purity > 0.5 || !hasKeys(head);
  return (
    purity >= 0.5 &&
    !isWrappedList(candidate) &&
    (isDelimited ? purity > 0.9 || !hasKeys(head) : !isLogLike(candidate, head))
  );
}

/** Numbers that run on from line to line, so that the last line is short. */
function isWrappedList({ body, fields, regularity }: Candidate): boolean {
  if (!body.every(({ read }) => read.every(({ kind }) => kind === 'number' || kind === 'missing'))) return false;
  const runsOn =
    body[0].text.trimEnd().endsWith(',') && fields > 2 && !body[body.length - 1].text.trimEnd().endsWith(',');
  const isLastShort =
    body[body.length - 1].cells.length < fields && body.slice(0, -1).every(({ cells }) => cells.length === fields);
  return runsOn || regularity < 0.7 || (isLastShort && fields >= 5 && body.length < 30);
}

/** Between blanks, keys or a fixed wording make a log, where other lines may put other things in the same place. */
function isLogLike({ body, numeric }: Candidate, head: Head): boolean {
  const wordColumns = numeric.flatMap((_, column) => (body[0].read[column]?.kind === 'word' ? [column] : []));
  const isFixed = (column: number): boolean =>
    2 * body.filter(({ cells }) => cells[column] === body[0].cells[column]).length > body.length;
  return hasKeys(head) || (wordColumns.length > 1 && wordColumns.some(isFixed));
}

/** Whether most lines with digits have words too, in one shape that recurs. */
function isWordy({ lines }: Head): boolean {
  const texts = lines.filter(({ text, aside }) => !aside && /\d/.test(text)).map(({ text }) => text);
  const shapes = texts
    .filter((text) => /\p{L}{2}/u.test(text) && !/\d, *[-.\d]+, *[-.\d]/.test(text))
    .map((text) =>
      text
        .replace(/\S*\d\S*/g, '0')
        .replace(/[^\s0]+/g, 'a')
        .replace(/\s+/g, ' '),
    );
  const recurring = shapes.filter((shape) => shapes.indexOf(shape) !== shapes.lastIndexOf(shape));
  return 2 * recurring.length > texts.length;
}

/** Lines such as `1,4` are two columns or one decimal, unless a header tells. */
function commaInDoubt(head: Head, best: Candidate | undefined): Refusal | undefined {
  const first = best?.body[0]?.line ?? 1;
  const rows = head.lines.slice(first - 1).filter(({ aside }) => !aside);
  const isUnit =
    best?.dialect.separator === ',' &&
    best.header?.text.includes(', ') &&
    isKnownUnit(best.names?.[1] ?? '') &&
    !isKnownUnit(best.names?.[0] ?? '');
  if (
    (best?.header && !isUnit) ||
    rows.length === 0 ||
    !rows.every(({ text }) => /^[^,]+,\d[\d.]*\s*$/.test(text)) ||
    !isOneNumberEach(head, first)
  )
    return undefined;
  const line = head.lines.indexOf(rows[0]) + 1;
  const isGrouped = rows.every(({ text }) => /,\d{3}(?!\d)/.test(text));
  return refuse(
    'comma-in-doubt',
    `The comma in "${excerpt(rows[0].text)}" on line ${line} may be a decimal comma${isGrouped ? ' or a thousands mark' : ''}, or may separate two columns.`,
    {
      line,
      fixes: [
        { label: 'Read as decimal commas', format: { decimal: ',' } },
        ...(isGrouped ? [{ label: 'Read as thousands marks', format: { separator: ';', decimal: '.' as const } }] : []),
        { label: 'Read as two columns', format: { separator: ',' } },
      ],
    },
  );
}

function isOneNumberEach({ lines }: Head, firstLine: number = 1): boolean {
  return lines.slice(firstLine - 1).every(({ text, aside }) => aside || readCell(text.trim()).kind === 'number');
}

function notText(): Refusal {
  const message =
    'The data is not UTF-8 text. If it is UTF-16, open it in the editor, give its encoding or save it as UTF-8.';
  return refuse('not-text', message, { fixes: [{ label: 'Read as UTF-16', format: { encoding: 'utf-16le' } }] });
}
