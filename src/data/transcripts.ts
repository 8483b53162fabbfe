import type { Format } from '../protocol/request';
import { isRefusal, refuse, type Refusal } from '../protocol/result';
import { quotedList } from '../protocol/words';
import type { Table } from './table';
import { bytesOf, sizeOf, type Source } from './text/bytes';
import { countLineEnds } from './text/lines';
import type { Sheet } from './workbook';

/** Sources that are no text are written out as text, so that one set of rules reads them all. */
export const AS_TRANSCRIBED: Format = { separator: '\t', decimal: '.' };

export function headOf(source: Source, length: number): Buffer {
  const head = Buffer.alloc(Math.min(length, sizeOf(source)));
  bytesOf(source).read(0, head);
  return head;
}

/** By the first bytes of a zip archive, or of the older Office container. */
export function isWorkbook(source: Source): boolean {
  return /^(?:504b0304|d0cf11e0)/.test(headOf(source, 4).toString('hex'));
}

/** The tables of the sheet that the format names, or else of all sheets that have any. */
export async function sheetTables(
  sheets: Sheet[],
  { sheet: wanted }: Format,
  open: (text: string) => Promise<Table[] | Refusal>,
): Promise<Table[] | Refusal> {
  const names = sheets.map(({ name }) => name);
  const named =
    sheets.find(({ name }) => name.toLowerCase() === String(wanted).toLowerCase()) ?? sheets[Number(wanted) - 1];
  if (wanted !== undefined && !named)
    return refuse('no-such-sheet', `There is no sheet "${wanted}". The sheets are ${quotedList(names)}.`, {
      fixes: names.slice(0, 12).map((sheet) => ({ label: sheet, format: { sheet } })),
    });
  const outcomes: (Table[] | Refusal)[] = [];
  for (const { name, text } of named ? [named] : sheets) {
    const tables = await open(text);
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

const MOST_HYPERFINE_BYTES = 64 * 2 ** 20;

/** hyperfine's JSON as a table of commands and times, each time on its own line. Undefined for anything else. */
export function transcribeHyperfine(source: Source): string | Refusal | undefined {
  const head = headOf(source, 4096).toString();
  if (/^Benchmark #?\d+: .*\s+Time \(mean|^command,mean,stddev,median/m.test(head))
    return refuse(
      'no-times',
      'This output of hyperfine has only summaries, and a comparison needs each time. Run it with --export-json FILE, and give that file.',
    );
  if (!/^\s*\{\s*"results":\s*\[\s*\{\s*"command"/.test(head)) return undefined;
  const text = headOf(source, MOST_HYPERFINE_BYTES).toString();
  const lines = ['command\ttime (s)'];
  let [command, line, passed] = ['', 0, 0];
  for (const match of text.matchAll(/"command":\s*"((?:[^"\\]|\\.)*)"|"times":\s*\[([^\]]*)\]/g)) {
    command = match[1]?.replace(/\\(["\\])/g, '$1').replaceAll('"', '""') ?? command;
    for (const time of match[2] ? match[0].matchAll(/\d[\d.eE+-]*/g) : []) {
      line += countLineEnds(text.slice(passed, (passed = match.index + time.index)));
      while (lines.length < line) lines.push('#');
      lines.push(`"${command}"\t${time[0]}`);
    }
  }
  return lines.join('\n');
}
