import { DECLARATIONS } from '../engine/engine';
import { declarationOf } from '../protocol/declaration';
import { hasEstimates, type Fitted } from '../protocol/result';
import { changesTables } from '../report/comparisons';
import { estimatesTable, fitTitle } from '../report/tables';

const MOST_SHOWN = 3;

/** A result in one line: what the user derived, or else the first estimates; of each group, the first of those. */
export function headlineOf(result: Fitted): string {
  const subject = { model: declarationOf(DECLARATIONS, result.model), result };
  const fits = result.fits.filter(
    (fit, i) => hasEstimates(fit) && fit.group !== (result.fits[i - 1] ?? { group: null }).group,
  );
  const asked = Object.keys(result.options?.derived ?? {}).reverse();
  const shared = (result.options?.shared ?? []) as string[];
  const ofFits = (): string[] =>
    fits.flatMap((fit) => {
      const { names, rows } = estimatesTable(subject, fit);
      const wanted = asked.some((name) => names.includes(name)) ? asked : names;
      const entries = wanted
        .filter((name) => names.includes(name) && (fits.length === 1 || !shared.includes(name)))
        .map((name) => rows[names.indexOf(name)].slice(0, 2).join(' = '));
      const title = fitTitle(subject.model, fit);
      return entries
        .slice(0, fits.length > 1 ? 1 : undefined)
        .map((entry, i) => (title && i === 0 ? `${title}: ${entry}` : entry));
    });
  const ofRuns = (): string[] =>
    changesTables(subject).flatMap(({ head, rows }) =>
      rows.slice(-1).map((row) => `${head[2]} against ${head[1]}: ${row[3]}`),
    );
  const parts = subject.model.comparesRuns ? ofRuns() : ofFits();
  return [...parts.slice(0, MOST_SHOWN), ...(parts.length > MOST_SHOWN ? ['…'] : [])].join(' · ') || 'No estimates';
}
