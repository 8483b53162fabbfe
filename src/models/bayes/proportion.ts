import { sum } from 'd3-array';
import { randomBinomial } from 'd3-random';
import { centralRange } from '../../distributions/family';
import { beta as betaFamily } from '../../distributions/beta';
import { chiSquareCdf, CLEAR_EVIDENCE, timesLog } from '../../numeric/special';
import { findSeries, seriesOf, summaryOfMoments, type Summary } from '../../numeric/summary';
import type { Step } from '../../protocol/plot';
import { refuse, type Note, type Refusal } from '../../protocol/result';
import { centralInterval } from '../interval';
import type { FittedGroup, Model, Options } from '../model';
import { estimatesPlot } from '../plots/groups';
import { brief } from '../../report/round';
import { tex } from '../../report/tex';
import { UPDATING, weightHint } from './options';
import { INFERRED } from '../../inference/infer';
import { withProbability } from './probability';
import { updatePlot, type Update } from '../plots/update';

interface ProportionOptions extends Options {
  priorAlpha: number;
  priorBeta: number;
  successes?: number;
  trials?: number;
}

const jeffreys = { kind: 'number', above: 0, default: 0.5 } as const;
const tally = { kind: 'number', whole: true, advanced: true } as const;

export const bayesProportion: Model<ProportionOptions> = {
  id: 'bayes-proportion',
  title: 'Bayesian proportion',
  description: 'A probability from zeros and ones, or successes of trials, with a beta prior',
  intervals: 'credible',
  roles: [
    { name: 'x', alias: 'successes', label: 'Successes', accepts: 'count', prefers: 'truth' },
    { name: 'trials', label: 'Trials', accepts: 'count', absent: 'allowed' },
  ],
  options: [
    {
      name: 'priorAlpha',
      label: 'Prior α',
      help: "The successes that the prior is worth; ½ and ½ are Jeffreys' prior.",
      ...jeffreys,
    },
    { name: 'priorBeta', label: 'Prior β', help: 'The failures that the prior is worth.', ...jeffreys },
    {
      name: 'successes',
      label: 'Successes',
      help: 'With trials, a tally to use in place of data.',
      atLeast: 0,
      ...tally,
    },
    {
      name: 'trials',
      label: 'Trials',
      help: 'The trials behind that tally, or else behind each row.',
      atLeast: 1,
      ...tally,
    },
    ...UPDATING,
  ],
  quantities: {
    probability: INFERRED.probability,
    proportion: { label: 'Proportion' },
    successes: { label: 'Successes' },
    trials: { label: 'Trials' },
  },
  takesSummary: ['n', 'mean'],
  needs: 'sample',
  suits: (columns) => columns.some(({ counts, distinct }) => counts && distinct <= 2),

  typed({ successes, trials }) {
    if (successes === undefined) return undefined;
    if (trials === undefined) return refuse('missing-option', 'Give the number of trials as well as the successes.');
    if (successes > trials) return refuse('bad-option', `There cannot be ${successes} successes in ${trials} trials.`);
    return { n: trials, mean: successes / trials };
  },

  fit(summary, options) {
    const excess = firstExcess(summary, options);
    if (excess) return excess;
    const { successes, trials, alpha, beta } = posteriorOf(summary, options);
    const value = alpha / (alpha + beta);
    const se = Math.sqrt((value * (1 - value)) / (alpha + beta + 1));
    const interval = centralInterval(betaFamily.at([alpha, beta]), options.level, 'beta posterior');
    const fit = {
      n: summary.n,
      estimates: { proportion: { value, se, interval } },
      statistics: { successes, trials },
      notes: noteOnDispersion(summary, options),
    };
    return withProbability(fit, { marginals: { proportion: betaFamily.at([alpha, beta]) } }, options.probability);
  },

  plots({ summary, options }) {
    const { successes, trials, alpha, beta } = posteriorOf(summary, options);
    const update: Update = {
      parameter: 'Proportion',
      prior: betaFamily.at([options.priorAlpha, options.priorBeta]),
      likelihood: {
        logHeight: (p) => timesLog(successes, p) + timesLog(trials - successes, 1 - p),
        peak: successes / trials || 0,
        range: centralRange(betaFamily.at([successes + 1, trials - successes + 1]), 0.999),
      },
      posterior: betaFamily.at([alpha, beta]),
      support: [0, 1],
    };
    return [updatePlot(update, options.level)];
  },

  groupPlots: (groups) => [estimatesPlot(groups, 'proportion')],
  working,
  hints: ({ n }) => ({ priorAlpha: weightHint(n), priorBeta: weightHint(n) }),

  experiment({
    fit: {
      estimates: { proportion },
    },
  }) {
    const draw = (n: number, random: () => number): Summary =>
      summaryOfMoments(n, randomBinomial.source(random)(n, proportion.value)() / n, 0);
    return { truth: { proportion: proportion.value }, draw, options: { successes: undefined, trials: undefined } };
  },

  nextPrior({ summary, options }) {
    const { alpha, beta } = posteriorOf(summary, options);
    // A tally is data, and is spent.
    return {
      priorAlpha: alpha,
      priorBeta: beta,
      ...(options.successes !== undefined && { successes: null, trials: null }),
    };
  },
};

