import { groups, sum } from 'd3-array';
import { FAMILIES, familyOf } from '../../distributions';
import type { Family } from '../../distributions/family';
import { checkSettings } from '../../inference/infer';
import { seriesOf, type Series, type Summary } from '../../numeric/summary';
import { isRefusal, refuse, type Note, type Refusal } from '../../protocol/result';
import { listed } from '../../protocol/words';
import type { Ranking, Solved } from '../model';
import {
  isUnfit,
  maximise,
  report,
  type DistributionOptions,
  type DistributionState,
  type FamilyFit,
  type Unfit,
} from './fit';
import { capitalised } from './labels';
import { dataOf, type SampleData } from './observations';

type Fit = Solved<DistributionState>;

/** Whole numbers from here up are taken as rounded measurements, unless the user says otherwise. */
const LARGE_COUNT = 100;

/** The chosen family, or else all that admit the data, ranked by AIC. */
export function fitDistribution(
  summary: Summary,
  options: DistributionOptions,
  onProgress?: (done: number) => void,
): Fit | Ranking<DistributionState> | Refusal {
  const data = dataOf(summary);
  if (options.family === undefined) return rank(data, options, onProgress);
  const family = familyOf(options.family);
  const fault = checkSettings(
    options,
    family.parameters.map(({ name }) => name),
    `the ${family.name} distribution`,
  );
  if (fault) return fault;
  const fitted = maximise(family, data, options);
  return isUnfit(fitted) ? { status: 'refused', reason: noteOnUnfit([fitted]) } : report(fitted, options);
}

function rank(
  data: SampleData,
  options: DistributionOptions,
  onProgress?: (done: number) => void,
): Ranking<DistributionState> | Refusal {
  const x = seriesOf(data.summary, 'x');
  const setting = (['fixed', 'bounds', 'start'] as const).find((name) => Object.keys(options[name] ?? {}).length > 0);
  if (setting)
    return refuse('option', `"${setting}" needs a family, since each has parameters of its own.`, {
      fixes: [{ label: 'Rank without it', options: { [setting]: {} } }],
    });
  if (x.min === x.max) {
    const found = x.n === 1 ? 'There is only one value' : `All values are equal to ${x.min}`;
    return refuse('constant', `${found}, so there is no shape to compare distributions on.`);
  }
  const { isWhole } = data.sample;
  const couldBeCounts = isWhole && x.min >= 0;
  const kind = options.kind ?? (couldBeCounts && x.max < LARGE_COUNT ? 'counts' : 'continuous');
  // Count families that could not take the data anyway are tried too, so that they are listed with their reason.
  const tried = FAMILIES.filter((family) => kindOf(family) === kind || (!couldBeCounts && kindOf(family) === 'counts'));
  const outcomes = tried.map((family) => maximise(family, data, options));
  const unfit = groups(outcomes.filter(isUnfit), ({ reason }) => reason.message).map(([, alike]) => noteOnUnfit(alike));
  const fitted = outcomes.filter((outcome): outcome is FamilyFit => !isUnfit(outcome));
  if (fitted.length === 0)
    return { status: 'refused', reason: { ...unfit[0], fixes: kind === 'counts' ? [KIND_FIXES.counts] : undefined } };

  const reports = fitted.map((each, done) => {
    onProgress?.((done + 1) / (fitted.length + 1));
    return report(each, options);
  });
  if (reports.every(isRefusal)) return reports[0];
  // A derived quantity of one family's parameters is left out of the others.
  const fits = reports.map((fit, i) =>
    isRefusal(fit) ? (report(fitted[i], { ...options, derived: {} }) as Fit) : fit,
  );
  fits.sort((a, b) => a.statistics.aic - b.statistics.aic);
  const hopeless =
    fits[0].statistics.pValue < 0.05
      ? [{ code: 'no-family', message: 'Even the best family fits badly.', warning: true }]
      : [];
  return {
    fits: withAkaikeWeights(fits),
    notes: [...hopeless, ...(isWhole ? [noteOnKind(kind, x, options.kind !== undefined)] : []), ...unfit],
  };
}

/** exp(−ΔAIC/2), as a share of its sum over the families. */
function withAkaikeWeights(fits: Fit[]): Fit[] {
  const excesses = fits.map(({ statistics }) => statistics.aic - fits[0].statistics.aic);
  const odds = excesses.map((excess) => Math.exp(-excess / 2));
  return fits.map((fit, i) => ({
    ...fit,
    statistics: { ...fit.statistics, aicAboveBest: excesses[i], akaikeWeight: odds[i] / sum(odds) },
  }));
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
