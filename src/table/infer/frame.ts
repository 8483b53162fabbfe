import { commonest } from '../commonest';
import { isKnownUnit } from '../cells/units';
import { filledWidth } from '../split';
import type { Row } from './rows';

/** Where a table lies among the rows of a head. */
export interface Frame {
  header?: Row;
  units?: Row;
  /** From the first row of data on. */
  body: Row[];
  /** The number of fields in a usual row. */
  fields: number;
  /** Which columns hold numbers. */
  numeric: boolean[];
}

const TYPE_NAME = /^(?:<\w+>|[fiu]\d\d?|str|bool|cat|date|double|float|(?:big)?int(?:eger|\d\d)?|varchar|decimal.*)$/;
const UNIT_NAME =
  /^(?:[([].*[)\]]|(?:milli|micro|kilo|centi)?(?:volt|amp|ampere|second|gram|met(?:er|re)|watt)s?|C|units?)$/i;

/**
 * Finds the usual shape of a row with numbers, the first row of that shape, and the header above it.
 * `hasHeader` overrides what is found.
 */
export function frameOf(rows: Row[], hasHeader?: boolean): Frame | undefined {
  const withNumbers = rows.filter(({ numbers }) => numbers > 0);
  const pool = withNumbers.length > 0 ? withNumbers : rows;
  const fields = commonest(
    pool.map(({ cells }) => cells.length),
    // Of two shapes that are as common, the earlier is more often a preamble.
    pool.map(({ numbers }, i) => Math.sqrt(numbers + 1) + i * 1e-6),
  );
  if (fields === undefined) return undefined;
  const usual = pool.filter(({ cells }) => cells.length === fields);
  const numeric = numericColumns(usual.slice(Math.floor(usual.length / 3)), fields);
  const shape = { fields, numeric };
  if (withNumbers.length === 0) {
    const start = rows.indexOf(usual[0]);
    return {
      ...shape,
      header: hasHeader === false ? undefined : usual[0],
      body: rows.slice(start + +(hasHeader ?? true)),
    };
  }

  const solid = rows.indexOf(usual.find((row) => isSolid(row, numeric)) ?? usual[0]);
  const found = headerAbove(rows, solid, shape) ?? headerBelow(rows, solid, shape);
  if (found && hasHeader !== false) return found;
  let start = solid;
  while (start > 0 && !rows[start].afterBlank && isFlawedRow(rows[start - 1], shape)) start--;
  if (found?.header) start = rows.indexOf(found.header);
  const isHeader = hasHeader ?? isNumberedHeader(rows[start], rows[start + 1]);
  return { ...shape, header: isHeader ? rows[start] : undefined, body: rows.slice(start + +isHeader) };
}

/** Whether a row could name the columns: it is wide enough, with words where the rows below have numbers. */
export function isHeading({ cells, read }: Row, { fields, numeric }: Shape): boolean {
  const names = cells.filter(Boolean);
  if (fields === 1) return cells.length === 1 && isName(cells[0], read[0].kind);
  const enough = Math.min(numeric.filter(Boolean).length, fields / 2);
  if (names.length < enough || cells.length < 2 - +(fields === 2 && /^\s/.test(cells[0]))) return false;
  if (names.length === 1 && cells[0] !== '' && numeric.lastIndexOf(true) > 0) return false;
  return cells.some((cell, column) => numeric[column] && isName(cell, read[column].kind));
}

/** The unit that a cell of a units row gives, without its brackets. */
export function unitIn(cell: string): string | undefined {
  return (!TYPE_NAME.test(cell) && cell.replace(/^[([]\s*|\s*[)\]]$/g, '').replace(/^-+$/, '')) || undefined;
}

type Shape = Pick<Frame, 'fields' | 'numeric'>;

function numericColumns(rows: Row[], fields: number): boolean[] {
  return Array.from({ length: fields }, (_, column) => {
    const kinds = rows.map(({ read }) => read[column].kind).filter((kind) => kind !== 'missing');
    return kinds.length > 0 && 2 * kinds.filter((kind) => kind === 'number').length >= kinds.length;
  });
}

/** Nothing but numbers and gaps where the numbers belong. */
function isSolid({ read }: Row, numeric: boolean[]): boolean {
  const kinds = read.filter((_, column) => numeric[column]).map(({ kind }) => kind);
  return kinds.includes('number') && kinds.every((kind) => kind === 'number' || kind === 'missing');
}

/** A row of data with gaps, bad cells or stray fields, as opposed to a title or a setting. */
function isFlawedRow(row: Row, { fields, numeric }: Shape): boolean {
  const { cells, read, numbers } = row;
  if (cells.length !== fields)
    return (
      numbers === cells.length ||
      (numbers > 0 && cells.length > fields && fields > 1 && !read.some(({ kind }, i) => kind === 'word' && i > 1))
    );
  if (cells[0].endsWith(':')) return false;
  return numbers > 0 || cells.every((cell, column) => !numeric[column] || !isName(cell, read[column].kind));
}

