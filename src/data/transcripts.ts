import type { Format } from '../protocol/request';
import { isRefusal, refuse, type Refusal } from '../protocol/result';
import { quotedList } from '../protocol/words';
import { MOST_OFFERED } from './limits';
import type { Table } from './table';
import { firstBytes, type Source } from './text/bytes';
import type { Sheet } from './workbook';

/** Sources that are no text are written out as text, so that one set of rules reads them all. */
export const AS_TRANSCRIBED: Format = { separator: '\t' };

/** By the first bytes of a zip archive, or of the older Office container. */
export function isWorkbook(source: Source): boolean {
  return /^(?:504b0304|d0cf11e0)/.test(firstBytes(source, 4).toString('hex'));
}

/** The tables of the sheet that the format names, or else of all that are shown and have any. */
export async function sheetTables(
  sheets: Sheet[],
  { sheet: wanted }: Format,
  open: (sheet: Sheet) => Promise<Table[] | Refusal>,
): Promise<Table[] | Refusal> {
  const names = sheets.map(({ name }) => name);
  const named =
    sheets.find(({ name }) => name.toLowerCase() === String(wanted).toLowerCase()) ?? sheets[Number(wanted) - 1];
  if (wanted !== undefined && !named)
    return refuse('no-such-sheet', `There is no sheet "${wanted}". The sheets are ${quotedList(names)}.`, {
      fixes: names.slice(0, MOST_OFFERED).map((sheet) => ({ label: sheet, format: { sheet } })),
    });
  const outcomes: (Table[] | Refusal)[] = [];
  for (const sheet of named ? [named] : sheets.filter(({ isHidden }) => !isHidden)) {
    const { name } = sheet;
    const tables = await open(sheet);
    const inSheet = (table: Table): Table => ({
      ...table,
      reading: { ...table.reading, separator: undefined, sheet: name, sheets: names },
      part: {
        label: `sheet "${name}"${table.part ? `, ${table.part.label.replace('line', 'row')}` : ''}`,
        format: { sheet: name, ...table.part?.format },
      },
    });
    outcomes.push(isRefusal(tables) ? tables : tables.map(inSheet));
  }
  const tables = outcomes.flatMap((outcome) => (isRefusal(outcome) ? [] : outcome));
  const withNumbers = tables.filter(({ columns }) => columns.some(({ numeric }) => numeric));
  return named || withNumbers.length === 0
    ? (outcomes.at(0) ?? refuse('no-numbers', 'The workbook has no sheet.'))
    : withNumbers;
}

/** Messages name a workbook's places as its user sees them: "cell B7" and "row 7" for "line 7". */
export function withCellNames<T>(outcome: T): T {
  const revive = (_: string, value: unknown): unknown => {
    const { message, line, column } = (value ?? {}) as { message?: unknown; line?: number; column?: number };
    if (typeof message !== 'string') return value;
    const cell =
      line && column
        ? message.replace(
            new RegExp(`\\b(?:([Oo])n )?[Ll]ine ${line}\\b`),
            (_, on) => `${on ? (on === 'O' ? 'In ' : 'in ') : ''}cell ${lettersOf(column)}${line}`,
          )
        : message;
    return {
      ...(value as object),
      message: cell
        .replace(/\b([Ll])ine(s? \d)/g, (_, l, rest) => `${l === 'L' ? 'R' : 'r'}ow${rest}`)
        .replace(/^cell/, 'Cell'),
    };
  };
  return JSON.parse(JSON.stringify(outcome), revive) as T;
}

function lettersOf(column: number): string {
  return column > 0 ? lettersOf(Math.floor((column - 1) / 26)) + String.fromCharCode(65 + ((column - 1) % 26)) : '';
}
