import { randomPoisson } from 'd3-random';
import { centralRange } from '../../distributions/family';
import { gamma } from '../../distributions/gamma';
import { chiSquareCdf, CLEAR_EVIDENCE, timesLog } from '../../numeric/special';
import { findSeries, seriesOf, summaryOfMoments, type Summary } from '../../numeric/summary';
import type { Step } from '../../protocol/plot';
import { centralInterval } from '../interval';
import type { FittedGroup, Model, Options } from '../model';
import { estimatesPlot } from '../plots/groups';
import { hasCounts } from '../suits';
import type { Note } from '../../protocol/result';
import { brief } from '../../report/round';
import { INDEPENDENT } from '../series';
import { tex } from '../../report/tex';
import { UPDATING, weightHint } from './options';
import { INFERRED } from '../../inference/infer';
import { withProbability } from './probability';
import { updatePlot, type Update } from '../plots/update';

interface RateOptions extends Options {
  priorShape: number;
  priorRate: number;
  exposure?: number;
}

export const bayesRate: Model<RateOptions> = {
  id: 'bayes-rate',
  title: 'Bayesian rate',
  description: 'A Poisson rate from counts, with a gamma prior',
  intervals: 'credible',
  roles: [
    { name: 'x', label: 'Counts', accepts: 'count' },
    {
      name: 'exposure',
      label: 'Exposure',
      holds: 'The time or size over which each count was taken',
      accepts: 'positive',
      absent: 'allowed',
    },
  ],
  options: [
    {
      name: 'priorShape',
      label: 'Prior shape',
      help: "The events that the prior is worth; the default, with a prior rate of 0, is Jeffreys' prior.",
      kind: 'number',
      above: 0,
      default: 0.5,
    },
    {
      name: 'priorRate',
      label: 'Prior rate',
      help: 'The exposure that the prior is worth.',
      kind: 'number',
      atLeast: 0,
      default: 0,
    },
    {
      name: 'exposure',
      label: 'Exposure of each row',
      help: 'The time or size over which each count was taken; it multiplies an exposure column.',
      kind: 'number',
      above: 0,
      advanced: true,
    },
    {
      ...INDEPENDENT,
      label: 'Independent events',
      help: 'True takes the counts as Poisson, however much they vary. By default, clearly more variation widens the posterior.',
    },
    ...UPDATING,
  ],
  quantities: {
    probability: INFERRED.probability,
    rate: { label: 'Rate' },
    events: { label: 'Events' },
    dispersion: { label: 'Variance over that of Poisson counts' },
    exposure: { label: 'Total exposure' },
  },
  takesSummary: ['n', 'mean'],
  needs: 'moments',
  comoments: true,
  suits: hasCounts,

  fit(summary, options) {
    const { shape, rate } = posteriorOf(summary, options);
    const dispersion = dispersionOf(summary);
    const interval = centralInterval(gamma.at([shape, 1 / rate]), options.level, 'gamma posterior');
    const estimates = { rate: { value: shape / rate, se: Math.sqrt(shape) / rate, interval } };
    const fit = {
      n: summary.n,
      estimates,
      statistics: { ...totalsOf(summary, options), ...(dispersion > 1 && { dispersion }) },
      notes: [noteOnDispersion(dispersion, options)],
    };
    return withProbability(fit, { marginals: { rate: gamma.at([shape, 1 / rate]) } }, options.probability);
  },

  plots({ summary, options }) {
    const { priorShape, priorRate } = options;
    const { events, exposure, shape, rate } = posteriorOf(summary, options);
    const update: Update = {
      parameter: `Rate of ${seriesOf(summary, 'x').name}`,
      prior: priorRate > 0 ? gamma.at([priorShape, 1 / priorRate]) : (r) => timesLog(priorShape - 1, r),
      likelihood: {
        logHeight: (r) => timesLog(events, r) - r * exposure,
        peak: events / exposure,
        range: centralRange(gamma.at([events + 1, 1 / exposure]), 0.999),
      },
      posterior: gamma.at([shape, 1 / rate]),
      support: [0, Infinity],
    };
    return [updatePlot(update, options.level)];
  },

  groupPlots: (groups) => [estimatesPlot(groups, 'rate')],
  working,

  hints(summary, options) {
    const { events, exposure } = totalsOf(summary, options);
    return {
      priorShape: weightHint(events + 1),
      priorRate: { slider: { min: exposure / (100 * summary.n), max: 10 * exposure, log: true } },
    };
  },

  experiment({
    summary,
    fit: {
      estimates: { rate },
      statistics,
    },
  }) {
    const exposure = statistics.exposure / summary.n;
    const draw = (n: number, random: () => number): Summary =>
      summaryOfMoments(n, randomPoisson.source(random)(rate.value * exposure * n)() / n, 0);
    return { truth: { rate: rate.value }, draw, options: { exposure } };
  },

  nextPrior({ summary, options }) {
    const { shape, rate } = posteriorOf(summary, options);
    return { priorShape: shape, priorRate: rate };
  },
};

