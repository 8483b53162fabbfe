import { countsOf } from '../../report/labels';
import { declarationOf } from '../../protocol/declaration';
import type { Shown, ToPanel } from '../../protocol/messages';
import { grouped } from '../../protocol/words';

/** Nobody reads more rows than this in a panel, and sending ten thousand would stall the host. */
const MOST_FITS = 500;

/** The message that shows an analysis, without the fits that only exports need. */
export function showing({ models, ...shown }: Shown): ToPanel {
  const { analysis } = shown;
  const { result } = analysis;
  if (result.status === 'refused') return { type: 'show', ...shown };
  const counts = countsOf(declarationOf(models, result.model), result.fits, result.data);
  const kept = Math.max(MOST_FITS, (analysis.shown ?? 0) + 1);
  if (result.fits.length <= kept) return { type: 'show', ...shown, counts };

  const message = `The panel lists the first ${kept} of ${grouped(result.fits.length)} fits. Exports hold them all.`;
  const abridged = {
    ...result,
    fits: result.fits.slice(0, kept),
    comparisons: result.comparisons?.slice(0, kept - 1),
    notes: [{ code: 'abridged', message }, ...result.notes.slice(0, kept)],
  };
  return { type: 'show', ...shown, counts, analysis: { ...analysis, result: abridged } };
}
