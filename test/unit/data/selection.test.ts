import { describe, expect, test } from 'vitest';
import { Pool } from '../../../src/threads/pool';
import { Reader } from '../../../src/data/reader';
import type { Span } from '../../../src/protocol/request';
import { read, valuesIn, type Asked } from './reading';

/** Reads what lies between each « and ». */
async function selected(marked: string, asked: Asked = {}) {
  const ends = marked
    .split('\n')
    .flatMap((text, line) => [...text.matchAll(/[«»]/g)].map(({ index }, i) => [line + 1, index - i + 1]));
  const selection = ends.flatMap((start, i) => (i % 2 === 0 ? [[...start, ...ends[i + 1]] as Span] : []));
  const { groups } = await read(marked.replace(/[«»]/g, ''), { ...asked, format: { selection } });
  const [{ name, values }] = groups[0].series;
  return `${name}: ${values.join(' ')} on ${groups[0].lines.join(' ')}`;
}

describe('in a table', () => {
  test.each([
    ['rows keep the header and the decimal mark', 'a;w\nx;4,5\n«y;1,250\nz;2,500\n»q;9', 'w: 1.25 2.5 on 3 4'],
    ['the header may be selected too', '«a,w\nx,1\ny,2»\nz,3', 'w: 1 2 on 2 3'],
    ['partly selected rows are whole', 'a,w\nx,11«2.5\ny,2\nz,3»4.5\nq,9', 'w: 112.5 2 34.5 on 2 3 4'],
    ['a row that is only reached is not selected', 'a,w\nx,1«\ny,2\nz,3\n»q,9', 'w: 2 3 on 3 4'],
    ['several cursors', 'a,w\n«x,1»\ny,2\n«z,3\nq,4»', 'w: 1 3 4 on 2 4 5'],
    ['a column selection picks its column', 'v,w\n1,«1»0\n2,«2»0\n3,30', 'w: 10 20 on 2 3'],
    ['a column selection may take in the header', 'v,«w»\n1,«10»\n2,«20»\n3,30', 'w: 10 20 on 2 3'],
    ['a box may miss its column in a ragged row', 'v,w\n1,«1»0\n22«,»20\n3,«3»0\n444,40', 'w: 10 20 30 on 2 3 4'],
    ['cells along a row are a list', 'u;v;w\n1,5;«2,5;3»,5\n4;5;6', 'Values: 2.5 3.5 on 2 2'],
    ['so are cells of several columns', 'v,w\n«1»,2\n3,«4»', 'Values: 1 4 on 2 3'],
    ['so are quoted cells', 'v,w\n«"1,234.5"»,2\n3,«4»', 'Values: 1234.5 4 on 2 3'],
    ['a total in the selection is left out', 'a,w\n«x,1\ny,2\nTotal,3»', 'w: 1 2 on 2 3'],
    ['a footer too', 'a,w\nq,0\n«x,1\ny,2\n\nSource: ONS, 2021»', 'w: 1 2 on 3 4'],
  ])('%s', async (_, marked, expected) => expect(await selected(marked)).toBe(expected));

  test.each(['\n', '\r\n', '\r'])('a range of lines is found far down a text with %j', async (end) => {
    const text = ['n,pad', ...Array.from({ length: 60_000 }, (_, i) => `${i + 2},${'x'.repeat(i % 7)}`)].join(end);
    for (const first of [59_000, 30_000, 2]) {
      expect(await valuesIn(text, { x: 'n', format: { lines: [first, first + 2] } })).toEqual([
        first,
        first + 1,
        first + 2,
      ]);
    }
  });
});

describe('elsewhere', () => {
  test.each([
    ['an array in code', 'a = 5\nb = «[1, 2,\n  3]» * 4', 'Values: 1 2 3 on 2 2 3'],
    ['numbers cut by the selection are whole', 'x = [1«2.5, 3, 4».25, 9]', 'Values: 12.5 3 4.25 on 1 1 1'],
    ['numbers under several cursors', 'f(«1», 9, «2»)\ng(«3»)', 'Values: 1 2 3 on 1 1 2'],
    ['numbers in a comment', 'x = 1\n«# 4, 5, 6»', 'Values: 4 5 6 on 2 2 2'],
    ['a table in code', 'n = 3\ns = """\n«a,w\nx,1\ny,2»\n"""', 'w: 1 2 on 4 5'],
    ['a second table', 'a,w\nx,1\ny,2\n\n«b,h\nz,3\nq,4»', 'h: 3 4 on 6 7'],
    ['its rows alone', '|a|w|\n|-|-|\n|x|1|\n\nAnd then\n\n|b|h|\n|-|-|\n«|z|3|\n|q|4|»', 'h: 3 4 on 9 10'],
    ['prose under a table', 'a,w\nx,1\ny,2\n\nWe also saw «7, 8 and 9» today.', 'Values: 7 8 9 on 5 5 5'],
    ['log lines', 'up t=1ms\n«up t=2ms\nup t=1s»', 't: 2 1000 on 2 3'],
    [
      'counts between the settings of a spectrum',
      '$MEAS:\n296 300\n$DATA:\n0 2\n«  5\n  6\n  7»\n$ROI:\n0',
      'Values: 5 6 7 on 5 6 7',
    ],
  ])('%s', async (_, marked, expected) => expect(await selected(marked)).toBe(expected));
});

describe('the cell at a position', () => {
  test.each([
    ['Title\na,"b, c",w\nx,"1,2",3', 3, 9, { column: 2, start: 8, end: 9, header: false }],
    ['Title\na,"b, c",w\nx,"1,2",3', 2, 5, { column: 1, start: 2, end: 8, header: true }],
    ['Title\na,w\nx,3', 1, 2, undefined],
    ['a,w\nx,3\n# y,4\nz,5', 3, 5, undefined],
    ['    v  w\n0  10  2\n1  20  3', 1, 8, { column: 2, start: 7, end: 8, header: true }],
    ['# t  rate\n  1  4.5\n  2  6', 1, 7, { column: 1, start: 5, end: 9, header: true }],
    ['up n=1 t=2ms\nup n=2 t=3ms', 2, 11, { column: 1, start: 9, end: 12, header: false }],
  ])('in %j at %i:%i', async (text, line, character, expected) => {
    const [table] = await new Reader(new Pool()).open({ text }, {}, {});
    expect(table.cellAt(text.split('\n')[line - 1], line, character)).toEqual(expected);
  });
});