function trialsPerRow({ successes, trials = 1 }: ProportionOptions): number {
  return successes === undefined ? trials : 1;
}

/** The refusal for a row with more successes than trials, if there is one. */
function firstExcess(summary: Summary, options: ProportionOptions): Refusal | undefined {
  const x = seriesOf(summary, 'x');
  const trials = findSeries(summary, 'trials');
  const each = trialsPerRow(options);
  if (x.max <= (trials?.min ?? each)) return undefined;
  const advice = trials || each > 1 ? '' : ' Use zeros and ones, or give the trials.';
  const row = x.values.findIndex((successes, i) => successes > (trials?.values[i] ?? each));
  if (row >= 0) {
    const line = summary.lines[row];
    const message = `There are ${x.values[row]} successes on line ${line}, out of ${trials?.values[row] ?? each} tried.`;
    return refuse('too-many-successes', message + advice, { line });
  }
  // Only a sample of the rows was kept, so the extremes and the totals have the last word.
  const impossible = !trials || x.max > trials.max || x.sum > trials.sum;
  return impossible ? refuse('too-many-successes', `There are more successes than trials.${advice}`) : undefined;
}

/** Warns of rows that clearly do not share one probability, by Pearson's X² at 0.5%. */
function noteOnDispersion(summary: Summary, options: ProportionOptions): Note[] {
  const { values } = seriesOf(summary, 'x');
  const trials = findSeries(summary, 'trials')?.values ?? values.map(() => trialsPerRow(options));
  const p = sum(values) / sum(trials);
  const degrees = values.length - 1;
  const pearson = sum(values, (k, row) => (k - trials[row] * p) ** 2 / (trials[row] * p * (1 - p)));
  // X² needs a few of each outcome on a row.
  const isTestable = degrees > 0 && Math.min(p, 1 - p) * sum(trials) >= 2 * values.length;
  if (!isTestable || pearson < 1.1 * degrees || chiSquareCdf(pearson, degrees, 'upper') >= CLEAR_EVIDENCE) return [];
  const message = `The rows vary ${brief(pearson / degrees, 2)} times as much as trials with one probability would. This is the proportion of these rows together, and new rows would differ from it by more.`;
  return [{ code: 'overdispersed', message, warning: true }];
}

/** A Beta(α, β) prior and k successes in n trials give Beta(α + k, β + n − k). */
function posteriorOf(
  summary: Summary,
  options: ProportionOptions,
): Record<'successes' | 'trials' | 'alpha' | 'beta', number> {
  const successes = options.successes ?? seriesOf(summary, 'x').sum;
  const trials = findSeries(summary, 'trials')?.sum ?? summary.n * trialsPerRow(options);
  return { successes, trials, alpha: options.priorAlpha + successes, beta: options.priorBeta + trials - successes };
}

function working({ summary, options }: FittedGroup<ProportionOptions>): Step[] {
  const { priorAlpha, priorBeta } = options;
  const { successes, trials, alpha, beta } = posteriorOf(summary, options);
  return [
    { title: 'Prior', tex: tex`p \sim \mathrm{Beta}(\alpha, \beta) = \mathrm{Beta}(${priorAlpha}, ${priorBeta})` },
    { title: 'Likelihood', tex: tex`L(p) \propto p^k (1 - p)^{n - k},\quad k = ${successes},\quad n = ${trials}` },
    { title: 'Posterior', tex: tex`\mathrm{Beta}(\alpha + k, \beta + n - k) = \mathrm{Beta}(${alpha}, ${beta})` },
    {
      title: 'Its mean',
      tex: tex`\frac{\alpha + k}{\alpha + \beta + n} = \frac{${alpha}}{${alpha + beta}} = ${alpha / (alpha + beta)}`,
    },
  ];
}
