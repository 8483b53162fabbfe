import * as vscode from 'vscode';
import { ask } from '../ask';
import { SAMPLES } from '../samples';
import { samplesFolder } from '../saved/trust';
import { filesTarget } from '../sources/source';
import { exists } from '../workspace';
import type { CommandContext } from './context';
import { openSaved } from './saved';

/** Opens a copy of a sample, which the user is free to edit, with its analysis. */
export async function openSample(commands: CommandContext, file?: unknown): Promise<void> {
  const { context, panels } = commands;
  const sample =
    SAMPLES.find((candidate) => candidate.file === file) ??
    (await ask(SAMPLES, 'Choose a sample', { matchOnDescription: true }));
  if (!sample) return;
  const second = 'dataFile' in sample ? sample.dataFile : sample.otherFile;
  const uris: vscode.Uri[] = [];
  // The one that is opened last stays in front.
  for (const name of second ? [second, sample.file] : [sample.file]) {
    const place = { viewColumn: vscode.ViewColumn.One, preview: second === undefined };
    uris.unshift((await vscode.window.showTextDocument(await copyOf(context, name), place)).document.uri);
  }
  if ('analysis' in sample) return openSaved(commands, uris[0], sample.analysis);
  const { model, columns, options } = sample;
  await panels.open({ source: filesTarget(uris).source, model, columns, options });
}

/** A copy that is already there is never overwritten. */
async function copyOf(context: vscode.ExtensionContext, name: string): Promise<vscode.Uri> {
  const { fs } = vscode.workspace;
  const copy = vscode.Uri.joinPath(samplesFolder(context), name);
  if (!(await exists(copy)))
    await fs.writeFile(copy, await fs.readFile(vscode.Uri.joinPath(context.extensionUri, 'media', 'samples', name)));
  return copy;
}
