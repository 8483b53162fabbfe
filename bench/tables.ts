import { randomInt, randomLcg, randomNormal } from 'd3-random';
import { dataFile } from './data';

/** How the same table may be saved. */
export interface Style {
  separator?: string;
  decimal?: string;
  lineEnd?: string;
  exponents?: boolean;
  /** The share of the cells of x that are blank. */
  missing?: number;
}

/** A generated table, whose column x is to be read. */
export interface Shape {
  name: string;
  header: string[];
  rows: number;
  row(draw: Draw): string[];
}

interface Draw {
  number(mean: number, sd: number, decimals?: number): string;
  below(limit: number): number;
}

const WORDS = 'alpha beta gamma delta sample probe north south early late left right'.split(' ');

export const SHORT: Shape = {
  name: 'short',
  header: ['id', 'site', 'x', 'y', 'count'],
  rows: 5_000_000,
  row: ({ number, below }) => [
    `${below(100_000)}`,
    WORDS[below(8)],
    number(50, 10, 2),
    number(0, 1, 2),
    `${below(100)}`,
  ],
};

export const WIDE: Shape = {
  name: 'wide',
  header: Array.from({ length: 20 }, (_, i) => (i === 10 ? 'x' : `c${i}`)),
  rows: 400_000,
  row: ({ number }) => Array.from({ length: 20 }, () => number(0.5, 1)),
};

export const QUOTED: Shape = {
  name: 'quoted',
  header: ['id', 'name', 'x', 'comment'],
  rows: 2_000_000,
  row: ({ number, below }) => {
    const words = (count: number): string => Array.from({ length: count }, () => WORDS[below(12)]).join(' ');
    const comment = below(10) === 0 ? `${words(3)} ""${words(1)}"" ${words(3)}` : `${words(3)}, ${words(2 + below(5))}`;
    return [`${below(1_000_000)}`, `"${words(1)}, ${words(1)}"`, number(50, 10, 3), `"${comment}"`];
  },
};

export const LONG_DIGITS: Shape = {
  name: 'digits',
  header: ['x'],
  rows: 6_000_000,
  row: ({ number }) => [number(0.5, 1)],
};

export function tableFile(shape: Shape, style: Style = {}): string {
  const name = [shape.name, shape.rows, ...Object.entries(style).flat()].join('-');
  return dataFile(`${encodeURIComponent(name)}.csv`, () => chunksOf(shape, style));
}

function* chunksOf({ header, rows, row }: Shape, style: Style): Generator<string> {
  const { separator = ',', decimal = '.', lineEnd = '\n', exponents = false, missing = 0 } = style;
  const [source, gaps] = [randomLcg(0.25), randomLcg(0.75)];
  const normal = randomNormal.source(source)();
  const draw: Draw = {
    below: (limit) => randomInt.source(source)(limit)(),
    number: (mean, sd, decimals) => {
      const value = mean + sd * normal();
      const text = decimals === undefined ? value.toPrecision(17) : value.toFixed(decimals);
      return (exponents ? Number(text).toExponential(3) : text).replace('.', decimal);
    },
  };
  let chunk = header.join(separator) + lineEnd;
  for (let i = 1; i <= rows; i++) {
    const cells = row(draw);
    if (gaps() < missing) cells[header.indexOf('x')] = '';
    chunk += cells.join(separator) + lineEnd;
    if (i % 10_000 > 0 && i < rows) continue;
    yield chunk;
    chunk = '';
  }
}
