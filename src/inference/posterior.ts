import { deviation, mean, median, range } from 'd3-array';
import { quadraticTerm, residualTerm, sumOf, type Term } from '../likelihood/term';
import { clamp, type Bounds } from '../numeric/bounded-step';
import { dot } from '../numeric/vector';
import { quantileOfSorted } from '../numeric/quantile';
import type { Range } from '../protocol/declaration';
import { isRefusal, type Estimate, type Refusal } from '../protocol/result';
import { listed } from '../protocol/words';
import { brief } from '../report/round';
import { withCoarseTerm, boundsOf, estimationOf, rankOf, type Estimation } from './estimation';
import { finished, minimise } from './optimum';
import { normalScore, parsePrior, type Prior } from './prior';
import { parameterEnds, roughError } from './profile';
import type { Quantities, Quantity } from './quantity';
import { drawFrom, type Chains } from './sampler';
import { byName, refuseStrays, type Settings } from './settings';

/** The parameter that stands for the noise, where the data has no error bars. */
export const SCATTER = 'scatter';

export interface Posterior extends Chains {
  /** By name. An entry without a value is a flat prior that was asked for. */
  priors: Map<string, Prior | undefined>;
  /** The noise, where it is a parameter: the exponential of one more coordinate at the end of each draw. */
  scatter?: Quantity;
  /** Why it gives no intervals, if it gives none. It then has no draws. */
  fault?: string;
  /** The median of each coordinate, which is where a single curve is drawn. */
  centre?: number[];
}

/** A flat prior reaches until the profile of ln L has fallen by 10. */
const FLAT_RISE = 20;
/** A mode this far below the highest has about a thousandth of its weight. */
const MINOR_MODE = 14;
/** In rows: what the sampler may spend, and the cost above which a paraboloid stands in if it is close. */
const BUDGET = 4e8;
const COSTLY = 10_000;