/** `<0.05` and `1O.5` are spoilt values; `CO2`, `450 nm peak` and `2019 total` are names. */
function isName(text: string, kind: string): boolean {
  return (
    kind === 'word' || (kind === 'unreadable' && /^[^\d<>~]*\p{L}|\p{L}{2}/u.test(text) && !/^[-+]?inf/i.test(text))
  );
}

/** The header is the fullest of the last block of headings above the first solid row. */
function headerAbove(rows: Row[], solid: number, shape: Shape): Frame | undefined {
  // Above rows that start with a name of their own, a header is one field short and its cells are one place left.
  const shifted = { ...shape, numeric: shape.numeric.slice(1) };
  const heads = (row: Row): boolean =>
    isHeading(row, shape) ||
    (row.cells.length === shape.fields - 1 &&
      row.numbers === 0 &&
      /^[\s"]/.test(row.text) &&
      isHeading(row, { ...shifted, fields: shape.fields - 1 }));
  const candidates = rows.slice(0, solid).filter(heads);
  const fullness = ({ cells, numbers }: Row): number =>
    Math.min(new Set(cells.filter(Boolean)).size, shape.fields) - numbers / 2;

  let header: Row | undefined;
  let units: Row | undefined;
  for (const row of candidates) {
    const follows = header !== undefined && rows[rows.indexOf(row) - 1] === (units ?? header);
    if (header && follows && isUnitsRow(row) && !isUnitsRow(header)) units = row;
    else if (header && !row.afterBlank && isLikeData(row, header, rows.slice(solid), shape)) continue;
    else if (!header || row.afterBlank || fullness(row) >= fullness(header)) [header, units] = [row, undefined];
  }
  if (!header) return undefined;
  const next = rows[rows.indexOf(header) + 1];
  if (!units && next.numbers === 0 && isUnitsRow(next)) units = next;
  return { ...shape, header, units, body: rows.slice(rows.indexOf(units ?? header) + 1) };
}

/** Settings such as `Gain,2` can look like rows, until a header follows them: set apart, or wider than they are. */
function headerBelow(rows: Row[], solid: number, shape: Shape): Frame | undefined {
  const index = rows.findIndex((row, i) => i > solid && row.numbers === 0 && isHeading(row, shape));
  const next = rows.findIndex((row, i) => i > index && isSolid(row, shape.numeric));
  if (index < 0 || next < 0) return undefined;
  const settings = rows.slice(solid, index);
  const isWider = settings.every(({ cells }) => filledWidth(cells) < filledWidth(rows[index].cells));
  const isApart = rows[index].afterBlank && settings.every(({ read }) => read[0].kind !== 'number');
  return isWider || isApart ? headerAbove(rows.slice(index), next - index, shape) : undefined;
}

function isUnitsRow({ cells }: Row): boolean {
  const filled = cells.filter((cell) => !/^-*$/.test(cell));
  const units = filled.filter((cell) => isKnownUnit(cell) || UNIT_NAME.test(cell) || TYPE_NAME.test(cell));
  return units.length > 0 && 2 * units.length >= filled.length;
}

/** Below a header, a row with a word for a number is still data if it has numbers too, or a label like the others. */
function isLikeData(row: Row, header: Row, body: Row[], { numeric }: Shape): boolean {
  if (
    row.numbers > header.numbers &&
    header.cells.length >= row.cells.length &&
    filledWidth(header.cells) >= filledWidth(row.cells)
  )
    return true;
  if (filledWidth(header.cells) < filledWidth(row.cells) || header.cells[0].endsWith(':')) return false;
  const spoilt = row.cells.some(
    (cell, column) =>
      numeric[column] && /\s[-+]?[\d.,]+$/.test(cell) && body.some(({ cells }) => /[.,]/.test(cell) && cells[column]),
  );
  const formOf = (cell = ''): string =>
    cell
      .replace(/\p{Ll}/gu, 'a')
      .replace(/\p{Lu}/gu, 'A')
      .replace(/\d/g, '0');
  const labels = row.cells.flatMap((cell, column) => (numeric[column] || !cell ? [] : [column]));
  const recurs = (column: number): boolean =>
    body.some(({ cells }) => formOf(cells[column]) === formOf(row.cells[column]));
  return spoilt || (labels.length > 0 && labels.every(recurs));
}

/** Columns named by consecutive years, or 0, 1, 2 after a blank corner, as pandas writes them. */
function isNumberedHeader(row: Row, next: Row | undefined): boolean {
  const countsUp = ({ cells }: Row): boolean =>
    cells.slice(1).every((cell, i) => cell === String(Number(cells[1]) + i));
  if (!next || row.cells.length < 2 || row.read[0].kind === 'number' || !countsUp(row)) return false;
  if (row.cells[0] === '' && row.cells[1] === '0') return next.cells[0] !== '';
  return row.cells.length > 2 && /^(?:19|20)\d\d$/.test(row.cells[1]) && !countsUp(next);
}
