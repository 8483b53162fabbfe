import * as vscode from 'vscode';
import type { Session } from '../../protocol/session';
import { isReferable } from '../../saved/references';
import { ask, itemFor } from '../ask';
import { SAVED_FILES, SAVED_SUFFIX } from '../names';
import { placeBeside } from '../sources/source';
import { exists } from '../workspace';

const MOST_LISTED = 100;

export async function findSavedFiles(): Promise<vscode.Uri[]> {
  const found = await vscode.workspace.findFiles(SAVED_FILES, '**/node_modules/**', MOST_LISTED);
  return found.sort((a, b) => (a.path < b.path ? -1 : 1));
}

/** A file that is there is added to, so it is offered in a list: a save dialog would ask whether to replace it. */
export async function askFile({ source, saved }: Session, last: string | undefined): Promise<vscode.Uri | undefined> {
  const { folder, stem } = placeBeside(source);
  const fresh = folder && vscode.Uri.joinPath(folder, `${stem === 'stima' ? 'analyses' : stem}${SAVED_SUFFIX}`);
  const likely = [saved?.uri, last, fresh?.toString()].flatMap((uri) => (uri ? vscode.Uri.parse(uri) : []));
  const isThere = await Promise.all(likely.map(exists));
  // Enter takes the first, which must not be a file that has nothing to do with this data.
  const offered = [
    ...likely.filter((_, i) => isThere[i]).map(itemFor),
    ...(fresh && !isThere.at(-1) ? [{ ...itemFor(fresh), description: 'New file' }] : []),
    ...(await findSavedFiles()).map(itemFor),
  ];
  const items: (vscode.QuickPickItem & { uri?: vscode.Uri })[] = [
    ...new Map(offered.map((item) => [item.uri.toString(), item])).values(),
    { label: 'Another file…' },
  ];
  const choice = await ask(items, 'Choose the file to add the analysis to');
  if (!choice || choice.uri) return choice?.uri;
  const uri = await vscode.window.showSaveDialog({ defaultUri: fresh });
  return uri?.with({ path: uri.path.replace(/(?:\.stima)?(?:\.json)?$/i, SAVED_SUFFIX) });
}

/** Offers a name that is free, so that Enter never replaces an analysis. */
export async function askName(usual: string, taken: string[]): Promise<string | undefined> {
  let value = usual;
  for (let count = 2; taken.includes(value); count++) value = `${usual}${count}`;
  const name = await vscode.window.showInputBox({
    prompt: 'Name the analysis. Others can take its estimates as inputs by this name',
    value,
    ignoreFocusOut: true,
    validateInput(text) {
      if (!isReferable(text.trim())) return 'A name starts with a letter, and has no dot or square bracket.';
      const severity = vscode.InputBoxValidationSeverity.Warning;
      return taken.includes(text.trim())
        ? { message: 'This replaces the saved analysis of that name.', severity }
        : undefined;
    },
  });
  return name?.trim();
}
