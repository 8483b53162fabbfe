import { groups, sum } from 'd3-array';
import { seriesOf, type Series, type Summary } from '../../numeric/summary';
import { refuse, type Fit, type Note, type Refusal } from '../../protocol/result';
import { listed } from '../../protocol/words';
import type { Ranking } from '../model';
import { FAMILIES, familyOf } from './families';
import type { Family } from './family';
import { fitFamily, isUnfit, type DistributionOptions, type Unfit } from './fit';
import { verdictOn } from './notes';
import { capitalised } from './quantities';
import { FOR_ESTIMATES, sampleOf, type Sample } from './sample';

/** Whole numbers from here up are taken as rounded measurements, unless the user says otherwise. */
const LARGE_COUNT = 100;

/** The chosen family, or else all that admit the data, ranked by AIC. */
export function fitDistribution(
  summary: Summary,
  options: DistributionOptions,
  onProgress?: (done: number) => void,
): Fit | Ranking | Refusal {
  const sample = sampleOf(seriesOf(summary, 'x'), FOR_ESTIMATES);
  if (options.family === undefined) return rank(summary, sample, options, onProgress);
  const family = familyOf(options.family);
  const fit = fitFamily(family, summary, sample, options);
  if (isUnfit(fit)) return { status: 'refused', reason: noteOnUnfit([fit]) };
  return { ...fit, notes: [...verdictOn(fit, `The ${family.name} distribution`), ...fit.notes] };
}

function rank(
  summary: Summary,
  sample: Sample,
  options: DistributionOptions,
  onProgress?: (done: number) => void,
): Ranking | Refusal {
  const x = seriesOf(summary, 'x');
  if (x.min === x.max) {
    const found = x.n === 1 ? 'There is only one value' : `All values are equal to ${x.min}`;
    return refuse('constant', `${found}, so there is no shape to compare distributions on.`);
  }
  const couldBeCounts = sample.isWhole && x.min >= 0;
  const kind = options.kind ?? (couldBeCounts && x.max < LARGE_COUNT ? 'counts' : 'continuous');
  // Count families that could not take the data anyway are tried too, so that they are listed with their reason.
  const tried = FAMILIES.filter((family) => kindOf(family) === kind || (!couldBeCounts && kindOf(family) === 'counts'));
  const outcomes = tried.map((family, done) => {
    onProgress?.((done + 1) / (tried.length + 1));
    return fitFamily(family, summary, sample, options);
  });
  const unfit = groups(outcomes.filter(isUnfit), ({ reason }) => reason.message).map(([, alike]) => noteOnUnfit(alike));
  const fits = outcomes.filter((outcome): outcome is Fit => !isUnfit(outcome));
  if (fits.length === 0) {
    return { status: 'refused', reason: { ...unfit[0], fixes: kind === 'counts' ? [KIND_FIXES.counts] : undefined } };
  }

  fits.sort((a, b) => a.statistics.aic - b.statistics.aic);
  const [best] = fits;
  return {
    fits: withAkaikeWeights(fits),
    notes: [
      ...verdictOn(best, `Even the best family, ${familyOf(best.family).name},`),
      ...(sample.isWhole ? [noteOnKind(kind, x, options.kind !== undefined)] : []),
      ...unfit,
    ],
  };
}

/** exp(−ΔAIC/2), as a share of its sum over the families. */
function withAkaikeWeights(fits: Fit[]): Fit[] {
  const odds = fits.map(({ statistics }) => Math.exp((fits[0].statistics.aic - statistics.aic) / 2));
  return fits.map((fit, i) => ({ ...fit, statistics: { ...fit.statistics, akaikeWeight: odds[i] / sum(odds) } }));
}

function kindOf({ support }: Family): 'counts' | 'continuous' {
  return support === 'counts' ? 'counts' : 'continuous';
}

/** The way from each kind to the other. */
const KIND_FIXES = {
  counts: { label: 'Treat as continuous', options: { kind: 'continuous' } },
  continuous: { label: 'Treat as counts', options: { kind: 'counts' } },
};

function noteOnKind(kind: 'counts' | 'continuous', { min }: Series, wasChosen: boolean): Note {
  const taken = kind === 'counts' ? 'counts' : 'continuous measurements';
  if (min < 0) return { code: 'kind', message: `These whole numbers were taken as ${taken}, since some are negative.` };
  const why = wasChosen ? 'as asked' : `since ${kind === 'counts' ? 'all are under' : 'some reach'} ${LARGE_COUNT}`;
  const message = `These whole numbers were taken as ${taken}, ${why}. Families for counts and for continuous data cannot be ranked together.`;
  return { code: 'kind', message, fixes: [KIND_FIXES[kind]] };
}

/** One note for the families that share a reason. */
function noteOnUnfit(alike: Unfit[]): Note {
  const names = alike.map(({ family }) => family.name);
  const { reason } = alike[0];
  return { ...reason, message: `${capitalised(listed(names))} cannot be fitted: ${reason.message}.` };
}
