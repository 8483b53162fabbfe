import { isRefusal } from '../../protocol/result';
import type { Session } from '../../protocol/session';
import { inputFrom } from '../../saved/inputs';
import { isReferable, referencesTo, referredAnalysis } from '../../saved/references';
import type { Run } from '../../saved/run';
import { givenOf, keptIn, keptText, withoutCorrelations } from '../inputs/options';

/**
 * Turns kept inputs into references, so that they follow their data: each for which an analysis of the file gives the
 * same value and error. `name` is what the session is saved as.
 */
export async function withReferences(session: Session, run: Run, name: string): Promise<Session> {
  const kept = keptIn(session).map(([input]) => input);
  if (kept.length === 0) return session;
  const references = new Map<unknown, string>();
  for (const analysis of run.file.analyses.values()) {
    const { origin } =
      isReferable(analysis.name) && !run.pathBetween(analysis.name, name) ? await run.outcomeOf(analysis) : {};
    for (const [reference, place] of origin ? referencesTo(analysis.name, origin) : []) {
      const input = origin && inputFrom(origin, ...place);
      if (input && !isRefusal(input) && input.error > 0 && !references.has(keptText(input)))
        references.set(keptText(input), reference);
    }
  }
  const given = new Map(
    [...givenOf(session)].map(([input, value]) => [input, (kept.includes(input) && references.get(value)) || value]),
  );
  // The correlation of two references is worked out at each run, and so is not saved.
  const areReferences = (pair: string[]): boolean =>
    pair.every((input) => referredAnalysis(given.get(input)) !== undefined);
  const correlations = withoutCorrelations(session, areReferences);
  return { ...session, options: { ...session.options, given: Object.fromEntries(given), correlations } };
}
