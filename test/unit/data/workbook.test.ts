import { strToU8, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { LIMITS } from '../../../src/data/limits';
import type { Format } from '../../../src/protocol/request';
import { estimate, fileWith, read, refusalOf, valuesIn } from './reading';

/** A number, a shared string, or the attributes and the content of a `<c>`. */
type Cell = number | string | [attributes: string, content: string] | null;

interface Sheet {
  rows: Cell[][];
  /** The first cell's row, and the letters of the columns. */
  top?: number;
  letters?: string[];
  state?: string;
  moreRows?: string;
  merges?: string[];
}

const FORMATS = [
  'General',
  14,
  'yyyy\\-mm\\-dd\\ hh:mm:ss',
  21,
  '[h]:mm:ss',
  10,
  '0.0\\ "days"',
  '[Red]0.00E+00',
  'mm:ss.0',
];
const styled = (format: string | number, value: number): Cell => [`s="${FORMATS.indexOf(format)}"`, `<v>${value}</v>`];
const TABLE: Cell[][] = [
  ['g', 'x'],
  ['a', 1.5],
  ['b', 2.5],
  ['a', 4],
];
let count = 0;

function zipOf(sheets: Record<string, Sheet>, settings = '', level: 0 | 6 = 6) {
  const strings: string[] = [];
  const cell = (cell: Cell, address: string) => {
    if (cell === null) return `<c r="${address}" s="0"/>`;
    if (typeof cell === 'number') return `<c r="${address}"><v>${cell}</v></c>`;
    if (typeof cell === 'string') return `<c r="${address}" t="s"><v>${strings.push(cell) - 1}</v></c>`;
    return `<c r="${address}" ${cell[0]}>${cell[1]}</c>`;
  };
  const parts: Record<string, string> = {};
  Object.values(sheets).forEach(({ rows, top = 1, letters = [...'ABCD'], moreRows = '', merges = [] }, i) => {
    const xml = rows.map(
      (row, r) => `<row r="${top + r}">${row.map((each, c) => cell(each, letters[c] + (top + r))).join('')}</row>`,
    );
    const merged = merges.map((range) => `<mergeCell ref="${range}"/>`).join('');
    parts[`xl/worksheets/s${i}.xml`] =
      `<?xml version="1.0"?>\n<worksheet><sheetData>${xml.join('')}${moreRows}</sheetData><mergeCells>${merged}</mergeCells></worksheet>`;
  });
  const listed = Object.entries(sheets).map(
    ([name, { state = 'visible' }], i) => `<sheet name="${name}" state="${state}" r:id="r${i}"/>`,
  );
  const relation = (id: string, type: string, target: string) =>
    `<Relationship Id="${id}" Type="relationships/${type}" Target="${target}"/>`;
  const relations = listed.map((_, i) => relation(`r${i}`, 'worksheet', `${i ? '/xl/' : ''}worksheets/s${i}.xml`));
  const codes = FORMATS.map(
    (code, i) => `<numFmt numFmtId="${164 + i}" formatCode="${String(code).replaceAll('"', '&quot;')}"/>`,
  );
  const styles = FORMATS.map((code, i) => `<xf numFmtId="${typeof code === 'number' ? code : 164 + i}"/>`);
  Object.assign(parts, {
    'xl/workbook.xml': `<workbook>${settings}<sheets>${listed.join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${relations.join('')}${relation('a', 'styles', 'styles.xml')}${relation('b', 'sharedStrings', 'texts.xml')}</Relationships>`,
    'xl/styles.xml': `<styleSheet><numFmts>${codes.join('')}</numFmts><cellStyleXfs><xf numFmtId="14"/></cellStyleXfs><cellXfs>${styles.join('')}</cellXfs></styleSheet>`,
    'xl/texts.xml': `<sst>${strings.map((text) => `<si>${text.startsWith('<') ? text : `<t>${text}</t>`}</si>`).join('')}</sst>`,
  });
  return Buffer.from(
    zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])), { level }),
  );
}

