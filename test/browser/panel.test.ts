import path from 'node:path';
import { expect, test, vi } from 'vitest';
import { runInShell } from '../shell';
import {
  control,
  editor,
  exportAs,
  faults,
  fromExplorer,
  pixelsOf,
  plot,
  press,
  rename,
  rewrite,
  saved,
  shown,
  statusBar,
  textOf,
  type,
  useEditor,
} from './using';

// Expected figures are SciPy's and iminuit's.

const SYMMETRIC = [7.1, 8.2, 8.9, 9.3, 9.7, 10.1, 10.4, 10.8, 11.2, 11.9, 12.9];

useEditor({
  files: {
    'skewed.csv': `v\n${SYMMETRIC.join('\n')}\n`,
    'tables.csv': 'a,b\n1.5,10.5\n2.5,20.5\n4.5,30.5\n\nrun,speed,load\nx,6.5,0.1\nyyy,7.5,0.4\nz,8.5,0.2\n',
    'live.txt': 'runs\n1\n2\n3\n100\n',
    'markup.csv': 'g,<img src=x>\n<b>a</b>,1.5\n<b>a</b>,2.5\nc,3.5\nc,5.5\n',
  },
});

test('a hover shows a column in brief, and its link opens the panel', async () => {
  await editor.open('iris.csv');
  const hover = await vi.waitFor(() => editor.hoverAt(5, 6), 60_000);
  await textOf(hover).toMatch(/Sepal\.Width · 150 values · 0 missing Mean 3\.057 ± 0\.036/);
  await hover.getByText('Gaussian').click();
  await shown().toContain('Mean 3.057 ± 0.036');
});

test('the palette estimates the column under the cursor, with both variances and every plot', async () => {
  await editor.open('iris.csv');
  await editor.goTo(2, 2);
  await editor.run('Stima: Estimate Gaussian Parameters');
  await shown().toMatch(/Mean 5\.843 ± 0\.068 5\.710 to 5\.977 ⋯ Variance 0\.681 0\.553 to 0\.873 n − 1 form: 0\.686/);
  for (const id of ['histogram', 'contours', 'qq', 'run-order'])
    expect(await plot(id).getAttribute('aria-label')).toContain('against');
});

test("the panel's controls change the column, the level, the options and the groups", async () => {
  await control('Column').selectOption('Petal.Length');
  await control('Level').selectOption('0.9');
  await shown().toMatch(/90% confidence interval Mean 3\.76 ± 0\.14 3\.52 to 4\.00/);
  await press('More options');
  await type('Known variance', '-1');
  await shown().toContain('must be a number above 0');
  await type('Known variance', '');
  await control('Group by').selectOption('Species');
  await shown().toContain('versicolor − setosa 2.798 ± 0.071');
  await press('virginica');
  await shown().toContain('Histogram and fitted density · virginica');
});

test('the panel comes back as it was after being hidden, and after a reload', async () => {
  await editor.page.locator('.tab', { hasText: 'Stima' }).click();
  await editor.run('File: New Untitled Text File');
  await editor.page.locator('iframe.webview:visible').waitFor({ state: 'detached' });
  await editor.run('View: Close Editor');
  await shown().toContain('Histogram and fitted density · virginica');
  await editor.reload();
  await shown().toMatch(/Petal\.Length by Species.*90% confidence interval.*fitted density · virginica/);
});

test('plots follow the theme', async () => {
  const before = await pixelsOf('histogram');
  await editor.run('Preferences: Toggle between Light/Dark Themes');
  await expect.poll(() => pixelsOf('histogram')).not.toBe(before);
});

test('selected rows keep their header, a prior is asked for, and the copied command repeats the analysis', async () => {
  await editor.open('iris.csv');
  await editor.selectLines(2, 51);
  await editor.run('Stima: Update a Prior…');
  await editor.pick('Bayesian mean');
  await editor.pick('Petal.Length');
  await shown().toContain('Give the prior mean, the prior SD and the known variance.');
  await type('Prior mean', '1.6');
  await type('Prior SD', '0,2');
  await type('Known variance', '0.04');
  await shown().toMatch(/lines 2–51.*50 values.*Mean 1\.465 ± 0\.028/);

  await exportAs('Copy the stima command');
  await expect.poll(() => editor.clipboard()).toMatch(/^stima bayes-mean iris\.csv/);
  expect(runInShell(await editor.clipboard(), path.resolve('dist/cli.js'), { cwd: editor.folder })).toContain(
    '1.465 ± 0.028',
  );
});

test("the explorer's menu fits a Poisson line to a file that is not open", async () => {
  await fromExplorer('simulated-counts.csv', 'Fit Poisson Line');
  await shown().toMatch(/counts against dose.*Slope 1\.22 ± 0\.18.*Intercept 2\.5 ± 1\.1/);
});

test("the editor's menu ranks distributions, and a row chooses the one that is drawn", async () => {
  await editor.open('iris.csv');
  await editor.goTo(2, 6);
  await editor.page.keyboard.press('Shift+F10');
  await editor.chooseInMenu('Stima', 'Fit Distribution');
  await shown().toMatch(/Sepal\.Width.*ΔAIC/);
  await press('Normal');
  await shown().toMatch(/Mean 3\.057 ± 0\.035/);
});