/** Draws from the posterior of an estimation's parameters. `names` are the quantities that can take a prior. */
export function posteriorOf(
  estimation: Estimation,
  quantities: Quantities,
  names: string[],
  settings: Settings,
  onProgress?: (done: number) => void,
): Posterior | Refusal {
  const { dispersion, parameters } = estimation;
  const hasScatter = dispersion !== undefined && !quantities.has(SCATTER);
  const free = names.filter((name) => quantities.get(name)?.uses.length);
  const stray = refuseStrays(settings, 'priors', hasScatter ? [...free, SCATTER] : free, 'prior', 'this fit');
  if (stray) return stray;
  const priors = new Map<string, Prior | undefined>();
  for (const [name, text] of byName(settings.priors)) {
    const prior = parsePrior(text, name);
    if (isRefusal(prior)) return prior;
    priors.set(name, prior);
  }
  const size = parameters.length;
  const scatter = hasScatter ? { value: (point: number[]) => Math.exp(point[size]), uses: [size] } : undefined;
  const failed = (fault: string): Posterior => ({
    priors,
    fault,
    draws: [],
    effectiveDraws: NaN,
    rHat: NaN,
    converged: false,
  });
  if (estimation.degrees === 0)
    return failed(
      'The fit passes through every point, so the posterior of the scatter is improper. Add points or error bars.',
    );
  if (size === 0 && !dispersion) return failed('Nothing is left free, so there is no posterior.');

  const proper = [...priors].flatMap(([name, prior]) =>
    prior && quantities.has(name) ? [{ name, prior, quantity: quantities.get(name) as Quantity }] : [],
  );
  const cheap = cheapened(estimation);
  const modes = modesOf(cheap, proper);
  const isFlat = (j: number): boolean => !parameters[j].isInput && !priors.get(parameters[j].name);
  const regions = modes.map((mode) => regionOf(mode, cheap, isFlat));
  const improper = parameters.filter(
    ({ transform }, j) => isFlat(j) && !regions[0][j].every((end) => Number.isFinite(transform.toValue(end))),
  );
  if (improper.length > 0 && !estimation.isProper) {
    const subject = listed(improper.map(({ name }) => name));
    return failed(
      `The posterior is improper: the data does not bound ${subject}, and a flat prior does not either. Give ${improper.length > 1 ? 'one or more of them' : subject} a prior or bounds.`,
    );
  }
  if (
    estimation.withheld?.some(
      (j) => isFlat(j) && parameters[j].keepsSign && !parameters[j].bounds.every(Number.isFinite),
    )
  )
    return failed(
      'The posterior has many separate modes, which were not weighed. Give a prior or bounds for where the feature lies.',
    );

  const closed = regions.filter(
    (region, i) =>
      i === 0 ||
      region.every(
        (ends, j) => !isFlat(j) || ends.every((end) => Number.isFinite(parameters[j].transform.toValue(end))),
      ),
  );
  const { term } = cheap;
  const logDensity = (point: number[]): number => {
    const theta = dispersion ? point.slice(0, size) : point;
    if (
      !closed.some((region) => region.every(([low, high], j) => theta[j] >= low && theta[j] <= high)) ||
      estimation.admits?.(theta) === false
    )
      return -Infinity;
    let total = 0;
    for (const { prior, quantity } of proper) total += prior.logDensity(quantity.value(theta));
    if (total === -Infinity) return total;
    // A prior is a density of the value, and the chain moves in the coordinate.
    parameters.forEach(
      ({ transform }, j) => (total += Math.log(Math.abs(transform.slope(transform.toValue(theta[j]))))),
    );
    if (!dispersion) return total - term.value(theta) / 2;
    const [logScatter, measured] = [point[size], estimation.measured?.(theta) ?? 0];
    const squares = (term.value(theta) - measured) * (dispersion.scatter / Math.exp(logScatter)) ** 2;
    const prior =
      hasScatter && priors.has(SCATTER) ? logScatter + (priors.get(SCATTER)?.logDensity(Math.exp(logScatter)) ?? 0) : 0;
    return total + prior - (squares + measured) / 2 - dispersion.count * logScatter;
  };

  const starts = modes.map((mode) => {
    const { theta } = mode.optimum;
    const factor =
      rankOf(mode) === size
        ? mode.covariance
        : range(size).map((j) => theta.map((_, k) => (j === k ? roughError(mode, j) : 0)));
    if (!dispersion) return { centre: theta, factor };
    const [noise, spread] = [
      dispersion.scatter * Math.sqrt(Math.max(term.value(theta) / estimation.optimum.value, 1)),
      1 / Math.sqrt(2 * dispersion.count),
    ];
    const prior = hasScatter ? priors.get(SCATTER) : undefined;
    const possible = prior?.logDensity(noise) === -Infinity ? prior.quantile(0.5) : noise;
    return {
      centre: [...theta, Math.log(possible)],
      factor: [...factor.map((row) => [...row, 0]), [...theta.map(() => 0), spread]],
    };
  });
  const budget = Math.min(Math.max(BUDGET / term.cost, 20_000), 400_000);
  const chains = drawFrom({ logDensity, modes: starts, budget }, onProgress);
  if (logDensity(chains.draws[0]) === -Infinity)
    return failed('No values were found that both the priors and the data allow. Widen the priors.');
  if (chains.converged)
    return {
      ...chains,
      priors,
      scatter,
      centre: range(size).map((j) => median(chains.draws, (point) => point[j]) ?? NaN),
    };
  const state = `${Math.round(chains.effectiveDraws)} effective draws, R̂ = ${brief(chains.rHat, 3)}`;
  return failed(`The sampler did not converge (${state}). Narrower priors, fewer parameters or more data would help.`);
}

/** The mean and SD of a quantity's draws, with its equal-tailed interval. */
export function summarise(values: number[], level: number): Estimate {
  const ascending = Float64Array.from(values).sort();
  if (Number.isNaN(ascending.at(-1))) return { value: NaN };
  const [low, high] = [(1 - level) / 2, (1 + level) / 2].map((p) => quantileOfSorted(ascending, p));
  if (ascending[0] === ascending.at(-1)) return { value: low };
  return {
    value: mean(values) ?? NaN,
    se: deviation(values),
    interval: { low, high, level, method: 'posterior draws' },
  };
}

export function valuesOver({ value }: Pick<Quantity, 'value'>, draws: number[][]): number[] {
  let last = NaN;
  return draws.map((point, i) => (last = point === draws[i - 1] ? last : value(point)));
}

/** The prior and the data disagree where the estimate lies this many standard deviations out in the prior predictive. */
const CONFLICT = 2.8;

export function isInConflict(prior: Prior, { value, se }: Estimate): boolean {
  const [score, slope] = normalScore(prior, value);
  if (se === undefined) return false;
  const reachable = [-CONFLICT, CONFLICT].some((side) => Math.abs(normalScore(prior, value + side * se)[0]) < Infinity);
  return Number.isFinite(score) ? Math.abs(score) / Math.hypot(1, slope * se) > CONFLICT : !reachable;
}

