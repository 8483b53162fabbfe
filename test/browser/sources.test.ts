import { appendFileSync, renameSync, rmSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import {
  control,
  editor,
  fromExplorer,
  press,
  rename,
  rewrite,
  shown,
  statusBar,
  textOf,
  type,
  useEditor,
} from './using';

const runs = (count) => `run,t\n${Array.from({ length: count }, (_, i) => `r${i},${i}.5\n`).join('')}`;

useEditor({
  restricted: true,
  settings: { 'security.workspace.trust.startupPrompt': 'never' },
  files: {
    'doubt.tsv': 'id\tv\na\t1,234\nb\t2,346\n',
    'limits.csv': 'Assay 12\n\nid,w\na,4.5\nb,<0.05\nc,8\nd,>99\n',
    'wide.csv': Buffer.from('\ufeffprobe;größe\na;1,5\nb;2,5\n', 'utf16le'),
    'latin.csv': Buffer.from('größe,höhe\na,1.5\nb,2.5\n', 'latin1'),
    'arrays.txt':
      'We counted these on the first day:\n1,234; 2,346; 3,100\nThen we weighed them.\nmasses = [1.252, 2.498, 3.751]\n',
    'runs.csv': runs(12),
    'huge.csv': `id,v\n${'first,1.5\nother,2.5\n'.repeat(3_000_000)}`,
  },
});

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

test('a correction holds for selected rows of its table, and follows the file when it is renamed or moved', async () => {
  await press('Read as decimal commas');
  await shown().toContain('corrected');
  await editor.open('doubt.tsv');
  await editor.selectLines(2, 3);
  await editor.run('Stima: Estimate Gaussian Parameters');
  await shown().toMatch(/lines 2–3.*corrected.*Mean 1\.79 ± 0\.56/);
  await fromExplorer('runs.csv', 'Estimate Gaussian Parameters');
  await shown().toContain('runs.csv');

  await rename('doubt.tsv', 'renamed.tsv');
  await fromExplorer('renamed.tsv', 'Estimate Gaussian Parameters');
  await shown().toMatch(/renamed\.tsv.*corrected.*Mean 1\.79 ± 0\.56/);
  renameSync(path.join(editor.folder, 'renamed.tsv'), path.join(editor.folder, 'moved.tsv'));
  await fromExplorer('moved.tsv', 'Estimate Gaussian Parameters');
  await shown().toMatch(/moved\.tsv.*corrected.*Mean 1\.79 ± 0\.56/);
});

test('a correction to one selection leaves the others alone', async () => {
  const analyseLine = async (line) => {
    await editor.open('arrays.txt');
    await editor.selectLines(line, line);
    await editor.run('Stima: Estimate Gaussian Parameters');
  };
  await analyseLine(2);
  await press('Read as decimal commas');
  await shown().toMatch(/line 2.*Mean 2\.23 ± 0\.54/);
  await analyseLine(4);
  await shown().toMatch(/line 4.*Mean 2\.50 ± 0\.72/);
  await analyseLine(2);
  await shown().toMatch(/line 2.*corrected.*Mean 2\.23 ± 0\.54/);
});

test('a range of lines does not cut a file that was written anew, whether or not the panel was showing it', async () => {
  await editor.open('runs.csv');
  await editor.run('Stima: Estimate Gaussian Parameters');
  await shown().toContain('12 values');
  await type('Lines', '2-10');
  await shown().toContain('9 values');
  rewrite('runs.csv', runs(20));
  await shown().toMatch(/20 values.*its range of lines no longer applies/);
  await press('Apply again');
  await shown().toContain('9 values');
  await editor.open('runs.csv');
  await editor.goTo(1);
  await editor.page.keyboard.type('# Runs\n');
  await expect.poll(() => control('Lines').inputValue()).toBe('3–11');
  await editor.run('File: Save');
  await editor.page.locator('.tab.dirty').waitFor({ state: 'detached' });

  await fromExplorer('moved.tsv', 'Estimate Gaussian Parameters');
  await shown().toContain('moved.tsv');
  rewrite('runs.csv', runs(30));
  await editor.page.locator('.view-line', { hasText: 'r29,' }).waitFor();
  await fromExplorer('runs.csv', 'Estimate Gaussian Parameters');
  await shown().toContain('30 values');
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
  await fromExplorer('wide.csv', 'Estimate Gaussian Parameters');
  await shown().toMatch(/größe.*Mean 2\.00 ± 0\.50/);
  appendFileSync(path.join(editor.folder, 'wide.csv'), Buffer.from('c;5\n', 'utf16le'));
  await shown().toContain('Mean 3.0 ± 1.0');
  rmSync(path.join(editor.folder, 'wide.csv'));
  await shown().toContain('wide.csv no longer exists');
});

test('a small file can be read as Windows-1252', async () => {
  await fromExplorer('latin.csv', 'Estimate Gaussian Parameters');
  await control('Group by').selectOption({ index: 1 });
  await press('Read as Windows-1252');
  await shown().toMatch(/^höhe by größe latin\.csv/);
});

test('a file too large for extensions is streamed from its tab, and plots say that they show a sample', async () => {
  await editor.open('huge.csv');
  await editor.run('Stima: Estimate Gaussian Parameters');
  await shown().toMatch(/6,000,000 values.*Mean 2\.00000 ± 0\.00020.*Shows a sample/);
  await editor.run('View: Close Editor');
});
