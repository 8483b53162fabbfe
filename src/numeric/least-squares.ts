import { boundedStep, type BoundedStep, type Bounds } from './bounded-step';
import { columnLengths, type RFactor } from './qr';

/** An objective at a point, and near it: value(θ + δ) ≈ value − ‖z‖² + ‖z − Rδ‖². */
export interface Linearised {
  theta: number[];
  /** Infinite where the objective is not defined. */
  value: number;
  factor: RFactor;
}

/** It may move `undamped` parameters to better values, and need not work out the factor above the `ceiling`. */
export type Lineariser = (theta: number[], ceiling?: number) => Linearised;

export interface Descent {
  bounds: Bounds;
  /** Converged once a full step would gain no more than `absolute` plus `relative` times the value. */
  absolute?: number;
  relative?: number;
  iterations: number;
  /** The first step's damping. Leave it out to try a full step first, from a start that is known to be close. */
  damping?: number;
  undamped?: boolean[];
}

export interface Minimum extends Linearised {
  converged: boolean;
  /** What one more full step would gain, and where it would lead. */
  gain: number;
  next: number[];
}

/** The Levenberg–Marquardt method within bounds, with Marquardt's (1963) scaling of the damping. It does not depend on the units of the parameters. */
export function leastSquares(linearise: Lineariser, start: number[], descent: Descent): Minimum {
  const { bounds, absolute = 0, relative = 0, iterations, undamped } = descent;
  let at = linearise(start);
  if (at.value === Infinity) return minimumAt(at, false, { gain: 0, to: at.theta });
  let full = boundedStep(at.factor, at.theta, bounds);
  let scales = columnLengths(at.factor);
  let damping = descent.damping ?? 0;
  let growth = 4;
  const finish = (converged: boolean): Minimum => minimumAt(at, converged, full);

  for (let iteration = 0; ; iteration++) {
    const rounding = roundingOf(at);
    const size = Math.abs(at.value);
    if (full.gain <= absolute + relative * size + rounding ** 2) return finish(true);
    // What rounding, of the parameters and of the sum, can change the value by.
    const noise = 8 * rounding * (Math.sqrt(size) + rounding) + 16 * Number.EPSILON * size;
    if (iteration >= iterations || damping > STALLED) return finish(full.gain <= noise + NEGLIGIBLE * size);

    const weights = scales.map((scale, j) => (undamped?.[j] ? 0 : Math.sqrt(damping) * scale));
    const step = damping > 0 ? boundedStep(at.factor, at.theta, bounds, weights) : full;
    const trial = linearise(step.to, at.value + noise);
    const fall = at.value - trial.value;
    // Once the fall is lost in rounding, the slope still tells whether the step led closer.
    const isBlurred = Math.abs(fall) <= noise && step.gain <= noise;
    const onward = fall > 0 || isBlurred ? boundedStep(trial.factor, trial.theta, bounds) : undefined;
    if (!onward || (isBlurred && !(onward.gain < full.gain))) {
      damping = damping > 0 ? damping * growth : FIRST_DAMPING;
      growth *= 2;
      continue;
    }
    damping = adjusted(damping, isBlurred ? 1 : fall / step.gain);
    growth = 4;
    [at, full] = [trial, onward];
    // A parameter whose effect fades stays damped for a while, or it would run off to where it has none.
    scales = columnLengths(at.factor).map((length, j) => Math.max(length, scales[j] / 2));
  }
}

function minimumAt({ theta, value, factor }: Linearised, converged: boolean, { gain, to }: BoundedStep): Minimum {
  return { theta, value, factor, converged, gain, next: to };
}

const FIRST_DAMPING = 1e-4;
const STALLED = 1e12;
/** A descent that can go no further has converged if no more than this share of the value is left to gain. */
const NEGLIGIBLE = 1e-10;

/** Less damping after a step that gained what the linear model promised, and more after one that did not. */
function adjusted(damping: number, agreement: number): number {
  if (agreement < 0.25) return damping > 0 ? 2 * damping : FIRST_DAMPING;
  if (Math.abs(agreement - 1) < 0.05) return damping / 30;
  return agreement > 0.6 ? damping / 3 : damping;
}

/** The length by which the residuals move when each parameter changes in its last bit. */
export function roundingOf({ theta, factor }: Linearised): number {
  return (Number.EPSILON / 2) * columnLengths(factor).reduce((sum, length, j) => sum + length * Math.abs(theta[j]), 0);
}
