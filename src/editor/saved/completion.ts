import { getLocation } from 'jsonc-parser';
import * as vscode from 'vscode';
import { rounded } from '../../report/round';
import { isReferable, referencesTo } from '../../saved/references';
import type { Lenses } from './lenses';

const MOST_OFFERED = 500;

/** In a value of `given`, the estimates of the file's other analyses. The JSON Schema completes all else. */
export async function completeReferences(
  lenses: Lenses,
  document: vscode.TextDocument,
  position: vscode.Position,
): Promise<vscode.CompletionItem[]> {
  const { path, isAtPropertyKey, previousNode } = getLocation(document.getText(), document.offsetAt(position));
  const [top, own, part, option] = path;
  if (isAtPropertyKey || path.length !== 5 || [top, part, option].join() !== 'analyses,options,given') return [];
  const { offset, length } =
    previousNode?.type === 'string' ? previousNode : { offset: document.offsetAt(position), length: 0 };
  const range = new vscode.Range(document.positionAt(offset), document.positionAt(offset + length));

  const { run, outcomes } = await lenses.outcomes(document.uri.toString());
  const references = outcomes.flatMap(({ name, origin }) =>
    origin && isReferable(name) && !run.pathBetween(name, String(own)) ? [...referencesTo(name, origin)] : [],
  );
  return references.slice(0, MOST_OFFERED).map(([reference, [fit, name]]) => ({
    label: { label: JSON.stringify(reference), description: rounded(fit.estimates[name]).estimate },
    kind: vscode.CompletionItemKind.Reference,
    range,
  }));
}
