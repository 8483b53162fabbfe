import { isName } from '../../cells/cell';
import { isKnownUnit } from '../../cells/units';
import { filledWidth } from '../split';
import type { Shape } from './frame';
import type { Row } from './rows';

export interface Heading {
  header: Row;
  units?: Row;
}

/** As tibbles, polars and DuckDB print them under the names. */
const TYPE_NAME = /^(?:<\w+>|[fiu]\d\d?|str|bool|cat|date|double|float|(?:big)?int(?:eger|\d\d)?|varchar|decimal.*)$/;
const UNIT_NAME =
  /^(?:[([].*[)\]]|(?:milli|micro|kilo|centi)?(?:volt|amp|ampere|second|gram|met(?:er|re)|watt)s?|units?|C|#|a\.u\.|counts|[\wµ°]{1,6}\/[a-zµ°][\w^²³]{0,5})$/i;
/** `1000 EUR`, `10^3 t` and `1/s`. */
const SCALED_UNIT = /^(?:1[0 ,.']{2,}|10\^-?\d+ ?|1\/)[^\d.,]+$/;

const ROWS_COMPARED = 40;
/** A first row lies far from the others at over this many times their range. */
const FAR = 5;
/** A block with under a tenth of the head's rows is dwarfed by the table below it. */
const DWARFED = 10;

/** The header is the fullest of the last block of headings above the first solid row, and the later of equals. */
export function headerAbove(rows: Row[], solid: number, shape: Shape): Heading | undefined {
  const fullness = ({ cells, numbers }: Row): number =>
    Math.min(new Set(cells.filter(Boolean)).size, shape.fields) - numbers / 2;
  const unitsBelow = (header: Row): Row | undefined => {
    const next = rows[rows.indexOf(header) + 1];
    return isUnitsRow(next) ? next : undefined;
  };
  let header: Row | undefined;
  for (const row of rows.slice(0, solid)) {
    if (!isHeading(row, shape) || (header && row === unitsBelow(header))) continue;
    if (!header || row.afterBlank) header = row;
    else if (fullness(row) >= fullness(header) && !isLikeData(row, header, rows.slice(solid), shape)) header = row;
  }
  return header && { header, units: unitsBelow(header) };
}

/**
 * Settings such as `Gain,2` can pass for rows, until a header follows them that is wider, or is set apart. What has
 * a header of its own and mostly numbers is a table, though, unless the one that follows dwarfs it.
 */
export function headerBelow(rows: Row[], solid: number, shape: Shape, above?: Heading): Heading | undefined {
  const index = rows.findIndex((row, i) => i > solid && row.numbers === 0 && isHeading(row, shape));
  const next = rows.findIndex((row, i) => i > index && row.numbers > 0);
  if (index < 0 || next < 0 || rows[index].text === above?.header.text) return undefined;
  const before = rows.slice(0, index);
  const settings = before.slice(solid);
  const isWider = before.every(({ cells }) => filledWidth(cells) < filledWidth(rows[index].cells));
  const isApart = rows[index].afterBlank && settings.every(({ read }) => read[0].kind !== 'number');
  const valued = before.filter(({ numbers }) => numbers > 0).length;
  const isMinor = !above || (above.header !== rows[0] && 2 * valued < before.length) || DWARFED * valued < rows.length;
  return isWider || (isApart && isMinor) ? headerAbove(rows.slice(index), next - index, shape) : undefined;
}

/** Whether a row could name the columns: it is wide enough, with words where the rows below have numbers. */
export function isHeading({ cells, read, text, numbers }: Row, { fields, numeric }: Shape): boolean {
  // Above rows that start with a name of their own, a header lacks its first cells.
  const lacking = numbers === 0 && /^[\s"]/.test(text) ? Math.max(fields - cells.length, 0) : 0;
  const isOver = (shift: number): boolean => cells.some((cell, i) => numeric[i + shift] && isName(cell, read[i]));
  if (fields === 1) return cells.length === 1 && isOver(0);
  const names = cells.filter(Boolean).length;
  const isTitle = names === 1 && cells[0] !== '' && lacking !== 1 && (cells.length === 1 || numeric.includes(true, 1));
  return !isTitle && names >= Math.min(numeric.filter(Boolean).length, fields / 2) && (isOver(0) || isOver(lacking));
}

/** Columns named by consecutive years, or 0, 1, 2 after a blank corner, as pandas writes them. */
export function isNumberedHeader(row: Row, next: Row | undefined): boolean {
  const countsUp = ({ cells }: Row): boolean => cells.slice(1).every((cell, i) => cell === `${Number(cells[1]) + i}`);
  if (!next || row.cells.length < 2 || row.read[0].kind === 'number' || !countsUp(row)) return false;
  if (row.cells[0] === '' && row.cells[1] === '0') return next.cells[0] !== '';
  return row.cells.length > 2 && /^(?:19|20)\d\d$/.test(row.cells[1]) && !countsUp(next);
}

/** The unit that a cell of a units row gives, without its brackets. */
export function unitIn(cell: string): string | undefined {
  return TYPE_NAME.test(cell) ? undefined : cell.replace(/^[([]\s*|\s*[)\]]$|^-+$/g, '') || undefined;
}

function isUnitsRow({ cells, read }: Row): boolean {
  const isValue = (cell: string, i: number): boolean => read[i].kind === 'number' && !SCALED_UNIT.test(cell);
  if (cells.some(isValue) || read.every(({ kind }) => kind !== 'word' && kind !== 'unreadable')) return false;
  const filled = cells.filter((cell) => !/^-*$/.test(cell));
  const units = filled.filter(
    (cell) =>
      isKnownUnit(cell.replace(/-?[123]$/, '')) ||
      [UNIT_NAME, TYPE_NAME, SCALED_UNIT].some((pattern) => pattern.test(cell)),
  );
  return 2 * units.length > filled.length;
}

/** Right below a header, a row with a word for a number is still data if it holds a value or a label like the rest. */
function isLikeData(row: Row, header: Row, body: Row[], { numeric }: Shape): boolean {
  if (filledWidth(header.cells) < filledWidth(row.cells) || header.cells[0].endsWith(':')) return false;
  const holdsValue = row.cells.some((cell, column) => numeric[column] && /(?:^|\s)[-+]?\d+[.,]\d+$/.test(cell));
  const formOf = (cell = ''): string =>
    cell
      .replace(/\p{Ll}/gu, 'a')
      .replace(/\p{Lu}/gu, 'A')
      .replace(/\d/g, '0');
  const labels = row.cells.flatMap((cell, column) => (numeric[column] || !cell ? [] : [column]));
  const recurs = (column: number): boolean =>
    body.some(({ cells }) => formOf(cells[column]) === formOf(row.cells[column]));
  return row.numbers > header.numbers || holdsValue || (labels.length > 0 && labels.every(recurs));
}

/**
 * The first row, if it may hold settings or names and not data: in each column of numbers it lies far from the other
 * rows, or is whole where they have decimals. Besides, one column must lie far, or the row must lack its
 * label or rise in even steps.
 */
export function oddFirstRow([first, ...others]: Row[], { numeric }: Shape): Row | undefined {
  const rest = others.filter(({ cells }) => cells.length === first.cells.length).slice(0, ROWS_COMPARED);
  const valueOf = ({ read }: Row, column: number): number => {
    const cell = read[column];
    return cell?.kind === 'number' ? cell['.'] || cell[','] || 0 : NaN;
  };
  const columns = numeric.flatMap((isNumeric, column) =>
    isNumeric && !Number.isNaN(valueOf(first, column)) ? [column] : [],
  );
  if (rest.length < 3 || columns.length < 2) return undefined;
  const verdicts = columns.map((column) => {
    const [own, values] = [valueOf(first, column), rest.map((row) => valueOf(row, column)).filter(Number.isFinite)];
    const [low, high] = [Math.min(...values), Math.max(...values)];
    if (Math.max(own - high, low - own) > FAR * (high - low) && Math.abs(own - low) > Math.abs(low)) return 'far';
    return /^\d+$/.test(first.cells[column]) && 2 * values.filter(Number.isInteger).length < values.length
      ? 'whole'
      : 'alike';
  });
  const steps = columns.slice(1).map((column, i) => valueOf(first, column) - valueOf(first, columns[i]));
  const lacksLabel = !numeric[0] && first.cells[0] === '' && rest.every(({ cells }) => cells[0] !== '');
  const isEven = steps.length > 1 && steps.every((step) => step > 0 && step === steps[0]);
  // In a wide table the first cell is the header's corner, which may hold anything.
  const isUnlike = !verdicts.slice(columns.length > 3 ? 1 : 0).includes('alike');
  return isUnlike && (verdicts.includes('far') || lacksLabel || isEven) ? first : undefined;
}
