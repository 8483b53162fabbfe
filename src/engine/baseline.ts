import { compareMeans } from '../models/gaussian/compare';
import type { Options } from '../models/model';
import { serialityOf } from '../models/series';
import type { Summary } from '../numeric/summary';
import type { Analysis, PinnedSample } from '../protocol/analysis';
import { convert } from '../data/cells/units';
import { finiteComparison } from './finite';
import { summaryOfTyped } from './typed';

export function sampleOf(summary: Summary, options: Options): PinnedSample {
  const {
    group,
    n,
    series: [{ name, unit, mean, squares }],
  } = summary;
  return {
    label: group === undefined ? name : `${name} · ${group}`,
    n,
    mean,
    sd: Math.sqrt(squares / (n - 1)) || 0,
    unit,
    dependence: serialityOf(summary, options).used,
  };
}

/** The difference and ratio of a sample's mean to the pinned sample's, in the former's unit; nothing against itself. */
export function versusBaseline(sample: PinnedSample, baseline: PinnedSample, level: number): Analysis['versus'] {
  if (sample.n === baseline.n && sample.mean === baseline.mean && sample.sd === baseline.sd) return undefined;
  const factor = convert(2, baseline.unit ?? '', sample.unit ?? '') / 2;
  if (Number.isNaN(factor)) {
    const [here, there] = [sample, baseline].map(({ unit }) => unit ?? 'no stated unit');
    return {
      code: 'unlike-units',
      message: `This sample is in ${here} and the baseline in ${there}, so they are not compared.`,
    };
  }
  const converted = { n: baseline.n, mean: baseline.mean * factor, sd: (baseline.sd ?? 0) * factor };
  const { difference, ratio, pValue } = compareMeans(
    summaryOfTyped(converted, baseline.dependence),
    summaryOfTyped(sample, sample.dependence),
    { level },
  );
  return finiteComparison({ group: '', difference, ratio, pValue });
}
