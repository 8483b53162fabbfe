import type { ColumnInfo, Reading } from '../../result/reading';
import type { Format } from '../../result/request';
import type { Layout } from '../../table/layout';
import type { Excerpt } from './excerpt';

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
