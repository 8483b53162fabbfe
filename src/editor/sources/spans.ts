import type { Span } from '../../result/request';

/** A stretch of a document and the text that replaced it. */
export interface Edit {
  span: Span;
  text: string;
}

type Place = [line: number, character: number];

/**
 * Where a selection lies after an edit. Typing at either end of it joins it, as when a number gains a digit. Whole
 * lines put in before it stay outside, and so does the line that follows a selection of whole lines.
 */
export function movedSpan([line, character, endLine, endCharacter]: Span, { span, text }: Edit): Span {
  const [from, to]: Place[] = [
    [span[0], span[1]],
    [span[2], span[3]],
  ];
  const pieces = text.split(/\r\n|\r|\n/);
  const after: Place = [
    from[0] + pieces.length - 1,
    (pieces.length > 1 ? 1 : from[1]) + pieces[pieces.length - 1].length,
  ];
  const pushed = (place: Place): Place =>
    place[0] === to[0] ? [after[0], after[1] + place[1] - to[1]] : [place[0] + after[0] - to[0], place[1]];
  const isInsertion = compare(from, to) === 0;

  const movedStart = (start: Place): Place => {
    if (compare(start, from) < 0) return start;
    if (compare(start, to) > 0) return pushed(start);
    return compare(start, to) === 0 && (!isInsertion || text.endsWith('\n')) ? after : from;
  };
  const movedEnd = (end: Place): Place => {
    if (compare(end, from) < 0 || (compare(end, from) === 0 && (!isInsertion || end[1] === 1))) return end;
    return compare(end, to) > 0 ? pushed(end) : after;
  };
  const start = movedStart([line, character]);
  const end = movedEnd([endLine, endCharacter]);
  return compare(start, end) < 0 ? [...start, ...end] : [...start, ...start];
}

/** The same for a range of whole lines. */
export function movedLines([first, last]: [number, number], edit: Edit): [number, number] {
  const [line, , endLine, endCharacter] = movedSpan([first, 1, last + 1, 1], edit);
  return [line, Math.max(line, endCharacter === 1 ? endLine - 1 : endLine)];
}

function compare(a: Place, b: Place): number {
  return a[0] - b[0] || a[1] - b[1];
}
