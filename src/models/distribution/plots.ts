import { isMixture, type Mixture } from '../../distributions/mixture';
import { credibleBand } from '../../inference/surface';
import { percent } from '../../report/round';
import { bisectRight, range } from 'd3-array';
import { isSkewed } from '../../numeric/bins';
import { sorted } from '../../numeric/quantile';
import { seriesOf, type Series } from '../../numeric/summary';
import type { Band, Line, Mark, Plot, View } from '../../protocol/plot';
import type { FittedGroup } from '../model';
import { axisOf, spaced, staircase, traced } from '../plots/graph';
import { histogramPlot, type Overlay } from '../plots/histogram';
import { likelihoodPlots } from '../plots/likelihood';
import { qqPlot } from '../plots/qq';
import type { Distribution } from '../../distributions/family';
import type { DistributionState } from './infer';
import type { DistributionOptions } from './options';
import { survivalPlots } from './survival-plots';
import { labelOf } from './labels';

type Group = FittedGroup<DistributionOptions, DistributionState>;

/** The most steps of a drawn CDF. */
const MOST_STEPS = 400;
const MOST_UNIT_BARS = 60;

export function distributionPlots(group: Group, view: View): Plot[] {
  const { state, ranking } = group;
  const { family, data, inference } = state;
  const { summary } = data;
  const x = seriesOf(summary, 'x');
  const label = isMixture(family) ? 'Mixture' : labelOf(family.id);
  const fitted = fittedDistribution(state);
  const bandOf = (positions: number[], heightOf: (distribution: Distribution, x: number) => number): Band[] => {
    const heights = (theta: number[]): number[] => {
      const distribution = fittedDistribution(state, theta);
      return positions.map((at) => heightOf(distribution, at) || 0);
    };
    const edges = inference.posterior && credibleBand(inference.posterior, heights, inference.estimator.level);
    return edges
      ? [{ type: 'band', label: `${percent(inference.estimator.level)} credible band`, x: positions, ...edges }]
      : [];
  };
  if (data.censored)
    return [
      ...survivalPlots(state, fitted, label, (positions) => bandOf(positions, ({ cdf }, at) => cdf(at, 'upper'))),
      ...likelihoodPlots(inference, view),
    ];

  const best = ranking[0].state ?? state;
  const overlays = [
    {
      ...overlayOf(state, label + (ranking.length > 1 && best === state ? ' (best)' : '')),
      band: (positions: number[]) => bandOf(positions, ({ logDensity }, at) => Math.exp(logDensity(at))),
    },
    ...(best === state ? [] : [overlayOf(best, `${labelOf(best.family.id)} (best)`)]),
    ...componentOverlays(state),
  ];
  const quantile =
    family.support === 'counts' ? (p: number): number => Math.max(Math.ceil(fitted.quantile(p)), 0) : fitted.quantile;
  // Wider bars would sit half a count to the right of the probabilities.
  const hasUnitBars = family.support === 'counts' && x.max - x.min < MOST_UNIT_BARS;
  const bins =
    view.bins ??
    (hasUnitBars ? MOST_UNIT_BARS : family.hasFeatures ? Math.min(Math.max(1.5 * Math.sqrt(x.n), 15), 100) : undefined);
  const histogram = histogramPlot(
    summary,
    { logAxis: family.domain && false, ...view, bins },
    'Histogram and fitted distribution',
    overlays,
  );
  return [
    { ...histogram, setsRange: true },
    cdfPlot({ ...group, summary }, label, view),
    qqPlot(summary, quantile, label),
    ...likelihoodPlots(inference, view),
  ];
}

function overlayOf(fitted: DistributionState, label: string): Overlay {
  const { support } = fitted.family;
  const { logDensity } = fittedDistribution(fitted);
  const isOutside = (x: number): boolean => (support !== 'real' && x < 0) || (support === 'unit' && x > 1);
  return { label, density: (x) => (isOutside(x) ? NaN : Math.exp(logDensity(x)) || NaN), counts: support === 'counts' };
}

/** Each component of a mixture, at its weight within the window. */
function componentOverlays(state: DistributionState): Overlay[] {
  const { family, origin, valuesAt, distributionAt } = state;
  const theta = pointOf(state);
  const [whole, seen] = [distributionAt(theta), overlayOf(state, '')];
  return (isMixture(family) ? family.componentsAt(valuesAt(theta)) : []).map(({ weight, values }, k) => {
    const { logDensity } = (family as Mixture).base.at(values);
    return {
      ...seen,
      label: `Component ${k + 1}`,
      density: (x) => seen.density(x) * weight * Math.exp(logDensity(x - origin) - whole.logDensity(x - origin)),
    };
  });
}

function cdfPlot({ summary, options, fit, state }: Group, label: string, view: View): Plot {
  const series = seriesOf(summary, 'x');
  const { support } = state.family;
  const { cdf } = fittedDistribution(state);
  const { min, max } = series;
  const log = support !== 'counts' && min > 0 && min < max && (view.logAxis ?? isSkewed(series));
  const observed = observedCdf(series);
  const positions = [...new Set([...spaced([min, max], 161, log), ...observed.x])].sort((a, b) => a - b);
  const fitted =
    support === 'counts'
      ? staircase([...new Set(positions.map(Math.round))], cdf, min > 0 ? cdf(min - 1) : 0)
      : traced(cdf, positions);

  const marks: Mark[] = [
    { type: 'line', label: 'Data', tone: 'data', ...observed },
    { type: 'line', label, ...fitted },
  ];
  const asked: [string, number | undefined][] = [
    [`a = ${options.above}`, options.above],
    [`Percentile ${options.percentile}`, fit.estimates.percentile?.value],
  ];
  asked.forEach(([label, at], i) => {
    if (at !== undefined && (at > 0 || !log)) marks.push({ type: 'rule', axis: 'x', at, label, tone: i + 1 });
  });
  return {
    id: 'cdf',
    title: 'Cumulative distribution',
    size: 'half',
    x: { ...axisOf(series), log },
    y: { title: 'Share at or below', domain: [0, 1] },
    marks,
  };
}

function observedCdf({ values, n }: Series): Pick<Line, 'x' | 'y'> {
  const ascending = sorted(values);
  const count = Math.min(n, MOST_STEPS);
  const steps = new Set(range(count).map((i) => ascending[Math.round((i * (n - 1)) / Math.max(count - 1, 1))]));
  return staircase([...steps], (x) => bisectRight(ascending, x) / n, 0);
}

/** The maximum of the likelihood, or the centre of the posterior. */
function pointOf({ inference: { posterior, estimator } }: DistributionState): number[] {
  return posterior?.centre ?? estimator.estimation.optimum.theta;
}

/** Of the values that could be seen. */
function fittedDistribution(state: DistributionState, theta: number[] = pointOf(state)): Distribution {
  const { origin } = state;
  const { logDensity, cdf, quantile } = state.seenAt(theta);
  return {
    logDensity: (x) => logDensity(x - origin),
    cdf: (x, tail) => cdf(x - origin, tail),
    quantile: (p) => quantile(p) + origin,
  };
}
