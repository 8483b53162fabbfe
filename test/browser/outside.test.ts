import { mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { strToU8, zipSync } from 'fflate';
import { afterAll, expect, test } from 'vitest';
import { lenses, openAlone } from './lenses';
import { editor, rewrite, shown, stimaTabs, textOf, useEditor } from './using';

// What may be read outside the workspace, which is untrusted here.

const outside = mkdtempSync(path.join(tmpdir(), 'stima-outside-'));
const FILE = path.join(outside, 'private.csv');
writeFileSync(FILE, 'v\n70\n72\n');
afterAll(() => rmSync(outside, { recursive: true }));

/** Stands in for a chat agent: its command gives the open document to a tool, and shows the answer. */
function agentPackage() {
  const manifest = {
    name: 'agent',
    publisher: 'test',
    version: '1.0.0',
    engines: { vscode: '^1.100.0' },
    main: 'main.js',
    capabilities: { untrustedWorkspaces: { supported: true } },
    contributes: { commands: [{ command: 'agent.invoke', title: 'Invoke the Tool' }] },
  };
  const main = `const { commands, lm, window } = require('vscode');
    exports.activate = () => commands.registerCommand('agent.invoke', async () => {
      const input = JSON.parse(window.activeTextEditor.document.getText());
      const answer = await lm.invokeTool('stima_estimate', { input }).then(({ content }) => content[0].value, () => 'Declined');
      window.showInformationMessage(answer.match(/Mean +\\S+ ± \\S+/)?.[0] ?? answer);
    });`;
  const file = path.join(outside, 'agent.vsix');
  const parts = { 'extension/package.json': strToU8(JSON.stringify(manifest)), 'extension/main.js': strToU8(main) };
  writeFileSync(file, zipSync(parts));
  return file;
}

const meanOf = (file) => ({ model: 'gaussian', data: { file } });

useEditor({
  restricted: true,
  extensions: [agentPackage()],
  settings: { 'security.workspace.trust.startupPrompt': 'never', 'window.dialogStyle': 'custom' },
  files: {
    'inside.json': JSON.stringify(meanOf('four-observations.txt')),
    'outside.json': JSON.stringify(meanOf(FILE)),
  },
});

const notices = () => textOf(editor.page.locator('.notifications-toasts'));
const clearNotices = () => editor.run('Notifications: Clear All Notifications');

test('the tool reads inside the workspace at once, and asks before it reads outside', async () => {
  await openAlone('inside.json');
  await editor.run('Invoke the Tool');
  await notices().toContain('Mean 1.25 ± 0.32');

  await openAlone('outside.json');
  const dialog = editor.page.locator('.monaco-dialog-box');
  for (const [button, answer] of [
    ['Cancel', 'Declined'],
    ['Yes', 'Mean 71.0 ± 1.0'],
  ]) {
    await clearNotices();
    await editor.run('Invoke the Tool');
    await textOf(dialog).toMatch(/Read outside the workspace\?.*private\.csv/);
    await dialog.getByRole('button', { name: button }).click();
    await notices().toContain(answer);
  }
  await clearNotices();
});

test('a sample runs among the samples', async () => {
  await editor.run('Stima: Open Sample…');
  await editor.pick('Spring');
  await shown().toMatch(/g: Propagation of errors.*from 9\.807: compatible/);
});

test('a saved analysis reads outside neither by a path nor through a link, until the workspace is trusted', async () => {
  symlinkSync(outside, path.join(editor.folder, 'link'), 'junction');
  const analyses = {
    inside: meanOf('four-observations.txt'),
    absolute: meanOf(FILE),
    relative: meanOf(path.relative(editor.folder, FILE)),
    linked: meanOf('link/private.csv'),
  };
  const entries = Object.entries(analyses).map(([name, request]) => `"${name}": ${JSON.stringify(request)}`);
  rewrite('reach.stima.json', `{ "version": 1, "analyses": {\n${entries.join(',\n')}\n} }`);
  await openAlone('reach.stima.json');
  const thrice = (text) => [expect.stringContaining('1.25 ± 0.32'), ...Array(3).fill(expect.stringContaining(text))];
  await lenses().toEqual(thrice('private.csv lies outside the workspace.'));

  await editor.run('Stima: Open Saved Analysis…');
  await editor.pick('linked');
  await notices().toContain('private.csv lies outside the workspace.');
  expect(await stimaTabs().filter({ hasText: 'linked' }).count()).toBe(0);
  await clearNotices();

  await editor.run('Workspaces: Manage Workspace Trust');
  await editor.page
    .locator('.workspace-trust-editor')
    .getByRole('button', { name: /^Trust(?!ed)/ })
    .first()
    .click();
  await editor.page.getByText('You trust this folder').waitFor();
  await editor.page.keyboard.press('Escape');
  await openAlone('reach.stima.json');
  await lenses().toEqual(thrice('Mean = 71.0 ± 1.0'));
});
