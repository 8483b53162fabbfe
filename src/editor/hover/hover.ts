import * as vscode from 'vscode';
import { isRefusal } from '../../protocol/result';
import { sourceOfEditor, type Resource } from '../sources/source';
import { numericCellAt, openSource } from '../sources/table';
import { isDataFile } from '../triggers';
import type { Services } from '../services';
import { hoverContent } from './content';

const FEWEST_SELECTED = 3;

/** The selection under the pointer in brief, or else the column of a data file. Silent wherever reading is refused. */
export async function hoverAt(
  services: Services,
  document: vscode.TextDocument,
  position: vscode.Position,
  selecting: vscode.TextEditor | undefined,
  token: vscode.CancellationToken,
): Promise<vscode.Hover | undefined> {
  const whole: Resource = { kind: 'resource', uri: document.uri.toString() };
  const sources = [...(selecting ? [sourceOfEditor(selecting)] : []), ...(isDataFile(document) ? [whole] : [])];
  try {
    // A read is not cancelled when the pointer moves on, since the next hover will want the same one.
    for (const source of sources) {
      const hover = token.isCancellationRequested ? undefined : await hoverOn(services, source, document, position);
      if (hover) return hover;
    }
  } catch (error) {
    services.logBug(error);
  }
  return undefined;
}

async function hoverOn(
  services: Services,
  source: Resource,
  document: vscode.TextDocument,
  position: vscode.Position,
): Promise<vscode.Hover | undefined> {
  const opened = await openSource(services, source, position.line + 1);
  if (!opened) return undefined;
  const { input, table } = opened;
  const cell = numericCellAt(table, document, position);
  if (!source.selection) {
    // A text file is as likely to be prose that mentions a number.
    const isData = table.reading.layout === 'table' || !/\.txt$/i.test(document.uri.path);
    if (!cell || !isData || !(cell.header || /\d/.test(document.lineAt(position).text.slice(cell.start, cell.end))))
      return undefined;
  }

  const summary = await services.engine.summarise({ ...input, columns: { ...(cell && { x: cell.name }) } }, {});
  if (isRefusal(summary) || summary.n < (source.selection ? FEWEST_SELECTED : 2)) return undefined;
  const range = cell && new vscode.Range(position.line, cell.start, position.line, cell.end);
  return new vscode.Hover(hoverContent(summary, source), range);
}
