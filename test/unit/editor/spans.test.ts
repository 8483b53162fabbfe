import fc from 'fast-check';
import { expect, test } from 'vitest';
import { followed, followedLines } from '../../../src/editor/sources/spans';

const change = (...edits) => ({ edits, lengthOf: () => 9 });

const placeOf = (text, offset) => {
  const lines = text.slice(0, offset).split('\n');
  return [lines.length, lines.at(-1).length + 1];
};
const spanOf = (text, start, end) => [...placeOf(text, start), ...placeOf(text, end)];

test('a selection keeps its text through an edit before or after it, and takes in one within it', () => {
  const piece = fc.string({ unit: fc.constantFrom('1', ' ', '\n'), minLength: 1 });
  const spanOfPieces = (all, first, last) =>
    spanOf(all.join(''), all.slice(0, first).join('').length, all.slice(0, last + 1).join('').length);
  const breaks = (text) => text.split('\n').length - 1;
  fc.assert(
    fc.property(
      fc.array(piece, { minLength: 9, maxLength: 9 }),
      fc.constantFrom(1, 4, 7),
      piece,
      (pieces, edited, text) => {
        fc.pre(breaks(text) === 0 || breaks(text) !== breaks(pieces[edited]));
        const edit = { span: spanOfPieces(pieces, edited, edited), text };
        expect(followed(spanOfPieces(pieces, 3, 5), change(edit))).toEqual(
          spanOfPieces(pieces.with(edited, text), 3, 5),
        );
      },
    ),
    { numRuns: 500 },
  );
});

test.each([
  ['a digit typed at its end joins it', [2, 1, 3, 4], [3, 4, 3, 4], '5', [2, 1, 3, 5]],
  ['a sign typed at its start joins it', [2, 1, 3, 4], [2, 1, 2, 1], '-', [2, 1, 3, 4]],
  ['a line put in before it stays outside', [2, 1, 3, 4], [2, 1, 2, 1], '7\n', [3, 1, 4, 4]],
  ['typing on the line after whole lines stays outside', [2, 1, 4, 1], [4, 1, 4, 1], '9', [2, 1, 4, 1]],
  ['deleting all of it leaves it empty', [2, 1, 3, 4], [1, 3, 5, 1], '', [1, 3, 1, 3]],
  ['putting it back restores it', [2, 1, 2, 1], [2, 1, 2, 1], '1\n2\n', [2, 1, 4, 1]],
  ['lines written anew keep their numbers', [2, 1, 5, 2], [5, 1, 9, 4], '5\n# B\n100\n200\n301', [2, 1, 5, 10]],
  ['other lines pasted over its end lose it', [2, 1, 5, 2], [4, 1, 9, 4], '5\n6\n7', undefined],
  ['so does a rewrite of the line that it is part of', [2, 5, 2, 9], [1, 1, 3, 1], 'a\nb\n', undefined],
])('%s', (_, selection, span, text, moved) => {
  expect(followed(selection, change({ span, text }))).toEqual(moved);
});

test('a line range follows a title put in above it', () => {
  expect(followedLines([13, 1036], change({ span: [1, 1, 1, 1], text: 'Title\n\n' }))).toEqual([15, 1038]);
});

test('moving its first line down keeps all its lines', () => {
  const swap = change({ span: [2, 4, 3, 4], text: '' }, { span: [2, 1, 2, 1], text: '4.9\n' });
  expect(followed([2, 1, 51, 4], swap)).toEqual([2, 1, 51, 4]);
});
