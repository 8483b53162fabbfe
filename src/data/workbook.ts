import { posix } from 'node:path';
import { unzipSync } from 'fflate';
import { refuse, type Refusal } from '../protocol/result';
import { LIMITS } from './limits';
import { meaningsOf, UNIX_EPOCH } from './xlsx/numbers';
import { linesOf, stringsOf, type Book } from './xlsx/sheet';
import { elementsOf } from './xlsx/xml';

/** A sheet as tab-separated text in shared memory, in which line n is row n and field k is column k. */
export interface Sheet {
  name: string;
  isHidden: boolean;
  bytes: Uint8Array;
}

const SIGNATURE_OF_ENCRYPTION = Buffer.from('EncryptedPackage', 'utf16le');
const WORKBOOK = 'xl/workbook.xml';

/** The sheets of an `.xlsx` file, which then follow the rules for any text. */
export function transcribeWorkbook(bytes: Buffer): Sheet[] | Refusal {
  if (bytes[0] === 0xd0) {
    return bytes.includes(SIGNATURE_OF_ENCRYPTION)
      ? refuse('encrypted-workbook', 'This workbook is encrypted. Save a copy without the password.')
      : refuse('old-workbook', 'This is an old .xls workbook, or another old Office file. Save it as .xlsx or CSV.');
  }
  try {
    let size = 0;
    const isWanted = (name: string): boolean =>
      /^xl\/.*\.(?:xml|rels)$/.test(name) && !/^xl\/(?:pivot|calc|chart|draw)/.test(name);
    // This first pass only adds up the stated sizes. A part that understates its size is cut short when unpacked.
    unzipSync(bytes, {
      filter: (part) => (size += isWanted(part.name) ? Math.max(part.size, part.originalSize) : 0) < 0,
    });
    if (size > LIMITS.workbookBytes) return tooLarge();
    const parts = unzipSync(bytes, { filter: ({ name }) => isWanted(name) });
    if (WORKBOOK in parts) return sheetsOf((path) => new TextDecoder().decode(parts[path] ?? missing(path)));
    return refuse(
      'not-a-workbook',
      'This is a zip archive, but no .xlsx workbook. Unpack it, or save it as .xlsx or CSV.',
    );
  } catch {
    return refuse(
      'damaged-workbook',
      'This .xlsx workbook is damaged, or was not saved whole. Open it in a spreadsheet and save it again.',
    );
  }
}

function sheetsOf(part: (path: string) => string): Sheet[] | Refusal {
  const workbook = part(WORKBOOK);
  const relations = elementsOf(part('xl/_rels/workbook.xml.rels'), 'Relationship');
  const related = (type: string, id?: string): string | undefined => {
    const target = relations.find(({ Type, Id }) => Type?.endsWith(type) && (id ?? Id) === Id)?.Target;
    return target && part(posix.resolve('/xl', target).slice(1));
  };
  const isSet = (element: string, flag: string): boolean =>
    /^(?:1|true)$/.test(elementsOf(workbook, element)[0]?.[flag] ?? '');
  const book: Book = {
    strings: stringsOf(related('/sharedStrings') ?? '<sst/>'),
    meanings: meaningsOf(related('/styles') ?? '<styleSheet/>'),
    epoch: isSet('workbookPr', 'date1904') ? UNIX_EPOCH.from1904 : UNIX_EPOCH.from1900,
    isUncalculated: isSet('calcPr', 'fullCalcOnLoad'),
  };
  const sheets: Sheet[] = [];
  let size = 0;
  for (const { name = '', id = '', state = 'visible' } of elementsOf(workbook, 'sheet')) {
    const lines: string[] = [];
    // A sheet that is a chart has no cells.
    for (const line of linesOf(related('/worksheet', id) ?? '<worksheet/>', book)) {
      if ((size += line.length + 1) > LIMITS.workbookBytes) return tooLarge();
      lines.push(line);
    }
    const text = lines.join('\n');
    const bytes = new Uint8Array(new SharedArrayBuffer(Buffer.byteLength(text)));
    Buffer.from(bytes.buffer).write(text);
    sheets.push({ name, isHidden: state !== 'visible', bytes });
  }
  return sheets;
}

function missing(path: string): never {
  throw new Error(`There is no part ${path}`);
}

function tooLarge(): Refusal {
  return refuse(
    'too-large',
    `A workbook may be at most ${LIMITS.workbookBytes / 2 ** 20} MB when unpacked. Save the sheet as CSV, which may be any size.`,
  );
}
