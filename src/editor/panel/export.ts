import * as vscode from 'vscode';
import { commandFor } from '../../report/command';
import { FORMATS, type FormatName } from '../../report/formats';
import type { Exported } from '../../report/report';
import { declarationOf } from '../../protocol/declaration';
import type { Shown } from '../../protocol/messages';
import type { Source } from '../../protocol/session';
import { documentOf, fileNameOf } from '../sources/source';
import { isEmpty } from '../sources/spans';

const DOCUMENT_FORMATS: FormatName[] = ['markdown', 'latex', 'csv', 'json'];

/** Asks how the panel's result should leave, and copies or saves it. */
export async function exportResult(shown: Shown | undefined): Promise<void> {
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
  await (await vscode.window.showQuickPick(ways, { placeHolder: 'Export the result' }))?.run?.();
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
  if (uri.toString() === origin?.toString()) {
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

function exported({ models, analysis, source, baseline }: Shown): Exported | undefined {
  const { result, shown, robust, versus } = analysis;
  if (result.status !== 'fitted') return undefined;
  return {
    ...{ model: declarationOf(models, result.model), result, source, shown },
    robust: robust && { model: declarationOf(models, 'robust'), fit: robust },
    baseline: baseline && versus && 'difference' in versus ? { label: baseline.label, ...versus } : undefined,
  };
}

async function copyCommand({ session, analysis }: Shown, { model }: Exported): Promise<void> {
  const { source, options } = session;
  const uri = source.kind === 'resource' ? vscode.Uri.parse(source.uri) : undefined;
  const document = source.kind === 'resource' ? documentOf(source) : undefined;
  const isFile = uri?.scheme === 'file' || uri?.scheme === 'vscode-userdata';
  const invocation = {
    file: isFile ? vscode.workspace.asRelativePath(uri, false) : undefined,
    summary: source.kind === 'summary' ? source.summary : undefined,
    columns: analysis.chosen,
    format: {
      ...session.format,
      selection: source.kind === 'resource' ? source.selection?.filter((span) => !isEmpty(span)) : undefined,
      encoding: session.format.encoding ?? (document?.encoding.startsWith('utf8') ? undefined : document?.encoding),
    },
    options,
  };
  await copy(commandFor(model, invocation, /pwsh|powershell/i.test(vscode.env.shell) ? 'powershell' : 'posix'));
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
