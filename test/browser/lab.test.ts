import { expect, test } from 'vitest';
import { control, dragAcrossPlot, editor, press, shown, type, useEditor } from './using';

// Whole jobs on the samples' data, with nothing set up beforehand. Expected figures are NumPy's and SciPy's.

useEditor({});

const openSettings = (name) => editor.panel.getByRole('button', { name: `Settings of ${name}`, exact: true }).click();

async function fitCurve(file, curve, ...columns) {
  await editor.open(file);
  await editor.run('Stima: Fit Curve…');
  await editor.page.getByText('Straight line', { exact: true }).waitFor();
  await editor.quickInput.fill(curve);
  await editor.quickInput.press('Enter');
  for (const [role, name] of columns) {
    await editor.page.getByPlaceholder(`Choose the column for ${role}`).waitFor();
    await editor.pick(name);
  }
}

/** Presses Tab until the focus is on the control with this name. */
async function tabTo(name) {
  const focused = () =>
    editor.panel
      .locator('body')
      .evaluate(({ ownerDocument: { activeElement } }) => activeElement.ariaLabel ?? activeElement.textContent);
  for (let presses = 0; presses < 60 && (await focused()) !== name; presses++) await editor.page.keyboard.press('Tab');
  expect(await focused()).toBe(name);
}

test('g comes from a spring, with its error and a verdict', async () => {
  await fitCurve('simulated-spring.csv', 'a*x + l0', ['y', 'l'], ['x', 'm']);
  await type('Error of l', '1');
  await shown().toMatch(/a 4\.457 ± 0\.015.*Errors come from the error bars/);
  await openSettings('a');
  await press('Use as an input');
  await shown().toContain('Kept as an input: a');

  await control('y').selectOption({ label: 'Formula…' });
  await type('Formula for y', 'T^2');
  await type('Formula', 'b*x + c');
  await shown().toContain('b 0.01822 ± 0.00014');
  await openSettings('b');
  await press('Use as an input');
  await shown().toMatch(/Kept as inputs: a .*; b /);

  await press('Propagate errors');
  await type('New derived', 'g = 4*pi^2*a/b/1000');
  await openSettings('g');
  await type('Expected value of g', '9.807');
  await shown().toMatch(/g 9\.658 ± 0\.082.*1\.8σ from 9\.807: compatible\. Share of the error: b 83%, a 17%/);
});

test('an unknown is read back from an assay, by keyboard alone', async () => {
  await fitCurve('simulated-assay.csv', 'Dose and response');
  await shown().toMatch(/EC50 12\.(1|09) ± /);
  await editor.page.keyboard.press('Control+2');
  await tabTo('+ Read from the curve');
  await editor.page.keyboard.press('Enter');
  await tabTo('Read x back from y');
  await editor.page.keyboard.type('1.068\n');
  await shown().toMatch(/dose for absorbance = 1\.068 9\.(5|49) ± /);
});

test('a treatment is found to change Km', async () => {
  await fitCurve('simulated-enzyme.csv', 'Michaelis-Menten');
  await control('Group by').selectOption('condition');
  await shown().toMatch(/untreated 14 98\.4 ± .* 1\.95\d? ± .* treated 14 100\.2 ± .* 4\.11 ± /);
  await press('Test Km');
  await shown().toContain('The groups differ in Km');
});

test('a column of failures is asked about, and the survivors then count', async () => {
  await editor.open('simulated-lifetimes.csv');
  await editor.run('Stima: Fit Distribution');
  await press('1 is the event');
  await control('Family').selectOption('weibull');
  await shown().toMatch(/Shape 1\.86 ± .* Scale 897 ± .*Share surviving/);
});

test('a typed density without a finite area asks for its window', async () => {
  await editor.open('simulated-angles.csv');
  await editor.run('Stima: Fit Distribution');
  await shown().toContain('600 values');
  await press('More options');
  await type('Typed density', '1 + a*x^2');
  await shown().toContain('The density has no finite area');
  await type('Window', '-1..1');
  await shown().toContain('a 1.55 ± ');
});

test('a window is dragged on the histogram', async () => {
  await editor.open('simulated-window.csv');
  await editor.run('Stima: Fit Distribution');
  await shown().toContain('400 values');
  await control('Family').selectOption('exponential');
  await shown().toContain('Rate 0.469');
  await dragAcrossPlot(0.25, 0.8);
  await shown().toMatch(/The range leaves out \d+ of the 400 values/);
  await type('Window', '0.5..6');
  await shown().toMatch(/Rate 0\.495 ± .*seen only from 0\.5 up to 6/);
});

test('where no family fits, the ranking offers a mixture', async () => {
  await editor.open('simulated-mixture.csv');
  await editor.run('Stima: Fit Distribution');
  await press('Fit a 2-component normal mixture');
  await shown().toMatch(/Normal mixture.*Weight 2/);
});
