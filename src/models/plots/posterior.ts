import { GREEK_LETTERS } from '../../protocol/words';
import { bisectRight, deviation, mean, range } from 'd3-array';
import type { Distribution } from '../../distributions/family';
import type { Inference } from '../../inference/infer';
import { valuesOver, type Posterior } from '../../inference/posterior';
import type { Quantity } from '../../inference/quantity';
import { surfaceOf } from '../../inference/surface';
import { bucketSorted } from '../../numeric/sort';
import { dot } from '../../numeric/vector';
import { quantileOfSorted } from '../../numeric/quantile';
import type { Range } from '../../protocol/declaration';
import type { NetworkNode, Plot, View } from '../../protocol/plot';
import { contourPlot } from './contours';
import { spaced } from './graph';
import { updatePlot, type ScaledLikelihood } from './update';

const MOST_PARAMETERS = 8;

/** Prior, likelihood and posterior of each parameter, and the joint posterior of the pair asked for, or of the first two. */
export function posteriorPlots(inference: Inference, posterior: Posterior, view: View): Plot[] {
  const { fit, quantities, estimator } = inference;
  const names = (fit.parameters ?? []).filter((name) => fit.estimates[name]?.se);
  const quantityOf = (name: string): Quantity => quantities.get(name) as Quantity;
  const values = new Map(names.map((name) => [name, valuesOver(quantityOf(name), posterior.draws)]));
  const updates = names.slice(0, MOST_PARAMETERS).map((name): Plot => {
    const smooth = smoothed(values.get(name) ?? []);
    const isScatter = quantityOf(name) === posterior.scatter;
    const prior =
      posterior.priors.get(name) ?? (isScatter && !posterior.priors.has(name) ? (s: number) => -Math.log(s) : () => 0);
    const likelihood = isScatter ? scatterLikelihood(inference) : likelihoodOf(inference, quantityOf(name), smooth);
    const plot = updatePlot(
      { parameter: name, prior, likelihood, posterior: smooth, support: isScatter ? [0, Infinity] : undefined },
      estimator.level,
      name,
    );
    return {
      ...plot,
      size: 'half',
      caption: undefined,
      marks: [
        ...plot.marks,
        ...(likelihood ? [{ type: 'rule', axis: 'x', at: likelihood.peak, tone: 2 } as const] : []),
      ],
    };
  });
  const caption = 'The shading is the credible interval, and the upright line the maximum-likelihood estimate.';
  const [x, y] = new Set([...(view.pair ?? []).filter((name) => values.has(name)), ...names]);
  const controls = names.length > 2 ? ['pair' as const] : undefined;
  const joint = y === undefined ? [] : [{ ...jointPlot(x, y, values.get(x) ?? [], values.get(y) ?? []), controls }];
  return [...updates.map((plot, i) => (i === 0 ? { ...plot, caption } : plot)), ...joint];
}

export function posteriorNetwork({ posterior, fit }: Inference): NetworkNode[] | undefined {
  return (
    posterior &&
    fit.parameters
      ?.slice(0, MOST_PARAMETERS)
      .map((name) => ({ symbol: GREEK_LETTERS.get(name) ?? name, known: !fit.estimates[name]?.se && !posterior.fault }))
  );
}

const CELLS = 256;

/** A Gaussian kernel estimate with Silverman's width. It is reflected at an end where the draws stop short, as on a bound. */
function smoothed(values: number[]): Distribution {
  const ascending = bucketSorted(new Float64Array(values));
  const quantile = (p: number): number => quantileOfSorted(ascending, p);
  const width =
    1.2 * Math.min(deviation(values) ?? 0, (quantile(0.75) - quantile(0.25)) / 1.34) * values.length ** -0.2;
  const [low, high] = [
    Math.max(ascending[0], quantile(0.002) - 4 * width),
    Math.min(quantile(1), quantile(0.998) + 4 * width),
  ];
  const step = (high - low) / CELLS;
  const counts = range(CELLS).map(
    (i) => bisectRight(ascending, low + (i + 1) * step) - bisectRight(ascending, low + i * step),
  );
  // The kernel at a distance of so many cells and a half.
  const kernel = new Float64Array(2 * CELLS).map((_, cells) => Math.exp(-((((cells + 0.5) * step) / width) ** 2) / 2));
  const heights = range(CELLS + 1).map((node) => {
    let sum = 0;
    for (let i = 0; i < CELLS; i++)
      sum +=
        counts[i] * (kernel[node > i ? node - i - 1 : i - node] + kernel[node + i] + kernel[2 * CELLS - node - i - 1]);
    return sum;
  });
  const logDensity = (x: number): number =>
    Math.log(interpolated(heights, (x - low) / step, 0) / (values.length * width * Math.sqrt(2 * Math.PI)));
  return {
    logDensity,
    quantile,
    cdf: (x, tail) => Math.abs(Number(tail === 'upper') - bisectRight(ascending, x) / values.length),
  };
}

