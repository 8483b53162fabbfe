import * as vscode from 'vscode';
import { ask, itemFor } from '../ask';
import { isSavedFile } from '../names';
import { filesTarget, type Target } from '../sources/source';

const RUNS = '**/*.{csv,tsv,tab,psv,dat,txt,log,out,json,jsonl,xlsx}';
const MOST_LISTED = 1000;

/** The files to compare, the baseline first. One file is compared within itself. Undefined after Escape. */
export async function askRuns([, selected]: unknown[]): Promise<Target | undefined> {
  const passed = Array.isArray(selected) ? selected.filter((uri) => uri instanceof vscode.Uri) : [];
  const uris =
    passed.length > 1 ? passed : await askFiles(passed.at(0) ?? vscode.window.activeTextEditor?.document.uri);
  if (!uris || uris.length < 2) return uris?.length ? filesTarget(uris) : undefined;
  // The explorer lists "new" before "old", so its order says nothing.
  const times = await Promise.all(
    uris.map(async (uri) => (await vscode.workspace.fs.stat(uri).then(undefined, () => ({ mtime: 0 }))).mtime),
  );
  const byAge = uris.toSorted((a, b) => times[uris.indexOf(a)] - times[uris.indexOf(b)]);
  const baseline = (
    await ask(byAge.map(itemFor), 'Choose the baseline, which the others are compared with. The oldest is first')
  )?.uri;
  return baseline && filesTarget([baseline, ...byAge.filter((uri) => uri !== baseline)]);
}

async function askFiles(current: vscode.Uri | undefined): Promise<vscode.Uri[] | undefined> {
  const isData = (uri: vscode.Uri): boolean => !isSavedFile(uri);
  const found = (await vscode.workspace.findFiles(RUNS, '**/{node_modules,.*}/**', MOST_LISTED)).filter(isData);
  if (found.length === 0) return vscode.window.showOpenDialog({ canSelectMany: true, openLabel: 'Compare' });
  const others = found
    .filter((uri) => uri.toString() !== current?.toString())
    .sort((a, b) => (a.path < b.path ? -1 : 1));
  const items = [
    ...(current && isData(current) ? [{ ...itemFor(current), picked: others.length < found.length }] : []),
    ...others.map(itemFor),
  ];
  const placeHolder = 'Choose the files of the runs, or one file that holds them all';
  return (await vscode.window.showQuickPick(items, { placeHolder, canPickMany: true, ignoreFocusOut: true }))?.map(
    ({ uri }) => uri,
  );
}
