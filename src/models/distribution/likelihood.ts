import { greatest } from 'd3-array';
import { climb } from '../../numeric/climb';
import { scaled, shapeAt, type Hill, type Vector } from '../../numeric/curvature';
import type { Family, Member, Parameter } from './family';
import { average, transformed, type Sample } from './sample';

/**
 * A family's mean log-likelihood on a sample, over coordinates in which it is nearly quadratic whatever the units:
 * a location less the origin, the logarithm of a scale or a shape, and ln(1 + 1/ν) for a ν that may be infinite.
 */
export interface Likelihood extends Hill {
  family: Family;
  sample: Sample;
  /** Taken from the values and the location alike, so that a large offset costs no digits. */
  origin: number;
  coordinates: Coordinate[];
  /** The distribution of x − origin at a point. */
  memberAt: (point: Vector) => Member;
}

export interface Coordinate {
  fromValue: (value: number) => number;
  toValue: (coordinate: number) => number;
  /** |d value / d coordinate| at a value. */
  stretch: (value: number) => number;
  range: [low: number, high: number];
}

/** The maximum of a likelihood. */
export interface Peak {
  point: Vector;
  height: number;
  /** Whether the last parameter is at an end of its range. */
  isAtBound: boolean;
  /**
   * Independent directions, each one standard error long, so that the covariance is Σ axis·axisᵀ. A parameter at
   * a bound has none, and there are none at all where the top is not rounded.
   */
  errorAxes: Vector[];
  /** Points from which a climb may lead to another summit. */
  rivals: Vector[];
}

export function likelihoodOf(family: Family, sample: Sample): Likelihood {
  const origin = family.support === 'real' ? sample.median : 0;
  const centred = transformed(sample, (x) => x - origin);
  const coordinates = family.parameters.map((parameter) => coordinateOf(parameter, origin));
  const unshifted = family.parameters.map((parameter) => coordinateOf(parameter, 0));
  const memberAt = (point: Vector): Member => family.member(point.map((at, i) => unshifted[i].toValue(at)));
  return {
    family,
    sample,
    origin,
    coordinates,
    memberAt,
    height: (point) => average(centred, memberAt(point).logDensity),
    reach: family.parameters.map(({ kind }) => (kind === 'location' ? Infinity : 1)),
    lastRange: coordinates[coordinates.length - 1].range,
  };
}

/** The highest of the summits that the family's starts lead to, or undefined if none is reached. */
export function peakOf(likelihood: Likelihood): Peak | undefined {
  const { family, sample, coordinates, lastRange } = likelihood;
  const starts = family.starts(sample);
  const points = starts.map((values) => values.map((value, i) => coordinates[i].fromValue(value)));
  if (family.errors) {
    const errors = family.errors(starts[0]).map((error, i) => error / coordinates[i].stretch(starts[0][i]));
    const errorAxes = diagonal(scaled(errors, 1 / Math.sqrt(sample.n)));
    return { point: points[0], height: likelihood.height(points[0]), isAtBound: false, errorAxes, rivals: [] };
  }

  const summits = points.map((point) => climb(likelihood, point, plainAxes(likelihood, point)));
  const summit = greatest(
    summits.filter(({ isReached }) => isReached),
    ({ height }) => height,
  );
  if (!summit) return undefined;
  const { point, height, axes } = summit;
  const isAtBound = lastRange.includes(point[point.length - 1]);
  // A longer step than the climb's, since second differences lose twice the digits that first ones do.
  const directions = shapeAt(likelihood, point, height, isAtBound ? axes.slice(0, -1) : axes, 1e-3);
  const errorAxes = directions.map(({ axis, bend }) => scaled(axis, 1 / Math.sqrt(sample.n * bend)));
  const isRounded = errorAxes.flat().every(Number.isFinite);
  // Two summits come close in height in a small sample; in a large one that would be a coincidence.
  const rivals = points.length > 1 && sample.n < 40 ? points : [];
  return { point, height, isAtBound, errorAxes: isRounded ? errorAxes : [], rivals };
}

/** One axis along each coordinate, of a length that suits a first try: for a location, its scale. */
export function plainAxes({ family }: Likelihood, point: Vector): Vector[] {
  return diagonal(family.parameters.map(({ kind }, i) => (kind === 'location' ? Math.exp(point[i + 1]) : 1)));
}

function coordinateOf(parameter: Parameter, origin: number): Coordinate {
  const range: Coordinate['range'] = [-Infinity, Infinity];
  switch (parameter.kind) {
    case 'location':
      return { fromValue: (value) => value - origin, toValue: (at) => at + origin, stretch: () => 1, range };
    case 'limit':
      return {
        fromValue: (value) => Math.log1p(1 / value),
        toValue: (at) => 1 / Math.expm1(at),
        stretch: (value) => value * (value + 1),
        range: [0, Math.log1p(1 / parameter.least)],
      };
    default:
      return { fromValue: Math.log, toValue: Math.exp, stretch: (value) => value, range };
  }
}

function diagonal(lengths: Vector): Vector[] {
  return lengths.map((length, i) => lengths.map((_, j) => (i === j ? length : 0)));
}
