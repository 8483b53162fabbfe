import { randomLcg } from 'd3-random';
import fc from 'fast-check';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { Batch } from '../../../src/data/batch';
import { clean } from '../../../src/data/cells/cell';
import { bytesOf } from '../../../src/data/text/bytes';
import { fieldsOf } from '../../../src/data/text/fields';
import { PlainCells } from '../../../src/data/text/scan/plain-cells';
import { Scanner, type Scan } from '../../../src/data/text/scan/scanner';
import { attempt, poolOf, read, readerCutting, type Asked } from './reading';

/* The fast path must give what the general reader gives. Each property reads one text with it and without it. */

const RUNS = Number(process.env.STIMA_RUNS ?? 1);
const pool = poolOf(1);
afterEach(() => vi.restoreAllMocks());

async function bothWays<T>(work: () => T | Promise<T>): Promise<[fast: T, general: T]> {
  const fast = await work();
  const off = vi.spyOn(PlainCells, 'suit').mockReturnValue(false);
  const general = await work();
  off.mockRestore();
  return [fast, general];
}

async function expectSame(text: string, asked: Asked, rangeBytes: number) {
  const [fast, general] = await bothWays(() => attempt(text, { ...asked, reader: readerCutting(rangeBytes, pool) }));
  expect(fast).toEqual(general);
}

