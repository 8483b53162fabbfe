import { csvParse, tsvParse } from 'd3-dsv';
import { describe, expect, test } from 'vitest';
import { DECLARATIONS } from '../../../src/engine/engine';
import { FORMATS } from '../../../src/report/formats';
import { parseOption, printOption } from '../../../src/report/option-text';
import { fitted, IRIS, near, table } from '../estimating';

const model = DECLARATIONS.find(({ id }) => id === 'gaussian');

async function exportOf(format, data, columns) {
  return FORMATS[format].write({ model, result: await fitted('gaussian', data, {}, columns) });
}

function grouped(format, label) {
  const quoted = `"${label.replaceAll('"', '""')}"`;
  return exportOf(format, { text: `g,v\nplain,1.5\nplain,2.5\n${quoted},3.5\n${quoted},5.5\n` }, { by: 'g' });
}

test('text shows both variances, and names its methods', async () => {
  const text = await exportOf('text', IRIS, { x: 1 });
  expect(text).toMatch(/Mean +5\.843 ± 0\.068 +5\.710 to 5\.977/);
  expect(text).toMatch(/Variance +0\.681 +0\.553 to 0\.873 +n − 1 form: 0\.686/);
  expect(text).toContain('Intervals: Student t (Mean), chi-square (Variance, SD).');
});

test('a unit labels each result in its power', async () => {
  expect(await exportOf('text', { text: '4.5 mg\n6.25 mg\n8 mg\n' })).toMatch(/Mean \(mg\).*\nVariance \(mg²\)/);
});

test("CSV keeps every digit, and the spreadsheet form takes the source's decimal mark", async () => {
  const data = { text: 'id;v\na;1,5\nb;2,5\nc;2,75\n' };
  const mean = (rows) => rows.find(({ quantity }) => quantity === 'mean');
  expect(Number(mean(csvParse(await exportOf('csv', data))).se)).toEqual(near(Math.sqrt(0.4375 / 3), 14));
  expect(mean(tsvParse(await exportOf('spreadsheet', data)))).toMatchObject({ value: '2,25', level: '0,95' });
});

test.each(['=1+1', '+cmd', '-2+3', '@SUM(A1)'])('the label %s is no formula in a spreadsheet', async (label) => {
  expect(csvParse(await grouped('csv', label)).at(-1).group).toBe(`'${label}`);
});

test('a label with a tab, a quote and a line break stays in its cell', async () => {
  expect(tsvParse(await grouped('spreadsheet', 'a\t"b"\nc')).at(-1).group).toBe('a\t"b"\nc');
});

test('labels stay text in Markdown, LaTeX and the terminal', async () => {
  expect(await grouped('markdown', '[a](b) <i>|*c*')).toContain('| \\[a\\](b) \\<i\\>\\|\\*c\\* ');
  expect(await grouped('latex', '\\input{x} 5% & $_')).toContain('\\textbackslash{}input\\{x\\} 5\\% \\& \\$\\_');
  expect(await grouped('text', 'red\u001b[31m')).not.toContain('\u001b');
});

test.each([
  ['number', '−1,5e-3', -0.0015],
  ['number', '1,250', '1,250'],
  ['number', ' ', undefined],
  ['range', '-5..2.5', [-5, 2.5]],
  ['range', '0 to', [0, null]],
  ['range', '-1e-3-100', [-0.001, 100]],
  ['numbers', 'a = 1,5, b=2; c = -3', { a: 1.5, b: 2, c: -3 }],
  ['ranges', 'tau = 0..', { tau: [0, null] }],
  ['formulas', 'halfLife = ln(2)*tau', { halfLife: 'ln(2)*tau' }],
  ['numbers', 'a', 'a'],
])('the %s %j is read as %j, and prints as it reads', (kind, text, value) => {
  expect(parseOption({ kind }, text)).toEqual(value);
  expect(parseOption({ kind }, printOption(value))).toEqual(value);
});

describe('what was asked', () => {
  const curve = DECLARATIONS.find(({ id }) => id === 'curve');
  const data = table({ m: [1, 2, 3, 4, 5, 6, 7], T: [1.4, 2.03, 2.44, 2.85, 3.15, 3.47, 3.73] });
  const prepare = { define: { square: 'T*T' }, errors: { T: '1.5%' }, where: 'm != 3 and m != 5' };
  const options = {
    fixed: { q: 0.0125 },
    given: { len: '1.25 ± 0.03' },
    derived: { stiff: 'len/slope' },
    formula: 'slope*x + q',
    expect: { stiff: '0.617' },
  };
  const write = async (format, more = {}) =>
    FORMATS[format].write({
      model: curve,
      result: await fitted('curve', data, { ...options, ...more }, { x: 'm', y: 'square' }, prepare),
    });

  test.each(['text', 'markdown', 'latex', 'csv', 'spreadsheet', 'json'])(
    'is in %s, with the rows that the filter removed',
    async (format) => {
      const text = (await write(format, { priors: { slope: 'normal(2, 0.75)' } })).replace(/[\\${}]/g, '');
      for (const part of [
        'T*T',
        '1.5%',
        prepare.where,
        '0.0125',
        '1.25',
        'len/slope',
        'slope*x + q',
        '0.617',
        'normal(2, 0.75)',
      ])
        expect(text).toContain(part);
      expect(text).toMatch(/\b2\b[^\n]*filter|filter[^\n]*\b2\b/i);
    },
  );

  test('draws leave as one column for each estimate', async () => {
    const rows = csvParse(await write('draws', { draws: true, derived: { stiff: '1/slope' } }));
    expect(rows.columns).toEqual(['slope', 'q', 'stiff']);
    expect(rows.length).toBeGreaterThanOrEqual(2000);
    for (const { slope, stiff } of rows.slice(0, 20)) expect(Number(stiff)).toEqual(near(1 / slope, 6));
  });
});
