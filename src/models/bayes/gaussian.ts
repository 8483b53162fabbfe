import { centralRange, densityOf, type Distribution } from '../../distributions/family';
import { normal } from '../../distributions/normal';
import { seriesOf, type Summary } from '../../numeric/summary';
import type { Plot, Step, View } from '../../protocol/plot';
import { refuse, type Fit, type Note, type Refusal } from '../../protocol/result';
import { meanVarianceWindow } from '../gaussian/plots';
import { centralInterval } from '../interval';
import type { FittedGroup, Model, Options } from '../model';
import { contourPlot } from '../plots/contours';
import { axisOf } from '../plots/graph';
import { estimatesPlot } from '../plots/groups';
import { histogramPlot } from '../plots/histogram';
import { hasNumbers } from '../suits';
import { tex } from '../../report/tex';
import { meanLikelihood, varianceLikelihood } from './likelihoods';
import {
  logJoint,
  meanMarginal,
  predictiveOf,
  REFERENCE,
  updated,
  varianceMarginal,
  type Belief,
} from './normal-inverse-chi-square';
import { UPDATING, locationHint, PRIOR_MEAN, scaleHint, spreadOf, weightHint } from './options';
import { INFERRED } from '../../inference/infer';
import { withProbability } from './probability';
import { normalSamples } from '../simulation';
import { updatePlot, type Update } from '../plots/update';

const PRIOR = ['priorMean', 'priorCount', 'priorVariance', 'priorDegrees'] as const;
type BothOptions = Options & Partial<Record<(typeof PRIOR)[number], number>>;

const positive = { kind: 'number', above: 0 } as const;

export const bayesGaussian: Model<BothOptions> = {
  id: 'bayes-gaussian',
  title: 'Bayesian mean and variance',
  description: 'Both unknown, with a conjugate prior or none',
  intervals: 'credible',
  roles: [{ name: 'x', label: 'Column' }],
  options: [
    PRIOR_MEAN,
    { name: 'priorCount', label: 'Prior count', help: 'How many observations the prior mean is worth.', ...positive },
    { name: 'priorVariance', label: 'Prior variance', help: 'Your best guess of the variance.', ...positive },
    {
      name: 'priorDegrees',
      label: 'Prior degrees',
      help: 'How many observations the prior variance is worth.',
      ...positive,
    },
    ...UPDATING,
  ],
  quantities: {
    probability: INFERRED.probability,
    mean: { label: 'Mean', unitPower: 1 },
    variance: { label: 'Variance (mode)', unitPower: 2 },
  },
  takesSummary: ['n', 'mean', 'sd'],
  needs: 'moments',
  suits: hasNumbers,
  fit,
  plots,
  groupPlots: (groups) => [estimatesPlot(groups, 'mean')],
  working,
  network: () => [
    { symbol: 'M', known: false },
    { symbol: 'V', known: false },
  ],

  hints(summary) {
    const x = seriesOf(summary, 'x');
    const weight = weightHint(x.n, 1);
    return {
      priorMean: locationHint(x),
      priorCount: weight,
      priorVariance: scaleHint(spreadOf(x) ** 2),
      priorDegrees: weight,
    };
  },

  experiment: ({
    fit: {
      estimates: { mean, variance },
    },
  }) => ({ truth: { mean: mean.value, variance: variance.value }, draw: normalSamples(mean.value, variance.value) }),

  nextPrior({ summary, options }) {
    const { mean, count, degrees, squares } = posteriorOf(summary, options);
    return { priorMean: mean, priorCount: count, priorVariance: squares / degrees, priorDegrees: degrees };
  },
};

function fit(summary: Summary, options: BothOptions): Fit | Refusal {
  const missing = PRIOR.filter((name) => options[name] === undefined);
  const isReference = missing.length === PRIOR.length;
  if (missing.length > 0 && !isReference) {
    const labels = missing.map((name) => name.replace('prior', 'prior ').toLowerCase()).join(', ');
    return refuse('missing-option', `A prior needs all four of its values, or none. Still missing: ${labels}.`);
  }
  const posterior = posteriorOf(summary, options);
  const { mean, count, degrees, squares } = posterior;
  if (!(squares > 0)) {
    return refuse(
      'improper',
      'Without a prior, the posterior needs at least two different values. Give a prior or more data.',
    );
  }
  const se = degrees > 2 ? Math.sqrt(squares / (count * (degrees - 2))) : undefined;
  const notes: Note[] = [];
  if (isReference) notes.push({ code: 'reference-prior', message: 'No prior was given, so this uses p(m, v) ∝ 1/v.' });
  if (se === undefined)
    notes.push({ code: 'no-sd', message: "With so few values the mean's posterior has no finite SD." });
  const estimates = {
    mean: { value: mean, se, interval: centralInterval(meanMarginal(posterior), options.level, 'Student t posterior') },
    variance: {
      value: squares / (degrees + 2),
      interval: centralInterval(varianceMarginal(posterior), options.level, 'inverse-gamma posterior'),
    },
  };
  const marginals = { mean: meanMarginal(posterior), variance: varianceMarginal(posterior) };
  const given = (variance: number): Distribution => normal.at([mean, Math.sqrt(variance / count)]);
  return withProbability({ n: summary.n, estimates, statistics: {}, notes }, { marginals, given }, options.probability);
}

