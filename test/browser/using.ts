import { readFileSync } from 'node:fs';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { Driver } from '../../scripts/editor/driver';

/** The editor that the tests of one file share. */
export let editor;

export function useEditor(setup) {
  const faults = [];
  beforeAll(async () => {
    editor = await Driver.launch(setup);
    editor.page.on(
      'console',
      (message) => /Content Security Policy.*'none'|violates/.test(message.text()) && faults.push(message.text()),
    );
    editor.page.on('pageerror', ({ stack = '' }) => stack.includes('dist/panel') && faults.push(stack));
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
