import { mapRecord } from './records';

/** What to estimate, from which data. */
export interface Request {
  model: string;
  /** Only a model that takes no data can do without. */
  data?: Data;
  /** By role, such as `x`, `y` or `by`. */
  columns?: Columns;
  /** Overrides what is inferred about the data. */
  format?: Format;
  prepare?: Prepare;
  /** Declared by the model. */
  options?: Record<string, unknown>;
}

export type Data =
  | { text: string }
  | { file: string }
  | { files: string[] }
  | { arrays: Record<string, ArrayLike<number>> }
  | { summary: TypedSummary }
  | TextBytes;

/** Where several files are one table, the column that holds each file's name without its extension. */
export const FILE_COLUMN = 'file';

/** A sample known only by its statistics. `sd` is the n − 1 form. */
export interface TypedSummary {
  n: number;
  mean: number;
  sd?: number;
}

/** A value with its standard error, which is 0 where it is exact. A request writes it as text, such as `1.00 ± 0.01`. */
export interface Measurement {
  value: number;
  error: number;
}

/** As a request takes it, with every digit. */
export function measurementText({ value, error }: Measurement): string | number {
  return error > 0 ? `${value} ± ${error}` : value;
}

/** A file's bytes. The same `identity` promises the same bytes, so it can key a cache. */
export interface TextBytes {
  bytes: Uint8Array;
  identity: string;
}

/** A name, a position from 1, or a formula of columns. */
export type Column = string | number;

/** Null means none, where one could be inferred. */
export type Columns = Record<string, Column | Column[] | null>;

export interface Format {
  /** One character; a space stands for aligned columns. */
  separator?: string;
  decimal?: '.' | ',' | 'both';
  header?: boolean;
  /** Read only these lines, counted from 1. Rows of a table keep the table's header. */
  lines?: [first: number, last: number];
  /** Read only these parts of the text, as selected in an editor. */
  selection?: Span[];
  /** Which of several tables to read, from 1. */
  section?: number;
  /** A workbook's sheet, by name or from 1. */
  sheet?: string | number;
  /** Words and numbers that mean "missing". An empty list says that no number does. */
  missing?: (string | number)[];
  /** Whether 01/02/2024 is in February. */
  dayFirst?: boolean;
  /** What 1:30 is. */
  clock?: 'h:mm' | 'm:ss';
  /** Whether a line that starts like a comment is one even if it fits the table. */
  comments?: boolean;
  /** Take a number as it stands where its unit is not the column's. */
  ignoreUnits?: boolean;
  /** Go on without cells and rows that cannot be read. */
  skipUnreadable?: boolean;
  /** Whether rows that may be totals or means are data. Absent leaves it to their labels and their numbers. */
  keepSummaryRows?: boolean;
  /** The encoding of a file that is not UTF-8, by VS Code's name or the web's. */
  encoding?: string;
}

/** As the last of `Format.lines`. */
export const TO_THE_END = 2 ** 31;

/** What to do with the rows before a model gets them, in this order. */
export interface Prepare {
  /** Side-by-side columns become `name` and `value`. */
  stack?: Column[];
  /** New columns. Each may use those before it. */
  define?: Record<string, string>;
  /** By column: a number, a percentage or a formula. Null means none. */
  errors?: Record<string, number | string | null>;
  where?: string;
}

/** Lines and characters count from 1, as in an editor's status bar. The end is exclusive. */
export type Span = [line: number, character: number, endLine: number, endCharacter: number];

/** How a caller follows and stops a running analysis. */
export interface Control {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

export interface Progress {
  stage: 'reading' | 'fitting';
  /** From 0 to 1. */
  done: number;
}

export function mapColumns(columns: Columns, map: (column: Column) => Column): Columns {
  return mapRecord(columns, (chosen) =>
    Array.isArray(chosen) ? chosen.map(map) : chosen === null ? null : map(chosen),
  );
}
