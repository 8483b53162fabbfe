import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';

const stima = () => vscode.extensions.getExtension('stima.stima');
const inWorkspace = (name) => vscode.Uri.joinPath(vscode.workspace.workspaceFolders[0].uri, name);
const panelTabs = () =>
  vscode.window.tabGroups.all.flatMap(({ tabs }) => tabs).filter(({ label }) => label === 'Stima');

async function show(name, contents) {
  if (contents !== undefined) await vscode.workspace.fs.writeFile(inWorkspace(name), Buffer.from(contents));
  return vscode.window.showTextDocument(inWorkspace(name), { viewColumn: vscode.ViewColumn.One });
}

/** Stima's hover at a position counted from 0, as Markdown, or undefined. */
async function hover({ document }, line, character) {
  const hovers = await vscode.commands.executeCommand(
    'vscode.executeHoverProvider',
    document.uri,
    new vscode.Position(line, character),
  );
  return hovers
    .flatMap(({ contents }) => contents.map(({ value }) => value))
    .find((text) => text.includes('stima.openFromHover'));
}

async function until(holds) {
  while (!holds()) await sleep(20);
}

export function defineSuite() {
  before(() => until(() => stima().isActive));
  afterEach(() => vscode.commands.executeCommand('workbench.action.revertAndCloseActiveEditor'));

  describe('hovers', () => {
    it('summarise a column from its header or a cell, before any command has run', async () => {
      const editor = await show('iris.csv');
      for (const line of [0, 7]) {
        const text = await hover(editor, line, 1);
        assert.match(text, /Sepal\.Length.*150 values · 0 missing/);
        assert.match(
          text,
          /Mean \*\*5\.843 ± 0\.068.*SD \*\*0\.828.*image\/svg.*Min \*\*4\.3.*Median \*\*5\.8.*Max \*\*7\.9/s,
        );
      }
      assert.equal(await hover(editor, 1, 18), undefined);
    });

    it('follow unsaved edits', async () => {
      const editor = await show('edited.csv', 'id,v\na,1\nb,3\n');
      assert.match(await hover(editor, 1, 2), /Mean \*\*2\.0 ± 1\.0/);
      await editor.edit((edit) => edit.insert(new vscode.Position(3, 0), 'c,8\nd,\n'));
      assert.match(await hover(editor, 1, 2), /3 values · 1 missing.*Mean \*\*4\.0 ± 2\.1/s);
    });

    it('appear in code on a selection of three numbers, and never on fewer', async () => {
      const editor = await show('code.py', 'x2 = [1, 2, 1.5, 0.5]\n');
      assert.equal(await hover(editor, 0, 6), undefined);
      editor.selection = new vscode.Selection(0, 6, 0, 10);
      assert.equal(await hover(editor, 0, 6), undefined);
      editor.selection = new vscode.Selection(0, 0, 0, 21);
      assert.match(await hover(editor, 0, 6), /4 values.*Mean \*\*1\.25 ± 0\.32/s);
    });

    it('read every cursor of a column selection', async () => {
      const editor = await show('iris.csv');
      editor.selections = [1, 2, 3].map((line) => new vscode.Selection(line, 0, line, 3));
      assert.match(await hover(editor, 2, 1), /Sepal\.Length.*3 values.*Mean \*\*4\.90 ± 0\.12/s);
    });

    it('stay silent on prose, and where the reading is ambiguous', async () => {
      assert.equal(
        await hover(await show('notes.txt', 'We took 12 samples in 3 days.\nThen 5 more, at 20 degrees.\n'), 0, 8),
        undefined,
      );
      assert.equal(await hover(await show('doubt.tsv', 'id\tv\na\t1,234\nb\t2,345\n'), 1, 3), undefined);
    });

    it("keep a column's name as text", async () => {
      const text = await hover(await show('names.csv', 'id,[x](command:quit)\na,1.5\nb,2.5\n'), 1, 3);
      assert.match(text, /^\*\*\\\[x\\\]\(command:quit\)\*\*/);
    });

    it('read UTF-16', async () => {
      const editor = await show('wide.csv', Buffer.from('\ufeffprobe;größe\na;1,5\nb;2,5\n', 'utf16le'));
      assert.match(await hover(editor, 1, 3), /größe.*Mean \*\*2\.00 ± 0\.50/s);
    });

    it('work in a notebook cell', async () => {
      const cell = new vscode.NotebookCellData(vscode.NotebookCellKind.Code, 'a = [2, 4, 9]', 'python');
      const notebook = await vscode.workspace.openNotebookDocument('jupyter-notebook', new vscode.NotebookData([cell]));
      const editor = await vscode.window.showTextDocument(notebook.cellAt(0).document);
      editor.selection = new vscode.Selection(0, 4, 0, 13);
      assert.match(await hover(editor, 0, 5), /3 values.*Mean \*\*5\.0 ± 2\.1/s);
    });

    it('are turned off by a setting', async () => {
      const settings = vscode.workspace.getConfiguration('stima');
      await settings.update('hover.enabled', false, true);
      const text = await hover(await show('iris.csv'), 1, 1);
      await settings.update('hover.enabled', undefined, true);
      assert.equal(text, undefined);
    });
  });

  describe('commands', () => {
    it('are all registered', async () => {
      const registered = await vscode.commands.getCommands();
      const missing = stima().packageJSON.contributes.commands.filter(({ command }) => !registered.includes(command));
      assert.deepEqual(missing, []);
    });

    it('share one panel beside the editor, and leave the data alone', async () => {
      const editor = await show('iris.csv');
      const { document } = editor;
      editor.selection = new vscode.Selection(1, 1, 1, 1);
      await vscode.commands.executeCommand('stima.gaussian');
      await vscode.commands.executeCommand('stima.poissonLine', inWorkspace('simulated-counts.csv'), []);
      await until(() => panelTabs().length > 0);
      assert.deepEqual(
        panelTabs().map(({ group }) => group.viewColumn),
        [vscode.ViewColumn.Two],
      );
      assert.equal(document.isDirty, false);
    });

    it('read a large virtual file once for as long as it stays the same', async () => {
      const bytes = Buffer.from(`v\n${'1.5\n2.5\n'.repeat(400_000)}`);
      const file = { type: vscode.FileType.File, ctime: 0, mtime: 1, size: bytes.length };
      let reads = 0;
      const provider = vscode.workspace.registerFileSystemProvider('stima-test', {
        onDidChangeFile: new vscode.EventEmitter().event,
        watch: () => new vscode.Disposable(() => {}),
        stat: () => file,
        readFile: () => (reads++, bytes),
        readDirectory: () => [],
        ...Object.fromEntries(['createDirectory', 'writeFile', 'delete', 'rename'].map((name) => [name, assert.fail])),
      });
      await until(() => vscode.workspace.fs.isWritableFileSystem('stima-test') !== undefined);
      const analyse = () => vscode.commands.executeCommand('stima.gaussian', vscode.Uri.parse('stima-test:/v.csv'), []);
      await analyse();
      await analyse();
      assert.equal(reads, 1);
      file.mtime++;
      await analyse();
      assert.equal(reads, 2);
      provider.dispose();
    });
  });

  describe('the API', () => {
    it('estimates for other extensions', async () => {
      const { fits } = await stima().exports.estimate({ model: 'gaussian', data: { text: '1 2 1.5 0.5' } });
      assert.equal(fits[0].estimates.variance.value, 0.3125);
    });

    it('streams a large file through worker threads, with progress', async () => {
      const file = inWorkspace('large.csv');
      await vscode.workspace.fs.writeFile(file, Buffer.from(`id,v\n${'a,1.5\nb,2.5\n'.repeat(2_000_000)}`));
      const stages = new Set();
      const onProgress = ({ stage }) => stages.add(stage);
      const { fits } = await stima().exports.estimate(
        { model: 'gaussian', data: { file: file.fsPath } },
        { onProgress },
      );
      assert.deepEqual([fits[0].n, fits[0].estimates.mean.value, stages.has('reading')], [4_000_000, 2, true]);
    });
  });
}
