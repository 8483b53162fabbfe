import { groups, mean, minIndex, range, sum, variance } from 'd3-array';
import { randomGamma, randomLcg, randomNormal } from 'd3-random';
import { CholeskyDecomposition, Matrix, solve } from 'ml-matrix';
import { clamp } from '../numeric/bounds';
import { autocorrelationTime } from '../numeric/dependence';
import { momentsOf } from '../numeric/moments';
import { dot } from '../numeric/vector';

/** A density with what is known of its shape. The first mode's covariance sets the units. */
export interface Target {
  logDensity: (point: number[]) => number;
  modes: { centre: number[]; factor: number[][] }[];
  /** How many evaluations may be spent. */
  budget: number;
}

export interface Chains {
  /** Chain after chain. A rejected step repeats the very same array. */
  draws: number[][];
  effectiveDraws: number;
  rHat: number;
  converged: boolean;
}

const CHAINS = 4;
const WANTED_DRAWS = 2000;
const MOST_R_HAT = 1.01;
/** Steps of each chain before the proposals are first fitted to its draws. */
const WARM_UP = 120;
const SEED = 0.1763;
/** The degrees of freedom of the proposals, whose tails must be heavier than the target's. */
const DEGREES = 5;

/** A Student t proposal, with a lower triangular factor of its scale matrix. */
interface Component {
  centre: number[];
  lower: number[][];
  weight: number;
  logNormaliser: number;
}

/**
 * Adaptive independence Metropolis–Hastings (Giordani and Kohn, 2010). Proposals come from a mixture of Student t
 * distributions, first about the modes and then fitted to the draws so far, and alternate with random-walk steps for
 * as long as few are accepted. It runs until it has 2,000 effective draws and split R̂ is under 1.01.
 */
export function drawFrom({ logDensity, modes, budget }: Target, onProgress?: (done: number) => void): Chains {
  const uniform = randomLcg(SEED);
  const [normal, chiSquare] = [randomNormal.source(uniform)(), randomGamma.source(uniform)(DEGREES / 2, 2)];
  const [{ centre: origin, factor: axes }] = modes;
  const size = origin.length;
  // Chains move in standard errors of the first mode, which keeps a narrow ridge well conditioned.
  const toPoint = (z: number[]): number[] => origin.map((at, j) => at + dot(axes[j], z));
  const heightAt = (z: number[]): number => logDensity(toPoint(z)) || -Infinity;
  const anchors = modes.map((mode) => componentAbout(mode, modes[0], 1 / modes.length));
  const around = (centre: number[], lower: number[][], scale: number): number[] => {
    const steps = centre.map(() => scale * normal());
    return centre.map((at, j) => at + dot(lower[j], steps));
  };
  let mixture = anchors;
  const propose = (): number[] => {
    let left = uniform();
    const { centre, lower } = mixture.find(({ weight }) => (left -= weight) < 0) ?? mixture[0];
    return around(centre, lower, Math.sqrt(DEGREES / chiSquare()));
  };

  /** A random-walk step in the shape of any component. Its scale varies thirtyfold, so that some steps fit a narrow place. */
  const walk = (from: number[]): number[] => {
    const { lower } = mixture[Math.floor(uniform() * mixture.length)];
    return around(from, lower, (3 * 0.03 ** (uniform() ** 2)) / Math.sqrt(size));
  };

  const chains = range(CHAINS).map(() => {
    const z =
      range(50)
        .map(propose)
        .find((each) => heightAt(each) > -Infinity) ?? anchors[0].centre;
    return { z, height: heightAt(z), history: [] as number[][] };
  });
  let [spent, acceptance] = [0, 0];
  const advance = (steps: number): void => {
    const walks = acceptance < 0.25;
    let accepted = 0;
    for (const chain of chains) {
      let proposal = mixtureLogDensity(mixture, chain.z);
      for (let step = 0; step < steps * (walks ? 2 : 1); step++) {
        const isWalk = walks && step % 2 === 0;
        const z = isWalk ? walk(chain.z) : propose();
        const [height, next] = [heightAt(z), mixtureLogDensity(mixture, z)];
        if (Math.log(uniform()) < height - chain.height + (isWalk ? 0 : proposal - next)) {
          [chain.z, chain.height, proposal] = [z, height, next];
          accepted += Number(!isWalk);
        }
        if (!isWalk) chain.history.push(chain.z);
        spent++;
      }
    }
    acceptance = accepted / (steps * CHAINS);
  };
  const adapt = (clusters: number): void => {
    const recent = chains.flatMap(({ history }) => history.slice(history.length / 3));
    mixture = fitMixture(
      recent.filter((_, i) => i % Math.ceil(recent.length / 3000) === 0),
      clusters,
      anchors,
      uniform,
    );
  };

  advance(WARM_UP);
  for (let round = 0; round === 0 || (acceptance < 0.45 && round < 3); round++) {
    adapt(round === 0 ? 1 : 2 * round + 1);
    advance(WARM_UP * (round + 1));
  }
  for (const chain of chains) chain.history = [];
  for (let steps = Math.ceil(WANTED_DRAWS / CHAINS / Math.max(acceptance, 0.3) ** 1.5); ;) {
    advance(steps);
    const { effectiveDraws, rHat } = diagnose(chains.map(({ history }) => history.map(toPoint)));
    const converged = effectiveDraws >= WANTED_DRAWS && rHat < MOST_R_HAT;
    onProgress?.(Math.min(Math.max(effectiveDraws / WANTED_DRAWS, spent / budget), 1));
    if (converged || spent >= budget) {
      const points = new Map(chains.flatMap(({ history }) => [...new Set(history)].map((z) => [z, toPoint(z)])));
      return {
        draws: chains.flatMap(({ history }) => history.map((z) => points.get(z) as number[])),
        effectiveDraws,
        rHat,
        converged,
      };
    }
    const { length } = chains[0].history;
    steps = Math.ceil(length * clamp((1.1 * WANTED_DRAWS) / effectiveDraws - 1 || 1, 0.2, 1));
    if (effectiveDraws > WANTED_DRAWS / 2) continue;
    // A poor run serves as more warm-up.
    adapt(8);
    for (const chain of chains) chain.history = chain.history.slice(length / 3);
  }
}

