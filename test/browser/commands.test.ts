import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { SAMPLES } from '../../src/editor/samples';
import { contentsOf, openAlone, saveAnalysis } from './lenses';
import {
  control,
  editor,
  explorerRow,
  exportAs,
  fromExplorer,
  plot,
  press,
  saved,
  shown,
  textOf,
  type,
  useEditor,
} from './using';

useEditor({
  files: {
    'book.xlsx': readFileSync('test/fixtures/survey.xlsx'),
    'damaged.xlsx': readFileSync('test/fixtures/survey.xlsx').subarray(0, 500),
    'pendulum.txt': 'l = 1.00 ± 0.01\nT = 2.006 ± 0.004\ng = 4*pi^2*l/T^2\n',
  },
});

const heading = () => textOf(editor.panel.locator('h1'));
const CHANGES = /parse .* −15\.6%.*render .* no clear change.*search .* \+9\.8%.*Overall/;

test('a workbook is analysed from the explorer, on the sheet that is chosen', async () => {
  await openAlone('iris.csv');
  await fromExplorer('book.xlsx', 'Estimate Gaussian Parameters');
  await editor.pick('Sheet "Level": "day", "level"');
  await shown().toMatch(/sheet Level.*17\.5 ± 4\.1/);
  await control('Sheet').selectOption('Masses');
  await heading().toBe('mass book.xlsx');
  await saveAnalysis('book.stima.json', 'mass');
  expect(JSON.parse(contentsOf('book.stima.json')).analyses.mass.format).toEqual({ sheet: 'Masses' });
});

test('a damaged workbook is named as such', async () => {
  await openAlone('iris.csv');
  await fromExplorer('damaged.xlsx', 'Estimate Gaussian Parameters');
  await textOf(editor.panel.getByRole('alert')).toMatch(/damaged/);
});

test('files that are selected in the explorer are compared, with a plot', async () => {
  await openAlone('simulated-run-new.csv');
  await explorerRow('simulated-run-old.csv').click({ modifiers: ['ControlOrMeta'] });
  await fromExplorer('simulated-run-old.csv', 'Compare Runs…');
  await editor.pick('simulated-run-old.csv');
  await shown().toMatch(CHANGES);
  await plot('changes').waitFor();
});

test('Compare Runs… asks for the files, and starts with the one that is open', async () => {
  await openAlone('simulated-run-new.csv');
  await editor.run('Stima: Compare Runs…');
  await editor.page.getByPlaceholder('Choose the files of the runs').waitFor();
  await textOf(editor.page.locator('.quick-input-list')).not.toContain('.stima.json');
  await editor.quickInput.fill('simulated-run-old.csv');
  await editor.pick('simulated-run-old.csv');
  await editor.page.locator('.quick-input-widget').getByRole('button', { name: 'OK' }).click();
  await editor.page.getByPlaceholder('Choose the baseline').waitFor();
  await editor.pick('simulated-run-old.csv');
  await shown().toMatch(CHANGES);
});

test('errors are propagated from selected lines', async () => {
  await openAlone('pendulum.txt');
  await editor.selectLines(1, 3);
  await editor.run('Stima: Propagate Errors…');
  // The relative errors are 1% and 2 × 0.199%.
  await shown().toMatch(/g 9\.81 ± 0\.11.*Share of the error: l 86%, T 14%/);
});

test('errors are propagated with no data, under no file name, and a kept estimate is an input', async () => {
  await openAlone('four-observations.txt');
  await editor.run('Stima: Estimate Gaussian Parameters');
  await press('Settings of Mean');
  await press('Use as an input');
  await shown().toContain('Kept as an input: mean = 1.25 ± 0.32');
  await editor.run('Stima: Propagate Errors…');
  await heading().toBe('Propagation of errors');
  await type('New input', 'k = 2');
  await type('New derived', 'w = k*mean');
  await shown().toContain('2.50 ± 0.65');
});

test('Update a Prior… offers a distribution, and asks for its family', async () => {
  await openAlone('simulated-window.csv');
  await editor.run('Stima: Update a Prior…');
  await editor.pick('Distribution');
  await press('Gamma');
  await shown().toMatch(/credible interval Shape/);
});

test('Update a Prior… offers the Poisson line', async () => {
  await openAlone('simulated-counts.csv');
  await editor.run('Stima: Update a Prior…');
  await editor.pick('Poisson line');
  await shown().toMatch(/credible interval Slope/);
});

test("Update a Prior… offers a curve, and the posterior's draws are saved", async () => {
  await openAlone('simulated-decay.csv');
  await editor.run('Stima: Update a Prior…');
  await editor.pick('Curve');
  await editor.pick('Exponential decay on a background');
  await shown().toContain('credible interval');
  const [, tau, error] = /tau\s+(\S+) ± (\S+)/.exec(await editor.panel.locator('table.estimates').innerText());
  await exportAs('Save the draws as CSV…');
  const [head, ...rows] = String(await saved('draws.csv'))
    .trim()
    .split('\n');
  expect(head).toBe('A,tau,B,halfLife');
  expect(rows.length).toBeGreaterThan(1000);
  const mean = rows.reduce((sum, row) => sum + Number(row.split(',')[1]), 0) / rows.length;
  expect(Math.abs(mean - Number(tau))).toBeLessThan(Number(error) / 4);
});

const SHOWN_OF_SAMPLE = {
  'Iris flowers': /Sepal\.Length.*5\.843 ± 0\.068/,
  'Four observations': /four-observations\.txt.*credible interval/,
  Counts: /counts against dose.*Slope/,
  Decay: /simulated-decay\.csv.*Half-life/,
  'Request timings': /latency.*p99/,
  Spring: /g: Propagation of errors.*from 9\.807: compatible/,
  Assay: /EC50.*dose for absorbance = 0\.464/,
  Enzyme: /rate against substrate by condition.*Shared by all groups/,
  Lifetimes: /Weibull.*Shape.*Share surviving/,
  'Decays in a window': /Rate.*seen only from 0\.5/,
  Angles: /cosine.*Typed density.* a \d/,
  'Two populations': /Normal mixture.*Weight 2/,
  'Decay with a prior': /credible interval.*Prior normal\(40, 5\)/,
  'Two benchmark runs': CHANGES,
};

test.each(SAMPLES.map(({ label }) => label))('the sample %s opens with its analysis', async (label) => {
  await editor.run('Stima: Open Sample…');
  await editor.page.getByPlaceholder('Choose a sample').fill(label);
  await editor.pick(label);
  await shown().toMatch(SHOWN_OF_SAMPLE[label]);
});

test('a step of the walkthrough opens its sample', async () => {
  await editor.run('View: Close All Editors');
  await editor.run('Welcome: Open Walkthrough...');
  await editor.pick('Get started with Stima');
  await editor.page.getByText('Get to the final number').click();
  await editor.page.getByRole('button', { name: 'Open the spring sample' }).click();
  await shown().toMatch(SHOWN_OF_SAMPLE.Spring);
});
