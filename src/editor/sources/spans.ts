import type { Span } from '../../protocol/request';

/** A stretch of a document and the text that replaced it. */
interface Edit {
  span: Span;
  text: string;
}

/** The edits of one change, last in the document first, and the length of a line after it. */
export interface Change {
  edits: Edit[];
  lengthOf: (line: number) => number;
}

type Place = [line: number, character: number];

/** Where a selection lies after a change, or undefined where that cannot be told. */
export function followed(selection: Span, { edits, lengthOf }: Change): Span | undefined {
  const added = edits.map(({ span, text }) => linesOf(text).length - 1 - (span[2] - span[0]));
  const rewritesLines =
    edits.some(({ text }) => text.includes('\n')) && added.reduce((sum, lines) => sum + lines) === 0;
  if (!rewritesLines) return edits.reduce<Span | undefined>((span, edit) => span && moved(span, edit), selection);

  // Lines were swapped, or written anew as when a program saves the file again. They keep their numbers.
  const [line, character, endLine, endCharacter] = selection;
  const isTouched = (at: number): boolean => edits.some(({ span }) => span[0] <= at && at <= span[2]);
  if (isTouched(line) && character > 1) return undefined;
  return [line, character, endLine, isTouched(endLine) && endCharacter > 1 ? lengthOf(endLine) + 1 : endCharacter];
}

/** The same for a range of whole lines, which stays as it is where it cannot be followed. */
export function followedLines([first, last]: [number, number], change: Change): [number, number] {
  const whole: Span = [first, 1, last + 1, 1];
  const [line, , endLine, endCharacter] = followed(whole, change) ?? whole;
  return [line, Math.max(line, endCharacter === 1 ? endLine - 1 : endLine)];
}

export function isEmpty([line, character, endLine, endCharacter]: Span): boolean {
  return line === endLine && character === endCharacter;
}

/**
 * Typing at either end of a selection joins it, as when a number gains a digit. Whole lines put in before it stay
 * outside, and so does the line that follows a selection of whole lines.
 */
function moved(selection: Span, { span, text }: Edit): Span | undefined {
  const [[start, end], [from, to]] = [placesOf(selection), placesOf(span)];
  const pieces = linesOf(text);
  const after: Place = [
    from[0] + pieces.length - 1,
    (pieces.length > 1 ? 1 : from[1]) + pieces[pieces.length - 1].length,
  ];
  const pushed = (place: Place): Place =>
    place[0] === to[0] ? [after[0], after[1] + place[1] - to[1]] : [place[0] + after[0] - to[0], place[1]];
  const isInsertion = isEmpty(span);
  if (isInsertion && isEmpty(selection) && compare(start, from) === 0) return [...from, ...after];

  const straddles = (place: Place): boolean => compare(from, place) < 0 && compare(place, to) < 0;
  if (pieces.length > 1 && (straddles(start) || straddles(end))) return undefined;

  const movedStart = (): Place => {
    if (compare(start, from) < 0) return start;
    if (compare(start, to) > 0) return pushed(start);
    return compare(start, to) === 0 && (!isInsertion || text.endsWith('\n')) ? after : from;
  };
  const movedEnd = (): Place => {
    if (compare(end, from) < 0 || (compare(end, from) === 0 && (!isInsertion || end[1] === 1))) return end;
    return compare(end, to) > 0 ? pushed(end) : after;
  };
  const [first, last] = [movedStart(), movedEnd()];
  return [...first, ...(compare(first, last) < 0 ? last : first)];
}

function placesOf([line, character, endLine, endCharacter]: Span): [Place, Place] {
  return [
    [line, character],
    [endLine, endCharacter],
  ];
}

function linesOf(text: string): string[] {
  return text.split(/\r?\n/);
}

function compare(a: Place, b: Place): number {
  return a[0] - b[0] || a[1] - b[1];
}
