import { expect, test } from 'vitest';
import { editor, shown, textOf, useEditor } from './using';

/** A terminal that prints three numbers and waits, and is the same on every system. */
const numbers = { path: process.execPath, args: ['-e', 'console.log([3, 5, 10].join(` `)); process.stdin.resume()'] };
const terminals = ['linux', 'osx', 'windows'].flatMap((system) => [
  [`terminal.integrated.profiles.${system}`, { numbers }],
  [`terminal.integrated.defaultProfile.${system}`, 'numbers'],
]);

useEditor({
  settings: {
    ...Object.fromEntries(terminals),
    'terminal.integrated.gpuAcceleration': 'off',
    'workbench.quickOpen.closeOnFocusLost': true,
  },
});

test('a question stays open when something else takes the focus', async () => {
  await editor.run('Stima: Open Sample…');
  await editor.page.getByText('Iris flowers').waitFor();
  await editor.page.locator('.explorer-folders-view .monaco-list').focus();
  await editor.pick('Counts');
  await shown().toContain('counts against dose');
});

test("the terminal's selection is a source, and the clipboard is left as it was", async () => {
  await editor.page.evaluate(() => navigator.clipboard.writeText('kept'));
  await editor.run('Terminal: Create New Terminal');
  const screen = editor.page.locator('.xterm-rows');
  await textOf(screen).toMatch(/^\s*3 5 10\s*$/);
  await editor.run('Terminal: Select All');
  await editor.run('Stima: Analyze Terminal Selection…');
  await editor.pick('Gaussian');
  await shown().toMatch(/Terminal selection.*3 values.*Mean 6\.0 ± 2\.1/);
  expect(await editor.clipboard()).toBe('kept');
});

test('the walkthrough opens a sample with its analysis', async () => {
  await editor.run('Welcome: Open Walkthrough...');
  await editor.pick('Get started with Stima');
  await editor.page.getByText('Open the iris sample').click();
  await shown().toContain('Mean 5.843 ± 0.068');
});
