import { centralRange } from '../../distributions/family';
import { normal } from '../../distributions/normal';
import { seriesOf, type Summary } from '../../numeric/summary';
import type { Plot, Step } from '../../protocol/plot';
import { centralInterval } from '../interval';
import type { FittedGroup, Model, Options } from '../model';
import { axisOf, spaced } from '../plots/graph';
import { estimatesPlot } from '../plots/groups';
import { hasNumbers } from '../suits';
import { tex } from '../../report/tex';
import { meanLikelihood } from './likelihoods';
import { UPDATING, locationHint, PRIOR_MEAN, scaleHint, spreadOf } from './options';
import { INFERRED } from '../../inference/infer';
import { withProbability } from './probability';
import { normalSamples } from '../simulation';
import { updatePlot } from '../plots/update';

interface MeanOptions extends Options {
  priorMean: number;
  priorSd: number;
  knownVariance: number;
}

export const bayesMean: Model<MeanOptions> = {
  id: 'bayes-mean',
  title: 'Bayesian mean',
  description: 'A normal prior on the mean, with the variance known',
  intervals: 'credible',
  roles: [{ name: 'x', label: 'Column' }],
  options: [
    { ...PRIOR_MEAN, required: true },
    { name: 'priorSd', label: 'Prior SD', help: 'How unsure that guess is.', kind: 'number', above: 0, required: true },
    {
      name: 'knownVariance',
      label: 'Known variance',
      help: 'The variance of one observation.',
      kind: 'number',
      above: 0,
      required: true,
    },
    ...UPDATING,
  ],
  quantities: {
    probability: INFERRED.probability,
    mean: { label: 'Mean', unitPower: 1 },
    alpha: { label: 'Weight of the prior, α', headline: true },
  },
  takesSummary: ['n', 'mean'],
  needs: 'moments',
  suits: hasNumbers,

  fit(summary, options) {
    const { mean, sd, alpha } = posteriorOf(seriesOf(summary, 'x'), options);
    const interval = centralInterval(normal.at([mean, sd]), options.level, 'normal posterior');
    const fit = {
      n: summary.n,
      estimates: { mean: { value: mean, se: sd, interval } },
      statistics: { alpha },
      notes: [],
    };
    return withProbability(fit, { marginals: { mean: normal.at([mean, sd]) } }, options.probability);
  },

  plots({ summary, options }) {
    const x = seriesOf(summary, 'x');
    const { mean, sd } = posteriorOf(x, options);
    const update = {
      parameter: `Mean of ${axisOf(x).title}`,
      prior: normal.at([options.priorMean, options.priorSd]),
      likelihood: meanLikelihood(x.n, x.mean, options.knownVariance),
      posterior: normal.at([mean, sd]),
    };
    return [updatePlot(update, options.level), narrowingPlot(summary, options)];
  },

  groupPlots: (groups) => [estimatesPlot(groups, 'mean')],
  working,
  network: () => [
    { symbol: 'M', known: false },
    { symbol: 'V', known: true },
  ],

  hints(summary) {
    const x = seriesOf(summary, 'x');
    return { priorMean: locationHint(x), priorSd: scaleHint(spreadOf(x)), knownVariance: scaleHint(spreadOf(x) ** 2) };
  },

  experiment: ({
    fit: {
      estimates: { mean },
    },
    options,
  }) => ({ truth: { mean: mean.value }, draw: normalSamples(mean.value, options.knownVariance) }),

  nextPrior({ summary, options }) {
    const { mean, sd } = posteriorOf(seriesOf(summary, 'x'), options);
    return { priorMean: mean, priorSd: sd };
  },
};

/** With α = 1/(1 + nσ²/v), the posterior is normal with mean (1 − α)x̄ + αm₀ and variance ασ². */
function posteriorOf(x: { n: number; mean: number }, options: MeanOptions): Record<'mean' | 'sd' | 'alpha', number> {
  const { priorMean, priorSd, knownVariance } = options;
  const odds = (x.n * priorSd ** 2) / knownVariance;
  const alpha = 1 / (1 + odds);
  const sd = 1 / Math.hypot(1 / priorSd, Math.sqrt(x.n / knownVariance));
  return { mean: x.mean / (1 + 1 / odds) + alpha * priorMean, sd, alpha };
}

/** The posterior after the first k observations; where they were not all kept, after k with the sample's mean. */
function narrowingPlot(summary: Summary, options: MeanOptions): Plot {
  const x = seriesOf(summary, 'x');
  const complete = x.values.length === x.n;
  const log = x.n > 300;
  const counts = [...new Set(spaced([log ? 1 : 0, x.n], 151, log).map(Math.round))];
  let [row, sum] = [0, 0];
  const posteriors = counts.map((n) => {
    while (complete && row < n) sum += x.values[row++] - x.mean;
    return posteriorOf({ n, mean: x.mean + (sum / n || 0) }, options);
  });
  const standard = centralRange(normal.at([0, 1]), options.level);
  const [low, high] = standard.map((z) => posteriors.map(({ mean, sd }) => mean + z * sd));
  return {
    id: 'narrowing',
    title: 'The posterior as observations arrive',
    caption: complete ? undefined : 'Drawn as if every stretch of the data had the mean of the whole.',
    size: 'full',
    x: { title: 'Observations used', log, domain: [counts[0], x.n] },
    y: { title: `Mean of ${axisOf(x).title}` },
    marks: [
      { type: 'band', label: 'Credible interval', x: counts, low, high },
      { type: 'line', label: 'Posterior mean', x: counts, y: posteriors.map(({ mean }) => mean) },
    ],
  };
}

function working({ summary, options }: FittedGroup<MeanOptions>): Step[] {
  const x = seriesOf(summary, 'x');
  const { priorMean, priorSd, knownVariance } = options;
  const { mean, sd, alpha } = posteriorOf(x, options);
  return [
    { title: 'Prior', tex: tex`M \sim \mathcal N(m_0, \sigma^2) = \mathcal N(${priorMean}, ${priorSd}^2)` },
    {
      title: 'Weight of the prior',
      tex: tex`\alpha = \frac{1}{1 + n\sigma^2/v} = \frac{1}{1 + ${x.n} \cdot ${priorSd}^2 / ${knownVariance}} = ${alpha}`,
    },
    {
      title: 'Posterior mean',
      tex: tex`(1 - \alpha)\bar x + \alpha m_0 = ${1 - alpha} \cdot ${x.mean} + ${alpha} \cdot ${priorMean} = ${mean}`,
    },
    { title: 'Posterior SD', tex: tex`\sqrt{\alpha\sigma^2} = \sqrt{${alpha} \cdot ${priorSd}^2} = ${sd}` },
  ];
}
