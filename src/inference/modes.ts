import { quadraticTerm, residualTerm, sumOf, type Term } from '../likelihood/term';
import { clamp, intoBounds, type Bounds } from '../numeric/bounds';
import { diagonalFactor } from '../numeric/qr';
import { dot } from '../numeric/vector';
import type { Range } from '../protocol/declaration';
import { boundsOf, estimationOf, type Estimation } from './estimation';
import { finished, minimise } from './optimum';
import { normalScore, type Prior } from './prior';
import { parameterEnds, roughError } from './profile';
import type { Quantity } from './quantity';

/** A flat prior reaches until the profile of ln L has fallen by 10. */
const FLAT_RISE = 20;
/** A mode this far below the highest has about a thousandth of its weight. */
const MINOR_MODE = 14;
/** Maxima closer than so many standard errors are one mode. */
const SAME_MODE = 4;

interface ProperPrior {
  name: string;
  prior: Prior;
  quantity: Quantity;
}

/** The separate maxima of the likelihood under the priors, highest first, from its own maxima and from the priors' medians. */
export function modesOf(estimation: Estimation, priors: ProperPrior[]): Estimation[] {
  const { parameters, optimum, otherStarts = [], otherModes = [] } = estimation;
  const scoresAt = (theta: number[]): [number, number][] =>
    priors.map(({ prior, quantity }) => normalScore(prior, quantity.value(theta)));
  const scores: Term = residualTerm(
    estimation.term.parameters,
    (theta) => scoresAt(theta).map(([score]) => score),
    (theta) =>
      scoresAt(theta).map(([, slope], i) => (priors[i].quantity.gradient?.(theta) ?? []).map((each) => each * slope)),
  );
  // Differences fail on the edge of what is possible, and a likelihood with one broad peak needs none.
  const rough = diagonalFactor(optimum.theta.map((_, j) => 1 / roughError(estimation, j)));
  const own = estimation.isProper
    ? quadraticTerm(estimation.term.parameters, { ...optimum, factor: estimation.hasErrors ? optimum.factor : rough })
    : estimation.term;
  const term = { ...sumOf([own, scores]), curvature: undefined };
  const plain = parameters.map((each) => ({ ...each, rise: undefined, pivot: undefined }));
  /** The nearest point at which each parameter lies within `share` of the probability from its prior's median. */
  const within = (theta: number[], share: number): number[] =>
    parameters.map(({ name, transform }, j) => {
      const own = priors.find((each) => each.name === name && each.quantity.isParameter)?.prior;
      const moved =
        own &&
        transform.toCoordinate(
          clamp(transform.toValue(theta[j]), own.quantile(0.5 - share), own.quantile(0.5 + share)),
        );
      return moved === undefined || Number.isNaN(moved) ? theta[j] : moved;
    });
  const bounds = boundsOf(estimation);
  // The far side of zero can hold a second mode, unless the sign is a mere label.
  const isLabel = parameters.map((_, j) => isEven(estimation, estimation.term, j));
  const mirrors = parameters.flatMap(({ name, keepsSign }, j) =>
    keepsSign &&
    !isLabel[j] &&
    priors.some((each) => each.name === name && each.prior.cdf(0) * each.prior.cdf(0, 'upper') > 1e-4)
      ? [optimum.theta.with(j, -optimum.theta[j])]
      : [],
  );
  const starts = [
    ...[optimum.theta, ...otherStarts, ...otherModes, ...mirrors].map((theta) => within(theta, 0.4999)),
    within(optimum.theta, 0),
  ];
  const optima = starts
    .map((theta) =>
      finished(minimise(term, intoBounds(theta, bounds), { bounds, absolute: 1e-4, iterations: 60, damping: 1e-3 })),
    )
    .filter(({ value, theta }) => value < Infinity && estimation.admits?.(theta) !== false)
    .sort((a, b) => a.value - b.value);
  const major = optima.filter(
    ({ value, converged }, i) => i === 0 || (converged && value < optima[0].value + MINOR_MODE),
  );
  const modes: Estimation[] = [];
  for (const found of major) {
    const isKnown = modes.some(({ optimum: { theta, factor } }) => {
      const gaps = theta.map((at, j) => (isLabel[j] ? Math.abs(found.theta[j]) - Math.abs(at) : found.theta[j] - at));
      return Math.hypot(...factor.map((row) => dot(gaps, row))) < SAME_MODE;
    });
    // The curvature holds on a bound too, as a guide for proposals.
    const unbounded = plain.map((each) => ({ ...each, bounds: [-Infinity, Infinity] as Range }));
    // One that is exactly as high is the same curve under other labels.
    if (!isKnown && !modes.some((mode) => Math.abs(mode.optimum.value - found.value) < 1e-3))
      modes.push({
        ...estimationOf(term, unbounded, { ...found, converged: true, onBarrier: false }),
        parameters: plain,
      });
  }
  return modes.length > 0 ? modes : [estimation];
}

/** Where the sampler may go about a mode: within the bounds, on one side of a symmetry, and as far as flat priors reach. */
export function regionOf(
  mode: Estimation,
  { term, dispersion, isProper, optimum }: Estimation,
  isFlat: (j: number) => boolean,
): Bounds {
  const { theta } = mode.optimum;
  // With the scatter at its best for each point, −2 ln L is n ln(deviance).
  const rise = dispersion ? optimum.value * Math.expm1(FLAT_RISE / dispersion.count) : FLAT_RISE;
  return mode.parameters.map(({ bounds }, j): Range => {
    if (isFlat(j) && !isProper) {
      if (mode.unidentifiable.includes(j)) return bounds;
      return parameterEnds(mode, j, Math.sqrt(Math.max(rise, FLAT_RISE)));
    }
    return !isEven(mode, term, j)
      ? bounds
      : theta[j] > 0
        ? [Math.max(bounds[0], 0), bounds[1]]
        : [bounds[0], Math.min(bounds[1], 0)];
  });
}

/** Whether a term is the same for either sign of a parameter, as it is for a width. */
function isEven({ parameters, optimum: { theta } }: Estimation, term: Term, j: number): boolean {
  return parameters[j].keepsSign === true && Math.abs(term.value(theta.with(j, -theta[j])) - term.value(theta)) < 1e-6;
}
