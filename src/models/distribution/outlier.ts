import { seriesOf, type Summary } from '../../numeric/summary';
import type { Note } from '../../protocol/result';
import type { Likelihood, Peak } from './likelihood';

/** The share of the fit test's level that goes to the most extreme value: too little to change the level. */
const SHARE_OF_LEVEL = 1e-3;

/**
 * A test on the most extreme value alone, which a test on the whole CDF hardly feels: n times the tail beyond it,
 * over its share of the level. Where the support ends at zero the lower tail is left out, as rounding can reach it.
 */
export function outlierTest(likelihood: Likelihood, peak: Peak, summary: Summary): { pValue: number; notes: Note[] } {
  const { family, origin, memberAt } = likelihood;
  const { n, min, max, values } = seriesOf(summary, 'x');
  const { cdf } = memberAt(peak.point);
  const above = family.support === 'counts' ? cdf(max - 1, 'upper') : cdf(max - origin, 'upper');
  const below = family.support === 'real' ? cdf(min - origin) : 1;
  const pValue = (n * Math.min(above, below)) / SHARE_OF_LEVEL;
  if (!(pValue < 0.05)) return { pValue: 1, notes: [] };

  const value = above < below ? max : min;
  const line = summary.lines[values.indexOf(value)];
  const message = `The value "${value}" on line ${line} lies much further out than the ${family.name} distribution allows.`;
  return { pValue, notes: [{ code: 'outlier', message, line }] };
}
