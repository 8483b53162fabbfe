import { seriesOf, type Summary } from '../../numeric/summary';
import type { Note } from '../../protocol/result';
import type { Family } from './family';
import type { Sample } from './sample';

/** The values that a family can take. */
export type Support = 'real' | 'non-negative' | 'positive' | 'unit' | 'counts';

const DEMANDS: Record<Support, { admits: (x: number) => boolean; wording: string }> = {
  real: { admits: () => true, wording: 'a number' },
  'non-negative': { admits: (x) => x >= 0, wording: 'zero or more' },
  positive: { admits: (x) => x > 0, wording: 'above zero' },
  unit: { admits: (x) => x > 0 && x < 1, wording: 'above 0 and below 1' },
  counts: { admits: (x) => x >= 0 && Number.isInteger(x), wording: 'a whole number, zero or more' },
};

/** Why a family cannot take the data, if it cannot. The message is a clause, to follow the family's name. */
export function obstacleTo(family: Family, summary: Summary, sample: Sample): Note | undefined {
  const { values, min, max, mean } = seriesOf(summary, 'x');
  const { admits, wording } = DEMANDS[family.support];
  if (!admits(min) || !admits(max) || (family.support === 'counts' && !sample.isWhole)) {
    const row = values.findIndex((x) => !admits(x));
    const line = summary.lines[row];
    const message = `every value must be ${wording}, but line ${line} holds "${values[row]}"`;
    return { code: 'outside-support', message, line };
  }

  const hasSpread = family.parameters.length > 1 && family.support !== 'counts';
  if (min === max && (hasSpread || max === 0)) {
    const found = sample.n === 1 ? 'there is only one value' : `all values are equal to ${max}`;
    return { code: 'constant', message: `${found}, so the likelihood has no maximum` };
  }
  const fromEnd = family.support === 'unit' ? Math.min(mean, 1 - mean) : mean;
  if (hasSpread && family.support !== 'real' && sample.sd < 1e-6 * fromEnd) {
    const message = 'the values differ by less than one part in a million, too little to find a shape from';
    return { code: 'narrow', message };
  }
  const message = family.objection?.(sample);
  return message === undefined ? undefined : { code: 'no-maximum', message };
}
