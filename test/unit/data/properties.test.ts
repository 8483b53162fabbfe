import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isRefusal } from '../../../src/protocol/result';
import { attempt, poolOf, read, readerCutting, valuesIn } from './reading';

const pool = poolOf(1);
const double = fc.double({ noNaN: true, noDefaultInfinity: true });
const digits = (least: number, most: number) => fc.stringMatching(new RegExp(`^[0-9]{${least},${most}}$`));

const everyday = fc
  .tuple(fc.integer({ min: -1e8, max: 1e8 }), fc.nat(6))
  .map(([whole, places]) => whole / 10 ** places);
const label = fc.constantFrom('oak', 'Ash', 'b2', 'Åse', 'дуб', '樫', 'x-ray');
const awkward = fc.constantFrom('a, b', 'a;b', 'say "hi"', 'two\nlines', '7,7\n8,8', 'tab\there', 'a|b', '2" pipe');
const style = fc.record({
  separator: fc.constantFrom(',', ';', '\t', '|', ' ', 'markdown'),
  comma: fc.boolean(),
  lineEnd: fc.constantFrom('\n', '\r\n', '\r'),
  quoteAll: fc.boolean(),
  padding: fc.constantFrom('', ' '),
  trailing: fc.boolean(),
  preamble: fc.constantFrom([], ['Field survey', ''], ['# run 12, 780 V']),
  finalEnd: fc.boolean(),
  gap: fc.constantFrom('', 'NA', 'null', '#DIV/0!'),
});
const row = fc.record({
  label,
  note: fc.oneof(label, awkward),
  x: fc.option(fc.oneof(everyday, double), { freq: 8 }),
  y: everyday,
});

test('a table reads back exactly, however it is written and wherever it is cut', async () => {
  const rows = fc.array(row, { minLength: 1, maxLength: 40, size: 'max' });
  const property = fc.asyncProperty(rows, style, fc.integer({ min: 1, max: 300 }), async (more, style, rangeBytes) => {
    const { separator, lineEnd, padding, preamble } = style;
    const isDelimited = separator !== ' ' && separator !== 'markdown';
    const number = (value: number) => String(value).replace('.', style.comma ? ',' : '.');
    const field = (text: string) =>
      isDelimited && (style.quoteAll || text.includes(separator) || /\n|^"/.test(text))
        ? `"${text.replaceAll('"', '""')}"`
        : text;
    const line = (cells: string[]) => {
      if (separator === 'markdown') return `| ${cells.join(' | ')} |`;
      if (separator === ' ') return cells.map((cell) => padding + cell).join(' ');
      return cells.map(field).join(separator + padding) + (style.trailing ? separator : '');
    };
    // The first row settles the decimal mark, which the others may leave in doubt.
    const rows = [{ label: 'oak', note: 'first', x: 0.5, y: 0.25 }, ...more];
    const lines = rows.map(({ label, note, x, y }) =>
      line([
        label,
        x === null ? style.gap || (isDelimited ? '' : 'NA') : number(x),
        isDelimited ? note : label,
        number(y),
      ]),
    );
    const above = [
      ...preamble,
      line(['label', 'x', 'note', 'y']),
      ...(separator === 'markdown' ? ['|---|--:|---|--:|'] : []),
    ];
    const text = [...above, ...lines].join('\n').replaceAll('\n', lineEnd) + (style.finalEnd ? lineEnd : '');

    const { groups, reading } = await read(text, {
      x: ['x', 'y'],
      by: 'label',
      format: { missing: [] },
      reader: readerCutting(rangeBytes, pool),
    });
    const complete = rows
      .map((row, i) => ({ ...row, line: [...above, ...lines.slice(0, i), ''].join('\n').split('\n').length }))
      .filter(({ x }) => x !== null);
    expect(reading.skipped).toBe(rows.length - complete.length);
    expect(groups.map(({ group }) => group)).toEqual([...new Set(complete.map(({ label }) => label))]);
    for (const { group, series, lines } of groups) {
      const own = complete.filter(({ label }) => label === group);
      const got = Array.from(lines, (line, i) => [line, series[0].values[i], series[1].values[i]]);
      expect(got).toEqual(own.map(({ line, x, y }) => [line, Number(String(x)), y]));
    }
  });
  await fc.assert(property, { numRuns: 300 });
});

test('numbers are bit for bit those of Number()', async () => {
  const spelt = fc
    .tuple(fc.constantFrom('', '-', '+'), digits(1, 22), digits(0, 22), fc.option(fc.integer({ min: -330, max: 280 })))
    .map(
      ([sign, whole, fraction, exponent]) =>
        `${sign}${whole}${fraction && '.'}${fraction}${exponent === null ? '' : `e${exponent}`}`,
    );
  const printed = fc.tuple(
    fc.oneof(double, fc.double({ min: 1e-3, max: 1e3, noNaN: true })),
    fc.integer({ min: 15, max: 21 }),
  );
  // Odd numbers above 2⁵³ lie halfway between two doubles.
  const halfway = fc
    .tuple(fc.bigInt(2n ** 52n, 2n ** 53n), fc.nat(8))
    .map(([half, places]) => `${(2n * half + 1n) * 5n ** BigInt(places)}e-${places}`);
  const texts = [
    '0.5',
    '-0',
    '-0e-40',
    ...fc.sample(
      fc.oneof(
        spelt,
        printed.map(([value, n]) => value.toPrecision(n)),
        halfway,
      ),
      30_000,
    ),
  ].filter((text) => Number.isFinite(Number(text)));
  const values = await valuesIn(`x\n${texts.join('\n')}\n`);
  expect(texts.filter((text, i) => !Object.is(values[i], Number(text)))).toEqual([]);
});

test('arbitrary bytes give a result or a refusal', async () => {
  const piece = fc.constantFrom(
    ...'0159,,;;..\t\n\n\n\r"" |#-+e=:[](a%',
    'Total',
    'NA',
    ' ms',
    '1.5',
    '\0',
    'é',
    '│',
    'a,1\n',
    'x,y\n',
    '3 4\n',
    '---',
  );
  const bytes = fc.oneof(fc.uint8Array({ maxLength: 200, size: 'max' }), {
    weight: 6,
    arbitrary: fc.array(piece, { maxLength: 80, size: 'max' }).map((pieces) => Buffer.from(pieces.join(''))),
  });
  const span = fc
    .tuple(fc.nat(4), fc.nat(9), fc.nat(3), fc.nat(9))
    .map(([line, from, more, to]) => [line + 1, from + 1, line + 1 + more, (more ? 1 : from + 1) + to]);
  const format = fc.record(
    {
      separator: fc.constantFrom(',', ' ', '|', ':'),
      decimal: fc.constantFrom('.', ','),
      header: fc.boolean(),
      skipUnreadable: fc.boolean(),
      selection: fc.array(span, { maxLength: 3 }),
    },
    { requiredKeys: [] },
  );
  const property = fc.asyncProperty(
    bytes,
    fc.oneof(fc.constant({}), format),
    fc.integer({ min: 1, max: 64 }),
    async (utf8, format, rangeBytes) => {
      const outcome = await attempt(
        { bytes: utf8, identity: '' },
        { format: format as object, reader: readerCutting(rangeBytes, pool) },
      );
      if (isRefusal(outcome)) expect(outcome.reason.message).not.toMatch(/undefined/);
      else
        expect(outcome.groups[0].series.every(({ values }) => values.length > 0 && values.every(Number.isFinite))).toBe(
          true,
        );
    },
  );
  await fc.assert(property, { numRuns: 600 });
});
