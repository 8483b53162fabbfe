import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { tsvParse } from 'd3-dsv';
import { describe, expect, test } from 'vitest';
import { findLatex } from '../../scripts/editor/find';
import {
  control,
  dragAcrossPlot,
  editor,
  exportAs,
  pixelsOf,
  plot,
  press,
  saved,
  shown,
  statusBar,
  textOf,
  type,
  useEditor,
} from './using';

// Expected figures are iminuit's, SciPy's, or worked by hand.

useEditor({
  files: {
    'export.csv':
      'Messreihe März;;\r\n;;\r\nProbe;Gruppe;Masse\r\nP1;A;4,5\r\nP2;A;5,5\r\nP3;A;\r\nP4;A;5\r\n;;\r\nP5;B;7,25\r\nP6;B;6,75\r\nP7;B;7,75\r\n',
    'plane.csv': 'g,u,v,y\np,1,2,8.01\np,2,1,7.02\np,3,5,21.02\nq,4,3,17.01\nq,5,9,37.03\nq,6,2,18.03\n',
    'bars.csv': 'x,y,sigma\n2,4.1,0.2\n4,7.9,0.2\n6,12.1,0.2\n8,16.05,0.2\n',
    'awkward.csv':
      'g,mass_1 & [µg] 5% ^2 ~#\n[a] \\end{x},1.5e-9\n[a] \\end{x},2.5e-9\n*β<é>--,3.5e-9\n*β<é>--,5.5e-9\n',
  },
});

