import { bisectRight, range } from 'd3-array';
import { isSkewed } from '../../numeric/bins';
import { sorted } from '../../numeric/quantile';
import { seriesOf, type Series } from '../../numeric/summary';
import type { Line, Mark, Plot, View } from '../../protocol/plot';
import type { FittedGroup } from '../model';
import { axisOf, spaced, traced } from '../plots/graph';
import { histogramPlot, type Overlay } from '../plots/histogram';
import { likelihoodPlots } from '../plots/likelihood';
import { qqPlot } from '../plots/qq';
import type { Distribution } from '../../distributions/family';
import type { DistributionOptions, DistributionState, FamilyFit } from './fit';
import { labelOf } from './labels';

type Group = FittedGroup<DistributionOptions, DistributionState>;

/** The most steps of a drawn CDF. */
const MOST_STEPS = 400;
const MOST_UNIT_BARS = 60;

export function distributionPlots(group: Group, view: View): Plot[] {
  const { summary, state, ranking } = group;
  const { family } = state;
  const x = seriesOf(summary, 'x');
  const best = ranking[0].state ?? state;
  const overlays = [
    overlayOf(state, ranking.length > 1 && best === state),
    ...(best === state ? [] : [overlayOf(best, true)]),
  ];
  const { quantile } = fittedDistribution(state);
  const drawnQuantile =
    family.support === 'counts' ? (p: number): number => Math.max(Math.ceil(quantile(p)), 0) : quantile;
  // Wider bars would sit half a count to the right of the probabilities.
  const hasUnitBars = family.support === 'counts' && x.max - x.min < MOST_UNIT_BARS;
  const bins = view.bins ?? (hasUnitBars ? MOST_UNIT_BARS : undefined);
  return [
    histogramPlot(summary, { ...view, bins }, 'Histogram and fitted distribution', overlays),
    cdfPlot(group, view),
    qqPlot(summary, drawnQuantile, labelOf(family.id)),
    ...likelihoodPlots(state.inference, view),
  ];
}

function overlayOf(fitted: FamilyFit, isBest: boolean): Overlay {
  const { id, support } = fitted.family;
  const { logDensity } = fittedDistribution(fitted);
  const isOutside = (x: number): boolean => (support !== 'real' && x < 0) || (support === 'unit' && x > 1);
  return {
    label: labelOf(id) + (isBest ? ' (best)' : ''),
    density: (x) => (isOutside(x) ? NaN : Math.exp(logDensity(x))),
    counts: support === 'counts',
  };
}

function cdfPlot({ summary, options, fit, state }: Group, view: View): Plot {
  const series = seriesOf(summary, 'x');
  const { id, support } = state.family;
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
    { type: 'line', label: labelOf(id), ...fitted },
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

/** A line that rises straight up at each position and runs level between them. */
function staircase(positions: number[], heightAt: (x: number) => number, before: number): Pick<Line, 'x' | 'y'> {
  const heights = positions.map((x) => heightAt(x));
  return {
    x: positions.flatMap((x) => [x, x]),
    y: heights.flatMap((height, i) => [i > 0 ? heights[i - 1] : before, height]),
  };
}

function fittedDistribution({ distributionAt, estimation, origin }: FamilyFit): Distribution {
  const { logDensity, cdf, quantile } = distributionAt(estimation.optimum.theta);
  return {
    logDensity: (x) => logDensity(x - origin),
    cdf: (x, tail) => cdf(x - origin, tail),
    quantile: (p) => quantile(p) + origin,
  };
}
