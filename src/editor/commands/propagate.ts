import * as vscode from 'vscode';
import { quotedList } from '../../protocol/words';
import { definitionsIn } from '../inputs/lines';
import { tell } from '../messages';
import type { CommandContext } from './context';

/** Starts from the selected lines, if there are any, and from the estimates that were kept. */
export async function propagate({ panels, kept }: CommandContext): Promise<void> {
  const editor = vscode.window.activeTextEditor;
  const selections = editor?.selections.toSorted((a, b) => a.start.compareTo(b.start)) ?? [];
  const { given, derived, unread } = definitionsIn(selections.map((each) => editor?.document.getText(each)).join('\n'));
  const parts = Object.entries({ given, derived }).filter(([, entries]) => Object.keys(entries).length > 0);
  if (parts.length > 0 && unread.length > 0)
    void tell('warning', `Left out: ${quotedList(unread, 3)}. Each line defines a new name, as in l = 1.00 ± 0.01.`);
  const inputs = kept.takeInto({ options: Object.fromEntries(parts) }, new Set(Object.keys({ ...given, ...derived })));
  await panels.open({ source: { kind: 'none' }, model: 'propagate', columns: {}, ...inputs });
  panels.refresh();
}
