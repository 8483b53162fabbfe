import { groups, sum } from 'd3-array';
import { FAMILIES } from '../../distributions';
import type { Family } from '../../distributions/family';
import { mixtureOf } from '../../distributions/mixture';
import { wantsPosterior } from '../../inference/settings';
import { chiSquareCdf, CLEAR_EVIDENCE } from '../../numeric/special';
import { isRefusal, refuse, type Estimate, type Fix, type Note, type Refusal } from '../../protocol/result';
import { capitalised, listed } from '../../protocol/words';
import type { Ranking } from '../model';
import { criteriaOf, inferFamily, valuesAlone, type DistributionFit, type DistributionState } from './infer';
import { isUnfit, maximise, type FamilyFit, type Unfit } from './maximise';
import type { DistributionOptions } from './options';
import type { SampleData } from './sample-data';

/** All families that admit the data, in order of AIC. */
export function rankFamilies(
  data: SampleData,
  options: DistributionOptions,
  onProgress?: (done: number) => void,
): Ranking<DistributionState> | Refusal {
  const { n, tally } = data.sample;
  if (tally.values.length === 1)
    return refuse(
      'constant',
      `${n === 1 ? 'There is only one value' : `All values are equal to ${tally.values[0]}`}, so there is no shape to compare distributions on.`,
    );
  const { kinds, note } = kindsOf(data, options);
  // Count families that could not take the data anyway are tried too, so that they are listed with their reason.
  const tried = FAMILIES.filter(
    (family) =>
      kinds.includes(kindOf(family)) || (!couldBeCounts(data) && !data.censored && kindOf(family) === 'counts'),
  );
  const outcomes = tried.map((family) => maximise(family, data, { ...options, fixed: {}, bounds: {}, start: {} }));
  const unfit = groups(outcomes.filter(isUnfit), ({ reason }) => reason.message).map(([, alike]) => noteOnUnfit(alike));
  const fitted = outcomes.filter((outcome): outcome is FamilyFit => !isUnfit(outcome));
  if (fitted.length === 0)
    return {
      status: 'refused',
      reason: { ...unfit[0], fixes: kinds.includes('continuous') ? undefined : [KIND_FIXES.continuous] },
    };

  const aicOf = (each: FamilyFit): number => criteriaOf(each).aic;
  fitted.sort((a, b) => aicOf(a) - aicOf(b));
  if (
    wantsPosterior(options) ||
    [options.fixed, options.bounds, options.start].some((setting) => Object.keys(setting ?? {}).length > 0)
  ) {
    const fixes = fitted
      .slice(0, 3)
      .map(({ family }) => ({ label: capitalised(family.name), options: { family: family.id } }));
    return refuse(
      'which-family',
      'Priors, bounds, and fixed or starting values need a family, since each has parameters of its own. These fit best.',
      { fixes },
    );
  }
  const asksTail = options.percentile !== undefined || options.above !== undefined;
  const isNeeded = (each: FamilyFit): boolean =>
    !options.isAbridged || each === fitted[0] || (asksTail && aicOf(each) - aicOf(fitted[0]) < CLOSE);
  const reports = fitted.map((each, done) => {
    onProgress?.((done + 1) / (fitted.length + 1));
    return isNeeded(each) ? inferFamily(each, options) : valuesAlone(each);
  });
  if (reports.every(isRefusal)) return reports[0];
  // A derived quantity of one family's parameters is left out of the others.
  const fits = withAkaikeWeights(
    reports.map((fit, i) =>
      isRefusal(fit) ? (inferFamily(fitted[i], { ...options, derived: {}, given: {} }) as DistributionFit) : fit,
    ),
  );
  const hopeless = fits[0].statistics.pValue < 0.05 ? [offerMixtures(fitted, options)] : [];
  if (options.isAbridged) fits[0].notes.push(ABRIDGED);
  return { fits: fits.with(0, allowingForOthers(fits)), notes: [...hopeless, ...(note ? [note] : []), ...unfit] };
}

const ABRIDGED: Note = {
  code: 'abridged',
  message: 'Among so many groups, only the best family has errors and a fit test. Name a family to have it in full.',
};

/** exp(−ΔAIC/2), as a share of its sum over the families. */
function withAkaikeWeights(fits: DistributionFit[]): DistributionFit[] {
  const excesses = fits.map(({ statistics }) => statistics.aic - fits[0].statistics.aic);
  const odds = excesses.map((excess) => Math.exp(-excess / 2));
  return fits.map((fit, i) => ({
    ...fit,
    statistics: { ...fit.statistics, aicAboveBest: excesses[i], akaikeWeight: odds[i] / sum(odds) },
  }));
}

/** Families this near the best in AIC fit nearly as well. */
const CLOSE = 4;

/**
 * The best fit, with a percentile and a probability that allow for the close families: the union of their intervals,
 * and the root-mean-square error over them by Akaike weight (Burnham and Anderson, 2002).
 */
