import type { Inference } from '../../inference/infer';
import { extentOf, surfaceOf } from '../../inference/surface';
import type { Range } from '../../protocol/declaration';
import type { Plot, View } from '../../protocol/plot';
import { contourPlot } from './contours';
import { posteriorPlots } from './posterior';
import { spaced, traced } from './graph';

interface ParameterAxis {
  index: number;
  name: string;
  title: string;
  domain: Range;
  best: number;
  coordinateAt: (position: number) => number;
}

/** The likelihood of two parameters with the others at their best: the pair asked for, or the first two. Of one, its curve. */
export function likelihoodPlots(inference: Inference, view: View): Plot[] {
  const { estimator, posterior, fit } = inference;
  if (posterior) return posteriorPlots(inference, posterior, view);
  const { estimation } = estimator;
  const own = [...estimation.parameters.entries()].filter(
    ([, { name, isInput }]) => !isInput && fit.parameters?.includes(name),
  );
  const axes = own.flatMap(([index, { name, label = name, transform, atInfinity }]): ParameterAxis[] => {
    const extent = extentOf(estimator, index);
    // A parameter that may be infinite is drawn as its reciprocal, which puts the limit on the axis.
    const drawn = (value: number): number => (atInfinity ? 1 / value : value);
    const positionOf = (coordinate: number): number => drawn(transform.toValue(coordinate));
    const coordinateAt = (position: number): number => transform.toCoordinate(drawn(position));
    const [title, best] = [atInfinity ? `1 / ${label}` : label, positionOf(estimation.optimum.theta[index])];
    return extent ? [{ index, name, title, domain: extent.map(positionOf) as Range, best, coordinateAt }] : [];
  });
  const asked = (view.pair ?? []).flatMap((wanted) => axes.filter(({ name }) => name === wanted));
  const drawn = [...new Set([...asked, ...axes])].slice(0, 2);
  const held = drawn.map(({ index }) => index);
  const surface = held.length > 0 && held.length === Math.min(own.length, 2) && surfaceOf(estimation, held);
  if (!surface) return [];

  const logHeight = (...positions: number[]): number =>
    -surface.rise(positions.map((position, i) => drawn[i].coordinateAt(position))) / 2;
  const [x, y] = drawn;
  if (drawn.length === 1) {
    const marks: Plot['marks'] = [
      { type: 'line', ...traced((position) => Math.exp(logHeight(position)), spaced(x.domain)) },
      { type: 'points', shape: 'cross', x: [x.best], y: [1] },
    ];
    return [
      {
        id: 'likelihood',
        title: 'Likelihood',
        size: 'half',
        x: { title: x.title, domain: x.domain },
        y: { title: 'Likelihood / maximum' },
        marks,
      },
    ];
  }
  const nodes = surface.cost === 0 ? 49 : surface.cost <= 200 ? 33 : 25;
  const plot = contourPlot({ title: `Likelihood of ${x.name} and ${y.name}`, x, y, logHeight, nodes });
  const others = own.length > 2 ? 'The other parameters take their best values at each point.' : undefined;
  const caption = surface.isApproximate
    ? 'Drawn from the covariance, which is close to exact with this many rows.'
    : others;
  return [{ ...plot, caption, controls: axes.length > 2 ? ['pair'] : undefined }];
}