test('a picked family stays picked when the ranking changes, and a new analysis starts at the top', async () => {
  const rankOfPick = () => editor.panel.locator('tr.picked').evaluate((row) => row.rowIndex);
  await fromExplorer('skewed.csv', 'Fit Distribution');
  await shown().toContain('skewed.csv');
  await press('Normal');
  await textOf(editor.panel.locator('h2')).toBe('Normal');
  const before = await rankOfPick();
  rewrite('skewed.csv', `v\n${SYMMETRIC.join('\n')}\n90.5\n`);
  await expect.poll(rankOfPick).toBeGreaterThan(before);
  await textOf(editor.panel.locator('h2')).toBe('Normal');

  const scrolled = () => editor.panel.locator('body').evaluate(() => scrollY);
  await editor.panel.getByText('Working', { exact: true }).scrollIntoViewIfNeeded();
  expect(await scrolled()).toBeGreaterThan(0);
  await fromExplorer('skewed.csv', 'Estimate Gaussian Parameters');
  await shown().not.toContain('ΔAIC');
  expect(await scrolled()).toBe(0);
});

test('a cursor that was never moved picks no column, and one in a second table picks that table', async () => {
  await editor.open('tables.csv');
  await editor.run('Stima: Estimate Gaussian Parameters');
  await editor.page.locator('.quick-input-list .monaco-list-row', { hasText: '"a", "b"' }).click();
  await editor.pick('b');
  await shown().toMatch(/^b tables\.csv.*Mean 20\.5 ± 5\.8/);
  await editor.goTo(8, 6);
  await editor.run('Stima: Estimate Gaussian Parameters');
  await shown().toMatch(/^speed tables\.csv.*Mean 7\.50 ± 0\.58/);
  await shown().not.toContain('corrected');
});

test('the panel and the status bar follow a selection as it is edited', async () => {
  await editor.open('live.txt');
  await editor.selectLines(2, 4);
  await statusBar().toContain('n = 3, mean 2.00 ± 0.58');
  await editor.run('Stima: Estimate Gaussian Parameters');
  await control('Level').selectOption('0.8');
  await editor.open('live.txt');
  await editor.goTo(1);
  await editor.page.keyboard.type('# A title\n');
  await editor.goTo(4, 2);
  await editor.page.keyboard.type('\n10');
  await shown().toMatch(/lines 3–6.*4 values.*80% confidence interval Mean 4\.0 ± 2\.0/);
  await statusBar().not.toContain('n = ');
});

test('a bar leads to its lines from the keyboard', async () => {
  await plot('histogram').press('ArrowLeft');
  await shown().toMatch(/: 1 value/);
  await editor.page.keyboard.press('Enter');
  await editor.run('View: Focus First Editor Group');
  await statusBar().toContain('Ln 5, Col 1');
});

test('the panel follows a renamed column, a renamed file and an untitled document that is saved', async () => {
  await editor.run('File: New Untitled Text File');
  await editor.page.keyboard.type('id,v\na,1.5\nb,2.5');
  await editor.run('Stima: Estimate Gaussian Parameters');
  await shown().toMatch(/^v Untitled-1/);
  await editor.goTo(1, 5);
  await editor.page.keyboard.type('olts');
  await shown().toMatch(/^volts Untitled-1.*Mean 2\.00/);
  await editor.run('File: Save');
  await saved('typed.csv');
  await shown().toMatch(/^volts typed\.csv.*Mean 2\.00/);
  await rename('typed.csv', 'renamed.csv');
  await shown().toMatch(/^volts renamed\.csv.*Mean 2\.00/);
});

test('plots fill the panel when it is resized', async () => {
  const size = editor.page.viewportSize();
  const widths = () =>
    plot('histogram').evaluate((canvas) => [canvas.width, canvas.clientWidth, canvas.parentElement.clientWidth]);
  const [before] = await widths();
  await editor.page.setViewportSize({ ...size, width: size.width + 300 });
  await expect.poll(widths).toEqual(Array(3).fill(before + 150));
  await editor.page.setViewportSize(size);
});

test('names from the data stay text in the panel and in a saved plot', async () => {
  await editor.open('markup.csv');
  await editor.run('Stima: Estimate Gaussian Parameters');
  await control('Group by').selectOption('g');
  await shown().toMatch(/<img src=x> by g.*c − <b>a<\/b>/);
  await press('Save plot: Fitted densities by group');
  await press('Save SVG');
  const svg = String(await saved('markup.svg'));
  expect(svg).toContain('&#60;img src=x&#62;');
  expect(svg).not.toMatch(/<img|<b>/);
  await press('Save PNG');
  expect((await saved('markup.png')).readUInt32BE(16)).toBe(2240);
});

test('every control has a name for screen readers', async () => {
  await editor.run('Stima: Open Sample…');
  await editor.pick('Four observations');
  await shown().toContain('Prior, likelihood and posterior');
  await editor.panel.getByText('How it was read').click();
  const tree = await editor.panel.locator('main').ariaSnapshot();
  expect(tree).toContain('slider "Prior mean slider"');
  expect(tree.match(/- (button|combobox|textbox|slider|checkbox|img)(?! ").*/g)).toBeNull();
});

test("an exception in the panel's script is seen by these tests", async () => {
  await editor.panel.locator('body').evaluate(() => void setTimeout(() => dispatchEvent(new MessageEvent('message'))));
  await expect.poll(() => faults).toEqual([expect.stringContaining('TypeError')]);
  faults.pop();
});
