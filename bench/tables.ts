import { randomLcg, randomNormal } from 'd3-random';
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

export interface Draw {
  number(mean: number, sd: number, decimals?: number): string;
  below(limit: number): number;
  words(count: number): string;
}

export const WORDS = 'alpha beta gamma delta sample probe north south early late left right'.split(' ');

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
  row: ({ number, below, words }) => {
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

export function tableFile({ name, header, rows, row }: Shape, style: Style = {}): string {
  const { separator = ',', lineEnd = '\n', missing = 0 } = style;
  const gaps = randomLcg(0.75);
  const line = (draw: Draw): string => {
    const cells = row(draw);
    if (gaps() < missing) cells[header.indexOf('x')] = '';
    return cells.join(separator) + lineEnd;
  };
  const file = `${encodeURIComponent([name, rows, ...Object.entries(style).flat()].join('-'))}.csv`;
  return textFile(file, header.join(separator) + lineEnd, rows, line, style);
}

/** A generated file of a head and so many lines, each with its line end. */
export function textFile(
  name: string,
  head: string,
  lines: number,
  line: (draw: Draw, index: number) => string,
  style: Style = {},
): string {
  return dataFile(name, function* () {
    const draw = drawIn(style);
    yield head;
    for (let first = 0; first < lines; first += 10_000)
      yield Array.from({ length: Math.min(10_000, lines - first) }, (_, i) => line(draw, first + i)).join('');
  });
}

function drawIn({ decimal = '.', exponents = false }: Style): Draw {
  const source = randomLcg(0.25);
  const normal = randomNormal.source(source)();
  const below = (limit: number): number => Math.floor(source() * limit);
  return {
    below,
    words: (count) => Array.from({ length: count }, () => WORDS[below(WORDS.length)]).join(' '),
    number: (mean, sd, decimals) => {
      const value = mean + sd * normal();
      const text = decimals === undefined ? value.toPrecision(17) : value.toFixed(decimals);
      return (exponents ? Number(text).toExponential(3) : text).replace('.', decimal);
    },
  };
}