function allowingForOthers(fits: DistributionFit[]): DistributionFit {
  const [best] = fits;
  const close = fits.filter(({ statistics }) => statistics.aicAboveBest < CLOSE);
  const names = ['percentile', 'probabilityAbove'].filter((name) => best.estimates[name]?.interval);
  if (close.length < 2 || names.length === 0) return best;
  const widened = names.map((name): [string, Estimate] => {
    const { value, se, interval } = best.estimates[name];
    const each = close.map(({ estimates, statistics }) => ({ ...estimates[name], weight: statistics.akaikeWeight }));
    const [low, high] = (['low', 'high'] as const).map((end, side) =>
      Math[side ? 'max' : 'min'](...each.map((own) => own.interval?.[end] ?? own.value)),
    );
    const squares =
      sum(each, (own) => own.weight * ((own.se ?? se ?? 0) ** 2 + (own.value - value) ** 2)) /
      sum(each, ({ weight }) => weight);
    return [
      name,
      {
        value,
        se: se && Math.sqrt(squares),
        interval: interval && { low, high, level: interval.level, method: `union of ${close.length} families` },
      },
    ];
  });
  const others = listed(close.slice(1).map(({ state }) => state?.family.name ?? ''));
  const widen = (note: Note): Note => ({
    ...note,
    message: `${note.message} The ${listed(names.map((name) => (name === 'percentile' ? name : 'probability')))} also ${names.length > 1 ? 'allow' : 'allows'} for ${others}, which ${close.length > 2 ? 'fit' : 'fits'} nearly as well.`,
    fixes: [...(note.fixes ?? []), { label: 'Use this family alone', options: { family: best.family } }],
  });
  return {
    ...best,
    estimates: { ...best.estimates, ...Object.fromEntries(widened) },
    notes: best.notes.map((note) => (note.code === 'errors' ? widen(note) : note)),
  };
}

/** A mixture is offered if it gains this much in BIC, which is very strong evidence (Kass and Raftery, 1995). */
const CLEAR_GAIN = 10;

function offerMixtures([best, ...others]: FamilyFit[], { level, isAbridged }: DistributionOptions): Note {
  const bicOf = (each: FamilyFit): number => criteriaOf(each).bic;
  const bases = [best, ...others].filter(
    ({ family }) => !isAbridged && ['normal', 'lognormal', 'poisson'].includes(family.id),
  );
  const mixtures = bases
    .map(({ family, data }) => maximise(mixtureOf(family, 2), data, { level }))
    .filter((outcome): outcome is FamilyFit => !isUnfit(outcome));
  const better = mixtures
    .filter((mixture) => bicOf(mixture) < bicOf(best) - CLEAR_GAIN)
    .sort((a, b) => bicOf(a) - bicOf(b));
  const fixes = better.slice(0, 2).map(({ family }): Fix => ({
    label: `Fit a ${family.name}`,
    options: { family: family.id, components: 2 },
  }));
  return {
    code: 'no-family',
    message: `Even the best family fits badly.${fixes.length > 0 ? ' A mixture of two fits clearly better.' : ''}`,
    warning: true,
    ...(fixes.length > 0 && { fixes }),
  };
}

type Kind = NonNullable<DistributionOptions['kind']>;

const KIND_FIXES: Record<Kind, Fix> = {
  continuous: { label: 'Treat as continuous', options: { kind: 'continuous' } },
  counts: { label: 'Treat as counts', options: { kind: 'counts' } },
};

function kindOf({ support }: Family): Kind {
  return support === 'counts' ? 'counts' : 'continuous';
}

function couldBeCounts({ sample }: SampleData): boolean {
  return sample.isWhole && sample.tally.values[0] >= 0;
}

/** In a sample too small to show its grid, whole numbers that reach this are taken as measurements. */
const LARGE_COUNT = 100;

/** Whole numbers rank both kinds together, by the probability of each number. Too few of them for that get one kind. */
function kindsOf(data: SampleData, { kind }: DistributionOptions): { kinds: Kind[]; note?: Note } {
  const { sample, step, censored } = data;
  const takenAs = (taken: Kind, why: string, fix: Fix): Note => ({
    code: 'kind',
    message: `These whole numbers were taken as ${taken === 'counts' ? 'counts' : 'measurements'}, ${why}.`,
    fixes: [fix],
  });
  const undo = { label: 'Decide from the values', options: { kind: null } };
  if (kind) return { kinds: [kind], note: sample.isWhole ? takenAs(kind, 'as asked', undo) : undefined };
  if (!couldBeCounts(data) || censored) return { kinds: ['continuous'] };
  if (step !== undefined) return { kinds: step === 1 || data.isRounded ? ['counts', 'continuous'] : ['continuous'] };
  const { n, sd, mean, tally } = sample;
  const isLarge = tally.values[tally.values.length - 1] >= LARGE_COUNT;
  const isSteady = tally.values.length >= 3 && chiSquareCdf((n * sd * sd) / mean, n - 1) < CLEAR_EVIDENCE;
  const [taken, other]: Kind[] = isLarge || isSteady ? ['continuous', 'counts'] : ['counts', 'continuous'];
  const why = isLarge
    ? `some reach ${LARGE_COUNT}`
    : isSteady
      ? 'they vary less than counts do'
      : `all are under ${LARGE_COUNT}`;
  return { kinds: [taken], note: takenAs(taken, `since ${why}`, KIND_FIXES[other]) };
}

/** One note for the families that share a reason. */
export function noteOnUnfit(alike: Unfit[]): Note {
  const { reason } = alike[0];
  return {
    ...reason,
    message: `${capitalised(listed(alike.map(({ family }) => family.name)))} cannot be fitted: ${reason.message}.`,
  };
}
