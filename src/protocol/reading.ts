/** How the data was read. */
export interface Reading {
  /** A table, the numbers in code or prose, log lines, or values that needed no reading. */
  layout: 'table' | 'list' | 'log' | 'given';
  separator?: string;
  decimal?: '.' | ',';
  header?: boolean;
  /** In a workbook, the sheet that was read and all that it has. */
  sheet?: string;
  sheets?: string[];
  /** Where several files were read, their names in the column `file`. */
  files?: string[];
  /** The first and last line of the data. */
  lines?: [first: number, last: number];
  /** The columns that the model used. */
  used: UsedColumn[];
  /** Rows dropped because a cell was missing, or unreadable and skipped on request. */
  skipped: number;
  /** Rows that the filter dropped, where there is one. */
  filtered?: number;
  /** The first few stretches of lines that are not data. */
  passedOver: PassedOver[];
  /** The first few rows, one parsed cell for each used column; null where it is missing. */
  preview: { line: number; cells: (number | string | null)[] }[];
}

export interface UsedColumn {
  role: string;
  name: string;
  /** From 1; absent for a formula. */
  position?: number;
  unit?: string;
  /** For the role `error`: the index of the column that it reaches, and what gives it, as "2%" or "sT". */
  errorOf?: number;
  from?: string;
}

export interface PassedOver {
  line: number;
  lastLine: number;
  /** In a few words: "title", "units row", "comment". */
  reason: string;
  /** The start of the first line. */
  text: string;
}

/** A column as its first rows show it. Names are unique within a table. */
export interface ColumnInfo {
  name: string;
  /** All the keys above a nested one, where the name is only the last. */
  path?: string;
  numeric: boolean;
  /** Its cells are not numbers, but can serve as numbers. */
  holds?: 'date' | 'datetime' | 'clock' | 'truth';
  /** Every number seen is whole and not negative. */
  counts: boolean;
  /** How many different cells were seen, and in how many rows: few among many suggests groups. */
  distinct: number;
  seen: number;
  /** The different cells, where there are only one or two. */
  labels?: string[];
  min?: number;
  max?: number;
  /** Every value seen is above the one before. */
  rising?: boolean;
  /** Some cells have errors of their own, or give only a limit. */
  hasErrors?: boolean;
  censored?: boolean;
  unit?: string;
}
