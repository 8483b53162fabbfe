export type Vector = number[];

/** A smooth function of a few coordinates, scaled like the log-likelihood of one observation. */
export interface Hill {
  height: (point: Vector) => number;
  /** For each coordinate, the distance over which its meaning changes: 1 for a logarithm, Infinity for a location. */
  reach: Vector;
  /** The range of the last coordinate. The others are free. */
  lastRange: [low: number, high: number];
}

/** Along this direction the hill is height + slope·t − bend·t²/2, whatever is done along the other directions. */
export interface Direction {
  axis: Vector;
  slope: number;
  bend: number;
  /** The bend along the axis as it was given. The differences are only as good as this is near 1. */
  givenBend: number;
}

/**
 * The hill's shape at a point, by central differences of `step` times each axis. The axes come back sheared so that
 * the cross terms vanish, which keeps the next differences accurate even along a narrow ridge. An axis takes in only
 * earlier ones, so if only the last moves the last coordinate, that stays true.
 */
export function shapeAt(hill: Hill, point: Vector, height: number, axes: Vector[], step: number): Direction[] {
  // At the end of the range the differences are taken just inside it, and the slopes carried back.
  const last = axes.length - 1;
  const [back, forth] = roomAlong(hill, point, axes[last]);
  const inset = Math.min(Math.max(0, back + 1.01 * step), forth - 1.01 * step);
  const centre = moved(point, axes[last], inset);
  const middle = inset === 0 ? height : hill.height(centre);
  const sides = (axis: Vector): [slope: number, bend: number] => {
    const [ahead, behind] = [step, -step].map((t) => hill.height(moved(centre, axis, t)) - middle);
    return [(ahead - behind) / (2 * step), -(ahead + behind) / (step * step)];
  };

  const own = axes.map(sides);
  const bends = axes.map((_, i) => axes.map(() => own[i][1]));
  for (let i = 0; i <= last; i++) {
    for (let j = 0; j < i; j++) {
      bends[i][j] = bends[j][i] = (sides(moved(axes[i], axes[j], 1))[1] - own[i][1] - own[j][1]) / 2;
    }
  }

  const directions = axes.map((axis, i) => ({
    axis,
    slope: own[i][0] + inset * bends[i][last],
    bend: 0,
    givenBend: own[i][1],
  }));
  directions.forEach((pivot, j) => {
    pivot.bend = bends[j][j];
    if (!(pivot.bend > 0 && pivot.bend < Infinity)) return;
    for (let i = j + 1; i <= last; i++) {
      const share = bends[i][j] / pivot.bend;
      directions[i].axis = moved(directions[i].axis, pivot.axis, -share);
      directions[i].slope -= share * pivot.slope;
      bends[i] = moved(bends[i], bends[j], -share);
    }
  });
  return directions;
}

/** The multiples of an axis that keep the last coordinate in its range. */
export function roomAlong({ lastRange: [low, high] }: Hill, point: Vector, axis: Vector): [number, number] {
  const last = point.length - 1;
  if (axis[last] === 0) return [-Infinity, Infinity];
  return [(low - point[last]) / axis[last], (high - point[last]) / axis[last]];
}

/** point + t·axis. */
export function moved(point: Vector, axis: Vector, t: number): Vector {
  return point.map((coordinate, i) => coordinate + t * axis[i]);
}

export function scaled(axis: Vector, factor: number): Vector {
  return axis.map((coordinate) => factor * coordinate);
}
