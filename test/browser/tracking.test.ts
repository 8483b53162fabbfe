import { readFileSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { editor, explorerRow, fromExplorer, rewrite, shown, statusBar, stimaTabs, textOf, useEditor } from './using';

const cell = (source, printed) => ({
  cell_type: 'code',
  source: [source],
  metadata: {},
  outputs: printed ? [{ output_type: 'stream', name: 'stdout', text: [printed] }] : [],
  execution_count: null,
});
const cells = [cell('report(3, 4, 8)', '10.5 20.5 60.5\n'), cell('masses = [2.5, 4.5, 9.5]')];

useEditor({
  settings: { 'files.encoding': 'windows1252' },
  files: {
    'large.csv': Buffer.from(`id,größe\n${'a,1.5\nb,2.5\n'.repeat(200_000)}`, 'latin1'),
    'rows.csv': 'v\n1\n2\n3\n4\n100\n200\n',
    'notes.ipynb': JSON.stringify({ cells, metadata: {}, nbformat: 4, nbformat_minor: 2 }),
  },
});

const cellLine = (text) => editor.page.locator('.notebook-editor .view-line', { hasText: text });

/** Puts another tab over the panel, so that VS Code does not restore the panel with the window. */
async function reloadWithPanelHidden() {
  await stimaTabs().click();
  await explorerRow('iris.csv').dblclick();
  await editor.page.locator('iframe.webview[src*="stima"]:visible').waitFor({ state: 'detached' });
  await editor.reload();
}

/** Stores a state for the panel, by the message that its own `setState` sends, and reloads. */
async function reloadWithState(state) {
  const outer = editor.page.locator('iframe.webview.ready[src*="stima"]').contentFrame().locator('body');
  await outer.evaluate((_, text) => {
    window.__vscode_post_message__('do-update-state', text);
    // An analysis that is still on its way would store its own session over it.
    const { postMessage } = MessagePort.prototype;
    MessagePort.prototype.postMessage = function (message, ...rest) {
      if (message?.channel !== 'do-update-state') postMessage.call(this, message, ...rest);
    };
  }, JSON.stringify(state));
  await editor.reload();
}

test('a large closed file is read in the encoding of the settings, or of its byte-order mark', async () => {
  await fromExplorer('large.csv', 'Estimate Gaussian Parameters');
  await shown().toMatch(/^größe large\.csv.*400,000 values/);
  rewrite('large.csv', Buffer.from(`\ufeffid,größe\n${'a,1.5\nb,2.5\n'.repeat(100_000)}`, 'utf16le'));
  await shown().toMatch(/^größe large\.csv.*200,000 values/);
});

test('the status bar and the panel follow a program that rewrites the file', async () => {
  await editor.open('rows.csv');
  await editor.selectLines(2, 5);
  await statusBar().toContain('n = 4, mean 2.50');
  await editor.run('Stima: Estimate Gaussian Parameters');
  await shown().toContain('Mean 2.50');
  rewrite('rows.csv', 'v\n1\n2\n7\n4\n100\n200\n');
  await statusBar().toContain('n = 4, mean 3.5');
  await shown().toContain('Mean 3.5');
});

test('Undo gives a selection back the lines that were deleted from it', async () => {
  await editor.selectLines(4, 6);
  await editor.page.keyboard.press('Delete');
  await shown().toContain('2 values');
  await editor.page.keyboard.press('ControlOrMeta+Z');
  await shown().toMatch(/lines 2–5.*4 values.*Mean 3\.5/);
});

test('a selection is found again after edits that were made while the panel was not restored', async () => {
  await reloadWithPanelHidden();
  await editor.open('rows.csv');
  await editor.goTo(2);
  await editor.page.keyboard.type('50\n60\n');
  await stimaTabs().click();
  await shown().toMatch(/lines 4–7.*4 values.*Mean 3\.5/);
});

test("a notebook's output is offered beside its source, and takes the place of a panel that was not restored", async () => {
  await reloadWithPanelHidden();
  await editor.run('View: Focus First Editor Group');
  await explorerRow('notes.ipynb').dblclick();
  await cellLine('report').click();
  await editor.run('Stima: Estimate Gaussian Parameters');
  await editor.pick('The whole output');
  await shown().toMatch(/notes\.ipynb, cell 1, output.*Mean 31 ± 15/);
  await expect.poll(() => stimaTabs().count()).toBe(1);
});

test('a selection in a cell is restored in that cell, though cells were added above it', async () => {
  await cellLine('masses').click();
  await editor.page.keyboard.press('ControlOrMeta+A');
  await editor.run('Stima: Estimate Gaussian Parameters');
  await shown().toMatch(/cell 2.*3 values.*Mean 5\.5 ± 2\.1/);
  const changed = [cells[0], cell('others = [7.5, 8.5, 9.5]'), cells[1]];
  rewrite('notes.ipynb', JSON.stringify({ cells: changed, metadata: {}, nbformat: 4, nbformat_minor: 2 }));
  await cellLine('others').waitFor();
  await editor.reload();
  await shown().toMatch(/cell 3.*3 values.*Mean 5\.5 ± 2\.1/);
});

test('a session that version 0.1.0 stored opens on the family that it showed', async () => {
  const stored = JSON.parse(readFileSync('test/fixtures/stored-v1/ranking-session.json', 'utf8'));
  const uri = pathToFileURL(path.join(editor.folder, 'iris.csv')).href;
  await reloadWithState({ ...stored, source: { ...stored.source, uri } });
  await shown().toMatch(/Sepal\.Width iris\.csv, lines 2–101/);
  await textOf(editor.panel.locator('h2')).toBe('Gumbel');
});

test('a stored state with a fault is refused by name, and the panel can still be used', async () => {
  await reloadWithState({ version: 2, source: { kind: 'resource', uri: 7 } });
  await shown().toContain('could not be restored. "source.uri" must be text');
  await editor.run('Stima: Open Sample…');
  await editor.pick('Iris flowers');
  await shown().toContain('Mean 5.843');
});
