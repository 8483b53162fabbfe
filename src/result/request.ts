/** What to estimate, from which data. */
export interface Request {
  model: string;
  data: Data;
  /** By role: `x`, `y`, `by`, `sigma`, `exposure`. */
  columns?: Columns;
  /** Overrides what is inferred about the data. */
  format?: Format;
  /** Declared by the model. */
  options?: Record<string, unknown>;
}

export type Data =
  | { text: string }
  | { file: string }
  | { arrays: Record<string, ArrayLike<number>> }
  | { summary: TypedSummary }
  | EncodedText;

/** A sample known only by its statistics. `sd` is the n − 1 form. */
export interface TypedSummary {
  n: number;
  mean: number;
  sd?: number;
}

/** Text that is already UTF-8. The same `identity` promises the same bytes, so it can key a cache. */
export interface EncodedText {
  utf8: Uint8Array;
  identity: string;
}

/** A name (exact, else ignoring case and outer spaces) or a position from 1. */
export type Column = string | number;

export type Columns = Record<string, Column | Column[]>;

export interface Format {
  /** One character; a space stands for aligned columns. */
  separator?: string;
  decimal?: '.' | ',';
  header?: boolean;
  /** Read only these lines, counted from 1. Rows of a table keep the table's header. */
  lines?: [first: number, last: number];
  /** Read only these parts of the text, as selected in an editor. */
  selection?: Span[];
  /** Go on without cells and rows that cannot be read. */
  skipUnreadable?: boolean;
  /** Take rows labelled Total, Mean and the like as data. */
  keepSummaryRows?: boolean;
  /** A `TextDecoder` label for a file that is not UTF-8. */
  encoding?: string;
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
  return Object.fromEntries(
    Object.entries(columns).map(([role, chosen]) => [role, Array.isArray(chosen) ? chosen.map(map) : map(chosen)]),
  );
}
