import type { ColumnInfo, PassedOver } from '../../protocol/reading';
import type { Format } from '../../protocol/request';
import type { Evidence, Sighting } from '../cells/syntax';
import type { Dialect } from './split';

/** What the start of a text says about all of it. Plain data, so that it can pass between threads. */
export interface Layout {
  rules: Rules;
  columns: ColumnInfo[];
  /** For each column, what its first cells show of how it writes numbers. */
  evidence: Evidence[];
  /** The line where the rows start, from 1. */
  firstLine: number;
  headerLine?: number;
  /** Where the table is seen to give way to other text, the line of its last row. */
  lastLine?: number;
  /** In a list, the first and the last line of each column. */
  columnLines?: number[][];
  /** A first row that is so unlike the rest that it may hold names or settings. */
  oddRow?: Sighting;
  /** The lines above `firstLine`, other than the header. */
  passedOver: PassedOver[];
}

/** The part of a format that bears on the layout. */
export type Overrides = Pick<Format, 'separator' | 'decimal' | 'header'>;

/** What the scanner needs to find the cells in any part of the text. */
export type Rules = TableRules | ListRules | LogRules;

export interface TableRules extends Dialect {
  kind: 'table';
  /** The number of columns. */
  width: number;
  /** The number of fields in a usual row: more than `width` where rows end in separators. */
  fields: number;
  /** The header and the units row, each with its cells joined, to know them when they are repeated. */
  headings: string[];
  numeric: boolean[];
  /** The columns in which a row may be labelled Total, Mean and the like. */
  labelColumns: number[];
  /** The first column holds a label in nearly every row, so that a row without one stands out. */
  labelled: boolean;
  /** Whether `#` and its kin start comments, as opposed to labels such as `#1`. */
  comments: boolean;
  /** In a framed table, how many bars stand before a usual row's first cell, and after its last: one or none. */
  outerBars?: number[];
  /** Some of the first rows have a line break inside quotes. */
  multiline: boolean;
  /** Some rows can only be told apart, or split, as text: none may take the scanner's fast path. */
  irregular: boolean;
}

export interface ListRules {
  kind: 'list';
  /** Whether a comma between two digits belongs to the number, as opposed to separating two. */
  commasInNumbers: boolean;
  /** Whether the text is source code, where `1.5f` has a type and not a unit. */
  code: boolean;
  /** False where all the numbers are in comments, as knitr prints its output. */
  comments: boolean;
  /** For each column, the key of its values. */
  keys: string[];
  /** The paths whose keys are data and not names, and those whose lists are rows and not columns. */
  keyed: string[];
  tuples: string[];
}

/** What it takes to find the values in a text. */
export type ValueSyntax = Omit<ListRules, 'keys' | 'tuples'> | { kind: 'log' };

export interface LogRules {
  kind: 'log';
  /** For each column, the name of its field in a line. */
  keys: string[];
  /** The words that name the number after them, as "took" does in "took 12 ms". */
  anchors: string[];
  /** The keys that take in the word before them, as `loss` does in "val loss". */
  qualified: string[];
}