/** The worst effective sample size and split R̂ among the coordinates (Gelman and others, 2013). */
function diagnose(chains: number[][][]): Pick<Chains, 'effectiveDraws' | 'rHat'> {
  const half = Math.floor(chains[0].length / 2);
  const each = chains[0][0].map((_, j) => {
    const values = new Float64Array(2 * half * CHAINS);
    const halves = range(2 * CHAINS).map((k) => {
      const [chain, part] = [chains[k >> 1], values.subarray(k * half, (k + 1) * half)];
      for (let i = 0; i < half; i++) part[i] = chain[(k % 2) * (chain.length - half) + i][j];
      return momentsOf(part);
    });
    const within = mean(halves, ({ squares }) => squares / (half - 1)) ?? NaN;
    const between = variance(halves, (part) => part.mean) ?? NaN;
    return { time: autocorrelationTime(values), rHat: Math.sqrt(1 - 1 / half + between / within) || Infinity };
  });
  return {
    effectiveDraws: (2 * half * CHAINS) / Math.max(...each.map(({ time }) => time)),
    rHat: Math.max(...each.map(({ rHat }) => rHat)),
  };
}

/** A mode in the units of the first. */
function componentAbout(mode: Target['modes'][number], first: Target['modes'][number], weight: number): Component {
  const lengths = first.factor.map((row) => Math.hypot(...row));
  const scaled = (rows: number[][]): Matrix => new Matrix(rows).divColumnVector(lengths);
  const back = (rows: number[][]): Matrix => solve(scaled(first.factor), scaled(rows));
  const factor = mode === first ? Matrix.eye(lengths.length) : back(mode.factor);
  const centre = back(mode.centre.map((at, j) => [at - first.centre[j]])).to1DArray();
  return componentOf(centre, factor.mmul(factor.transpose()), weight);
}

function componentOf(centre: number[], covariance: Matrix, weight: number): Component {
  const symmetric = Matrix.add(covariance, covariance.transpose()).div(2);
  const lower = new CholeskyDecomposition(
    symmetric.add(Matrix.diag(symmetric.diag().map((entry) => 1e-9 * entry + 1e-12))),
  ).lowerTriangularMatrix.to2DArray();
  return { centre, lower, weight, logNormaliser: -sum(lower, (row, j) => Math.log(row[j])) };
}

/** Up to a constant that all components share. */
function mixtureLogDensity(mixture: Component[], z: number[]): number {
  const rest = z.slice();
  let total = 0;
  for (const { centre, lower, weight, logNormaliser } of mixture) {
    let squares = 0;
    for (let j = 0; j < z.length; j++) {
      let gap = z[j] - centre[j];
      for (let k = 0; k < j; k++) gap -= lower[j][k] * rest[k];
      rest[j] = gap / lower[j][j];
      squares += rest[j] * rest[j];
    }
    total += weight * Math.exp(logNormaliser - ((DEGREES + z.length) / 2) * Math.log1p(squares / DEGREES));
  }
  return Math.log(total);
}

/** One component for each k-means cluster, a wide one over them all, and the modes, which must stay within reach. */
function fitMixture(points: number[][], clusters: number, anchors: Component[], uniform: () => number): Component[] {
  const whole = scatterOf(points);
  const units = whole.covariance.diag().map((entry) => 1 / (entry || 1));
  let parts = [points];
  let centres = range(clusters).map(() => points[Math.floor(uniform() * points.length)]);
  for (let round = 0; clusters > 1 && round < 6; round++) {
    const nearest = (point: number[]): number =>
      minIndex(centres, (centre) => centre.reduce((total, at, j) => total + (at - point[j]) ** 2 * units[j], 0));
    parts = groups(points, nearest).map(([, members]) => members);
    centres = parts.map(centreOf);
  }
  const fitted = parts.map((members) => {
    const { centre, covariance } = scatterOf(members);
    // A small cluster borrows from the whole. A cluster is cut off by its neighbours, so it is widened.
    const borrowed = centre.length / (centre.length + new Set(members).size);
    const scale = covariance
      .mul(1 - borrowed)
      .add(Matrix.mul(whole.covariance, borrowed))
      .mul(clusters > 1 ? 1.1 : 0.85);
    return componentOf(centre, scale, (0.85 * members.length) / points.length);
  });
  const share = anchors.length > 1 ? 0.1 : 0.03;
  return [
    ...fitted,
    componentOf(whole.centre, whole.covariance.mul(3), 0.15 - share),
    ...anchors.map((anchor) => ({ ...anchor, weight: share * anchor.weight })),
  ];
}

function centreOf(points: number[][]): number[] {
  return points[0].map((_, j) => sum(points, (point) => point[j]) / points.length);
}

function scatterOf(points: number[][]): { centre: number[]; covariance: Matrix } {
  const centre = centreOf(points);
  const deviations = centre.map((at, j) => Float64Array.from(points, (point) => point[j] - at));
  return { centre, covariance: new Matrix(deviations.map((a) => deviations.map((b) => dot(a, b) / points.length))) };
}