/** Draws from a seed. In a pattern, `‹a¦b›` is a choice, `#` a digit, `~` one to five digits and `§` a word. */
function drawer(seed: number) {
  const random = randomLcg(seed / 2 ** 31);
  const below = (limit: number) => Math.floor(random() * limit);
  const pick = <T>(items: T[]) => items[below(items.length)];
  const digits = (count: number) => Array.from({ length: count }, () => pick([...'0011234567899'])).join('');
  const spell = (pattern: string): string =>
    pattern
      .replace(/‹([^›]*)›/g, (_, choices: string) => pick(choices.split('¦')))
      .replace(/[#~§]/g, (sign) => (sign === '§' ? pick(WORDS) : digits(sign === '#' ? 1 : 1 + below(5))));
  return { below, pick, spell };
}

const WORDS = (
  'oak ash elm took loss val train INFO ms s m h min d x items users. and or Mar March Marketing AM PM true False NA ' +
  'null nan inf missing NA-east ms/op B/op p99 a.b /a/b _id Benchmark BenchmarkA BenchmarkB/n-8 range c e f T Z µs é'
).split(' ');
const NUMBER = '‹¦¦-›~‹¦¦.~¦.~¦.~e-#¦e#›';
const UUID = '‹a¦#›#######-####-‹b¦#›###-####-###########‹c¦#›';
// prettier-ignore
const PIECES = [
  NUMBER, NUMBER, NUMBER, NUMBER, '~', '#', '##', '####', '§', '§', '§', '§', '‹oak¦ash¦willow›', 'took', 'val', '§=', '§:',
  'x=', 'x=', 'x: ', 'y=', 'loss: ', '"x":', '"y": ', "'x': ", `x=${NUMBER}`, `y=${NUMBER}‹ms¦s¦µs¦ ms›`, `${NUMBER} ms`, `${NUMBER} §`,
  'id=‹#¦a¦3d¦1e›####‹f¦#›', 'g=§', 'g=‹oak¦a"b¦a(b¦a]¦<b>¦/x¦/y/#¦=¦é¦and›', UUID, `id=${UUID}`, `"x":${NUMBER},`, '"g":"§",',
  '"‹§¦§ §¦¦ 5¦5 ms¦a,b¦a]¦a)¦it\'s¦q\\":¦\\\\¦</¦e\u0301¦\u200b5¦\\\u200b›"', '\'‹§¦#¦a"b¦"5"›\'', `"${NUMBER}"`, `"${'long '.repeat(39)}‹¦~~~›"`,
  '2024-03-## ##:##:##‹¦.###¦,###¦Z›', '##:##', 'Mar ##', '#/#/##', '~.#.#.#', '‹#¦##¦1##›.‹#¦##›.#.‹#¦###›‹¦:~›', '#,###‹¦.#› ms', '#.###.### s',
  '# ###,#', '~/~', '#m#s', '~ ‹m¦h¦min› ~ s', '#e‹#¦###› s', '$~', '<~', '~%', '~+', '(~)', '±', '+-', 'x 1#^#', '×1#²', '~:', 'a[~]=', 'a[~]',
  `[${NUMBER},${NUMBER}‹¦,#›]`, '[#.# ns #.# ns #.# ns]', '<v>~</v>', '\x1b[3#m', ...'[[]]{{}}(),,;:=-/."\'|&@><',
];

function logOf(seed: number): string[] {
  const { below, pick, spell } = drawer(seed);
  const gaps = pick([[' '], [' ', ' ', ' ', ''], ['', ' ', ', ', ',', '‹  ¦   ¦\t¦ \t ›', '; ']]);
  const template = () => Array.from({ length: 1 + below(7) }, () => pick(PIECES) + pick(gaps)).join('');
  const templates = Array.from({ length: 1 + below(2) }, () => pick(['', '', '', '{', 'k: [', ' ']) + template());
  return Array.from({ length: 60 }, () => spell(pick(templates)));
}

describe('the fast path and the general reader agree', () => {
  test('on the fields of any line of a log', async () => {
    const property = fc.asyncProperty(fc.nat(), async (seed) => {
      const { below, pick } = drawer(seed ^ 0x5555);
      const lines = logOf(seed);
      const names = { anchors: pick([[], ['took', 'oak', 'p99']]), qualified: pick([[], [], ['x', 'loss', 'took']]) };
      const keys = [...new Set(['x', ...lines.flatMap((line) => fieldsOf(clean(line), names).map(({ key }) => key))])];
      const bytes = Buffer.from(lines.join(pick(['\n', '\r\n'])));
      const end = bytes.length;
      for (const columns of [
        [...keys.keys()].slice(0, 20),
        [below(keys.length)],
        [below(keys.length), below(keys.length)],
      ]) {
        const slots = columns.map((column) => ({
          column,
          part: columns.length > 2 ? 'label' : pick(['label', 'number']),
          syntax: { mark: '.', trusted: true, unit: pick(['', 'ms']) },
        }));
        const scan = {
          rules: { kind: 'log', keys, ...names },
          slots,
          start: 0,
          end,
          footer: end,
          closing: end,
          totals: [],
        };
        const [fast, general] = await bothWays(() => {
          const scanner = new Scanner(bytesOf({ bytes }), scan as Scan);
          const { batch } = scanner;
          const extent = scanner.read({ start: 0, end, from: 0 });
          const cells = slots.map(({ part }, slot) =>
            Array.from(batch.column(slot), (value) => (part === 'label' ? batch.labels[value] : value)),
          );
          const rows = Array.from(batch.lines.subarray(0, batch.rows), (line, row) => [
            lines[line],
            line,
            ...cells.map((each) => each[row]),
          ]);
          return { extent, rows, troubles: batch.troubles, ...batch.findings, evidence: undefined };
        });
        expect(fast).toEqual(general);
      }
    });
    await fc.assert(property, { numRuns: 300 * RUNS, endOnFailure: true });
  }, 0);

  // prettier-ignore
  const CELLS = [
    NUMBER, '~', '#,###.##', '‹#¦##¦1##›,###,###', '#,###', '#.###', '#.###,#', '~,#', '# ###‹¦,#›', "#'###.#", '#,##,###', '‹¦-›$‹#,¦›###.##', '~.# €',
    '~.#‹ ms¦ s¦µs¦ min›', '‹0¦1¦~›‹¦ ms›', '‹−¦+›~.#', '‹(#,###.#)¦~.#›', '~.#‹*¦›', '#m#.#s', '~.#%', '#,###,###,###,###,###.##', '‹0¦0.›##,###',
  ];
  const ODD_CELLS = [
    '',
    'NA',
    '-',
    'word',
    '<#',
    '1O',
    '#.# ± #',
    '#,#',
    '#.#',
    '#,###',
    '# kg',
    '"#"',
    '\u200b#',
    '9,999',
  ];
  const FORMATS = [
    { skipUnreadable: true },
    {},
    { decimal: ',', skipUnreadable: true },
    { decimal: 'both' },
    { ignoreUnits: true },
    { missing: ['9,999'] },
  ];

  function rowsOf(seed: number, oddLabels: string[]) {
    const { below, pick, spell } = drawer(seed);
    const usual = [pick(CELLS), ...(below(3) ? [] : [pick(CELLS)])];
    const rarity = pick([10, 60, 1000]);
    const either = (odd: string[], common: string[]) => spell(pick(below(rarity) ? common : odd));
    const label = () => either(oddLabels, ['oak', 'ash', 'Åse', 'b#']);
    const rows = Array.from({ length: 150 }, () => [label(), either(ODD_CELLS, usual), label()]);
    const asked = { x: 1, by: pick([undefined, 0]), format: { ...pick(FORMATS), header: true } as Asked['format'] };
    return { rows: [['name', 'x', 'note'], ['oak', spell(usual[0]), 'ash'], ...rows], asked, pick, below, rarity };
  }
  const ranges = fc.constantFrom(100, 700, 1 << 15);

  test('on numbers in any format, and on quoted line breaks', async () => {
    const property = fc.asyncProperty(fc.nat(), ranges, async (seed, rangeBytes) => {
      const { rows, asked, pick, below, rarity } = rowsOf(seed, [
        'a\nb',
        '\n',
        'a\r\n\r\n"b"',
        '7\t7\t7\n',
        'Total\n',
        '',
      ]);
      const separator = pick([',', ';', '\t']);
      const field = (cell: string) =>
        /[\n"]/.test(cell) || cell.includes(separator)
          ? `"${cell.replaceAll('"', '""')}"${below(20 * rarity) ? '' : pick([' ', 'x'])}`
          : cell;
      const text = rows.map((cells) => cells.map(field).join(separator)).join(pick(['\n', '\r\n', '\r']));
      await expectSame(text, { ...asked, format: { ...asked.format, separator } }, rangeBytes);
    });
    await fc.assert(property, { numRuns: 300 * RUNS, endOnFailure: true });
  }, 0);

  test('on Markdown', async () => {
    const property = fc.asyncProperty(fc.nat(), ranges, async (seed, rangeBytes) => {
      const odd = [
        '',
        '**Total**',
        '_Mean_',
        '`SD`',
        'Sum',
        '`oak`',
        'a\\|b',
        'a│b',
        '"a',
        'b"',
        '""',
        '\u200b',
        '---',
      ];
      const { rows, asked, pick, below, rarity } = rowsOf(seed, odd);
      const [width, [before, after]] = [
        pick([0, 12]),
        pick([
          ['| ', ' |'],
          ['| ', ' |'],
          ['', ''],
          ['|', ''],
        ]),
      ];
      const line = (cells: string[]) => before + cells.map((cell) => cell.padEnd(width)).join(' | ') + after;
      const spoil = (text: string) =>
        pick([text.replace('|', '\\|'), text.replace('|', ''), `|${text}`, `${text} a`, line(['-', '---', '-'])]);
      const lines = rows.map((cells, i) => (i < 3 || below(3 * rarity) ? line(cells) : spoil(line(cells))));
      const text = lines.toSpliced(1, 0, line(['---', '--:', '---'])).join('\n');
      await expectSame(text, { ...asked, format: { ...asked.format, separator: '|' } }, rangeBytes);
    });
    await fc.assert(property, { numRuns: 300 * RUNS, endOnFailure: true });
  }, 0);

  test('on the whole result for a log', async () => {
    const property = fc.asyncProperty(fc.nat(), ranges, async (seed, rangeBytes) => {
      const { rows, asked, pick } = rowsOf(seed, ['', 'NA', 'a b']);
      const line = pick([
        ([g, x]: string[]) => `10:30:05 INFO g=${g} x=${x} n=5`,
        ([g, x]: string[]) => JSON.stringify({ g, x, n: 5 }),
      ]);
      const text = rows.map((cells, i) => (i % 7 ? line(cells) : pick(['', 'cache flushed', 'retry 2']))).join('\n');
      const [table] = (await readerCutting(rangeBytes, pool).open({ text }, {}, {})) as [
        { columns: { name: string }[] },
      ];
      fc.pre(['x', 'g'].every((name) => table?.columns.some((column) => column.name === name)));
      await expectSame(
        text,
        { x: 'x', by: pick([undefined, 'g']), format: { ...asked.format, header: undefined } },
        rangeBytes,
      );
    });
    await fc.assert(property, { numRuns: 40 * RUNS, endOnFailure: true });
  }, 0);
});

test.each([
  ['key=value', '', `2024-03-01T10:##:##Z ‹INFO¦WARN› id=${UUID} path=/a/~ x=~.#‹ms¦s¦µs› n=~`, 'x'],
  ['prose', '', 'Mar  1 10:##:## sshd[~]: ‹ann¦bob› from 10.#.‹#¦##›.1## took ~.## ms', 'took'],
  ['Go', '', 'Benchmark‹Sort¦Map›/size=~-8 ‹ ¦   ›\t  ~\t  ~.# ns/op\t  ~ B/op', 'ns/op'],
  ['JSON lines', '', `{"msg":"§ \\"§\\"","ok":‹true¦false›,"m":{"x":${NUMBER}},"v":[~,~]}`, 'x'],
  ['Markdown', '| g | x |\n|---|--:|\n', `| ‹oak¦\`ash\`› | ${NUMBER} |`, 'x'],
  ['thousands marks', 'g\tx\n', 'oak\t$‹¦1,¦2#,¦3,###,›1##.##', 'x'],
  ['quoted line breaks', 'g,x\n', '"oak‹¦\n¦\r\n›ash",~.#', 'x'],
])('nearly every row of %s takes the fast path', async (_, header, pattern, x) => {
  const { spell } = drawer(1);
  const asText = vi.spyOn(Batch.prototype, 'addRow');
  const text = header + Array.from({ length: 3000 }, () => spell(pattern)).join('\n');
  expect((await read(text, { x, format: { missing: [] }, reader: readerCutting(1 << 20, pool) })).groups[0].n).toBe(
    3000,
  );
  expect(asText.mock.calls.length).toBeLessThan(30);
});
