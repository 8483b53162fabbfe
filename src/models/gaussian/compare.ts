import { normal } from '../../distributions/normal';
import { studentT } from '../../distributions/student-t';
import type { Moments } from '../../numeric/moments';
import { seriesOf, type Summary } from '../../numeric/summary';
import type { Comparison, Estimate } from '../../protocol/result';
import { centralInterval } from '../interval';
import type { GaussianOptions } from './fit';

/** The other group's mean against the first's, without assuming equal variances. */
export function compareMeans(first: Summary, other: Summary, options: GaussianOptions): Omit<Comparison, 'group'> {
  const { knownVariance, level } = options;
  const [a, b] = [seriesOf(first, 'x'), seriesOf(other, 'x')];
  const [va, vb] = [a, b].map(({ n, squares }) => (knownVariance ?? squares / (n - 1)) / n);
  const value = b.mean - a.mean;
  const se = Math.sqrt(va + vb);
  if (!(se > 0)) return { difference: { value } };

  const interval =
    knownVariance === undefined
      ? centralInterval(studentT.at([value, se, welchDegrees(a, va, b, vb)]), level, 'Welch')
      : centralInterval(normal.at([value, se]), level, 'normal');
  const difference = { value, se, interval };
  if (!(a.mean * b.mean > 0)) return { difference };

  const ratio = b.mean / a.mean;
  const pivot =
    knownVariance === undefined ? studentT.at([0, 1, welchDegrees(a, ratio ** 2 * va, b, vb)]) : normal.at([0, 1]);
  return {
    difference,
    ratio: fieller(ratio, va / a.mean ** 2, vb / b.mean ** 2, pivot.quantile((1 + level) / 2), level),
  };
}

/** Welch and Satterthwaite's degrees of freedom for a sum of two estimated variances. */
function welchDegrees(a: Moments, va: number, b: Moments, vb: number): number {
  const share = va / (va + vb);
  return 1 / (share ** 2 / (a.n - 1) + (1 - share) ** 2 / (b.n - 1));
}

/**
 * Fieller's interval holds every r for which b − r·a is within t errors of zero. It is bounded only while the
 * denominator is itself t errors from zero. `ca` and `cb` are the squared relative errors of the two means.
 */
function fieller(ratio: number, ca: number, cb: number, t: number, level: number): Estimate {
  const g = t * t * ca;
  if (g >= 1) return { value: ratio };
  const reach = t * Math.sqrt(ca + (1 - g) * cb);
  const [low, high] = [1 - reach, 1 + reach].map((end) => (ratio * end) / (1 - g));
  return { value: ratio, se: ratio * Math.sqrt(ca + cb), interval: { low, high, level, method: 'Fieller' } };
}
