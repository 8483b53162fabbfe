import { pairs, range, sum } from 'd3-array';
import { intoBounds, isInBounds } from '../numeric/bounds';
import { roundingOf } from '../numeric/least-squares';
import type { Range } from '../protocol/declaration';
import type { Estimate, Interval } from '../protocol/result';
import { dot, moved } from '../numeric/vector';
import { sharesOf } from './inputs';
import { boundsOf, componentsOf, quantileFor, type Estimation } from './estimation';
import type { Optimum } from './optimum';
import { parameterEnds, profileEnds, quantityEnds, roughError } from './profile';
import { IDENTITY, LOG, type Quantity, type Transform } from './quantity';
import { turningOf, type Turning } from './turning';

const PROFILE = 'profile likelihood';
/** For reported numbers. A band in a picture allows more. */
const TOLERANCE = 0.01;

/** An estimate with the parts of its error along independent directions, from which covariances follow. */
export interface Propagated extends Estimate {
  components?: number[];
}

type Ends = { ends: Range; method: string };

/** Gives the errors and intervals of any quantities of one estimation. An open end is infinite. */
export class Estimator {
  private readonly parameterIntervals = new Map<number, Ends>();

  /** A propagated interval stands unless the profile's would differ from it by more than `tolerance` of its width. */
  constructor(
    readonly estimation: Estimation,
    readonly level: number,
    private readonly tolerance: number = TOLERANCE,
  ) {}

  estimate(quantity: Quantity): Propagated {
    const { estimation, level } = this;
    const { optimum, unidentifiable, withheld = [], atBound, hasErrors, covariance } = estimation;
    const value = quantity.value(optimum.theta);
    const isLost = (j: number): boolean => unidentifiable.includes(j) || withheld.includes(j);
    const isKnown = quantity.uses.length === 0 || Number.isNaN(value);
    if (isKnown || !optimum.converged || estimation.degrees === 0 || (quantity.uses.some(isLost) && !quantity.rise))
      return { value };

    const components = this.componentsOf(quantity);
    const degrees = this.degreesOf(components);
    const [only] = quantity.uses;
    const inherited = quantity.uses.length === 1 && !quantity.rise ? this.inherited(quantity, only) : undefined;
    const se = Math.hypot(...components);
    const mayTurn = hasErrors && !inherited && !quantity.transform && !quantity.rise && quantity.gradient;
    const turning = mayTurn ? turningOf(estimation, quantity, se) : undefined;
    const found =
      inherited ??
      (Number.isFinite(value) ? this.intervalOf(quantity, value, components, degrees, turning) : undefined);
    const interval: Interval | undefined = found && {
      low: found.ends[0],
      high: found.ends[1],
      level,
      method: found.method,
    };
    const isSymmetric =
      hasErrors &&
      !turning &&
      !quantity.uses.every((j) => atBound.includes(j)) &&
      !(inherited ? this.isOpen(only) : found && !found.ends.every(Number.isFinite) && !quantity.transform);
    if (!isSymmetric || !Number.isFinite(se) || covariance.length === 0) return { value, interval };
    const shares = quantity.isParameter && estimation.parameters[only].isInput ? [] : sharesOf(estimation, components);
    return {
      value,
      se,
      interval,
      components,
      ...(degrees < Infinity && { degreesOfFreedom: degrees }),
      ...(shares.length > 0 && { shares: Object.fromEntries(shares) }),
    };
  }

  /** The value with its propagated error alone, where that holds. */
  propagate(quantity: Quantity): Estimate {
    const { optimum, hasErrors, unidentifiable, atBound } = this.estimation;
    const holds = hasErrors && !quantity.uses.some((j) => unidentifiable.includes(j) || atBound.includes(j));
    return { value: quantity.value(optimum.theta), se: holds ? Math.hypot(...this.componentsOf(quantity)) : undefined };
  }

  /** Of a coordinate. For a paraboloid it is the usual t or normal interval. */
  parameterInterval(j: number): Ends {
    const known =
      this.parameterIntervals.get(j) ?? this.estimation.parameters[j].pivot?.(this.level) ?? this.profileParameter(j);
    this.parameterIntervals.set(j, known);
    return known;
  }

  /** Whether the data leaves a parameter without a limit on one side. Zero is a limit, though its logarithm is infinite. */
  isOpen(j: number): boolean {
    const { toValue } = this.estimation.parameters[j].transform;
    return this.parameterInterval(j).ends.some((end) => !Number.isFinite(end) && !Number.isFinite(toValue(end)));
  }

