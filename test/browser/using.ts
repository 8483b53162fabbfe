import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { Driver } from '../../scripts/editor/driver';
import { PANEL_SCRIPT } from '../../src/editor/names';

/** The editor that the tests of one file share. */
export let editor;
/** The panel's uncaught exceptions and breaches of its policy. Any that is left fails the test. */
export const faults = [];

export function useEditor(setup) {
  beforeAll(async () => {
    editor = await Driver.launch(setup);
    editor.page.on(
      'console',
      (message) => /Content Security Policy.*'none'|violates/.test(message.text()) && faults.push(message.text()),
    );
    editor.page.on('pageerror', ({ stack = '' }) => stack.includes(PANEL_SCRIPT) && faults.push(stack));
  });
  afterEach(async ({ task }) => {
    if (task.result?.state === 'fail')
      await editor.page.screenshot({ path: `.cache/failures/${task.name.replace(/\W+/g, '-')}.png` });
    expect(faults.splice(0)).toEqual([]);
  });
  afterAll(() => editor?.close());
}

/** Polls the visible text of a locator, with its white space folded. */
export function textOf(locator) {
  return expect.poll(async () => (await locator.innerText()).replace(/\s+/g, ' '));
}

export const shown = () => textOf(editor.panel.locator('main'));
export const statusBar = () => textOf(editor.page.locator('.statusbar'));
export const control = (label) => editor.panel.getByLabel(label, { exact: true });
export const press = (name) => editor.panel.getByRole('button', { name, exact: true }).click();
export const plot = (id) => editor.panel.locator(`[data-plot^="${id}"] canvas`).first();
export const pixelsOf = (id) => plot(id).evaluate((canvas) => canvas.toDataURL());

export async function type(label, text) {
  await control(label).fill(text);
  await control(label).press('Enter');
}

export async function exportAs(label) {
  await press('Export…');
  await editor.pick(label);
}

export async function saved(name) {
  const file = await editor.saveAs(name);
  await expect.poll(() => readFileSync(file).length).toBeGreaterThan(0);
  return readFileSync(file);
}

export const explorerRow = (name) => editor.page.locator('.explorer-folders-view').getByText(name, { exact: true });
export const stimaTabs = () => editor.page.locator('.tab', { hasText: 'Stima' });

/** Writes a file of the workspace, as another program would. */
export function rewrite(name, contents) {
  writeFileSync(path.join(editor.folder, name), contents);
}

/** Runs a command on a file without opening it. */
export async function fromExplorer(name, command) {
  await explorerRow(name).click({ button: 'right' });
  await editor.chooseInMenu('Stima', command);
}

export async function rename(name, newName) {
  await explorerRow(name).click({ button: 'right' });
  await editor.page.getByRole('menuitem', { name: 'Rename' }).hover();
  await editor.page.keyboard.press('Enter');
  await editor.page.locator('.explorer-folders-view input').fill(newName);
  await editor.page.keyboard.press('Enter');
  await explorerRow(newName).waitFor();
}

/** Drags across the first plot, between two shares of its width. */
export async function dragAcrossPlot(from, to) {
  const { x, y, width, height } = await editor.panel.locator('canvas').first().boundingBox();
  await editor.page.mouse.move(x + from * width, y + height / 2);
  await editor.page.mouse.down();
  await editor.page.mouse.move(x + to * width, y + height / 2, { steps: 5 });
  await editor.page.mouse.up();
}