const saved = (bytes: Uint8Array) => ({ file: fileWith(`book${count++}.xlsx`, bytes) });
const workbook = (sheet: Sheet, settings?: string) => saved(zipOf({ Data: sheet }, settings));
const column = (cells: Cell[], settings?: string) =>
  workbook({ rows: [['g', 'x'], ...cells.map((cell) => ['a', cell])] }, settings);
const labelsIn = async (sheet: Sheet) =>
  (await read(workbook(sheet), { x: 'x', by: 'g' })).groups.map(({ group, n }) => [group, n]);

describe('a sheet', () => {
  test('follows the rules for titles, units and totals', async () => {
    const rows = [['Run 12 of 2024', null], [], TABLE[0], [null, '(mg)'], ...TABLE.slice(1), ['Total', 8]];
    const { groups, reading } = await read(workbook({ rows, merges: ['A1:B1', 'A3:A4'] }), { x: 'x' });
    expect([...groups[0].series[0].values]).toEqual([1.5, 2.5, 4]);
    expect([...groups[0].lines]).toEqual([5, 6, 7]);
    expect(reading).toMatchObject({ sheet: 'Data', used: [{ unit: 'mg' }] });
  });

  test.each([
    [3, ['A', 'B'], 'B7'],
    [5, ['C', 'AB'], 'AB9'],
  ])('names a bad cell when it starts in row %i and the columns %j', async (top, letters, name) => {
    const data = workbook({ rows: [...TABLE, ['b', '1O.5']], top, letters });
    const result = await estimate({ model: 'gaussian', data, columns: { x: 'x' } });
    expect(result).toHaveProperty('reason.message', expect.stringContaining(`"1O.5" in cell ${name} `));
  });

  test('gives a merged label to each of its rows, and a merged number to one', async () => {
    const rows = [
      ['g', 'x'],
      ['a', 1],
      [null, 2],
      [null, 3],
      ['b', 4],
      [null, null],
      [null, 6],
    ];
    expect(await labelsIn({ rows, merges: ['A2:A4', 'A5:A7', 'B5:B6'] })).toEqual([
      ['a', 3],
      ['b', 2],
    ]);
  });

  test('has texts in runs, inline, from formulas and with entities', async () => {
    const labels: Cell[] = [
      '<r><t>R&amp;</t></r><r><t>D</t></r><rPh><t>hint</t></rPh>',
      ['t="inlineStr"', '<is><t>R&amp;D</t></is>'],
      ['t="str"', '<f>A2</f><v>R&amp;D</v>'],
      '#1_x000D_\n"a"',
    ];
    expect(await labelsIn({ rows: [['g', 'x'], ...labels.map((label, i) => [label, i * i])] })).toEqual([
      ['R&D', 3],
      ['#1 "a"', 1],
    ]);
  });

  test('with a cell in its last corner is still read', async () => {
    const moreRows = '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>';
    expect(await valuesIn(workbook({ rows: TABLE, moreRows }), { x: 'x' })).toEqual([1.5, 2.5, 4]);
    expect((await refusalOf(workbook({ rows: [], moreRows }))).code).toBe('no-numbers');
  });

  test('that is hidden is read only by name', async () => {
    const data = saved(zipOf({ Old: { rows: [['x'], [7], [8], [10]], state: 'hidden' }, Shown: { rows: TABLE } }));
    const values = (format: Format) => valuesIn(data, { x: 'x', format });
    expect(await values({})).toEqual([1.5, 2.5, 4]);
    expect(await values({ sheet: 'old' })).toEqual([7, 8, 10]);
    expect(await values({ sheet: 2 })).toEqual([1.5, 2.5, 4]);
    expect((await refusalOf(data, { format: { sheet: 'New' } })).message).toContain('"Old", "Shown"');
  });
});

