import * as vscode from 'vscode';
import { DECLARATIONS } from '../../engine/engine';
import { ask, itemFor, withoutIcons } from '../ask';
import { tell } from '../messages';
import { isSavedFile } from '../names';
import { sessionOf } from '../saved/convert';
import { findSavedFiles } from '../saved/destination';
import { refuseOutside } from '../saved/trust';
import type { CommandContext } from './context';

/** Opens a saved analysis in a panel of its own, and asks for whichever of the file and the name it is not given. */
export async function openSaved(
  { context, savedFiles, panels }: CommandContext,
  file?: unknown,
  wanted?: unknown,
): Promise<void> {
  const uri = (file instanceof vscode.Uri ? file : await askSavedFile())?.toString();
  if (!uri) return;
  const { analyses, faults } = await savedFiles.using(uri, (watched) => watched.read());
  if (analyses.size === 0) return void tell('information', faults.at(0)?.message ?? 'This file has no analyses yet.');
  const items = [...analyses.values()].map((analysis) => ({
    label: withoutIcons(analysis.name),
    description: DECLARATIONS.find(({ id }) => id === analysis.request?.model)?.title,
    analysis,
  }));
  const analysis =
    (typeof wanted === 'string' && analyses.get(wanted)) || (await ask(items, 'Choose an analysis'))?.analysis;
  if (!analysis) return;
  if (analysis.fault) return void tell('error', `Line ${analysis.fault.line}: ${analysis.fault.message}`);
  const session = sessionOf(analysis.request, uri, analysis.name);
  const barred = await refuseOutside(context, uri, session.source);
  if (barred) return void tell('error', barred.reason.message);
  await panels.openSaved(session);
}

async function askSavedFile(): Promise<vscode.Uri | undefined> {
  const active = vscode.window.activeTextEditor?.document.uri;
  if (active && isSavedFile(active)) return active;
  const found = await findSavedFiles();
  if (found.length === 0)
    void tell('information', 'The workspace has no saved analyses. Run one, then Save Analysis….');
  return found.length > 1 ? (await ask(found.map(itemFor), 'Choose a file'))?.uri : found.at(0);
}
