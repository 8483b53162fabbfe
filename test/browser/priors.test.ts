import { expect, test } from 'vitest';
import { control, editor, exportAs, press, rewrite, shown, stimaTabs, type, useEditor } from './using';

// Expected figures are worked by hand: each chain must equal one update on all its rows.

const FIRST_DAYS = 'day,events,hours\n1,3,10\n2,5,12\n3,2,8\n4,7,20\n';

useEditor({
  files: {
    'week1.csv': FIRST_DAYS,
    'copy.csv': FIRST_DAYS,
    'week2.csv': 'day,events,hours\n5,4,15\n6,9,25\n7,1,10\n',
    'bare.csv': '8,6,20\n9,2,30\n',
    'trial1.csv': 'arm,cured,treated\nA,2,10\nB,8,10\n',
    'trial2.csv': 'arm,cured,treated\nB,9,10\nA,1,10\nC,5,10\n',
    'flips.txt': '1\n0\n0\n0\n',
  },
});

async function update(file, model) {
  await editor.open(file);
  await editor.run('Stima: Update a Prior…');
  await editor.pick(model);
}

test('a chain of updates keeps its exposure, and exports say where the prior came from', async () => {
  await update('week1.csv', 'Bayesian rate');
  await editor.pick('events');
  await control('Exposure').selectOption('hours');
  await press('Use posterior as next prior');
  await shown().toContain('Carried prior: the posterior after week1.csv');
  await update('week2.csv', 'Bayesian rate');
  await shown().toContain('Rate 0.315 ± 0.056');
  await exportAs('Copy as Markdown');
  await expect.poll(() => editor.clipboard()).toContain('The prior is the posterior after week1.csv');
  await exportAs('Copy the stima command');
  await expect.poll(() => editor.clipboard()).toMatch(/--exposure-column hours.*--prior-shape '?17\.5/);
});

test('a carried prior outlasts another model and a closed panel', async () => {
  await control('Model').selectOption('gaussian');
  await shown().toMatch(/Mean 4\.7 ± 2\.3/);
  await shown().not.toContain('Carried prior');
  await control('Model').selectOption('bayes-rate');
  await shown().toMatch(/Carried prior.*Rate 0\.315 ± 0\.056/);
  await stimaTabs().click({ button: 'middle' });
  await stimaTabs().waitFor({ state: 'detached' });
  await update('week2.csv', 'Bayesian rate');
  await shown().toMatch(/Carried prior.*Rate 0\.315 ± 0\.056/);
  await control('Exposure').selectOption({ label: 'none' });
  await shown().toContain('had "hours" as Exposure, and this update has none');
  await control('Exposure').selectOption('hours');
});

test('data from any earlier link is noticed, in a copy or in a file that grew', async () => {
  await press('Use posterior as next prior');
  await shown().toContain('after week1.csv; then week2.csv');
  await update('copy.csv', 'Bayesian rate');
  await shown().toContain('The prior already holds the same values, from week1.csv');
  rewrite('week1.csv', `${FIRST_DAYS}8,6,20\n9,2,30\n`);
  await update('week1.csv', 'Bayesian rate');
  await shown().toContain('The prior already holds lines 2–5 of this file');
  await press('Start at line 6');
  await shown().toMatch(/lines 6–7.*Rate 0\.263 ± 0\.042/);
  await shown().not.toContain('already holds');
});

test('data without the columns of the chain is asked for them, and the prior stays until it is dropped', async () => {
  await update('bare.csv', 'Bayesian rate');
  await editor.pick('Column 2');
  await editor.page.getByPlaceholder('Choose the column for Exposure').waitFor();
  await editor.pick('Column 3');
  await shown().toMatch(/bare\.csv.*Rate 0\.263 ± 0\.042/);
  await press('Drop this prior');
  await shown().toContain('Rate 0.170 ± 0.058');
  await update('week2.csv', 'Bayesian rate');
  await editor.pick('events');
  await shown().toContain('week2.csv');
  await shown().not.toContain('Carried prior');
});

test('each group carries its own prior, with its trials', async () => {
  await update('trial1.csv', 'Bayesian proportion');
  await editor.pick('cured');
  await control('Trials').selectOption('treated');
  await control('Group by').selectOption('arm');
  await press('Use posterior as next prior');
  await shown().toContain('Group Prior α Prior β A 2.5 8.5 B 8.5 2.5');
  await update('trial2.csv', 'Bayesian proportion');
  await shown().toMatch(/B 1 0\.833 ± 0\.079 A 1 0\.167 ± 0\.079 C 1 0\.50 ± 0\.14.*No prior was carried for "C"/);
  await press('Drop this prior');
});

test('a typed prior is kept for other data and says so, but a typed tally is not', async () => {
  await press('Type a summary');
  await type('Prior α', '2');
  await press('More options');
  await type('Successes', '30');
  await type('Trials', '40');
  await shown().toContain('Proportion 0.753');
  await editor.open('flips.txt');
  await press("Use the editor's data");
  await shown().toMatch(/flips\.txt.*Proportion 0\.46 ± 0\.18/);

  await press('Type a summary');
  await press('More options');
  await type('Successes', '30');
  await type('Trials', '40');
  await shown().toContain('Proportion 0.753');
  await update('flips.txt', 'Bayesian proportion');
  await shown().toMatch(/flips\.txt.*Proportion 0\.46 ± 0\.18/);

  await update('trial1.csv', 'Bayesian proportion');
  await editor.pick('cured');
  await shown().toContain('The prior is kept from flips.txt');
  expect(await control('Prior α').inputValue()).toBe('2');
  await press('Drop this prior');
  await expect.poll(() => control('Prior α').inputValue()).toBe('');
});

test('a step that has no posterior leads on to one that has', async () => {
  await update('four-observations.txt', 'Bayesian mean and variance');
  await press('Step through the observations');
  await shown().toMatch(/needs at least two different values.*1 of 4 used/);
  await press('Next observation');
  await shown().toMatch(/Mean 1\.5.*2 of 4 used/);
});
