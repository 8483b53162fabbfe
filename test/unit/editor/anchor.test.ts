import { expect, test } from 'vitest';
import { anchorOf, relocated } from '../../../src/editor/sources/anchor';

const linesOf = (text) => ({ count: text.split(' ').length, at: (line) => text.split(' ')[line - 1] ?? '' });

test.each([
  ['nothing has changed', 'v 1 2 3 9', [[2, 1, 4, 2]]],
  ['lines were put in above', 'title v 7 1 2 3 9', [[4, 1, 6, 2]]],
  ['its first line is there twice', 'v 1 5 1 2 3 9', [[4, 1, 6, 2]]],
  ['lines were put in above and within', 'title v 1 2 2.5 3 9', [[3, 1, 6, 2]]],
  ['its lines were written anew', 'v 10 20 300 90', [[2, 1, 4, 4]]],
  ['it moved and lost its last line', 'title v 1 2 9', undefined],
  ['it is gone', 'v 9', undefined],
])('a selection of lines 2 to 4, where %s', (_, text, found) => {
  const selection = [[2, 1, 4, 2]];
  expect(relocated(selection, anchorOf(selection, linesOf('v 1 2 3 9')), linesOf(text))).toEqual(found);
});

test('several cursors move together, and are lost if their lines change', () => {
  const selection = [2, 3].map((line) => [line, 3, line, 4]);
  const anchor = anchorOf(selection, linesOf('k,v a,1 b,2'));
  expect(relocated(selection, anchor, linesOf('# k,v a,1 b,2'))).toEqual([3, 4].map((line) => [line, 3, line, 4]));
  expect(relocated(selection, anchor, linesOf('k,v aa,1 b,2'))).toBeUndefined();
});
