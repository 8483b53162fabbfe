import type { Summary } from '../../numeric/summary';
import type { Estimate, Fit, Note } from '../../result/result';
import type { Options } from '../model';
import type { Family } from './family';
import { fitTest } from './fit-test';
import { parameterEstimate } from './intervals';
import { likelihoodOf, peakOf } from './likelihood';
import { notesOnEstimates } from './notes';
import { outlierTest } from './outlier';
import type { Sample } from './sample';
import { obstacleTo } from './support';
import { percentile, probabilityAbove } from './tails';

export interface DistributionOptions extends Options {
  family?: string;
  kind?: 'counts' | 'continuous';
  above?: number;
  percentile?: number;
}

/** A family that cannot take the data. The message of the reason is a clause, to follow the family's name. */
export interface Unfit {
  family: Family;
  reason: Note;
}

export function fitFamily(family: Family, summary: Summary, sample: Sample, options: DistributionOptions): Fit | Unfit {
  const reason = obstacleTo(family, summary, sample);
  if (reason) return { family, reason };
  const likelihood = likelihoodOf(family, sample);
  const peak = peakOf(likelihood);
  if (!peak || !Number.isFinite(peak.height)) {
    return { family, reason: { code: 'no-maximum', message: 'no maximum of the likelihood was found' } };
  }

  const { level } = options;
  const estimates: Record<string, Estimate> = Object.fromEntries(
    family.parameters.map(({ name }, index) => [name, parameterEstimate(likelihood, peak, index, level)]),
  );
  if (options.above !== undefined)
    estimates.probabilityAbove = probabilityAbove(likelihood, peak, options.above, level);
  if (options.percentile !== undefined) estimates.percentile = percentile(likelihood, peak, options.percentile, level);

  const { n } = sample;
  const k = family.parameters.length;
  const logLikelihood = n * peak.height;
  const test = fitTest(likelihood, peak);
  const outlier = outlierTest(likelihood, peak, summary);
  const statistics = {
    ...(test && { ...test, pValue: Math.min(test.pValue, outlier.pValue) }),
    logLikelihood,
    aic: 2 * k - 2 * logLikelihood,
    bic: k * Math.log(n) - 2 * logLikelihood,
  };
  const fit = { family: family.id, n, estimates, statistics, notes: [] };
  return { ...fit, notes: [...outlier.notes, ...notesOnEstimates(family, peak, fit)] };
}

export function isUnfit(outcome: Fit | Unfit): outcome is Unfit {
  return 'reason' in outcome;
}
