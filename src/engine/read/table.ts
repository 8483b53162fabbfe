import type { ColumnInfo, Reading } from '../../result/reading';
import type { Format } from '../../result/request';
import type { Layout } from '../../table/layout';
import type { Source } from './source';

/** Data whose columns are known, ready to be reduced. */
export type Table = TextTable | GivenTable;

interface Described {
  columns: ColumnInfo[];
  layout: Reading['layout'];
  /** As far as it is known before a pass. */
  reading: Reading;
  /** The columns that a column selection, or a selection of single cells, lies in. */
  selected?: number[];
}

export interface GivenTable extends Described {
  arrays: ArrayLike<number>[];
}

export interface TextTable extends Described {
  /** The same key promises the same rows, read in the same way. */
  key: string;
  format: Format;
  /** With the document's line numbers. */
  found: Layout;
  rows: Excerpt;
  /** The position from which rows are footers. */
  footer: number;
}

/** A stretch of bytes, and which lines of the document they are. */
export interface Excerpt {
  source: Source;
  start: number;
  end: number;
  /** From each `index`, which counts the excerpt's lines from 0, they are the document's from `line` on. */
  runs: { index: number; line: number }[];
}

/** The line of the document, from 1, that is an excerpt's line `index`, from 0. */
export function lineOf({ runs }: Pick<Excerpt, 'runs'>, index: number): number {
  let [low, high] = [0, runs.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (runs[middle].index <= index) low = middle;
    else high = middle - 1;
  }
  return runs[low].line + index - runs[low].index;
}
