import { expect, test } from 'vitest';
import { Corrections, stillHolding } from '../../../src/editor/corrections';
import { stampOf } from '../../../src/editor/sources/anchor';
import { TO_THE_END } from '../../../src/protocol/request';
import { mementoOf } from './memento';

const stamp = (text) => stampOf(text.split(' '), text);
const RANGED = { decimal: ',', lines: [2, 3] };

test.each([
  ['the same text', 'v 1 2 3', false, RANGED],
  ['a text that grew', 'v 1 2 3 4 5 6 7 8', false, { decimal: ',' }],
  ['an edit that was followed', 'v 1 2 9', true, RANGED],
  ['other rows under the same header', 'v 7 8 9', false, {}],
  ['other rows pasted over them', 'v 7 8 9', true, {}],
])('what holds for %s', (_, text, isFollowed, left) => {
  expect(stillHolding(RANGED, stamp('v 1 2 3'), stamp(text), isFollowed)).toEqual(left);
});

test('a range with no end holds for a text that grew, and a short text can be typed in', () => {
  const format = { lines: [3, TO_THE_END] };
  expect(stillHolding(format, stamp('v 1 2'), stamp('v 1 2 3'), false)).toEqual(format);
  expect(stillHolding(RANGED, stamp('1,234;2'), stamp('1,234;25'), true)).toEqual(RANGED);
});

test('a correction passes to the same data elsewhere only when its own file is gone', async () => {
  const files = new Set(['a', 'b']);
  const corrections = new Corrections(mementoOf(), async (uri) => files.has(uri));
  corrections.remember({ uri: 'a', stamp: stamp('v 1 2 3') }, RANGED);
  expect(await corrections.find({ uri: 'b', stamp: stamp('v 1 2 3') })).toBeUndefined();
  files.delete('a');
  expect(await corrections.find({ uri: 'b', stamp: stamp('v 1 2 3 4') })).toBeUndefined();
  expect(await corrections.find({ uri: 'b', stamp: stamp('v 1 2 3') })).toEqual(RANGED);
});

test("a table's correction is not another table's", async () => {
  const corrections = new Corrections(mementoOf(), async () => true);
  const file = { uri: 'a', stamp: stamp('v 1 2 w 3 4') };
  corrections.remember({ ...file, part: 1 }, { decimal: ',', section: 1 });
  expect(await corrections.find({ ...file, part: 1 })).toEqual({ decimal: ',' });
  expect(await corrections.find({ ...file, part: 2 })).toBeUndefined();
});
