import type { Vector } from '../../numeric/curvature';
import type { Series } from '../../numeric/summary';
import type { Range } from '../../protocol/declaration';
import type { Plot, View } from '../../protocol/plot';
import { contourPlot } from '../plots/contours';
import { spaced, traced } from '../plots/curve';
import type { Family } from './family';
import { coordinateInterval, roughError } from './intervals';
import { likelihoodOf, peakOf, type Likelihood, type Peak } from './likelihood';
import { labelOf } from './quantities';
import { FOR_PLOTS, sampleOf } from './sample';

interface ParameterAxis {
  title: string;
  domain: Range;
  best: number;
  /** The point with this parameter moved to a position on the axis. */
  place: (point: Vector, position: number) => Vector;
}

/** The likelihood's contours over two parameters, or its curve where the family has one. */
export function likelihoodPlots(family: Family, series: Series, view: View): Plot[] {
  const likelihood = likelihoodOf(family, sampleOf(series, FOR_PLOTS));
  const peak = peakOf(likelihood);
  if (!peak) return [];
  const logHeight = (point: Vector): number => series.n * (likelihood.height(point) - peak.height);
  const names = family.parameters.map(({ name }) => name);
  if (names.length === 1) {
    const { title, domain, best, place } = axisFor(likelihood, peak, 0);
    const curve = traced((position) => Math.exp(logHeight(place(peak.point, position))), spaced(domain));
    const marks: Plot['marks'] = [
      { type: 'line', ...curve },
      { type: 'points', shape: 'cross', x: [best], y: [1] },
    ];
    const y = { title: 'Likelihood / maximum' };
    return [{ id: 'likelihood', title: 'Likelihood', size: 'half', x: { title, domain }, y, marks }];
  }

  const wanted = view.pair?.map((name) => names.indexOf(name)) ?? [];
  const pair = new Set(wanted).size === 2 && !wanted.includes(-1) ? wanted : [0, 1];
  const [x, y] = pair.map((index) => axisFor(likelihood, peak, index));
  const plot = contourPlot({
    title: 'Likelihood',
    x,
    y,
    // Each node is a pass over the sample, and the surface is smooth.
    nodes: 37,
    logHeight: (across, up) => logHeight(y.place(x.place(peak.point, across), up)),
  });
  const held = names.find((_, index) => !pair.includes(index));
  if (held === undefined) return [plot];
  const caption = `With the ${labelOf(held).toLowerCase()} at the best value.`;
  return [{ ...plot, caption, controls: peak.isAtBound ? [] : ['pair'] }];
}

/** A parameter that may be infinite is drawn as its reciprocal, which puts the limit on the axis. */
function axisFor(likelihood: Likelihood, peak: Peak, index: number): ParameterAxis {
  const { name, kind } = likelihood.family.parameters[index];
  const { fromValue, toValue } = likelihood.coordinates[index];
  const drawn = (value: number): number => (kind === 'limit' ? 1 / value : value);
  const best = peak.point[index];
  // A tiny sample's interval can be so wide that the peak would shrink to a dot.
  const furthest = (kind === 'location' ? 8 : 4) * roughError(likelihood, peak, index);
  const [low, high] = coordinateInterval(likelihood, peak, index, 0.998).map((end) =>
    drawn(toValue(Math.min(Math.max(end, best - furthest), best + furthest))),
  );
  return {
    title: kind === 'limit' ? `1 / ${labelOf(name).toLowerCase()}` : labelOf(name),
    domain: [low, high],
    best: drawn(toValue(best)),
    place: (point, position) => point.with(index, fromValue(drawn(position))),
  };
}
