import { inverseGamma } from '../../distributions/inverse-gamma';
import { seriesOf, type Summary } from '../../numeric/summary';
import type { Step } from '../../protocol/plot';
import { squaresAbout } from '../gaussian/fit';
import { centralInterval } from '../interval';
import type { FittedGroup, Model, Options } from '../model';
import { estimatesPlot } from '../plots/groups';
import { hasNumbers } from '../suits';
import { tex } from '../../report/tex';
import { varianceLikelihood } from './likelihoods';
import { UPDATING, locationHint, scaleHint, spreadOf, weightHint } from './options';
import { INFERRED } from '../../inference/infer';
import { withProbability } from './probability';
import { normalSamples } from '../simulation';
import { updatePlot, type Update } from '../plots/update';

interface VarianceOptions extends Options {
  knownMean: number;
  priorScale: number;
  priorShape: number;
}

export const bayesVariance: Model<VarianceOptions> = {
  id: 'bayes-variance',
  title: 'Bayesian variance',
  description: 'An inverse-gamma prior on the variance, with the mean known',
  intervals: 'credible',
  roles: [{ name: 'x', label: 'Column' }],
  options: [
    { name: 'knownMean', label: 'Known mean', help: 'The true mean.', kind: 'number', required: true },
    {
      name: 'priorScale',
      label: 'Prior scale',
      help: 'v₀ in the prior InvGamma(shape, v₀/2), in units of variance.',
      kind: 'number',
      above: 0,
      required: true,
    },
    {
      name: 'priorShape',
      label: 'Prior shape',
      help: 'The prior weighs as much as twice this many observations; 1 is the inverse exponential.',
      kind: 'number',
      above: 0,
      default: 1,
    },
    ...UPDATING,
  ],
  quantities: {
    probability: INFERRED.probability,
    variance: { label: 'Variance (mode)', unitPower: 2 },
    posteriorScale: { label: 'Posterior scale', unitPower: 2 },
    posteriorMean: { label: 'Posterior mean', unitPower: 2, headline: true },
    maximumLikelihood: { label: 'Maximum likelihood', unitPower: 2, headline: true },
  },
  takesSummary: ['n', 'mean', 'sd'],
  needs: 'moments',
  suits: hasNumbers,

  fit(summary, options) {
    const { squares, shape, scale, mode } = posteriorOf(summary, options);
    const interval = centralInterval(inverseGamma(shape, scale / 2), options.level, 'inverse-gamma posterior');
    const hasMean = shape > 1;
    const fit = {
      n: summary.n,
      estimates: { variance: { value: mode, interval } },
      statistics: {
        posteriorScale: scale,
        ...(hasMean && { posteriorMean: scale / (2 * (shape - 1)) }),
        maximumLikelihood: squares / summary.n,
      },
      notes: hasMean ? [] : [{ code: 'no-mean', message: "The posterior's tail is so heavy that it has no mean." }],
    };
    return withProbability(fit, { marginals: { variance: inverseGamma(shape, scale / 2) } }, options.probability);
  },

  plots({ summary, options }) {
    const { squares, shape, scale, mode } = posteriorOf(summary, options);
    const update: Update = {
      parameter: `Variance of ${seriesOf(summary, 'x').name}`,
      prior: inverseGamma(options.priorShape, options.priorScale / 2),
      likelihood: varianceLikelihood(summary.n, squares, mode),
      posterior: inverseGamma(shape, scale / 2),
      support: [0, Infinity],
    };
    return [updatePlot(update, options.level)];
  },

  groupPlots: (groups) => [estimatesPlot(groups, 'variance')],
  working,
  network: () => [
    { symbol: 'M', known: true },
    { symbol: 'V', known: false },
  ],

  hints(summary) {
    const x = seriesOf(summary, 'x');
    return { knownMean: locationHint(x), priorScale: scaleHint(spreadOf(x) ** 2), priorShape: weightHint(x.n) };
  },

  experiment: ({
    fit: {
      estimates: {
        variance: { value },
      },
    },
    options,
  }) => ({ truth: { variance: value, maximumLikelihood: value }, draw: normalSamples(options.knownMean, value) }),

  nextPrior({ summary, options }) {
    const { shape, scale } = posteriorOf(summary, options);
    return { priorShape: shape, priorScale: scale };
  },
};

/** The posterior is InvGamma(a + n/2, (v₀ + SS₀)/2), with SS₀ taken about the known mean. */
function posteriorOf(
  summary: Summary,
  options: VarianceOptions,
): Record<'squares' | 'shape' | 'scale' | 'mode', number> {
  const squares = squaresAbout(seriesOf(summary, 'x'), options.knownMean);
  const shape = options.priorShape + summary.n / 2;
  const scale = options.priorScale + squares;
  return { squares, shape, scale, mode: scale / (2 * (shape + 1)) };
}

function working({ summary, options }: FittedGroup<VarianceOptions>): Step[] {
  const { knownMean, priorScale, priorShape } = options;
  const { squares, shape, scale, mode } = posteriorOf(summary, options);
  return [
    {
      title: 'Prior',
      tex: tex`V \sim \mathrm{InvGamma}(a, v_0/2) = \mathrm{InvGamma}(${priorShape}, ${priorScale / 2})`,
    },
    { title: 'Squares about the known mean', tex: tex`\mathit{SS}_0 = \sum_i (x_i - ${knownMean})^2 = ${squares}` },
    {
      title: 'Posterior',
      tex: tex`\mathrm{InvGamma}\Bigl(a + \frac n2, \frac{v_0 + \mathit{SS}_0}{2}\Bigr) = \mathrm{InvGamma}(${shape}, ${scale / 2})`,
    },
    {
      title: 'Its mode',
      tex: tex`\frac{v_0 + \mathit{SS}_0}{n + 2a + 2} = \frac{${priorScale} + ${squares}}{${summary.n} + ${2 * priorShape + 2}} = ${mode}`,
    },
  ];
}
