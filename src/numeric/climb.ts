import { moved, roomAlong, scaled, shapeAt, type Direction, type Hill, type Vector } from './curvature';

export interface Summit {
  point: Vector;
  height: number;
  /** Directions along which the hill bends by about 1, which suit a later climb nearby. */
  axes: Vector[];
  isReached: boolean;
}

/** For the differences, in axes. */
const STEP = 1e-4;
const MOST_ROUNDS = 100;
const ROUNDS_TO_SETTLE = 20;
/** The most that an axis grows or shrinks in one round. */
const RESCALE = 30;

/**
 * The top of a hill within the span of the axes, by Newton's method with halving of steps that do not gain.
 * It ends with the first step shorter than `tolerance` axes, whose own error is about the square of that.
 */
export function climb(hill: Hill, start: Vector, firstAxes: Vector[], tolerance: number = 1e-4): Summit {
  let axes = firstAxes;
  let point = withinRange(hill, start);
  let height = hill.height(point);
  if (axes.length === 0) return { point, height, axes, isReached: true };

  for (let round = 0; round < MOST_ROUNDS && Number.isFinite(height); round++) {
    // Far down the hill the heights are large, and so is their rounding.
    const step = Math.min(STEP * Math.sqrt(Math.max(Math.abs(height) / 100, 1)), 0.1);
    const directions = shapeAt(hill, point, height, axes, step);
    const areTooLong = directions.map(({ givenBend }) => !(Math.abs(givenBend) < 2 * RESCALE ** 2));
    if (areTooLong.includes(true)) {
      axes = axes.map((axis, i) => (areTooLong[i] ? scaled(axis, 1 / RESCALE) : axis));
      continue;
    }
    const lengths = directions.map((direction) => naturalLength(hill, direction));
    axes = directions.map(({ axis }, i) => scaled(axis, lengths[i]));
    // A bend is mostly rounding if its axis was far too short, or cut across a narrow ridge.
    const isUnsettled = directions.some(
      ({ bend, givenBend }, i) => lengths[i] > 10 || givenBend > 1000 * Math.abs(bend),
    );
    if (isUnsettled && round < ROUNDS_TO_SETTLE) continue;

    const { move, length } = newtonMove(hill, point, directions);
    // A start that is already the top, as a closed form is, keeps all its digits.
    if (length < 1e-7) return { point, height, axes, isReached: true };

    for (let share = Math.min(1, 2 * withinReach(hill, move)); ; share /= 2) {
      const next = withinRange(hill, moved(point, move, share));
      const nextHeight = hill.height(next);
      // The gain of a very short step can be lost in rounding.
      const isLast = length < tolerance && nextHeight > height - 1e-10;
      if (isLast) return { point: next, height: nextHeight, axes, isReached: true };
      if (nextHeight > height) {
        [point, height] = [next, nextHeight];
        break;
      }
      if (!(share * length > 1e-7)) return { point, height, axes, isReached: length < 1e-2 };
    }
  }
  return { point, height, axes, isReached: false };
}

/** Where the hill bends the wrong way, the size of the bend still gives a step uphill. */
function newtonMove(hill: Hill, point: Vector, directions: Direction[]): { move: Vector; length: number } {
  let move = scaled(point, 0);
  let length = 0;
  for (const direction of directions) {
    const [back, forth] = roomAlong(hill, point, direction.axis);
    const t = Math.min(Math.max(direction.slope / Math.max(Math.abs(direction.bend), 1e-8), back), forth);
    move = moved(move, direction.axis, t);
    length = Math.hypot(length, t / naturalLength(hill, direction));
  }
  return { move, length };
}

function naturalLength(hill: Hill, { axis, bend }: Direction): number {
  return Math.min(1 / Math.sqrt(Math.abs(bend)), RESCALE, withinReach(hill, axis));
}

/** The largest multiple of an axis that moves no coordinate beyond its reach. */
function withinReach({ reach }: Hill, axis: Vector): number {
  return Math.min(...axis.map((coordinate, i) => reach[i] / Math.abs(coordinate)));
}

/** A step to an end of the range lands exactly on it, although its sum may round to either side. */
function withinRange({ lastRange: [low, high] }: Hill, point: Vector): Vector {
  const last = point[point.length - 1];
  const snap = 1e-15;
  return point.with(-1, last < low + snap ? low : last > high - snap ? high : last);
}
