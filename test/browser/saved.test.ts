import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { parse } from 'jsonc-parser';
import { expect, test } from 'vitest';
import { clickLens, contentsOf, lenses, openAlone, saveAnalysis } from './lenses';
import { control, editor, explorerRow, press, rewrite, shown, stimaTabs, textOf, type, useEditor } from './using';

// The slopes are exactly 2 and 4. With errors of 1 on these four x, each has the error 1/√5 = 0.447.
const LINES = 'x,a,b\n1,3,5\n2,5,9\n3,7,13\n4,9,17\n';
const LAB = `{
  "version": 1,
  "analyses": {
    // The ruler is good to 1 mm.
    "first": { "model": "curve", "data": { "file": "lines.csv" }, "columns": { "x": "x", "y": "a" }, "prepare": { "errors": { "a": 1 } } },
    "twice": { "model": "propagate", "options": { "given": { "s": "first.m" }, "derived": { "t": "2*s" } } }
  }
}
`;
const FAULTY = `{
  "version": 1,
  "analyses": {
    "gone": { "model": "curve", "data": { "file": "gone.csv" } },
    "misspelt": { "model": "gaussian", "colums": {} },
    "circle": { "model": "propagate", "options": { "given": { "x": "circle.x" } } },
    "fine": { "model": "gaussian", "data": { "text": "1 2 1.5 0.5" },
      "options": {  } },
    "open": { "model": "propagate", "options": { "given": {
      "y": "" } } }
  }
}
`;

useEditor({
  files: {
    'lines.csv': LINES,
    'part.txt': '1\n2\n1.5\n9\n',
    'lab.stima.json': LAB,
    'faulty.stima.json': FAULTY,
    'notes.stima.json': '// Mine.\n{\n  "version": 1,\n  "analyses": {} // None yet.\n}\n',
  },
});

const lastLens = (text) => lenses().toEqual([expect.any(String), text]);

test('a lens shows the result and opens it, and a change is saved back and undone', async () => {
  await openAlone('lab.stima.json');
  await lenses().toEqual(['m = 2.00 ± 0.45 · q = 1.0 ± 1.2', 't = 4.00 ± 0.89']);
  await clickLens('m = 2.00');
  await shown().toContain('first: a against x lines.csv');

  await type('Error of a', '2');
  await shown().toContain('2.00 ± 0.89');
  await press('Save');
  await expect.poll(() => contentsOf('lab.stima.json')).toBe(LAB.replace('"a": 1', '"a": 2'));
  await lastLens('t = 4.0 ± 1.8');

  await editor.page.locator('.view-line', { hasText: '"version"' }).click();
  await editor.page.keyboard.press('ControlOrMeta+z');
  await lastLens('t = 4.00 ± 0.89');
  await shown().toContain('2.00 ± 0.45');
  await editor.run('File: Save');
  await expect.poll(() => contentsOf('lab.stima.json')).toBe(LAB);
});

test('an analysis follows the data of the one that it takes an estimate from, also after a reload', async () => {
  await openAlone('lab.stima.json');
  await clickLens('t = 4.00');
  await shown().toMatch(/twice: Propagation of errors.*4\.00 ± 0\.89.*s is m from the saved analysis "first"/);
  // The slope grows by 1.5/5 for each unit of the last value.
  rewrite('lines.csv', LINES.replace('4,9,', '4,19,'));
  await shown().toContain('10.00 ± 0.89');
  await lastLens('t = 10.00 ± 0.89');

  await editor.reload();
  await shown().toContain('10.00 ± 0.89');
  rewrite('lines.csv', LINES);
  await shown().toContain('4.00 ± 0.89');
});

test('each fault is named in its place, and the rest still runs', async () => {
  await openAlone('faulty.stima.json');
  await lenses().toEqual([
    'Cannot read gone.csv: there is no such file.',
    expect.stringContaining('no key "colums"'),
    'The references form a circle: circle → circle.',
    expect.stringContaining('Mean = 1.25 ± 0.32'),
    expect.stringContaining('The measured input y'),
  ]);
  await editor.run('Problems: Focus on Problems View');
  const problems = editor.page.locator('.markers-panel');
  await textOf(problems).toMatch(/no such file\. ?Stima ?\[Ln 4, Col 51\]/);
  await textOf(problems).toContain('Property colums is not allowed.');
  await editor.run('View: Toggle Panel Visibility');
});

