import { moved, type Vector } from '../../numeric/curvature';
import { rootNear } from '../../numeric/root';
import type { Estimate } from '../../protocol/result';
import type { Member } from './family';
import { constrainedInterval, METHOD, roughError, type Constraint } from './intervals';
import type { Likelihood, Peak } from './likelihood';

/** Beyond these log-odds a probability cannot be told from 0 or 1. */
const MOST_LOG_ODDS = 700;

/** P(X > threshold), profiled as log-odds. */
export function probabilityAbove(likelihood: Likelihood, peak: Peak, threshold: number, level: number): Estimate {
  const { family, origin, memberAt } = likelihood;
  const x = family.support === 'counts' ? Math.floor(threshold) : threshold - origin;
  if (family.support !== 'real' && x < 0) return { value: 1 };
  const value = memberAt(peak.point).cdf(x, 'upper');
  const estimate = logOdds(memberAt(peak.point), x);
  if (!(Math.abs(estimate) < MOST_LOG_ODDS)) return { value };

  const changes = changesOf(peak, (point) => logOdds(memberAt(point), x));
  const error = Math.hypot(...changes);
  const constraint: Constraint = {
    ...tailHolder(likelihood, peak, (odds) => [x, odds]),
    estimate,
    changes,
    scale: error || 1,
    bounds: [-MOST_LOG_ODDS, MOST_LOG_ODDS],
  };
  const [low, high] = constrainedInterval(likelihood, peak, constraint, level).map((odds) =>
    odds === -MOST_LOG_ODDS ? 0 : 1 / (1 + Math.exp(-odds)),
  );
  const se = (error * value) / (1 + Math.exp(estimate));
  return { value, ...(se > 0 && { se }), interval: { low, high, level, method: METHOD } };
}

/** The smallest x with P(X ≤ x) ≥ percent/100, profiled as its logarithm where the support has a lower end. */
export function percentile(likelihood: Likelihood, peak: Peak, percent: number, level: number): Estimate {
  const { family, origin, memberAt } = likelihood;
  const isCounts = family.support === 'counts';
  const lowest = isCounts ? -1 : 0;
  const fromX = (x: number): number => (family.support === 'real' ? x : Math.log(x - lowest));
  const toX = (at: number): number => (family.support === 'real' ? at : Math.exp(at) + lowest);
  const reported = (at: number): number => (isCounts ? Math.max(Math.ceil(toX(at)), 0) : toX(at) + origin);

  const quantileAt = (point: Vector): number => fromX(memberAt(point).quantile(percent / 100));
  const estimate = quantileAt(peak.point);
  const value = reported(estimate);
  const changes = changesOf(peak, quantileAt);
  const error = Math.hypot(...changes);
  if (!(error > 0 && error < Infinity)) return { value };
  const constraint: Constraint = {
    ...tailHolder(likelihood, peak, (at) => [toX(at), Math.log((100 - percent) / percent)]),
    estimate,
    changes,
    scale: error,
    bounds: [-Infinity, family.support === 'unit' ? 0 : Infinity],
  };
  const [low, high] = constrainedInterval(likelihood, peak, constraint, level).map(reported);
  const se = family.support === 'real' ? error : error * value;
  return { value, ...(!isCounts && { se }), interval: { low, high, level, method: METHOD } };
}

/** Both questions hold the odds of exceeding some x, which rise or fall steadily with a location or a scale. */
function tailHolder(
  likelihood: Likelihood,
  peak: Peak,
  target: (value: number) => [x: number, logOdds: number],
): Pick<Constraint, 'index' | 'solve'> {
  const index = Math.max(
    likelihood.family.parameters.findIndex(({ kind }) => kind !== 'shape'),
    0,
  );
  const step = roughError(likelihood, peak, index);
  const oddsAt = (point: Vector, at: number, x: number): number =>
    logOdds(likelihood.memberAt(point.with(index, at)), x);
  const median = likelihood.memberAt(peak.point).quantile(0.5);
  const direction = Math.sign(oddsAt(peak.point, peak.point[index] + step, median));
  const solve = (point: Vector, value: number): number => {
    const [x, wanted] = target(value);
    return rootNear((at) => direction * (oddsAt(point, at, x) - wanted), point[index], step, 1e-10);
  };
  return { index, solve };
}

function logOdds({ cdf }: Member, x: number): number {
  const above = cdf(x, 'upper');
  return Math.log(above) - (above < 0.5 ? Math.log1p(-above) : Math.log(cdf(x)));
}

/** How a function of the coordinates changes along each error axis. Their length is its standard error. */
function changesOf({ point, errorAxes }: Peak, f: (point: Vector) => number): Vector {
  const step = 1e-5;
  return errorAxes.map((axis) => (f(moved(point, axis, step)) - f(point)) / step);
}
