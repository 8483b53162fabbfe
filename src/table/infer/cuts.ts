import { uncomment } from '../asides';
import type { Candidate } from './candidate';
import type { Head } from './rows';

/**
 * Where the columns of an aligned table part: the places at which the header and every row have a blank.
 * They keep `New York` in one cell and show which cell of a short row is empty.
 */
export function cutsOf({ header, body }: Candidate, { lines }: Head): number[] | undefined {
  const rows = body.filter(({ numbers }) => numbers > 0).map(({ text }) => text);
  if (
    rows.length < 2 ||
    rows.some((text) => text.includes('\t')) ||
    !rows.some((text) => /\S {2}/.test(text) || /^ /.test(text))
  )
    return undefined;
  const heading = header ? uncomment(lines[header.line - 1].text) : '';
  const texts = [heading, ...rows];
  const width = Math.max(...texts.map((text) => text.trimEnd().length));
  const isBlank = (text: string, at: number): boolean => (text[at] ?? ' ') === ' ';
  const inked = Array.from({ length: width }, (_, at) => (texts.every((text) => isBlank(text, at)) ? ' ' : 'x'));

  const blocks = Array.from(inked.join('').matchAll(/x+/g), (match) => [match.index, match.index + match[0].length]);
  const cuts = blocks.slice(1).flatMap(([start, end], i) => {
    // A block with nothing below it is a word of a long name; one with nothing above it, of a long label.
    const cells = rows.map((text) => text.slice(start, end).trim());
    const isNameless = header !== undefined && heading.slice(start, end).trim() === '' && start - blocks[i][1] === 1;
    const followsName =
      rows.every((text) => text.slice(blocks[i][0], blocks[i][1]).trim() === '') && start - blocks[i][1] === 1;
    const isWord = cells.every((cell) => cell === '') && start - blocks[i][1] === 1;
    return isWord || followsName || (isNameless && cells.every((cell) => !/^[-+.\d]+$/.test(cell)))
      ? []
      : [blocks[i][1]];
  });
  return cuts.length > 0 ? cuts : undefined;
}
