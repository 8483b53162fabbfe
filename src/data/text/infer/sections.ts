import { isName, readCell } from '../../cells/cell';
import { SECTION_MARK } from '../non-data';
import { splitRow } from '../split';
import { SEPARATORS } from './purity';
import type { Head } from './rows';

/** A stretch of a head's lines, counted from 0. The end is exclusive. */
export type Block = [start: number, end: number];

/** A line, split at the likeliest separator that it holds. */
interface Line {
  index: number;
  text: string;
  /** The separator and the number of fields. */
  shape: string;
  width: number;
  kind: 'mark' | 'names' | 'numbers' | 'other';
  afterBlank: boolean;
}

/**
 * Cuts a head into blocks that may each be a table. A block starts at a section's mark, at a header over rows of its
 * own width, and where rows of another width follow a blank line. A header that comes again continues its table,
 * unless a title of its own sets it off and `heedsTitles` is set.
 */
export function blocksOf(head: Head, heedsTitles: boolean): Block[] {
  const lines = linesOf(head);
  const starts = [0];
  let header: { text: string; title?: string } | undefined;
  lines.forEach((line, i) => {
    const startsHere = line.kind === 'mark' || (line.kind === 'names' ? isHeader(lines, i) : changesWidth(lines, i));
    let top = i;
    while (line.kind === 'names' && top > 0 && !lines[top].afterBlank && isTitle(lines[top - 1], line)) top--;
    const title = top < i && lines[top].afterBlank ? lines[top].text : undefined;
    const isRepeat = line.text === header?.text && !(heedsTitles && title !== undefined && title !== lines[0].text);
    if (!startsHere || isRepeat) return;
    header = { text: line.text, title };
    const from = starts[starts.length - 1];
    if (line.kind === 'mark' || lines.slice(from, top).some(({ kind }) => kind === 'numbers')) starts.push(top);
  });
  return starts.flatMap((start, i) => {
    const own = lines.slice(start, starts.at(i + 1));
    if (!own.some(({ kind }) => kind === 'numbers')) return [];
    const end = starts[i + 1] === undefined ? head.lines.length : own[own.length - 1].index + 1;
    return [[own[0].kind === 'mark' ? bodyOf(own.slice(1)) : i === 0 ? 0 : own[0].index, end] as Block];
  });
}

function linesOf({ lines }: Head): Line[] {
  // `1,2` is two cells under names that a comma parts, and otherwise one number.
  let hasCommas = false;
  return lines.flatMap(({ text, nonData }, index) => {
    if (nonData) return [];
    const separator =
      SEPARATORS.find(
        (each) => text.includes(each) && (each !== ',' || hasCommas || /\D,|,\D|^\S+,\S+,\S+$/.test(text)),
      ) ?? ' ';
    const { cells } = splitRow(text.slice(0, 2000), { separator, joinsUnits: separator === ' ' });
    const filled = cells.filter(Boolean).slice(0, 30);
    const read = filled.map(readCell);
    const areNames = filled.every((cell, i) => isName(cell, read[i]));
    const kind = SECTION_MARK.test(text)
      ? 'mark'
      : read.some((cell) => cell.kind === 'number')
        ? 'numbers'
        : areNames
          ? 'names'
          : 'other';
    if (kind === 'names' || kind === 'mark') hasCommas = separator === ',';
    const afterBlank = lines[index - 1]?.nonData === 'blank';
    return [{ index, text: text.trim(), shape: separator + cells.length, width: filled.length, kind, afterBlank }];
  });
}

function isHeader(lines: Line[], i: number): boolean {
  const [before, line] = [lines[i - 1] as Line | undefined, lines[i]];
  const below = lines.slice(i + 1, i + 4).filter((next, k) => k > 0 || next.kind !== 'names' || line.afterBlank);
  if (below[0]?.shape !== line.shape) return false;
  if (!before || line.afterBlank || before.kind === 'mark')
    return line.width > 1 || (below[0].kind === 'numbers' && line.shape === ' 1');
  const fits =
    below.length > 1 && below.slice(0, 2).every(({ kind, shape }) => kind === 'numbers' && shape === line.shape);
  return fits && line.width > 1 && before.shape !== line.shape;
}

function isTitle({ kind, width, shape }: Line, header: Line): boolean {
  return (
    kind !== 'mark' &&
    (width === 1 || shape.startsWith(' ')) &&
    (kind !== 'numbers' || (shape[0] !== header.shape[0] && shape !== ' 1'))
  );
}

function changesWidth(lines: Line[], i: number): boolean {
  const [a, b, c, d] = lines.slice(Math.max(i - 2, 0), i + 2) as (Line | undefined)[];
  const areRows = [a, b, c, d].every((line) => line?.kind === 'numbers' && !/\p{L}{2}/u.test(line.text));
  return lines[i].afterBlank && areRows && a?.shape === b?.shape && c?.shape === d?.shape && b?.shape !== c?.shape;
}

/** Under a mark, a line or two of another width come before the values, such as their first and last index. */
function bodyOf(lines: Line[]): number {
  const usual = lines.at(2)?.shape;
  const isRegular = lines.length > 4 && lines.slice(2, 8).every(({ shape }) => shape === usual);
  return (lines.find(({ shape, kind }) => !isRegular || shape === usual || kind === 'names') ?? lines[0]).index;
}
