import { expect, test } from 'vitest';
import { editor, shown, textOf, useEditor } from './using';

useEditor({ settings: { 'terminal.integrated.gpuAcceleration': 'off' } });

test("the terminal's selection is a source, and the clipboard is left as it was", async () => {
  await editor.page.evaluate(() => navigator.clipboard.writeText('kept'));
  await editor.run('Terminal: Create New Terminal');
  const screen = editor.page.locator('.xterm-rows');
  await textOf(screen).toMatch(/[$#%>]/);
  await editor.page.keyboard.type('clear; echo $((2+1)) 5 10; read line\n');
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
