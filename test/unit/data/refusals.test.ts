import { describe, expect, test } from 'vitest';
import { fileWith, read, refusalOf, valuesIn } from './reading';

describe('a refusal names the line, and each of its fixes leads to a result', () => {
  test.each([
    ['a,w\nx,1\ny,<0.05\nz,1O.5\n', 3, { 'Skip these 2 cells': [1] }],
    ['a,w\nx,1\ny, jr,2\n', 3, { 'Skip this row': [1] }],
    ['w\n1 mg\n2 mg\n3 mL\n', 4, { 'Skip this cell': [1, 2] }],
    ['a\tw\nx\t1,234\n', 2, { 'Read as decimal commas': [1.234], 'Read as thousands marks': [1234] }],
    ['a;w\nx;1.250\n', 2, { 'Read as decimal points': [1.25], 'Read as thousands marks': [1250] }],
    ['1,4\n2,6\n', 1, { 'Read as decimal commas': [1.4, 2.6], 'Read as two columns': [1, 2] }],
    ['Weight, kg\n4,5\n6,2\n', 2, { 'Read as decimal commas': [4.5, 6.2], 'Read as two columns': [4, 6] }],
    ['1,2, 3', 1, { 'Read as decimal commas': [1.2, 3], 'Read as two numbers': [1, 2, 3] }],
    [
      '1,234\n2,500\n',
      1,
      {
        'Read as decimal commas': [1.234, 2.5],
        'Read as thousands marks': [1234, 2500],
        'Read as two columns': [1, 2],
      },
    ],
    ['a,w\nND,1\nSD,2\n', 3, { 'Read as data': [1, 2], 'Leave it out': [1] }],
    ['w\n1\nND\n3\n', 3, { 'Read ND as missing': [1, 3], 'Skip this cell': [1, 3] }],
    ['w\n12\n-999\n13\n', 3, { 'Read -999 as missing': [12, 13], 'It is a value': [12, -999, 13] }],
    [
      'a;w\nx;4,5\ny;6,5\nz;7.25\n',
      4,
      { 'Read both as decimal marks': [4.5, 6.5, 7.25], 'Skip this cell': [4.5, 6.5] },
    ],
    ['w\n1 mg\n2 mg\n3\n', 4, { 'Take the numbers as they stand': [1, 2, 3], 'Skip this cell': [1, 2] }],
    ['w,a\n1,5\n#2,6\n3,7\n', 3, { 'Read as data': [1, 2, 3], 'It is a comment': [1, 3] }],
    ['w\n12.5\n30.1\n22.4\n65.0\n', 5, { 'Leave it out': [12.5, 30.1, 22.4], 'Read as data': [12.5, 30.1, 22.4, 65] }],
    [
      '450,500\n0.1,0.4\n0.2,0.5\n0.3,0.6\n',
      1,
      { 'It is the header': [0.1, 0.2, 0.3], 'Read as data': [450, 0.1, 0.2, 0.3] },
    ],
  ])('%j', async (text, line, outcomes) => {
    const { message, fixes = [], ...note } = await refusalOf(text);
    expect(note.line).toBe(line);
    expect(message).toContain(`line ${line}`);
    const reached = await Promise.all(
      fixes.filter(({ model }) => !model).map(async ({ label, format }) => [label, await valuesIn(text, { format })]),
    );
    expect(Object.fromEntries(reached)).toEqual(outcomes);
  });
});

test.each([
  ['[1.0, inf, 2.0]', '"inf"'],
  ['1.5, <0.05, 2', '"<0.05"'],
  ['values 1-3 and 5', '"1-3"'],
  ['4 ms and 5 kg', 'same unit'],
  ['a,w\nx,4,5\ny,6,25\n', 'more fields'],
  ['a,w\n"x,1\ny,2\n"z,3\nq,4\n', 'quote'],
  ['a;w\nx;4,5\ny;6,5\nz;7.25\n', '"7.25" on line 4 is not a number with a decimal comma'],
  ['w\n1e999\n2\n3\n', '"1e999"'],
  ['a w\nx 1\ny 2\nz 3\nNew York City 4.5\n', 'more fields'],
  ['a,b\n', 'No numbers'],
  ['', 'No numbers'],
])('%j is refused', async (text, cause) => {
  expect((await refusalOf(text)).message).toContain(cause);
});

