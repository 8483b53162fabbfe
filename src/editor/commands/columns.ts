import * as vscode from 'vscode';
import { MOST_OFFERED } from '../../data/limits';
import type { Rows } from '../../data/reader';
import type { Table } from '../../data/table';
import type { Engine } from '../../engine/engine';
import { mainRole, rolesOf, type Declaration, type Role } from '../../protocol/declaration';
import type { Columns, Request } from '../../protocol/request';
import { isRefusal, withFix, type Fix, type Note } from '../../protocol/result';
import { ask, withoutIcons } from '../ask';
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
  // A column of two values under the cursor may mark the survivors, which the engine must get to ask about.
  const pointed = isRefusal(first) ? undefined : first.columns.find(({ name }) => name === pointedAt);
  const mayBeStatus = main.censors && pointed?.labels !== undefined;
  if (pointedAt !== undefined && !main.many && !isAbscissa && !mayBeStatus)
    request = { ...request, columns: { ...request.columns, [main.name]: pointedAt } };
  for (;;) {
    const planned = await engine.plan(request);
    const outcome = isRefusal(planned) ? planned : planned.plan;
    if (!isRefusal(outcome) || !isForQuickPick(outcome.reason)) return request;
    const { message, fixes = [], code } = outcome.reason;
    const [role] = Object.keys(fixes[0].columns ?? {});
    // A refusal offers only the first few columns.
    const all: Fix[] =
      code === 'which-column' && fixes.length >= MOST_OFFERED && !isRefusal(planned)
        ? planned.columns
            .filter(({ numeric }) => numeric)
            .map(({ name }) => ({ label: name, columns: { [role]: name } }))
        : fixes;
    const placeHolder =
      code === 'which-column'
        ? `Choose ${role === 'by' ? 'the column that tells the runs apart' : main.name === 'y' ? `the column for ${role}` : 'a column'}`
        : message;
    const answer = await askFix(all, placeHolder);
    if (!answer) return undefined;
    request = withFix(request, answer);
  }
}

/** The question about a status column needs its explanation, which only the panel has room for. */
function isForQuickPick({ code, fixes = [] }: Note): boolean {
  return code.startsWith('which-') && code !== 'which-event' && fixes.length > 0;
}

/** Those of another table's columns that this one has too. */
export async function sharedColumns(
  engine: Engine,
  request: Request & { data: Rows },
  columns: Columns,
): Promise<Columns> {
  const shared: Columns = {};
  for (const [role, column] of Object.entries(columns)) {
    const planned = await engine.plan({ ...request, columns: { [role]: column } });
    const outcome = isRefusal(planned) ? planned : planned.plan;
    const isUnknown = isRefusal(outcome) && /^(unknown|ambiguous)-/.test(outcome.reason.code);
    if (!isUnknown) shared[role] = column;
  }
  return shared;
}

/** Asks for each role that the data behind a prior had and that this data has no column for. Undefined after Escape. */
export async function askLostRoles<R extends Request & { data: Rows }>(
  engine: Engine,
  model: Declaration,
  request: R,
  expected: Columns,
): Promise<R | undefined> {
  for (const role of rolesOf(model).filter(({ name, absent }) => absent && expected[name])) {
    const planned = await engine.plan(request);
    if (isRefusal(planned) || planned.chosen[role.name]) continue;
    const taken = Object.values(planned.chosen);
    const spare = planned.columns.filter(({ name, numeric }) => !taken.includes(name) && (numeric || !role.accepts));
    if (spare.length === 0) continue;
    const answer = await askFix(
      [...spare.map(({ name }) => fixFor(role, name)), fixFor(role, null)],
      `Choose the column for ${role.label}. In the prior's data it was "${String(expected[role.name])}"`,
    );
    if (!answer) return undefined;
    request = withFix(request, answer);
  }
  return request;
}

function fixFor({ name }: Role, column: string | null): Fix {
  return { label: column ?? 'None', columns: { [name]: column } };
}

async function askFix(fixes: Fix[], placeHolder: string): Promise<Fix | undefined> {
  const items = fixes.map((fix) => ({ label: withoutIcons(fix.label), fix }));
  return (await ask(items, placeHolder))?.fix;
}
