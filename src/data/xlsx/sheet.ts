import { spell, type Meaning } from './numbers';
import { walkXml, type Attributes } from './xml';

/** What the sheets of a workbook share. */
export interface Book {
  strings: string[];
  /** By style. */
  meanings: Meaning[];
  epoch: number;
  /** It was written by a program that works out no formula, and may store a zero for each. */
  isUncalculated: boolean;
}

/** The cells that hold anything, and their columns from 0. */
interface Row {
  columns: number[];
  cells: string[];
  hasNumber: boolean;
}

const LAST = { row: 2 ** 20, column: 2 ** 14 };

/** The texts of `sharedStrings.xml`. */
export function stringsOf(xml: string): string[] {
  const strings: string[] = [];
  const runs = new TextRuns();
  walkXml(xml, {
    open: (name) => runs.open(name),
    close: (name, text) => (name === 'si' ? strings.push(runs.take()) : runs.close(name, text)),
  });
  return strings;
}

/** A sheet's rows as lines of tab-separated text. Only cells that hold something take memory, however far out they lie. */
export function* linesOf(xml: string, book: Book): Generator<string> {
  const rows = new Map<number, Row>();
  const merges: string[] = [];
  const runs = new TextRuns();
  let [row, column, lastRow] = [-1, -1, -1];
  let cell: Attributes = {};
  let value = '';
  let formula: string | undefined;
  const add = (): void => {
    const text = cellText(cell, cell.t === 'inlineStr' ? runs.take() : value, formula, book);
    if (text === '') return;
    if (!(row >= 0 && row < LAST.row && column >= 0 && column < LAST.column))
      throw new Error('A cell lies outside the sheet');
    const own = rows.get(row) ?? { columns: [], cells: [], hasNumber: false };
    if (column <= (own.columns.at(-1) ?? -1)) throw new Error('The cells are out of order');
    own.columns.push(column);
    own.cells.push(text);
    own.hasNumber ||= (cell.t ?? 'n') === 'n';
    rows.set(row, own);
    lastRow = Math.max(lastRow, row);
  };
  walkXml(xml, {
    open(name, attributes) {
      if (name === 'c') {
        cell = attributes();
        column = cell.r ? columnOf(cell.r) : column + 1;
        value = '';
        formula = undefined;
      } else if (name === 'row') [row, column] = [Number(attributes().r ?? row + 2) - 1, -1];
      else if (name === 'mergeCell') merges.push(attributes().ref ?? '');
      else runs.open(name);
    },
    close(name, text) {
      if (name === 'v') value = text;
      else if (name === 'f') formula = text;
      else if (name === 'c') add();
      else runs.close(name, text);
    },
  });
  for (const range of merges) fillDown(range, rows, lastRow);

  for (let index = 0; index <= lastRow; index++) {
    const { columns = [], cells = [] } = rows.get(index) ?? {};
    yield cells.reduce((line, text, i) => line + '\t'.repeat(columns[i] - (columns[i - 1] ?? 0)) + text, '');
  }
}

function cellText(
  { t: type = 'n', s: style }: Attributes,
  value: string,
  formula: string | undefined,
  book: Book,
): string {
  if (formula !== undefined && type !== 'str' && (value === '' || (value === '0' && book.isUncalculated)))
    return `=${formula.replace(/[\s"]/g, '') || 'formula'}`;
  if (value === '' || type === 'e') return value;
  if (type === 'n') return spell(Number(value), book.meanings[Number(style)] ?? 'number', book.epoch);
  if (type === 'b') return String(value === '1' || value === 'true');
  const text = (type === 's' ? book.strings[Number(value)] : value).replace(/\s+/g, ' ').trim();
  return /^["#%/]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** A label that is merged over several rows of numbers belongs to each. A number would be counted twice, and stays single. */
function fillDown(range: string, rows: Map<number, Row>, lastRow: number): void {
  const [first, last = first] = range.split(':').map((address) => Number(address.replace(/\D/g, '')) - 1);
  const column = columnOf(range);
  const top = rows.get(first);
  const label = top?.cells[top.columns.indexOf(column)];
  if (label === undefined || !Number.isNaN(Number(label))) return;
  for (let index = first + 1; index <= Math.min(last, lastRow); index++) {
    const row = rows.get(index);
    if (!row?.hasNumber || row.columns.includes(column)) continue;
    const at = row.columns.findLastIndex((other) => other < column) + 1;
    row.columns.splice(at, 0, column);
    row.cells.splice(at, 0, label);
  }
}

/** From 0, of an address such as B7. */
function columnOf(address: string): number {
  let column = 0;
  for (let i = 0; address.charCodeAt(i) > 64; i++) column = 26 * column + (address.charCodeAt(i) & 31);
  return column - 1;
}

/** Joins the runs of one text, without the phonetic hints among them. */
class TextRuns {
  private text = '';
  private isHint = false;

  open(name: string): void {
    this.isHint ||= name === 'rPh';
  }

  close(name: string, text: string): void {
    if (name === 't' && !this.isHint) this.text += text;
    this.isHint &&= name !== 'rPh';
  }

  /** A control code is written as `_x000D_`. */
  take(): string {
    const { text } = this;
    this.text = '';
    return text.replace(/_x([\dA-F]{4})_/g, (_, code: string) => String.fromCharCode(parseInt(code, 16)));
  }
}