describe('evidence that comes late', () => {
  const late = (early: string, ...last: string[]) =>
    `id;v\n${`a;${early}\n`.repeat(9000)}${last.map((cell) => `b;${cell}\n`).join('')}`;

  test.each([
    ['a decimal comma', late('7', '4,5'), 7, 4.5],
    ['a decimal point', late('7', '4.5'), 7, 4.5],
    ['a comma that makes the points thousands marks', late('1.250', '4,5'), 1250, 4.5],
    ['a point that makes them decimals', late('1.250', '4.5'), 1.25, 4.5],
    ['a point that makes the commas thousands marks', late('1,250', '4.5'), 1250, 4.5],
    ['the first number, with a unit', late('', '2 s', '500 ms'), 2, 0.5],
  ])('%s', async (_, text, first, last) => {
    const values = await valuesIn(text, { x: 'v' });
    expect([values[0], values.at(-1)]).toEqual([first, last]);
  });

  test('a cell that contradicts the earlier ones is the one refused', async () => {
    const text = `id\tv\n${'a\t1.250\n'.repeat(9000)}b\t1.5\nc\t4,5\n`;
    expect(await refusalOf(text)).toMatchObject({ line: 9003 });
  });

  test('a total is checked against all the rows above it', async () => {
    expect(await valuesIn(`${late('7')}Total;63000\n`)).toHaveLength(9000);
    expect(await refusalOf(`${late('7')}Total;63001\n`)).toMatchObject({ code: 'summary-mismatch', line: 9002 });
  });
});

describe('what was read', () => {
  test('is listed with its lines', async () => {
    const text = 'Survey\n\nsite;w\n;(kg)\n# first day\na;4,5\nb;\nsite;w\na;6\nSum;10,5\n\nSource: field notes\n';
    const { reading, groups } = await read(text, { x: 'w', by: 'site' });
    expect(reading).toMatchObject({
      layout: 'table',
      separator: ';',
      decimal: ',',
      header: true,
      lines: [6, 9],
      skipped: 1,
    });
    expect(reading.used[0]).toEqual({ role: 'x', name: 'w', position: 2, unit: 'kg' });
    expect(reading.passedOver.map(({ line, reason }) => `${line} ${reason}`)).toEqual([
      '1 title',
      '2 blank',
      '4 units row',
      '5 comment',
      '8 repeated header',
      '10 summary row',
      '11 blank',
      '12 footer',
    ]);
    expect(reading.preview.map(({ cells }) => cells)).toEqual([
      [4.5, 'a'],
      [null, 'b'],
      [6, 'a'],
    ]);
    expect([...groups[0].lines]).toEqual([6, 9]);
  });

  test.each([
    ['g,w\nsetosa,1\nSetosa,2\n', 'similar-groups'],
    ['g  w\na  1\n.. ...\nb  2\n', 'shortened-printout'],
  ])('%j carries a warning', async (text, code) => {
    expect((await read(text, { x: 'w', by: 'g' })).notes).toMatchObject([{ code, warning: true }]);
  });

  test('labels are one group whatever their quotes, spaces, colours and composed accents', async () => {
    const { groups } = await read('g,w\né,1\n"é",2\n e\u0301 ,3\n\x1b[31mé\x1b[0m,4\n,5\n', { x: 'w', by: 'g' });
    expect(groups).toMatchObject([{ group: 'é', n: 4 }]);
  });
});

describe('encodings', () => {
  test('UTF-16 is refused until it is named', async () => {
    const data = { file: fileWith('wide.csv', Buffer.from('\ufeffa,w\nx,1\ny,2\n', 'utf16le')) };
    const { fixes = [] } = await refusalOf(data);
    expect(await valuesIn(data, { format: fixes[0].format })).toEqual([1, 2]);
  });

  test('Windows-1252 is read, with a warning until it is named', async () => {
    const data = { file: fileWith('latin.csv', Buffer.from('g,w\ncafé,1\n', 'latin1')) };
    const [{ fixes = [] }] = (await read(data, { by: 'g' })).notes;
    expect((await read(data, { by: 'g', format: fixes[0].format })).groups[0].group).toBe('café');
  });
});

describe('arrays', () => {
  test('NaN is missing, and rows keep their numbers', async () => {
    const { groups, reading } = await read({ arrays: { y: [3, NaN, 7] } }, { x: ['#', 'y'] });
    expect(groups[0].series.map(({ values }) => [...values])).toEqual([
      [1, 3],
      [3, 7],
    ]);
    expect(reading.skipped).toBe(1);
  });

  test('an infinity and unequal lengths are refused', async () => {
    expect((await refusalOf({ arrays: { x: [1, Infinity] } })).message).toContain('row 2');
    expect((await refusalOf({ arrays: { x: [1], y: [1, 2] } })).code).toBe('unequal-lengths');
  });
});
