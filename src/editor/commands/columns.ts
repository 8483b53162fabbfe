import * as vscode from 'vscode';
import type { Rows } from '../../data/reader';
import type { Table } from '../../data/table';
import type { Engine } from '../../engine/engine';
import { mainRole, type Declaration } from '../../protocol/declaration';
import type { Request } from '../../protocol/request';
import { isRefusal, withFix, type Fix } from '../../protocol/result';
import { numericCellAt } from '../sources/table';

/** Where the user has put the cursor. At the start of the document, it is where the editor put it. */
export function movedCursor(editor: vscode.TextEditor | undefined): vscode.Position | undefined {
  return editor?.selection.active.isAfter(new vscode.Position(0, 0)) ? editor.selection.active : undefined;
}

/** The numeric column under the cursor. At the edge of a line, the cursor points at rows and at no column. */
export function columnAtCursor(table: Table, editor: vscode.TextEditor | undefined): string | undefined {
  const cursor = movedCursor(editor);
  if (!editor || !cursor || table.selected) return undefined;
  const { start, end } = editor.document.lineAt(cursor).range;
  const isAtEdge = cursor.isEqual(start) || (!editor.selection.isEmpty && cursor.isEqual(end));
  return isAtEdge ? undefined : numericCellAt(table, editor.document, cursor)?.name;
}

/**
 * Asks what the engine's choice of table and columns leaves open, and gives the request with the answers. The column
 * that is pointed at is the one to explain, unless it would be x. Undefined after Escape.
 */
export async function askColumns<R extends Request & { data: Rows }>(
  engine: Engine,
  model: Declaration,
  request: R,
  pointedAt?: string,
): Promise<R | undefined> {
  const main = mainRole(model);
  const first = await engine.plan(request);
  const isAbscissa =
    main.name === 'y' &&
    !isRefusal(first) &&
    (first.chosen.x ?? first.columns.find(({ numeric }) => numeric)?.name) === pointedAt;
  if (pointedAt !== undefined && !main.many && !isAbscissa)
    request = { ...request, columns: { ...request.columns, [main.name]: pointedAt } };
  for (;;) {
    const planned = await engine.plan(request);
    const outcome = isRefusal(planned) ? planned : planned.plan;
    if (!isRefusal(outcome) || !outcome.reason.code.startsWith('which-')) return request;
    const { message, fixes = [], code } = outcome.reason;
    const [role] = Object.keys(fixes[0].columns ?? {});
    // A refusal offers only the first few columns.
    const all: Fix[] =
      code === 'which-column' && fixes.length >= 12 && !isRefusal(planned)
        ? planned.columns
            .filter(({ numeric }) => numeric)
            .map(({ name }) => ({ label: name, columns: { [role]: name } }))
        : fixes;
    const placeHolder =
      code === 'which-column' ? `Choose ${main.name === 'y' ? `the column for ${role}` : 'a column'}` : message;
    // In a quick pick, $(name) would become an icon.
    const answer = await vscode.window.showQuickPick(
      all.map((fix) => ({ label: fix.label.replaceAll('$(', '\\$('), fix })),
      { placeHolder },
    );
    if (!answer) return undefined;
    request = withFix(request, answer.fix);
  }
}
