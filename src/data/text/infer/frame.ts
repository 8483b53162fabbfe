import { isName, readTruth } from '../../cells/cell';
import { readTime } from '../../cells/time';
import { commonest } from '../../commonest';
import { headerAbove, headerBelow, isNumberedHeader, type Heading } from './header';
import type { Row } from './rows';

/** What a table's rows are usually like. */
export interface Shape {
  fields: number;
  /** Which columns hold numbers. */
  numeric: boolean[];
}

/** Where a table lies among the rows of a head. */
export interface Frame extends Shape, Partial<Heading> {
  /** From the first row of data on. */
  body: Row[];
}

/**
 * Finds the usual shape of a row with numbers, the first solid row of that shape, and the header that belongs to it.
 * `hasHeader` overrides what is found.
 */
export function frameOf(rows: Row[], hasHeader?: boolean): Frame | undefined {
  const withNumbers = rows.filter(({ numbers }) => numbers > 0);
  const pool = withNumbers.length > 0 ? withNumbers : rows;
  // A row weighs more the more numbers it has. Two small bonuses break ties: one for a row with words right above it,
  // and a far smaller one for a later row, since preambles come first.
  const isHeaded = (row: Row): boolean => {
    const above = rows[rows.indexOf(row) - 1] as Row | undefined;
    return above?.numbers === 0 && above.cells.length === row.cells.length;
  };
  const fields = commonest(
    pool.map(({ cells }) => cells.length),
    pool.map((row, i) => Math.sqrt(row.numbers + 1) + (i < 100 && isHeaded(row) ? 0.1 : 0) + i * 1e-6),
  );
  if (fields === undefined) return undefined;
  const usual = pool.filter(({ cells }) => cells.length === fields);
  const shape = { fields, numeric: numericColumns(usual.slice(Math.floor(usual.length / 3)), fields) };
  const solid = rows.indexOf(usual.find((row) => isSolid(row, shape)) ?? usual[0]);
  const from = (start: number, isHeader: boolean): Frame => ({
    ...shape,
    header: isHeader ? rows[start] : undefined,
    body: rows.slice(start + Number(isHeader)),
  });
  if (withNumbers.length === 0)
    return from(solid, hasHeader ?? (!readTime(rows[solid].cells[0]) && Number.isNaN(readTruth(rows[solid].cells[0]))));

  const above = headerAbove(rows, solid, shape);
  const heading = headerBelow(rows, solid, shape, above) ?? above;
  if (heading && hasHeader === false) return from(rows.indexOf(heading.header), false);
  if (heading) return { ...shape, ...heading, body: rows.slice(rows.indexOf(heading.units ?? heading.header) + 1) };
  let start = solid;
  while (start > 0 && isFlawedRow(rows[start - 1], rows[start], shape)) start--;
  return from(start, hasHeader ?? isNumberedHeader(rows[start], rows[start + 1]));
}

/** Nothing but numbers and gaps where the numbers belong. */
function isSolid({ read }: Row, { fields, numeric }: Shape): boolean {
  const kinds = read.filter((_, column) => numeric[column]).map(({ kind }) => kind);
  const isClean = kinds.every((kind) => kind === 'number' || kind === 'missing');
  return read.length === fields && kinds.includes('number') && isClean;
}

function numericColumns(rows: Row[], fields: number): boolean[] {
  return Array.from({ length: fields }, (_, column) => {
    const kinds = rows.map(({ read }) => read[column].kind).filter((kind) => kind !== 'missing');
    return kinds.length > 0 && 2 * kinds.filter((kind) => kind === 'number').length >= kinds.length;
  });
}

/** Whether a row above the data is data too, with gaps, bad cells or stray fields, and not a title or a setting. */
function isFlawedRow({ cells, read, numbers }: Row, next: Row, { fields, numeric }: Shape): boolean {
  const isTitle = fields > 1 && numbers === 0 && cells[0].includes(' ') && cells.slice(1).every((cell) => cell === '');
  if (cells[0]?.endsWith(':') || isTitle) return false;
  const hasName = cells.some((cell, column) => numeric[column] && isName(cell, read[column]));
  if (cells.length === fields) return !hasName || (numbers > 0 && !next.afterBlank);
  const hasOwnLabel = fields > 1 && !numeric[0];
  return !next.afterBlank && numbers > 0 && (!hasName || (hasOwnLabel && cells.length > fields));
}
