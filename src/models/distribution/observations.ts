import type { Family, Support } from '../../distributions/family';
import { sampleOf, type Sample } from '../../distributions/sample';
import type { Settings } from '../../inference/infer';
import type { Observations } from '../../likelihood/sample';
import { seriesOf, type Summary } from '../../numeric/summary';
import type { Note } from '../../protocol/result';

/** One group's values, prepared once for all families. */
export interface SampleData {
  summary: Summary;
  sample: Sample;
  /** What a likelihood is summed over, measured from an origin. A lower fineness gives fewer, wider bins. */
  observed: (origin: number, fineness?: number) => Observations;
}

export function dataOf(summary: Summary): SampleData {
  const x = seriesOf(summary, 'x');
  const sample = sampleOf(x);
  const observed = (origin: number, fineness?: number): Observations => {
    const { values, weights } = fineness ? sampleOf(x, fineness).nodes : sample.nodes;
    return { n: sample.n, exact: { values: origin === 0 ? values : values.map((value) => value - origin), weights } };
  };
  return { summary, sample, observed };
}

const DEMANDS: Record<Support, { admits: (x: number) => boolean; wording: string }> = {
  real: { admits: () => true, wording: 'a number' },
  'non-negative': { admits: (x) => x >= 0, wording: 'zero or more' },
  positive: { admits: (x) => x > 0, wording: 'above zero' },
  unit: { admits: (x) => x > 0 && x < 1, wording: 'above 0 and below 1' },
  counts: { admits: (x) => x >= 0 && Number.isInteger(x), wording: 'a whole number, zero or more' },
};

/** Why a family cannot take the data, if it cannot. The message is a clause, to follow the family's name. */
export function obstacleTo(
  family: Family,
  { summary, sample }: SampleData,
  { fixed = {} }: Settings,
): Note | undefined {
  const { values, min, max, mean } = seriesOf(summary, 'x');
  const { admits, wording } = DEMANDS[family.support];
  if (!admits(min) || !admits(max) || (family.support === 'counts' && !sample.isWhole)) {
    const row = values.findIndex((x) => !admits(x));
    const line = summary.lines[row];
    return {
      code: 'outside-support',
      message: `every value must be ${wording}, but line ${line} holds "${values[row]}"`,
      line,
    };
  }

  const hasSpread = family.parameters.length - Object.keys(fixed).length > 1 && family.support !== 'counts';
  if (min === max && (hasSpread || (max === 0 && family.support !== 'real'))) {
    const found = sample.n === 1 ? 'there is only one value' : `all values are equal to ${max}`;
    return { code: 'constant', message: `${found}, so the likelihood has no maximum` };
  }
  const fromEnd = family.support === 'unit' ? Math.min(mean, 1 - mean) : mean;
  if (hasSpread && family.support !== 'real' && sample.sd < 1e-6 * fromEnd)
    return {
      code: 'narrow',
      message: 'the values differ by less than one part in a million, too little to find a shape from',
    };
  const message = family.objection?.(sample);
  return message === undefined ? undefined : { code: 'no-maximum', message };
}
