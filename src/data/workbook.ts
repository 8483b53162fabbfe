import { unzipSync } from 'fflate';
import readWorkbook from 'read-excel-file/universal';
import { refuse, type Refusal } from '../protocol/result';
import { LIMITS } from './limits';

/** A sheet as tab-separated text, in which line n is row n and field k is column k. */
export interface Sheet {
  name: string;
  text: string;
}

const SIGNATURE_OF_ENCRYPTION = Buffer.from('EncryptedPackage', 'utf16le');

/** The sheets of an `.xlsx` file, which then follow the rules for any text. */
export async function transcribeWorkbook(bytes: Uint8Array): Promise<Sheet[] | Refusal> {
  if (bytes[0] === 0xd0) {
    return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).includes(SIGNATURE_OF_ENCRYPTION)
      ? refuse('encrypted-workbook', 'This workbook is encrypted. Save a copy without the password.')
      : refuse('old-workbook', 'This is an old .xls workbook, or another old Office file. Save it as .xlsx or CSV.');
  }
  try {
    const entries = new Map<string, number>();
    unzipSync(bytes, {
      filter: ({ name, originalSize }) => !entries.set(name, name.endsWith('.xml') ? originalSize : 0),
    });
    if (!entries.has('xl/workbook.xml'))
      return refuse(
        'not-a-workbook',
        'This is a zip archive, but no .xlsx workbook. Unpack it, or save it as .xlsx or CSV.',
      );
    if ([...entries.values()].reduce((sum, size) => sum + size) > LIMITS.workbookBytes)
      return refuse(
        'too-large',
        `A workbook may be at most ${LIMITS.workbookBytes / 2 ** 20} MB when unpacked. Save the sheet as CSV, which may be any size.`,
      );
    const sheets = await readWorkbook(bytes.slice().buffer);
    return sheets.map(({ sheet, data }) => ({
      name: sheet,
      text: data.map((row) => row.map(textOf).join('\t').replace(/^\t+$/, '')).join('\n'),
    }));
  } catch {
    return refuse(
      'damaged-workbook',
      'This .xlsx workbook is damaged, or was not saved whole. Open it in a spreadsheet and save it again.',
    );
  }
}

function textOf(cell: unknown): string {
  if (typeof cell === 'number' || typeof cell === 'boolean') return String(cell);
  // A time without a day is counted from the spreadsheet's first day.
  if (cell instanceof Date) return cell.toISOString().replace(/^1899-12-3\dT|T00:00:00\.000Z$|(?:\.000)?Z$/g, '');
  const text = typeof cell === 'string' ? cell.replace(/\s+/g, ' ') : '';
  return /^["#%/]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
