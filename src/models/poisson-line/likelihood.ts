import { condense } from '../../numeric/condense';
import type { Weighted } from '../../numeric/tally';
import { profileInterval } from '../../numeric/profile';
import { seriesOf, type Summary } from '../../numeric/summary';
import type { Range } from '../../protocol/declaration';
import { bestBetween, bestLine, designOf, dot, type Design, type Ends } from './line';

/** The likelihood of lines through one set of counts, around its maximum. */
export interface Likelihood {
  design: Design;
  best: Ends;
  /** Σy. */
  total: number;
  /** The positions weighted by their counts, which is all that the likelihood needs of the data. */
  events: Weighted;
  /** The observed information about the two ends: left², left·right and right². */
  information: [number, number, number];
}

const MOST_EXACT_POINTS = 2000;

export function likelihoodOf(summary: Summary): Likelihood {
  const design = designOf(summary);
  const { values: counts, sum: total } = seriesOf(summary, 'y');
  const best = bestLine(design, counts, total);
  const all = { values: design.positions, weights: counts };
  // A line can reach zero only at an end, so that is where its logarithm bends and the bins must be narrow.
  const events =
    counts.length <= MOST_EXACT_POINTS
      ? all
      : condense(all, [0, 1], (u) => 24 * Math.log((u + 1e-18) / (1 - u + 1e-18)));
  return { design, best, total, events, information: informationAt(best, events) };
}

/** How far a line's log-likelihood lies below the maximum. */
export function dropAt({ design, best, events }: Likelihood, line: Ends): number {
  if (line[0] < 0 || line[1] < 0) return Infinity;
  const { values, weights } = events;
  const change: Ends = [line[0] - best[0], line[1] - best[1]];
  let drop = dot(design.totals, change);
  for (let j = 0; j < values.length; j++) {
    if (weights[j] === 0) continue;
    const u = values[j];
    drop -= weights[j] * Math.log1p((change[0] * (1 - u) + change[1] * u) / (best[0] * (1 - u) + best[1] * u));
  }
  return drop;
}

/** Whether the maximum is a rounded peak, which symmetric errors describe: not at a boundary, nor on a ridge. */
export function isPeaked({ best, information: [left, cross, right] }: Likelihood): boolean {
  return best[0] > 0 && best[1] > 0 && left * right - cross * cross > 1e-12 * left * right;
}

/** The covariance of two linear functions of the line, from the inverse of the observed information. */
export function covarianceOf({ information: [left, cross, right] }: Likelihood, a: Ends, b: Ends): number {
  return dot(a, [right * b[0] - cross * b[1], left * b[1] - cross * b[0]]) / (left * right - cross * cross);
}

/** The profile-likelihood interval of a linear function of the line, among lines that are nowhere negative. */
export function intervalOf(likelihood: Likelihood, weights: Ends, level: number): Range {
  const { design, best, total } = likelihood;
  const roughScale = (Math.hypot(...weights) * Math.sqrt(total + 1)) / Math.min(...design.totals);
  const scale = isPeaked(likelihood) ? Math.sqrt(covarianceOf(likelihood, weights, weights)) : Infinity;
  return profileInterval(
    {
      drop: (value) => dropAt(likelihood, bestGiven(likelihood, weights, value)),
      estimate: dot(weights, best),
      scale: Math.min(scale, roughScale),
      bounds: [Math.min(...weights) >= 0 ? 0 : -Infinity, Infinity],
    },
    level,
  );
}

/** The most likely of the lines for which weights · line = value. They form a segment or a ray. */
function bestGiven({ design, best, total, events }: Likelihood, weights: Ends, value: number): Ends {
  const corners: Ends[] = [
    [value / weights[0], 0],
    [0, value / weights[1]],
  ];
  const [from, other = from] = corners
    .filter((line) => line.every((end) => end >= 0 && end < Infinity))
    .sort((a, b) => a[0] + a[1] - b[0] - b[1]);
  // Along a ray, the likelihood only falls once the line has gained the whole observed total.
  const ray: Ends = [Math.abs(weights[1]), Math.abs(weights[0])];
  const length = total / dot(design.totals, ray);
  const to: Ends = weights[0] * weights[1] > 0 ? other : [from[0] + length * ray[0], from[1] + length * ray[1]];
  const change: Ends = [to[0] - from[0], to[1] - from[1]];
  const nearestToBest = (dot(best, change) - dot(from, change)) / dot(change, change);
  return bestBetween(from, to, nearestToBest, events.values, events.weights, design.totals);
}

function informationAt([left, right]: Ends, { values, weights }: Weighted): Likelihood['information'] {
  const information: Likelihood['information'] = [0, 0, 0];
  values.forEach((u, j) => {
    if (weights[j] === 0) return;
    const curvature = weights[j] / (left * (1 - u) + right * u) ** 2;
    information[0] += curvature * (1 - u) * (1 - u);
    information[1] += curvature * (1 - u) * u;
    information[2] += curvature * u * u;
  });
  return information;
}
