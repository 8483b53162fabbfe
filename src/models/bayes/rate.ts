import { centralRange } from '../../distributions/family';
import { gamma } from '../../distributions/gamma';
import { timesLog } from '../../numeric/special';
import { findSeries, seriesOf, type Summary } from '../../numeric/summary';
import type { Step } from '../../protocol/plot';
import { centralInterval } from '../interval';
import type { FittedGroup, Model, Options } from '../model';
import { estimatesPlot } from '../plots/groups';
import { hasCounts } from '../suits';
import { tex } from '../../report/tex';
import { UPDATING, weightHint } from './options';
import { updatePlot, type Update } from './update-plot';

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
    { name: 'exposure', label: 'Exposure', accepts: 'positive', absent: 'allowed' },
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
    ...UPDATING,
  ],
  quantities: { rate: { label: 'Rate' }, events: { label: 'Events' }, exposure: { label: 'Total exposure' } },
  takesSummary: ['n', 'mean'],
  needs: 'moments',
  suits: hasCounts,

  fit(summary, options) {
    const { events, exposure, shape, rate } = posteriorOf(summary, options);
    const interval = centralInterval(gamma.at([shape, 1 / rate]), options.level, 'gamma posterior');
    const estimates = { rate: { value: shape / rate, se: Math.sqrt(shape) / rate, interval } };
    return { n: summary.n, estimates, statistics: { events, exposure }, notes: [] };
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

/** A Gamma(a, b) prior and k events in an exposure of t give Gamma(a + k, b + t). */
function posteriorOf(summary: Summary, options: RateOptions): Record<'events' | 'exposure' | 'shape' | 'rate', number> {
  const { events, exposure } = totalsOf(summary, options);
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
