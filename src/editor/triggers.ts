import * as vscode from 'vscode';

/** How much of a selection is looked at to decide whether it is worth reading. */
const PEEK = { selections: 20, lines: 50, characters: 2000 };

export function setting(name: 'hover.enabled' | 'statusBar.enabled', document: vscode.TextDocument): boolean {
  return vscode.workspace.getConfiguration('stima', document).get(name, true);
}

/** By its name, since a clean VS Code calls CSV plain text, or by the language that Rainbow CSV gives it. */
export function isDataFile({ uri, languageId }: vscode.TextDocument): boolean {
  return /\.(csv|tsv|tab|psv|dat|txt)$/i.test(uri.path) || /\b[ct]sv\b/.test(languageId);
}

/**
 * A cheap look at a selection, which spares ordinary editing from loading the numerics: whether it holds three or
 * more numbers, and whether they are dense enough to be data rather than code that mentions some.
 */
export function numbersSelected({ document, selections }: vscode.TextEditor): { several: boolean; dense: boolean } {
  const text = selections
    .slice(0, PEEK.selections)
    .map((selection) => {
      const end = new vscode.Position(selection.start.line + PEEK.lines, 0);
      return document
        .getText(selection.with({ end: end.isBefore(selection.end) ? end : selection.end }))
        .slice(0, PEEK.characters);
    })
    .join('\n');
  const numbers = text.match(/(?<![\p{L}\d_.])\.?\d[\d.]*/gu)?.length ?? 0;
  const words = text.match(/(?<![\p{L}\d_])\p{L}{2,}/gu)?.length ?? 0;
  const isBare = numbers >= 2 * words && !/\*|\w\[/.test(text);
  return {
    several: numbers >= 3,
    dense: numbers >= 2 && (isBare || isDataFile(document) || document.languageId === 'log'),
  };
}