describe('a decay, from counts to a report', () => {
  test('the fit gives the half-life with its error', async () => {
    await editor.open('simulated-decay.csv');
    await editor.run('Stima: Fit Curve…');
    await editor.pick('Exponential decay on a background');
    await shown().toMatch(/Half-life 41\.7 ± 2\.5.*Errors assume Poisson counts/);
  });

  test('the SVG has the edited titles, and the points where the panel has them', async () => {
    await editor.panel
      .getByRole('button', { name: /^Save plot/ })
      .first()
      .click();
    await type('x axis title', 'Time (s)');
    await press('Save SVG');
    const svg = String(await saved('decay.svg'));
    expect(svg).toMatch(/<path fill="#ffffff".*>Time \(s\)</s);

    // Each point is an arc. Scaled to the panel's first and last point, the two drawings must agree.
    const inSvg = [...svg.matchAll(/M([\d.]+),([\d.]+)A/g)]
      .map((match) => match.slice(1).map(Number))
      .sort(([a], [b]) => a - b);
    const inPanel = [];
    const canvas = editor.panel.locator('canvas').first();
    for (let point = 0; point < 40; point++) {
      await canvas.press('ArrowRight');
      inPanel.push(
        await editor.panel.locator('.ring').evaluate(({ style }) => [style.left, style.top].map(parseFloat)),
      );
    }
    const scaled = (points) =>
      points.flatMap((point) =>
        point.map((at, axis) => (at - points[0][axis]) / (points.at(-1)[axis] - points[0][axis])),
      );
    expect(scaled(inSvg)).toEqual(scaled(inPanel).map((share) => expect.closeTo(share, 2)));
    expect(svg).toMatch(/<path fill="none" stroke="#0b62c4"[^>]* d="([ML][\d.-]+,[\d.-]+){50,}/);
  });

  test('the LaTeX table compiles, and so does one with awkward labels', async ({ skip }) => {
    await exportAs('Save as LaTeX…');
    expect(String(await saved('decay.tex'))).toMatch(/Half-life +& 41\.7 \$\\pm\$ 2\.5/);
    await editor.open('awkward.csv');
    await editor.run('Stima: Estimate Gaussian Parameters');
    await control('Group by').selectOption('g');
    await shown().toContain('Means compared');
    await exportAs('Save as LaTeX…');
    await saved('awkward.tex');

    const latex = findLatex();
    skip(
      !latex && !(process.env.CI && process.platform === 'linux'),
      'pdflatex is missing, so the tables were exported but not compiled',
    );
    writeFileSync(
      path.join(editor.folder, 'report.tex'),
      '\\documentclass{article}\\begin{document}\\input{decay}\\input{awkward}\\end{document}',
    );
    const { stdout } = spawnSync(latex, ['-halt-on-error', '-interaction=nonstopmode', 'report'], {
      cwd: editor.folder,
      encoding: 'utf8',
    });
    expect(stdout).toContain('Output written on report.pdf');
  });
});

test('dragging across the plot narrows a fit to that range, until it is reset', async () => {
  await editor.run('Stima: Open Sample…');
  await editor.pick('Decay');
  await shown().toContain('40 rows');
  await dragAcrossPlot(0.3, 0.7);
  await shown().toMatch(/The range keeps \d\d of the 40 rows/);
  expect(await control('Range of x').inputValue()).toMatch(/^\d+\.\.\d+$/);
  await press('Reset the range');
  await shown().not.toContain('The range keeps');
  await type('Range of x', '1000..2000');
  await editor.panel.getByRole('alert').getByRole('button', { name: 'Reset the range' }).click();
  await shown().toMatch(/Half-life 41\.7 ± 2\.5/);
});

test("a preset's half-life outlasts an edit of its formula, for as long as that has tau", async () => {
  await type('Formula', 'A*exp(-x/tau) + background');
  await shown().toMatch(/background \d.*halfLife 41\.7 ± 2\.5/);
  await type('Formula', 'A*exp(-k*x) + background');
  await shown().toMatch(/k 0\.0166/);
  await shown().not.toContain('halfLife');
  await type('Formula', 'A*exp(-k*x) + * 2');
  await textOf(editor.panel.locator('mark')).toBe('*');
});

test('a word that names no preset is not fitted as a constant', async () => {
  await editor.open('plane.csv');
  await editor.run('Stima: Fit Curve…');
  await editor.page.getByText('Straight line', { exact: true }).waitFor();
  await editor.quickInput.fill('wobble');
  await editor.quickInput.press('Enter');
  await editor.page.getByText('No preset is called "wobble"').waitFor();
  await editor.quickInput.fill('a*u + b*v');
  await editor.quickInput.press('Enter');
  await shown().toMatch(/a 2\.0\d* ± .* b 3\.0\d* ± /);
});

test('a plot against fitted values takes no drag', async () => {
  await shown().toContain('Data and fitted curve');
  await shown().not.toContain('Drag across');
  await control('Group by').selectOption('g');
  await shown().toContain('by g');
});

test('error bars and exposures are found as the CLI finds them, and can be switched off', async () => {
  await editor.open('bars.csv');
  await editor.run('Stima: Fit Curve…');
  await editor.pick('Proportional');
  await shown().toMatch(/m 2\.007 ± 0\.018/);
  expect(await control('Error of y').inputValue()).toBe('sigma');
  await type('Error of y', '');
  await shown().toContain('Errors assume equal scatter');
  await type('Error of y', 'sigma');
  await control('x').selectOption({ label: 'row number' });
  await shown().toMatch(/y against Row.*m 4\.013 ± 0\.037/);
});

test('a way on can prepare the data', async () => {
  await editor.run('Stima: Fit Curve…');
  await editor.pick('Proportional');
  await press('Do not use them');
  await shown().toContain('Errors assume equal scatter');
});

test('two groups in a European export are compared, and copied for a spreadsheet', async () => {
  await editor.open('export.csv');
  await editor.run('Stima: Estimate Gaussian Parameters');
  await shown().toMatch(/Masse export\.csv/);
  await control('Group by').selectOption('Gruppe');
  await shown().toMatch(/6 values · 1 missing · semicolon, decimal comma.*B − A 2\.25 ± 0\.41 1\.12 to 3\.38/);
  await exportAs('Copy for a spreadsheet');
  await expect
    .poll(async () => tsvParse(await editor.clipboard()))
    .toContainEqual(
      expect.objectContaining({ group: 'B', quantity: 'difference from A', value: '2,25', method: 'Welch' }),
    );
});

test('timings in a log give p95, the line of the outlier, and a comparison with a pinned run', async () => {
  await editor.open('simulated-timings.log');
  await editor.selectLines(3, 82);
  await editor.run('Stima: Estimate Gaussian Parameters');
  await shown().toContain('p95 61.4 ms');

  await plot('run-order').press('ArrowUp');
  await shown().toContain('Line 55: 187');
  const { x, y, width, height } = await editor.panel.locator('.ring').boundingBox();
  await editor.page.mouse.click(x + width / 2, y + height / 2);
  await editor.run('View: Focus First Editor Group');
  await statusBar().toContain('Ln 55,');

  await press('Pin as baseline');
  await editor.open('simulated-timings.log');
  await editor.selectLines(84, 163);
  await editor.run('Stima: Estimate Gaussian Parameters');
  await shown().toMatch(/Difference \(ms\) −11\.8 ± 2\.2 −16\.1 to −7\.4 < 10⁻⁶ Welch Ratio 0\.732/);
  await exportAs('Copy as CSV');
  await expect.poll(() => editor.clipboard()).toMatch(/,p95,.*,ratio to baseline,0\.7315/s);
  await press('Unpin');
});

test('four observations: drag a prior, step through the updates, show the working, and go on from the posterior', async () => {
  await editor.run('Stima: Open Sample…');
  await editor.pick('Four observations');
  await shown().toContain('Mean 1.00 ± 0.45');

  const before = await pixelsOf('update');
  const { x, y, width, height } = await control('Prior mean slider').boundingBox();
  await editor.page.mouse.move(x + width / 4, y + height / 2);
  await editor.page.mouse.down();
  await editor.page.mouse.move(x + width + 5, y + height / 2, { steps: 20 });
  await shown().toContain('Mean 1.76 ± 0.45');
  await editor.page.mouse.up();
  expect(await control('Prior mean').inputValue()).toBe('3.8');
  await expect.poll(() => pixelsOf('update')).not.toBe(before);

  await type('Prior mean', '0');
  await press('Step through the observations');
  await shown().toMatch(/Mean 0\.50 ± 0\.71.*1 of 4 used/);
  await press('Next observation');
  await shown().toMatch(/Mean 1\.00 ± 0\.58.*2 of 4 used, the latest being 2/);
  await press('Use all');

  await editor.panel.getByText('Working', { exact: true }).click();
  await editor.panel.getByRole('img', { name: 'Network: each of the 4 observations depends on M and V' }).waitFor();
  await expect
    .poll(() => editor.panel.locator('.katex annotation').allTextContents())
    .toContainEqual(expect.stringMatching(/1 \+ \{4\}.* = \{0\.2\}$/));

  await press('Use posterior as next prior');
  await expect.poll(() => editor.panel.locator(':focus').getAttribute('aria-label')).toBe('Sample n');
  await type('Sample n', '5');
  await type('Sample mean', '3');
  await shown().toContain('Mean 2.00 ± 0.32');
  await press("Use the editor's data");
  await shown().toContain('The prior already holds the same values, from four-observations.txt');
});
