import type { Summary } from '../../numeric/summary';
import type { Reading } from '../../protocol/reading';
import type { Fix, Note } from '../../protocol/result';

export const AS_WINDOWS_1252: Fix = { label: 'Read as Windows-1252', format: { encoding: 'windows-1252' } };

/** Warns of names that were not decoded, and of labels that are probably one group typed in two ways. */
export function labelNotes({ used }: Reading, groups: Summary[]): Note[] {
  const labels = [...new Set(groups.flatMap(({ group }) => group ?? []))];
  return [...garbled([...used.map(({ name, unit }) => name + (unit ?? '')), ...labels]), ...similar(labels)];
}

function garbled(texts: string[]): Note[] {
  const text = texts.find((candidate) => candidate.includes('\ufffd'));
  if (text === undefined) return [];
  const message = `"${text}" has characters that are not UTF-8, so names that differ only in those look the same.`;
  return [{ code: 'not-utf8', message, warning: true, fixes: [AS_WINDOWS_1252] }];
}

/** They stay apart, as `a` and `A` may differ. */
function similar(labels: string[]): Note[] {
  const byLooseForm = new Map<string, string>();
  for (const label of labels) {
    const loose = label.normalize('NFKC').toLowerCase().replace(/\.$/, '').replace(/\s+/g, ' ');
    const alike = byLooseForm.get(loose);
    if (alike !== undefined) {
      const message = `The groups "${alike}" and "${label}" differ only in letter case, width, spacing or a final period. They are kept apart.`;
      return [{ code: 'similar-groups', message, warning: true }];
    }
    byLooseForm.set(loose, label);
  }
  return [];
}
