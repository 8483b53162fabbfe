import { uncomment } from '../non-data';
import type { Frame } from './frame';
import type { Head } from './rows';

/**
 * Where the columns of an aligned table part: the places at which the header and every row have a blank.
 * They keep `New York` in one cell, and show which cell of a short row is empty.
 */
export function cutsOf({ header, body }: Frame, { lines }: Head): number[] | undefined {
  const rows = body.filter(({ numbers }) => numbers > 0).map(({ text }) => text);
  const isPadded = rows.some((text) => /^ |\S {2}/.test(text));
  if (rows.length < 2 || !isPadded || rows.some((text) => text.includes('\t'))) return undefined;
  const heading = header ? uncomment(lines[header.line - 1].text) : '';
  const blocks = blocksOf([heading, ...rows]);
  const cellsIn = (block: number[]): string[] => rows.map((text) => text.slice(...block).trim()).filter(Boolean);

  const cuts = blocks.slice(1).flatMap((block, i) => {
    const before = blocks[i];
    // One space away, a block with nothing below it is a word of a name; one with nothing above it, of a label.
    const isPartOfName = cellsIn(block).length === 0 || cellsIn(before).length === 0;
    const isPartOfLabel =
      header && !heading.slice(...block).trim() && cellsIn(block).some((cell) => /\p{L}/u.test(cell));
    return block[0] - before[1] === 1 && (isPartOfName || isPartOfLabel) ? [] : [before[1]];
  });
  return cuts.length > 0 ? cuts : undefined;
}

/** The stretches of places at which some line has ink. */
function blocksOf(texts: string[]): [start: number, end: number][] {
  const width = Math.max(...texts.map(({ length }) => length));
  const ink = Array.from({ length: width }, (_, at) => (texts.some((text) => (text[at] ?? ' ') !== ' ') ? 'x' : ' '));
  return Array.from(ink.join('').matchAll(/x+/g), (match) => [match.index, match.index + match[0].length]);
}