function priorOf({ priorMean = 0, priorCount, priorVariance = 0, priorDegrees = 0 }: BothOptions): Belief {
  if (priorCount === undefined) return REFERENCE;
  return { mean: priorMean, count: priorCount, degrees: priorDegrees, squares: priorDegrees * priorVariance };
}

function posteriorOf(summary: Summary, options: BothOptions): Belief {
  return updated(priorOf(options), seriesOf(summary, 'x'));
}

function plots({ summary, options }: FittedGroup<BothOptions>, view: View): Plot[] {
  const x = seriesOf(summary, 'x');
  const prior = priorOf(options);
  const posterior = updated(prior, x);
  const mode = posterior.squares / (posterior.degrees + 3);

  // Each likelihood is profiled: the other parameter takes its best value.
  const pointLike = meanLikelihood(x.n, x.mean, x.squares / x.n || mode);
  const profile = (m: number): number => (-x.n / 2) * Math.log1p((x.n * (m - x.mean) ** 2) / x.squares);
  const ofMean: Update = {
    parameter: `Mean of ${axisOf(x).title}`,
    prior: prior === REFERENCE ? () => 0 : meanMarginal(prior),
    likelihood: x.squares > 0 ? { ...pointLike, logHeight: profile } : pointLike,
    posterior: meanMarginal(posterior),
  };
  const ofVariance: Update = {
    parameter: `Variance of ${x.name}`,
    prior: prior === REFERENCE ? (v) => -Math.log(v) : varianceMarginal(prior),
    likelihood: varianceLikelihood(x.n, x.squares, mode),
    posterior: varianceMarginal(posterior),
    support: [0, Infinity],
  };
  const weight = posterior.degrees + 3;
  const joint = contourPlot({
    title: 'Joint posterior',
    quantity: 'Posterior',
    ...meanVarianceWindow({ n: weight, mean: posterior.mean, variance: mode }, posterior.mean, mode, posterior.count),
    logHeight: (m, v) => logJoint(posterior, m, v),
  });
  const predictive = predictiveOf(posterior);
  const overlay = { label: 'Next observation', density: densityOf(predictive), range: centralRange(predictive, 0.9) };
  return [
    updatePlot(ofMean, options.level, 'The mean'),
    updatePlot(ofVariance, options.level, 'The variance'),
    joint,
    ...(x.values.length > 0
      ? [{ ...histogramPlot(summary, view, 'Predictive density', [overlay]), size: joint.size }]
      : []),
  ];
}

function working({ summary, options }: FittedGroup<BothOptions>): Step[] {
  const x = seriesOf(summary, 'x');
  const prior = priorOf(options);
  const { mean, count, degrees, squares } = updated(prior, x);
  return [
    {
      title: prior === REFERENCE ? 'Prior, p(m, v) ∝ 1/v' : 'Prior',
      tex: tex`\mu_0 = ${prior.mean},\quad \kappa_0 = ${prior.count},\quad \nu_0 = ${prior.degrees},\quad S_0 = ${prior.squares}`,
    },
    { title: 'Weights', tex: tex`\kappa = \kappa_0 + n = ${count},\quad \nu = \nu_0 + n = ${degrees}` },
    {
      title: 'Centre',
      tex: tex`\mu = \frac{\kappa_0\mu_0 + n\bar x}{\kappa} = \frac{${prior.count} \cdot ${prior.mean} + ${x.n} \cdot ${x.mean}}{${count}} = ${mean}`,
    },
    {
      title: 'Squares',
      tex: tex`S = S_0 + \mathit{SS} + \frac{\kappa_0 n}{\kappa}(\bar x - \mu_0)^2 = ${prior.squares} + ${x.squares} + ${(prior.count * x.n * (x.mean - prior.mean) ** 2) / count} = ${squares}`,
    },
    {
      title: 'Posterior of the mean',
      tex: tex`M \sim \mu + \sqrt{S/\nu\kappa}\; t_\nu = ${mean} + ${Math.sqrt(squares / (degrees * count))}\; t_{${degrees}}`,
    },
    {
      title: 'Mode of the variance',
      tex: tex`\frac{S}{\nu + 2} = \frac{${squares}}{${degrees + 2}} = ${squares / (degrees + 2)}`,
    },
  ];
}
