import * as vscode from 'vscode';
import { declarationOf } from '../../protocol/declaration';
import type { Shown } from '../../protocol/messages';
import { isRefusal } from '../../protocol/result';
import { originOf, type Source } from '../../protocol/session';
import { FORMATS, type FormatName } from '../../report/formats';
import type { Exported } from '../../report/report';
import { hasDraws, withDraws } from '../../saved/draws';
import { ask } from '../ask';
import { cancellable, confirm, copy, tell } from '../messages';
import type { Services } from '../services';
import { placeBeside, urisOf } from '../sources/source';
import { copyCommand } from './command';
import { requestOf } from '../request';

const DOCUMENT_FORMATS: FormatName[] = ['markdown', 'latex', 'csv', 'json'];

/** Asks how the panel's result should leave, and copies or saves it. */
export async function exportResult(
  services: Services,
  shown: Shown | undefined,
  saveAnalysis: () => Promise<void>,
  options?: vscode.QuickPickOptions,
): Promise<void> {
  const subject = shown && exported(shown);
  if (!subject) return void vscode.window.showInformationMessage('There is no result to export yet.');
  const copying = (name: FormatName, label: string): Way => ({ label, run: () => copy(FORMATS[name].write(subject)) });
  const saving = (name: FormatName): Way => {
    const { label, extension, write } = FORMATS[name];
    const run = (): Promise<void> =>
      saveBeside(shown.session.source, subject.model.id, extension, new TextEncoder().encode(write(subject)));
    return { label: `Save as ${label}…`, run };
  };
  const draws: Way = {
    label: 'Save the draws as CSV…',
    description: 'From the posterior',
    run: () => saveDraws(services, shown, subject),
  };
  const ways: Way[] = [
    copying('spreadsheet', 'Copy for a spreadsheet'),
    ...DOCUMENT_FORMATS.map((name) => copying(name, `Copy as ${FORMATS[name].label}`)),
    { label: 'Copy the stima command', run: () => copyCommand(shown, subject) },
    { label: '', kind: vscode.QuickPickItemKind.Separator },
    ...DOCUMENT_FORMATS.map(saving),
    ...(hasDraws(subject.result) ? [draws] : []),
    { label: '', kind: vscode.QuickPickItemKind.Separator },
    { label: 'Save analysis…', description: 'To open it again, and to repeat it with stima run', run: saveAnalysis },
  ];
  await (await ask(ways, 'Export the result', options))?.run?.();
}

/** Offers a name made from the source's, in its folder, and never writes over the source itself. */
export async function saveBeside(source: Source, name: string, extension: string, bytes: Uint8Array): Promise<void> {
  const { folder, stem } = placeBeside(source);
  const file = `${stem}-${name.replace(/[^\w-]+/g, '-').toLowerCase()}.${extension}`;
  const uri = await vscode.window.showSaveDialog({ defaultUri: folder && vscode.Uri.joinPath(folder, file) });
  if (!uri) return;
  // Windows and macOS take names that differ only in case for one file.
  if (urisOf(source).some((origin) => origin.toLowerCase() === uri.toString().toLowerCase())) {
    return void vscode.window.showErrorMessage('That is the file that the data came from. Choose another name.');
  }
  await vscode.workspace.fs.writeFile(uri, bytes).then(
    () => confirm('Saved'),
    (error: Error) => void tell('error', `The file was not saved: ${error.message}`),
  );
}

async function saveDraws(services: Services, { session }: Shown, subject: Exported): Promise<void> {
  const outcome = await cancellable('Drawing from the posterior', async (control) => {
    const resolved = await requestOf(services, session, control);
    return { result: isRefusal(resolved) ? undefined : await withDraws(services.engine, resolved.request, control) };
  });
  if (!outcome) return;
  if (!outcome.result) return void tell('information', 'There are no draws, since the sampler did not converge.');
  const text = FORMATS.draws.write({ ...subject, result: outcome.result });
  await saveBeside(session.source, 'draws', FORMATS.draws.extension, new TextEncoder().encode(text));
}

interface Way extends vscode.QuickPickItem {
  run?: () => Promise<void>;
}

function exported({ models, session: { carried }, analysis, source, baseline }: Shown): Exported | undefined {
  const { result, shown, robust, versus } = analysis;
  if (result.status !== 'fitted') return undefined;
  const origin = carried ? [{ code: 'carried-prior', message: `The prior is ${originOf(carried)}.` }] : [];
  return {
    ...{ model: declarationOf(models, result.model), source, shown },
    result: { ...result, notes: [...result.notes, ...origin] },
    robust: robust && [robust],
    baseline: baseline && versus && 'difference' in versus ? { label: baseline.label, ...versus } : undefined,
  };
}
