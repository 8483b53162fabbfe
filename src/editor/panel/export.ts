import * as vscode from 'vscode';
import { commandFor, type Invocation } from '../../report/command';
import { FORMATS, type FormatName } from '../../report/formats';
import type { Exported } from '../../report/report';
import { declarationOf } from '../../protocol/declaration';
import type { Shown } from '../../protocol/messages';
import { optionsInForce, originOf, type Source } from '../../protocol/session';
import { ask } from '../ask';
import { encodingOf } from '../sources/data';
import { documentOf, fileNameOf } from '../sources/source';
import { isEmpty } from '../sources/spans';
import { caveatFor, quotingOf } from './shell';

const DOCUMENT_FORMATS: FormatName[] = ['markdown', 'latex', 'csv', 'json'];

/** Asks how the panel's result should leave, and copies or saves it. */
export async function exportResult(shown: Shown | undefined, options?: vscode.QuickPickOptions): Promise<void> {
  const subject = shown && exported(shown);
  if (!subject) return void vscode.window.showInformationMessage('There is no result to export yet.');
  const copying = (name: FormatName, label: string): Way => ({ label, run: () => copy(FORMATS[name].write(subject)) });
  const saving = (name: FormatName): Way => {
    const { label, extension, write } = FORMATS[name];
    const bytes = (): Uint8Array => new TextEncoder().encode(write(subject));
    return {
      label: `Save as ${label}…`,
      run: () => saveBeside(shown.session.source, subject.model.id, extension, bytes()),
    };
  };
  const ways: Way[] = [
    copying('spreadsheet', 'Copy for a spreadsheet'),
    ...DOCUMENT_FORMATS.map((name) => copying(name, `Copy as ${FORMATS[name].label}`)),
    { label: 'Copy the stima command', run: () => copyCommand(shown, subject) },
    { label: '', kind: vscode.QuickPickItemKind.Separator },
    ...DOCUMENT_FORMATS.map(saving),
  ];
  await (await ask(ways, 'Export the result', options))?.run?.();
}

/** Offers a name made from the source's, in its folder, and never writes over the source itself. */
export async function saveBeside(source: Source, name: string, extension: string, bytes: Uint8Array): Promise<void> {
  const origin = source.kind === 'resource' ? vscode.Uri.parse(source.uri) : undefined;
  const isInWorkspace = origin && vscode.workspace.getWorkspaceFolder(origin)?.uri.scheme === origin.scheme;
  const workspace = vscode.workspace.workspaceFolders?.[0].uri;
  const folder =
    isInWorkspace || (origin?.scheme === 'file' && !workspace) ? vscode.Uri.joinPath(origin, '..') : workspace;
  const stem = source.kind === 'resource' ? fileNameOf(source).replace(/\.[^.]*$/, '') : 'stima';
  const file = `${stem}-${name.replace(/[^\w-]+/g, '-').toLowerCase()}.${extension}`;
  const uri = await vscode.window.showSaveDialog({ defaultUri: folder && vscode.Uri.joinPath(folder, file) });
  if (!uri) return;
  // Windows and macOS take names that differ only in case for one file.
  if (uri.toString().toLowerCase() === origin?.toString().toLowerCase()) {
    return void vscode.window.showErrorMessage('That is the file that the data came from. Choose another name.');
  }
  await vscode.workspace.fs.writeFile(uri, bytes).then(
    () => confirm('Saved'),
    (error: Error) => void vscode.window.showErrorMessage(`The file was not saved: ${error.message}`),
  );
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

async function copyCommand({ session, analysis }: Shown, { model }: Exported): Promise<void> {
  const { source, format, prepare } = session;
  const uri = source.kind === 'resource' ? vscode.Uri.parse(source.uri) : undefined;
  const document = source.kind === 'resource' ? documentOf(source) : undefined;
  const isFile = uri?.scheme === 'file' || uri?.scheme === 'vscode-userdata';
  const invocation = {
    files: isFile ? [vscode.workspace.asRelativePath(uri, false)] : undefined,
    summary: source.kind === 'summary' ? (source.summary as Invocation['summary']) : undefined,
    columns: analysis.chosen,
    format: {
      ...format,
      selection: source.kind === 'resource' ? source.selection?.filter((span) => !isEmpty(span)) : undefined,
      encoding: format.encoding ?? (isFile && source.kind === 'resource' ? await encodingOf(source) : undefined),
    },
    prepare,
    options: optionsInForce(session),
  };
  const command = commandFor(model, invocation, quotingOf(vscode.env.shell));
  await copy(command);
  const caveat = caveatFor(command, vscode.env.shell);
  if (caveat) void vscode.window.showInformationMessage(caveat);
  if (isFile && document?.isDirty)
    void vscode.window.showInformationMessage('Save the file first: the command reads it from disk.');
  if (!isFile && source.kind !== 'summary')
    void vscode.window.showInformationMessage('This data has no file, so the command reads standard input.');
}

async function copy(text: string): Promise<void> {
  await vscode.env.clipboard.writeText(text);
  confirm('Copied');
}

function confirm(done: string): void {
  vscode.window.setStatusBarMessage(`$(check) Stima: ${done}`, 4000);
}