function interpolated(heights: number[], position: number, outside: number): number {
  const i = Math.min(Math.floor(position), heights.length - 2);
  return position >= 0 && position <= heights.length - 1
    ? heights[i] + (position - i) * (heights[i + 1] - heights[i])
    : outside;
}

const KNOTS = 21;

/** The profile likelihood, traced at a few points. Undefined for a quantity that the data alone does not determine. */
function likelihoodOf(
  { estimator }: Inference,
  quantity: Quantity,
  posterior: Distribution,
): ScaledLikelihood | undefined {
  const { estimation } = estimator;
  const [j] = quantity.uses;
  if (!estimation.optimum.converged || quantity.uses.some((k) => estimation.unidentifiable.includes(k)))
    return undefined;
  const { value: peak, se = posterior.quantile(0.84) - posterior.quantile(0.5) } = estimator.propagate(quantity);
  const surface = quantity.isParameter && !quantity.rise ? surfaceOf(estimation, [j]) : undefined;
  const { transform, bounds } = estimation.parameters[j];
  const held = (value: number): number => {
    const at = transform.toCoordinate(value);
    return at >= bounds[0] && at <= bounds[1] ? (surface?.rise([at]) ?? NaN) : Infinity;
  };
  const rise = quantity.rise ?? (surface ? held : (value: number) => ((value - peak) / se) ** 2);
  if (!Number.isFinite(peak + se)) return undefined;
  // The signed root of the rise is nearly straight, so it interpolates well. Knots are closest near the peak.
  const reach = Math.asinh(12);
  const roots = spaced([-reach, reach], KNOTS).map(
    (u) => Math.sign(u) * Math.sqrt(Math.max(rise(peak + se * Math.sinh(u)), 0)),
  );
  const logHeight = (x: number): number =>
    -(interpolated(roots, ((Math.asinh((x - peak) / se) / reach + 1) * (KNOTS - 1)) / 2, NaN) ** 2) / 2;
  return { logHeight, peak, range: [peak - 3 * se, peak + 3 * se] };
}

function scatterLikelihood({ estimator: { estimation } }: Inference): ScaledLikelihood {
  const { scatter = NaN, count = NaN } = estimation.dispersion ?? {};
  const peak = scatter * Math.sqrt(estimation.optimum.value / count);
  const spread = Math.exp(3 / Math.sqrt(2 * count));
  return {
    logHeight: (s) => -count * (Math.log(s) + (peak / s) ** 2 / 2),
    peak,
    range: [peak / spread, peak * spread],
  };
}

const MOST_DRAWS = 800;

/** A kernel estimate whose kernel has the shape of the draws, so that a narrow ridge stays narrow. */
function jointPlot(xName: string, yName: string, allX: number[], allY: number[]): Plot {
  const stride = Math.ceil(allX.length / MOST_DRAWS);
  const [x, y] = [allX, allY].map((all) => {
    const values = all.filter((_, i) => i % stride === 0);
    const [centre = 0, sd = 1] = [mean(values), deviation(values)];
    const ascending = Float64Array.from(values).sort();
    const domain = [0.002, 0.998].map((p, side) => quantileOfSorted(ascending, p) + (side - 0.5) * sd) as Range;
    return { values, centre, sd, domain, scores: Float64Array.from(values, (value) => (value - centre) / sd) };
  });
  const correlation = dot(x.scores, y.scores) / (x.values.length - 1);
  const width = 1.25 * x.values.length ** (-1 / 6);
  const across = (u: number, v: number): number =>
    (u - correlation * v) / Math.sqrt(Math.max(1 - correlation ** 2, 1e-16));
  const rests = x.scores.map((u, i) => across(u, y.scores[i]));
  const logHeight = (atX: number, atY: number): number => {
    const v = (atY - y.centre) / y.sd;
    const rest = across((atX - x.centre) / x.sd, v);
    let total = 0;
    for (let i = 0; i < rests.length; i++) {
      const square = ((rests[i] - rest) ** 2 + (y.scores[i] - v) ** 2) / (width * width);
      if (square < 16) total += Math.exp(-square / 2);
    }
    return Math.log(total);
  };
  const heights = x.values.slice(0, 150).map((at, i) => logHeight(at, y.values[i]));
  const top = heights.indexOf(Math.max(...heights));
  const ridge = (row: number): Range => {
    const middle = x.centre + (x.sd * correlation * (row - y.centre)) / y.sd;
    const reach = 4.5 * x.sd * Math.sqrt(1 - correlation ** 2);
    return [middle - reach, middle + reach];
  };
  return contourPlot({
    title: `Posterior of ${xName} and ${yName}`,
    quantity: 'Posterior',
    x: { title: xName, domain: x.domain, best: x.values[top] },
    y: { title: yName, domain: y.domain, best: y.values[top] },
    logHeight,
    spanAt: Math.abs(correlation) > 0.9 ? ridge : () => x.domain,
    nodes: 33,
  });
}