  private profileParameter(j: number): Ends {
    const { estimation } = this;
    const { term, optimum, parameters, covariance } = estimation;
    const degrees = this.degreesOf(covariance[j]);
    const z = this.quantile(degrees);
    const [least, most] = parameters[j].bounds;
    if (!term.isQuadratic || parameters.some(({ bounds }) => bounds.some(Number.isFinite))) {
      // In a fit that is exact but for rounding, a profile traces the rounding. A wider one still shows open ends.
      const blur = Math.max(blurOf(optimum), 1);
      const ends = parameterEnds(estimation, j, z * blur);
      if (blur === 1 || !ends.every(Number.isFinite)) return { ends, method: PROFILE };
    }
    const [estimate, reach] = [optimum.theta[j], z * roughError(estimation, j)];
    return {
      ends: [Math.max(estimate - reach, least), Math.min(estimate + reach, most)],
      method: degrees < Infinity ? 'Student t' : 'normal',
    };
  }

  /** A function that only rises or only falls across a parameter's interval takes over that interval. */
  private inherited(quantity: Quantity, j: number): Ends | undefined {
    const { theta } = this.estimation.optimum;
    const { ends, method } = this.parameterInterval(j);
    const at = (coordinate: number): number => quantity.value(theta.with(j, coordinate));
    const [low, high] = ends.map((end) => (Number.isFinite(end) ? end : theta[j]));
    const steps = quantity.isParameter
      ? []
      : pairs(
          range(33).map((k) => at(low + ((high - low) * k) / 32)),
          (before, after) => after - before,
        );
    if (!steps.every((step) => step > 0) && !steps.every((step) => step < 0)) return undefined;
    const images = ends.map(at).sort((a, b) => a - b) as Range;
    return images[0] <= at(theta[j]) && at(theta[j]) <= images[1] ? { ends: images, method } : undefined;
  }

  /** By the delta method where the quantity is straight and the likelihood parabolic across it, and else by its profile. */
  private intervalOf(
    quantity: Quantity,
    value: number,
    components: number[],
    degrees: number,
    turning?: Turning,
  ): Ends | undefined {
    const { estimation, tolerance } = this;
    const { optimum, covariance, term, atBound } = estimation;
    const z = this.quantile(degrees);
    const se = Math.hypot(...components);
    const scale = turning?.spread ?? (estimation.hasErrors && atBound.length === 0 ? se : this.roughErrorOf(quantity));
    if (quantity.rise)
      return {
        ends: profileEnds({ rise: quantity.rise, estimate: value, scale, bounds: quantity.range }, z),
        method: PROFILE,
      };
    const propagated: Ends = { ends: [value - z * se, value + z * se], method: 'propagated error' };
    if (!(scale > 0 && scale < Infinity)) return undefined;

    const tangent = covariance.map((row) => (dot(row, components) / se || 0) * (se / scale));
    const probes = [-z, z].map((reach) => moved(optimum.theta, tangent, reach));
    const values = probes.map(quantity.value);
    const isStraight = (side: number): boolean => Math.abs(values[side] - propagated.ends[side]) <= tolerance * z * se;
    const isParabolic = (probe: number[]): boolean =>
      isInBounds(probe, boundsOf(estimation)) &&
      (term.isQuadratic || Math.abs((term.value(probe) - optimum.value) / (z * z) - 1) <= 2 * tolerance);
    if ((scale === se && [0, 1].every(isStraight) && probes.every(isParabolic)) || blurOf(optimum) > 1)
      return propagated;

    // What keeps its sign where a straight line would not, as exp does, is profiled on a log scale.
    const [down, up] = values.map((each) => Math.log(each / value));
    const isExponential = z * se > Math.abs(value) && Math.abs(down + up) < Math.abs(up - down) / 4;
    const transform = quantity.transform ?? (isExponential ? signed(LOG, Math.sign(value)) : IDENTITY);
    const around = turning ? { ...estimation, otherStarts: turning.extremes } : estimation;
    const found = this.profileQuantity(around, { ...quantity, transform }, scale, tangent, z);
    // At a maximum or a minimum, one end is the estimate itself, which a descent only comes close to.
    return (
      found && {
        ...found,
        ends: found.ends.map((end) => (Math.abs(end - value) < 1e-4 * scale ? value : end)) as Range,
      }
    );
  }