/** Binned rows or a paraboloid in place of a costly term, where they are as good. */
function cheapened(whole: Estimation): Estimation {
  const few = withCoarseTerm(whole, 300, 0.01);
  const estimation = few === whole ? withCoarseTerm(whole, 2000, 0.02) : few;
  const { term, optimum, covariance, hasErrors } = estimation;
  if (!term.isQuadratic && !(term.cost > COSTLY && hasErrors && rankOf(estimation) === optimum.theta.length))
    return estimation;
  const probes = range(rankOf(estimation)).flatMap((k) =>
    [-3, 3].map((reach) => optimum.theta.map((at, j) => at + reach * covariance[j][k])),
  );
  if (!term.isQuadratic && !probes.every((probe) => Math.abs(term.value(probe) - optimum.value - 9) < 0.5))
    return estimation;
  const atMinimum = term.linearise?.(optimum.theta) ?? {
    ...optimum,
    factor: optimum.factor.map((row) => row.with(-1, 0)),
  };
  return { ...estimation, term: quadraticTerm(term.parameters, atMinimum) };
}

interface ProperPrior {
  name: string;
  prior: Prior;
  quantity: Quantity;
}

/** The separate maxima of the likelihood under the priors, highest first, from its own maxima and from the priors' medians. */
function modesOf(estimation: Estimation, priors: ProperPrior[]): Estimation[] {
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
  const rough = optimum.theta.map((_, j) =>
    [...optimum.theta, 0].map((_, k) => (j === k ? 1 / roughError(estimation, j) : 0)),
  );
  const own = estimation.isProper
    ? quadraticTerm(estimation.term.parameters, { ...optimum, factor: estimation.hasErrors ? optimum.factor : rough })
    : estimation.term;
  const term = { ...sumOf([own, scores]), curvature: undefined };
  const plain = parameters.map((each) => ({ ...each, rise: undefined, pivot: undefined }));
  const within = (theta: number[], share: number): number[] =>
    parameters.map(({ name, transform }, j) => {
      const own = priors.find((each) => each.name === name && each.quantity.isParameter)?.prior;
      const [value, ends] = [
        transform.toValue(theta[j]),
        own && [own.quantile(0.5 - share), own.quantile(0.5 + share)],
      ];
      const moved = ends && transform.toCoordinate(Math.min(Math.max(value, ends[0]), ends[1]));
      return moved === undefined || Number.isNaN(moved) ? theta[j] : moved;
    });
  const bounds = boundsOf(estimation);
  const starts = [
    ...[optimum.theta, ...otherStarts, ...otherModes].map((theta) => within(theta, 0.4999)),
    within(optimum.theta, 0),
  ];
  const optima = starts
    .map((theta) =>
      finished(minimise(term, clamp(theta, bounds), { bounds, absolute: 1e-4, iterations: 60, damping: 1e-3 })),
    )
    .filter(({ value, theta }) => value < Infinity && estimation.admits?.(theta) !== false)
    .sort((a, b) => a.value - b.value);
  const modes: Estimation[] = [];
  for (const found of optima.filter(
    ({ value, converged }, i) => i === 0 || (converged && value < optima[0].value + MINOR_MODE),
  )) {
    const isKnown = modes.some(
      ({ optimum: { theta, factor } }) =>
        Math.hypot(
          ...factor.map((row) =>
            dot(
              theta.map((at, j) => Math.abs(found.theta[j]) - Math.abs(at)),
              row,
            ),
          ),
        ) < 4,
    );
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
function regionOf(
  mode: Estimation,
  { term, dispersion, isProper, optimum }: Estimation,
  isFlat: (j: number) => boolean,
): Bounds {
  const { theta } = mode.optimum;
  // With the scatter at its best for each point, −2 ln L is n ln(deviance).
  const rise = dispersion ? optimum.value * Math.expm1(FLAT_RISE / dispersion.count) : FLAT_RISE;
  return mode.parameters.map(({ bounds, keepsSign }, j): Range => {
    if (isFlat(j) && !isProper) {
      if (mode.unidentifiable.includes(j)) return bounds;
      return parameterEnds(mode, j, Math.sqrt(Math.max(rise, FLAT_RISE)));
    }
    const isEven = keepsSign && Math.abs(term.value(theta.with(j, -theta[j])) - term.value(theta)) < 1e-6;
    return !isEven ? bounds : theta[j] > 0 ? [Math.max(bounds[0], 0), bounds[1]] : [bounds[0], Math.min(bounds[1], 0)];
  });
}
