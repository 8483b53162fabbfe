/** What Stima reads at most. Past a limit it refuses and names the limit. */
export const LIMITS = {
  /** Bytes in one row of a table or one line of a log, quoted line breaks included. */
  rowBytes: 4 * 2 ** 20,
  columns: 20_000,
  groups: 10_000,
  /** Values held for a model that needs every row: rows times columns. */
  keptValues: 50_000_000,
  /** Rows labelled Total, Mean and the like. */
  summaryRows: 100_000,
  /** Bytes of code or prose, which is read in one piece. */
  listBytes: 128 * 2 ** 20,
  /** Bytes of a workbook's sheets and texts when unpacked. */
  workbookBytes: 200 * 2 ** 20,
  /** Bytes of a file that is not UTF-8, which is converted in memory. */
  decodedBytes: 2 ** 30,
};

/** How many columns, tables or sheets a refusal offers to choose from. */
export const MOST_OFFERED = 12;