describe('cells', () => {
  const DAY = 86_400;
  // 45,352 is 1 March 2024, which is 19,783 days after 1 January 1970.
  test.each<[string, Cell[], number[]]>([
    ['stored results', [['', '<f>1+1</f><v>2</v>'], ['', '<f t="shared" si="0"/><v>0</v>'], 5], [2, 0, 5]],
    ['errors', [1, ['t="e"', '<f>1/0</f><v>#DIV/0!</v>'], ['t="e"', '<v>#N/A</v>'], 3], [1, 3]],
    ['three decimals', [1.125, 950, 3.375], [1.125, 950, 3.375]],
    ['percentages', [styled(10, 0.125), styled(10, 0.07)], [0.125, 0.07]],
    ['formats with letters', [styled('0.0\\ "days"', 1.5), styled('[Red]0.00E+00', 1e-9)], [1.5, 1e-9]],
    ['numbers as text', ['1.5', 2.5, ' 3.5 '], [1.5, 2.5, 3.5]],
    ['text with decimal commas', ['1,5', '2,250', 3], [1.5, 2.25, 3]],
    [
      'truth values',
      [
        ['t="b"', '<v>1</v>'],
        ['t="b"', '<v>0</v>'],
      ],
      [1, 0],
    ],
    ['dates', [styled(14, 45_352), styled(14, 45_354)], [19_783, 19_785]],
    [
      'dates with times',
      [0, 7214].map((s) => styled(FORMATS[2], +(45_352 + s / DAY).toFixed(11))),
      [19_783 * DAY, 19_783 * DAY + 7214],
    ],
    ['times', [styled(21, 0.25), styled('mm:ss.0', 90.5 / DAY)], [21_600, 90.5]],
    ['durations', [styled('[h]:mm:ss', 0.5), styled('[h]:mm:ss', 1.5)], [43_200, 129_600]],
  ])('%s', async (_, cells, values) => {
    expect(await valuesIn(column(cells), { x: 'x' })).toEqual(values);
  });

  test('dates that count from 1904', async () => {
    const data = column([styled(14, 43_890), styled(14, 43_891)], '<workbookPr date1904="true"/>');
    expect(await valuesIn(data, { x: 'x' })).toEqual([19_783, 19_784]);
  });

  test.each<[string, Cell[], string?]>([
    ['1500 if it marks thousands', ['1,500', '2,500']],
    ['result was not saved', [1, 2, ['', '<f>PI()</f><v/>']]],
    ['result was not saved', [1, 2, ['', '<f>B2*2</f><v>0</v>']], '<calcPr fullCalcOnLoad="1"/>'],
  ])('a refusal says "%s"', async (cause, cells, settings) => {
    expect((await refusalOf(column(cells, settings), { x: 'x' })).message).toContain(cause);
  });
});

describe('a file that cannot be read is named for what it is', () => {
  const whole = zipOf({ Data: { rows: TABLE } });
  const container = Buffer.concat([Buffer.from('d0cf11e0a1b11ae1', 'hex'), Buffer.alloc(600)]);
  /** The sheet is the first entry of the zip's directory. */
  const claiming = (size: number, level?: 0) => {
    const bytes = zipOf({ Data: { rows: TABLE } }, '', level);
    bytes.writeUInt32LE(size, bytes.indexOf('PK\x01\x02', 0, 'latin1') + 24);
    return bytes;
  };
  const firstRows = '<?xml version="1.0"?>\n<worksheet><sheetData>'.length;

  test.each([
    ['old-workbook', container],
    ['encrypted-workbook', Buffer.concat([container, Buffer.from('EncryptedPackage', 'utf16le')])],
    ['not-a-workbook', zipSync({ 'data.csv': strToU8('x\n1\n') })],
    ['damaged-workbook', whole.subarray(0, whole.length >> 1)],
    ['damaged-workbook', Buffer.alloc(0)],
    ['damaged-workbook', claiming(firstRows)],
    ['damaged-workbook', claiming(250)],
    ['too-large', claiming(LIMITS.workbookBytes + 1, 0)],
    ['too-large', zipOf({ Data: { rows: Array(20_000).fill([1]), letters: ['XFD'] } })],
  ])('%s', async (code, bytes) => {
    expect((await refusalOf(saved(bytes))).code).toBe(code);
  });
});