function totalsOf(summary: Summary, { exposure = 1 }: Partial<RateOptions>): Record<'events' | 'exposure', number> {
  return {
    events: seriesOf(summary, 'x').sum,
    exposure: exposure * (findSeries(summary, 'exposure')?.sum ?? summary.n),
  };
}

/** Fewer events say too little about their variance. */
const FEWEST_EVENTS = 10;

/** How many times as much as Poisson counts these vary about one rate, if that is clearly so at 0.5%, and else 1. */
function dispersionOf(summary: Summary): number {
  const { n, sum: events, squares, values } = seriesOf(summary, 'x');
  const t = findSeries(summary, 'exposure');
  const rate = events / (t?.sum ?? n);
  const products =
    t &&
    (summary.comoments?.[0][1] ?? values.reduce((total, count, row) => total + count * (t.values[row] - t.mean), 0));
  const residuals = squares + (t ? rate * (rate * t.squares - 2 * (products ?? 0)) : 0);
  // Unequal exposures are worth fewer rows, and the fitted rate follows the long ones.
  const rows = t ? n / (1 + t.squares / (n * t.mean ** 2)) : n;
  const dispersion = residuals / (events * (1 - 1 / rows));
  return events >= FEWEST_EVENTS &&
    dispersion > 1.1 &&
    rows > 1.5 &&
    chiSquareCdf(dispersion * (rows - 1), rows - 1, 'upper') < CLEAR_EVIDENCE
    ? dispersion
    : 1;
}

function noteOnDispersion(dispersion: number, { independent }: RateOptions): Note {
  if (dispersion === 1) return { code: 'errors', message: 'The posterior assumes Poisson counts.' };
  const excess = `vary ${brief(dispersion, 2)} times as much as Poisson counts would`;
  return independent
    ? {
        code: 'errors',
        message: `The posterior assumes Poisson counts, as asked, but these ${excess}.`,
        warning: true,
        fixes: [{ label: 'Allow for that', options: { independent: null } }],
      }
    : {
        code: 'errors',
        message: `The counts ${excess}, so the events and the exposure count for that much less.`,
        fixes: [{ label: 'Use the textbook posterior', options: { independent: true } }],
      };
}

/** A Gamma(a, b) prior and k events in an exposure of t give Gamma(a + k, b + t). */
function posteriorOf(summary: Summary, options: RateOptions): Record<'events' | 'exposure' | 'shape' | 'rate', number> {
  const totals = totalsOf(summary, options);
  const dispersion = options.independent ? 1 : dispersionOf(summary);
  const [events, exposure] = [totals.events / dispersion, totals.exposure / dispersion];
  return { events, exposure, shape: options.priorShape + events, rate: options.priorRate + exposure };
}

function working({ summary, options }: FittedGroup<RateOptions>): Step[] {
  const { priorShape, priorRate } = options;
  const { events, exposure, shape, rate } = posteriorOf(summary, options);
  return [
    { title: 'Prior', tex: tex`\lambda \sim \mathrm{Gamma}(a, b) = \mathrm{Gamma}(${priorShape}, ${priorRate})` },
    {
      title: 'Likelihood',
      tex: tex`L(\lambda) \propto \lambda^k e^{-\lambda t},\quad k = ${events},\quad t = ${exposure}`,
    },
    { title: 'Posterior', tex: tex`\mathrm{Gamma}(a + k, b + t) = \mathrm{Gamma}(${shape}, ${rate})` },
    { title: 'Its mean', tex: tex`\frac{a + k}{b + t} = \frac{${shape}}{${rate}} = ${shape / rate}` },
  ];
}
