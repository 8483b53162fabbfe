import { quantileFor } from '../inference/estimation';
import { byName, type Settings } from '../inference/settings';
import { twoSided } from '../numeric/special';
import { mapRecord } from '../protocol/records';
import { measurementText, type Measurement } from '../protocol/request';
import { refuse, type Estimate, type Refusal } from '../protocol/result';
import { listed } from '../protocol/words';
import type { Fits } from './fit';

/** Sets each estimate that has an expected value against it. */
export function withExpected(fits: Fits, { expect }: Settings): Fits | Refusal {
  const expected = byName(expect);
  if (expected.size === 0) return fits;
  const names = [...new Set(fits.fits.flatMap(({ estimates }) => Object.keys(estimates)))];
  const stray = [...expected.keys()].find((name) => !names.includes(name));
  if (stray !== undefined) {
    const kept = [...expected]
      .filter(([name]) => name !== stray)
      .map(([name, measurement]) => [name, measurementText(measurement)] as const);
    const fixes = [{ label: `Leave out ${stray}`, options: { expect: Object.fromEntries(kept) } }];
    return refuse(
      'option',
      `“${stray}” has an expected value, but is not an estimate. The estimates are ${listed(names)}.`,
      { fixes },
    );
  }
  const compared = (estimates: Record<string, Estimate>): Record<string, Estimate> =>
    mapRecord(estimates, (estimate, name) => against(estimate, expected.get(name)));
  return { ...fits, fits: fits.fits.map((fit) => ({ ...fit, estimates: compared(fit.estimates) })) };
}

/** A ± error that differs from the interval's by more than this factor does not describe that side. */
const AT_ODDS = 1.5;

function against(estimate: Estimate, expected: Measurement | undefined): Estimate {
  const { value, interval, degreesOfFreedom = Infinity } = estimate;
  if (!expected) return estimate;
  // The side of the interval that faces the expected value gives the error where the ± is missing, or at odds with it.
  const end = expected.value < value ? interval?.low : interval?.high;
  const facing =
    interval && end !== undefined ? Math.abs(end - value) / quantileFor(interval.level, degreesOfFreedom) : NaN;
  const own =
    estimate.se === undefined || Math.max(facing / estimate.se, estimate.se / facing) > AT_ODDS ? facing : estimate.se;
  const se = Math.hypot(own, expected.error);
  const sigmas = (value - expected.value) / se;
  return Number.isFinite(sigmas)
    ? {
        ...estimate,
        against: { value: expected.value, sigmas, pValue: twoSided(sigmas, degreesOfFreedom * (se / own) ** 4) },
      }
    : estimate;
}