  /** `scale` is about the quantity's error, and `tangent` how the parameters move as it moves by that much. */
  private profileQuantity(
    estimation: Estimation,
    { value, gradient, transform }: Quantity & { transform: Transform },
    scale: number,
    tangent: number[],
    z: number,
  ): Ends | undefined {
    const estimate = value(estimation.optimum.theta);
    const [centre, unit] = [transform.toCoordinate(estimate), scale / transform.slope(estimate)];
    if (!Number.isFinite(centre) || !Number.isFinite(unit)) return undefined;
    // asinh leaves the first few standard errors alone, and keeps a distant end within reach.
    const score = (theta: number[]): number => (transform.toCoordinate(value(theta)) - centre) / unit / SOFTNESS;
    const standardised = {
      value: (theta: number[]) => SOFTNESS * Math.asinh(score(theta)),
      gradient:
        gradient &&
        ((theta: number[]) => {
          const divisor = transform.slope(value(theta)) * unit * Math.hypot(1, score(theta));
          return gradient(theta).map((slope) => slope / divisor);
        }),
    };
    const tolerance = this.tolerance > TOLERANCE ? this.tolerance / 2 : undefined;
    const ends = quantityEnds(estimation, standardised, tangent, z, tolerance, OPEN * SOFTNESS);
    // An end on the wrong side of the estimate was reached through infinity, as across a pole.
    const valueOf = (end: number, side: number): number => {
      const distance = unit * SOFTNESS * Math.sinh(end / SOFTNESS);
      const isOpen =
        side * end < -1e-3 || side * end >= OPEN * SOFTNESS || Math.abs(distance) > (transform.reach ?? Infinity);
      return transform.toValue(isOpen ? side * Infinity : centre + distance);
    };
    return {
      ends: [valueOf(ends[0], -1), valueOf(ends[1], 1)],
      method: PROFILE,
    };
  }

  private componentsOf({ value, gradient }: Quantity): number[] {
    const { covariance, optimum } = this.estimation;
    if (gradient) return componentsOf(covariance, gradient(optimum.theta));
    const along = (k: number, step: number): number =>
      value(optimum.theta.map((at, j) => at + step * covariance[j][k]));
    return (covariance[0] ?? []).map((_, k) => (along(k, DIFFERENCE) - along(k, -DIFFERENCE)) / (2 * DIFFERENCE));
  }

  /** Where the covariance does not hold: how far the quantity moves as each parameter moves by about its error. */
  private roughErrorOf({ value, uses }: Quantity): number {
    const { estimation } = this;
    const { theta } = estimation.optimum;
    const changeBy = (j: number, side: number): number =>
      Math.abs(
        value(intoBounds(theta.with(j, theta[j] + (side * roughError(estimation, j)) / 10), boundsOf(estimation))) -
          value(theta),
      ) || 0;
    return 10 * Math.hypot(...uses.map((j) => Math.max(changeBy(j, 1), changeBy(j, -1))));
  }

  /** Welch and Satterthwaite's, where measured inputs add to an error that is estimated from the scatter. */
  private degreesOf(components: number[]): number {
    const fromInputs = sum(sharesOf(this.estimation, components), ([, share]) => share);
    return fromInputs > 1 - 1e-6 ? Infinity : this.estimation.degrees / (1 - fromInputs) ** 2;
  }

  /** How many standard errors an interval reaches. */
  quantile(degrees: number): number {
    return quantileFor(this.level, degrees) * Math.sqrt(this.estimation.bartlett ?? 1);
  }
}

/** In standard errors: the step of a difference, and where `asinh` starts to bend. */
const DIFFERENCE = 1e-4;
const SOFTNESS = 10;
/** An end that lies more than sinh(12) × SOFTNESS standard errors away, about a million, counts as open. */
const OPEN = 12;

/** Above 1 where a fit is exact but for rounding, which then blurs its profile. */
function blurOf(optimum: Optimum): number {
  return 1e4 * roundingOf(optimum);
}

function signed({ toCoordinate, toValue, slope, reach }: Transform, sign: number): Transform {
  return {
    reach,
    toCoordinate: (value) => sign * toCoordinate(sign * value),
    toValue: (at) => sign * toValue(sign * at),
    slope: (value) => slope(sign * value),
  };
}