test("completion offers the model's own options, and the estimates of the other analyses", async () => {
  await openAlone('faulty.stima.json');
  const offered = editor.page.locator('.suggest-widget');
  await lenses().toContainEqual(expect.stringContaining('Mean = 1.25'));
  await editor.goTo(8, 20);
  await editor.run('Trigger Suggest');
  await textOf(offered).toContain('knownVariance');
  await textOf(offered).not.toContain('formula');
  await editor.page.keyboard.press('Escape');
  await editor.goTo(10, 13);
  await editor.run('Trigger Suggest');
  await textOf(offered).toContain('"fine.mean" 1.25 ± 0.32');
  await editor.page.keyboard.press('Escape');
});

test('two fits and a formula of their slopes are saved with references, and stima run repeats them', async () => {
  await openAlone('lines.csv');
  await editor.goTo(2, 4);
  await editor.run('Stima: Fit Curve…');
  await editor.pick('Straight line');
  await shown().toContain('a against x');
  await type('Error of a', '1');
  await shown().toContain('2.00 ± 0.45');
  await press('Settings of m');
  await press('Use as an input');
  await shown().toContain('Kept as an input: m = 2.00 ± 0.45');
  await saveAnalysis('notes.stima.json', 'lower');

  await control('y').selectOption('b');
  await type('Error of b', '1');
  await shown().toContain('4.00 ± 0.45');
  await saveAnalysis('notes.stima.json', 'upper');
  await press('Use as an input');
  await shown().toContain('m_2 = 4.00 ± 0.45');
  await press('Propagate errors');
  await expect.poll(() => control('Input m').inputValue()).toBe('m = 2 ± 0.447214');
  await type('New derived', 'gap = m_2 - m');
  await shown().toContain('2.00 ± 0.63');
  await saveAnalysis('notes.stima.json', 'gap');

  const text = contentsOf('notes.stima.json');
  expect(text).toMatch(/^\/\/ Mine\.\n.*\/\/ None yet\./s);
  expect(parse(text).analyses.gap.options.given).toEqual({ m: 'lower.m', m_2: 'upper.m' });
  const command = ['dist/cli.js', 'run', path.join(editor.folder, 'notes.stima.json'), '--output', 'json'];
  const { gap } = JSON.parse(execFileSync(process.execPath, command, { encoding: 'utf8' }));
  expect(gap.fits[0].estimates.gap.se).toBeCloseTo(Math.sqrt(2 / 5), 9);
});

test('an analysis without a result is not saved, and a saved selection says that it stays put', async () => {
  const notices = () => textOf(editor.page.locator('.notifications-toasts'));
  await openAlone('part.txt');
  await editor.run('Stima: Propagate Errors…');
  await shown().toContain('Give a measured input');
  await editor.run('Stima: Save Analysis…');
  await notices().toContain('The analysis has no result to save yet.');

  await openAlone('part.txt');
  await editor.selectLines(1, 3);
  await editor.run('Stima: Estimate Gaussian Parameters');
  await shown().toContain('1.50 ± 0.29');
  await editor.run('Stima: Save Analysis…');
  await editor.pick('part.stima.json');
  await expect.poll(() => editor.quickInput.inputValue()).toBe('gaussian');
  await editor.quickInput.press('Enter');
  await notices().toContain('Saved as "gaussian" in part.stima.json. The selection is saved by its lines');
  await openAlone('part.stima.json');
  await lenses().toEqual([expect.stringContaining('Mean = 1.50 ± 0.29')]);
  await editor.run('Notifications: Clear All Notifications');
});

test('a kept panel stays in sight beside the next', async () => {
  await openAlone('four-observations.txt');
  await editor.run('Stima: Estimate Gaussian Parameters');
  await shown().toContain('1.25 ± 0.32');
  await editor.run('Stima: Keep Panel Open');
  await stimaTabs().getByText('Stima: Gaussian (four-observations.txt)').waitFor();
  await explorerRow('simulated-counts.csv').click({ button: 'right' });
  await editor.chooseInMenu('Stima', 'Fit Poisson Line');

  const views = editor.page.locator('iframe.webview.ready:visible');
  await expect.poll(() => views.count()).toBe(2);
  const heading = (view) => view.contentFrame().locator('#active-frame').contentFrame().locator('h1').innerText();
  await expect
    .poll(async () => Promise.all((await views.all()).map(heading)))
    .toEqual([expect.stringContaining('four-observations.txt'), expect.stringContaining('simulated-counts.csv')]);
});
