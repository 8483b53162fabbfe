import { sum } from 'd3-array';
import { scaled } from '../../numeric/curvature';
import type { Summary } from '../../numeric/summary';
import type { Estimate, Fit, Note } from '../../protocol/result';
import type { Options } from '../model';
import type { Family } from './family';
import { fitTest } from './fit-test';
import { parameterEstimate } from './intervals';
import { likelihoodOf, peakOf, type Peak } from './likelihood';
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

  const { level, above, percentile: percent } = options;
  const estimates: Record<string, Estimate> = Object.fromEntries(
    family.parameters.map(({ name }, index) => [name, parameterEstimate(likelihood, peak, index, level)]),
  );
  if (above !== undefined) estimates.probabilityAbove = probabilityAbove(likelihood, peak, above, level);
  if (percent !== undefined) estimates.percentile = percentile(likelihood, peak, percent, level);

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
  const fit = { family: family.id, n, estimates, statistics, ...correlationsOf(family, peak), notes: [] };
  return { ...fit, notes: [...outlier.notes, ...notesOnEstimates(family, peak, fit)] };
}

export function isUnfit(outcome: Fit | Unfit): outcome is Unfit {
  return 'reason' in outcome;
}

/** The correlations of the parameters that have errors. One that may be infinite falls as its coordinate rises. */
function correlationsOf({ parameters }: Family, { errorAxes }: Peak): Pick<Fit, 'matrices' | 'matrixNames'> {
  if (errorAxes.length < 2) return {};
  const free = parameters.slice(0, errorAxes.length);
  const units = free.map(({ kind }, index) => {
    const changes = errorAxes.map((axis) => axis[index]);
    return scaled(changes, (kind === 'limit' ? -1 : 1) / Math.hypot(...changes));
  });
  const correlation = units.map((a) => units.map((b) => (a === b ? 1 : sum(a, (value, j) => value * b[j]))));
  return { matrices: { correlation }, matrixNames: free.map(({ name }) => name) };
}
