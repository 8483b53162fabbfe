import { appendFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { control, editor, press, shown, statusBar, textOf, type, useEditor } from './using';

const cell = {
  cell_type: 'code',
  source: ['masses = [2.5, 4.5, 9.5]'],
  metadata: {},
  outputs: [],
  execution_count: null,
};

useEditor({
  restricted: true,
  settings: { 'security.workspace.trust.startupPrompt': 'never' },
  files: {
    'doubt.tsv': 'id\tv\na\t1,234\nb\t2,346\n',
    'limits.csv': 'Assay 12\n\nid,w\na,4.5\nb,<0.05\nc,8\nd,>99\n',
    'wide.csv': Buffer.from('\ufeffprobe;größe\na;1,5\nb;2,5\n', 'utf16le'),
    'notes.ipynb': JSON.stringify({ cells: [cell], metadata: {}, nbformat: 4, nbformat_minor: 2 }),
    'huge.csv': `id,v\n${'first,1.5\nother,2.5\n'.repeat(3_000_000)}`,
  },
});

const explorerRow = (name) => editor.page.locator('.explorer-folders-view').getByText(name);

test('an ambiguous file is refused with its ways on, in an untrusted workspace too', async () => {
  await statusBar().toContain('Restricted Mode');
  await editor.open('doubt.tsv');
  await editor.run('Stima: Estimate Gaussian Parameters');
  await shown().toMatch(/1,234/);
  await press('Read as decimal commas');
  await shown().toMatch(/decimal comma.*Mean 1\.79 ± 0\.56/);
});

test('the correction is remembered for that file, by hovers too, until it is forgotten', async () => {
  await editor.run('Stima: Open Sample…');
  await editor.pick('Iris flowers');
  await shown().toContain('5.843');
  await editor.open('doubt.tsv');
  await textOf(await editor.hoverAt(2, 4)).toContain('Mean 1.79 ± 0.56');
  await editor.run('Stima: Estimate Gaussian Parameters');
  await shown().toMatch(/corrected.*Mean 1\.79 ± 0\.56/);
  await editor.panel.getByText('How it was read').click();
  await control('Decimal mark').selectOption('.');
  await shown().toContain('Mean 1790 ± 560');
  await control('Group by').selectOption('id');
  await control('Separator').selectOption('\t');
  await shown().toContain('v by id');
  await expect.poll(() => control('Group by').inputValue()).toBe('id');
  await press('Forget corrections');
  await shown().toContain('Read as decimal commas');
});

test('unreadable cells can be skipped, and what was read is shown with links to its lines', async () => {
  await editor.open('limits.csv');
  await editor.run('Stima: Estimate Gaussian Parameters');
  await shown().toMatch(/line 5/i);
  await press('Skip these 2 cells');
  await shown().toMatch(/2 values · 2 missing.*Passed over: 1.* title Assay 12.*Mean 6\.3 ± 1\.8/);
  await editor.panel.getByRole('button', { name: 'Go to line 7' }).first().click();
  await editor.run('View: Focus First Editor Group');
  await statusBar().toContain('Ln 7,');
  await type('Lines', '6-7');
  await shown().toMatch(/1 value · 1 missing/);
});

test('a UTF-16 file is read from the explorer without being opened, and followed on disk', async () => {
  await explorerRow('wide.csv').click({ button: 'right' });
  await editor.chooseInMenu('Stima', 'Estimate Gaussian Parameters');
  await shown().toMatch(/größe.*Mean 2\.00 ± 0\.50/);
  appendFileSync(path.join(editor.folder, 'wide.csv'), Buffer.from('c;5\n', 'utf16le'));
  await shown().toContain('Mean 3.0 ± 1.0');
});

test('a file too large for extensions is streamed from its tab, and plots say that they show a sample', async () => {
  await editor.open('huge.csv');
  await editor.run('Stima: Estimate Gaussian Parameters');
  await shown().toMatch(/6,000,000 values.*Mean 2\.00000 ± 0\.00020.*Shows a sample/);
  await editor.run('View: Close Editor');
});

test('a selection in a notebook cell is a source', async () => {
  await explorerRow('notes.ipynb').click();
  await editor.page.locator('.notebook-editor .view-line').first().click();
  await editor.page.keyboard.press('ControlOrMeta+A');
  await editor.run('Stima: Estimate Gaussian Parameters');
  await shown().toMatch(/3 values.*Mean 5\.5 ± 2\.1/);
});
