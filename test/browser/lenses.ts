import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect } from 'vitest';
import { editor, explorerRow } from './using';

// What the tests of saved analyses share.

const LENSES = '.editor-group-container .codelens-decoration:visible';

/** Polls the text of the lenses in sight, from the top. */
export const lenses = () =>
  expect.poll(async () =>
    (await editor.page.locator(LENSES).allInnerTexts()).map((text) => text.replaceAll('\u200b', '').trim()),
  );

export const clickLens = (text) => editor.page.locator(`${LENSES} a`, { hasText: text }).click();
export const contentsOf = (name) => readFileSync(path.join(editor.folder, name), 'utf8');

/** By the explorer, which unlike Go to File knows a new file at once and matches whole names. */
export async function openAlone(name) {
  await editor.run('View: Close All Editors');
  await expect.poll(() => editor.page.locator('.tab').count()).toBe(0);
  await explorerRow(name).dblclick();
  await editor.page.locator('.tab.active', { hasText: name }).waitFor();
  await editor.page.locator('.editor-group-container.active .view-line').first().waitFor();
}

export async function saveAnalysis(file, name) {
  await editor.run('Stima: Save Analysis…');
  await editor.pick(file);
  await editor.page.getByText('Name the analysis.').first().waitFor();
  await editor.quickInput.fill(name);
  await editor.quickInput.press('Enter');
  await editor.page.locator('.tab', { hasText: `Stima: ${name} (` }).waitFor();
  await editor.run('Notifications: Clear All Notifications');
}
