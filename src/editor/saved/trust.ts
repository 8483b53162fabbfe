import * as vscode from 'vscode';
import { refuse, type Refusal } from '../../protocol/result';
import type { Source } from '../../protocol/session';
import { fileNameOf, urisOf } from '../sources/source';
import { isInside, workspaceRoots } from '../workspace';

/** Where the copies of the samples are. */
export function samplesFolder({ globalStorageUri }: vscode.ExtensionContext): vscode.Uri {
  return vscode.Uri.joinPath(globalStorageUri, 'samples');
}

/** In an untrusted workspace, a saved analysis reads only inside the workspace, and a sample only among the samples. */
export async function refuseOutside(
  context: vscode.ExtensionContext,
  savedIn: string,
  source: Source,
): Promise<Refusal | undefined> {
  if (vscode.workspace.isTrusted) return undefined;
  const samples = [samplesFolder(context)];
  const roots = [...workspaceRoots(), ...((await isInside(vscode.Uri.parse(savedIn), samples)) ? samples : [])];
  for (const uri of urisOf(source)) {
    if (await isInside(vscode.Uri.parse(uri), roots)) continue;
    const rule = 'Until the workspace is trusted, a saved analysis reads only inside it.';
    return refuse('untrusted', `${fileNameOf({ uri })} lies outside the workspace. ${rule}`);
  }
  return undefined;
}
