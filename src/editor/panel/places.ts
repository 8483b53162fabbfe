import * as vscode from 'vscode';
import { labelsOf } from '../../data/files';
import type { Shown } from '../../protocol/messages';
import { FILE_COLUMN } from '../../protocol/request';
import { isRefusal } from '../../protocol/result';
import { ask, itemFor } from '../ask';
import { tell } from '../messages';
import { revealLines } from '../sources/reveal';
import { isWorkbook, urisOf } from '../sources/source';

const MOST_ROWS_NAMED = 20;

/** Goes to lines of the data that is shown. `file` is a name in the column `file`, where that is known. */
export async function goToLines(
  shown: Shown,
  lines: number[],
  file: string | undefined,
  panelColumn?: vscode.ViewColumn,
): Promise<void> {
  const uri = lines.length > 0 ? await fileOf(shown, lines[0], file) : undefined;
  if (!uri) return;
  if (!isWorkbook(uri)) return revealLines(uri, lines, panelColumn);
  const rows =
    lines.length > 1
      ? `rows ${lines.slice(0, MOST_ROWS_NAMED).join(', ')}${lines.length > MOST_ROWS_NAMED ? '…' : ''}`
      : `row ${lines[0]}`;
  const sheet = shown.analysis.reading?.sheet;
  void tell(
    'information',
    `See ${rows}${sheet === undefined ? '' : ` of the sheet "${sheet}"`} in a spreadsheet program.`,
  );
}

/** The name of the file that the drawn group is, if the groups are files. */
export function shownFile({ analysis: { result, chosen, shown = 0 } }: Shown): string | undefined {
  return chosen.by === FILE_COLUMN && !isRefusal(result) ? result.fits[shown].group : undefined;
}

/** Among several files, a line alone does not say which is meant. A note about that line does, or else the user. */
async function fileOf(
  { session, analysis }: Shown,
  line: number,
  file: string | undefined,
): Promise<string | undefined> {
  const uris = urisOf(session.source);
  if (uris.length < 2) return uris.at(0);
  const { result } = analysis;
  const notes = isRefusal(result) ? [result.reason] : result.notes;
  const named = new Set(file === undefined ? notes.flatMap((note) => (note.line === line && note.file) || []) : [file]);
  const labels = labelsOf(uris.map((uri) => vscode.Uri.parse(uri).fsPath));
  const index = named.size === 1 ? labels.findIndex((label) => named.has(label)) : -1;
  const items = uris.map((uri) => itemFor(vscode.Uri.parse(uri)));
  return index >= 0 ? uris[index] : (await ask(items, `Go to line ${line} of which file?`))?.uri.toString();
}
