import { textFile, WORDS, type Draw } from './tables';

/** A generated text that is no plain table, with a column to be read. */
export interface Form {
  title: string;
  /** Of its file, and without the extension of its function in suites/forms.py. */
  name: string;
  x: string;
  lines: number;
  head?: string;
  line(draw: Draw, index: number): string;
}

const START = Date.UTC(2024, 2, 1);
const MONEY = new Intl.NumberFormat('en-US', { minimumFractionDigits: 2 });

const stamp = (index: number): string => new Date(START + 37 * index).toISOString();

export const FORMS: Form[] = [
  {
    title: 'A log of key=value',
    name: 'keys.log',
    x: 'latency',
    lines: 1_200_000,
    line: ({ number, below, words }, index) =>
      `${stamp(index)} ${below(10) ? 'INFO' : 'WARN'} req=${below(1e6)} method=${['GET', 'POST', 'PUT'][below(3)]} ` +
      `path=/api/${words(1)}/${below(1000)} status=${below(4) ? 200 : 404} latency=${number(80, 10, 2)}ms bytes=${below(1e5)}`,
  },
  {
    title: 'A log in prose',
    name: 'prose.log',
    x: 'took',
    lines: 1_600_000,
    line: ({ number, below, words }, index) =>
      `${stamp(index).replace('T', ' ').slice(0, -1)} [${below(9) ? 'INFO' : 'WARN'}] ` +
      (below(20)
        ? `worker-${below(8)} request ${below(1e6)} for ${words(1)} took ${number(80, 10, 2)} ms`
        : `cache ${words(1)} flushed`),
  },
  {
    title: "Go's benchmarks",
    name: 'go.txt',
    x: 'ns/op',
    lines: 1_500_000,
    head: 'goos: linux\ngoarch: amd64\npkg: example.com/sort\n',
    line: ({ number, below }, index) =>
      [
        `BenchmarkSort/${WORDS[Math.floor(index / 10) % 12]}/size=${4 ** (Math.floor(index / 120) % 5)}-8   `,
        `${1000 + below(1e7)}`.padStart(8),
        `${number(1000, 100, 1).padStart(10)} ns/op`,
        `${`${below(5000)}`.padStart(8)} B/op`,
      ].join('\t'),
  },
  {
    title: 'JSON lines',
    name: 'records.jsonl',
    x: 'x',
    lines: 900_000,
    line: ({ number, below, words }, index) =>
      JSON.stringify({
        ts: stamp(index),
        id: below(2 ** 32).toString(16),
        site: words(1),
        x: Number(number(50, 10, 3)),
        ok: below(10) > 0,
        model: { loss: Number(number(0.5, 0.1)), n: below(100) },
        message: words(1 + below(4)),
      }),
  },
  {
    title: 'A Markdown table',
    name: 'markdown.md',
    x: 'x',
    lines: 3_400_000,
    head: '| id | site | x | y | count |\n|---|---|--:|--:|--:|\n',
    line: ({ number, below, words }) =>
      `| ${below(1e5)} | ${words(1)} | ${number(50, 10, 2)} | ${number(0, 1, 2)} | ${below(100)} |`,
  },
  {
    title: 'Thousands marks',
    name: 'thousands.csv',
    x: 'x',
    lines: 4_000_000,
    head: 'id,site,x,y,count\n',
    line: ({ number, below, words }) =>
      `${below(1e5)},${words(1)},"${MONEY.format(Number(number(5e5, 4e5, 2)))}",${number(0, 1, 2)},${below(100)}`,
  },
  {
    title: 'A quoted line break in 1 row of 60',
    name: 'breaks.csv',
    x: 'x',
    lines: 2_800_000,
    head: 'id,name,x,comment\n',
    line: ({ number, below, words }) =>
      `${below(1e6)},${words(1)},${number(50, 10, 3)},` +
      (below(60) === 0 ? `"${words(3)}\n${words(4)}"` : below(3) === 0 ? `"${words(2)}, ${words(3)}"` : words(4)),
  },
];

export function formFile({ name, lines, head = '', line }: Form): string {
  return textFile(`${lines}-${name}`, head, lines, (draw, index) => `${line(draw, index)}\n`);
}
