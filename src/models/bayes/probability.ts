import { pairs, range, sum } from 'd3-array';
import type { Distribution } from '../../distributions/family';
import { subtract } from '../../formula/algebra';
import { childrenOf, evaluate, mentions, type Expression } from '../../formula/expression';
import { parseCondition } from '../../inference/infer';
import { constantQuantity } from '../../inference/quantity';
import { findRoot, type Probe } from '../../numeric/root';
import { normalCdf } from '../../numeric/special';
import { isRefusal, type Fit, type Refusal } from '../../protocol/result';

/** A conjugate posterior: one parameter's marginal, and perhaps a second's and the first's given the second. */
export interface Marginals {
  marginals: Record<string, Distribution>;
  given?: (second: number) => Distribution;
}

/** Normal scores from −7 to 7, finely enough that a comparison changes sides at most once between two of them. */
const SCORES = range(-56, 57).map((k) => k / 8);
/** A second parameter is integrated out by the midpoint rule, over so many slices of equal probability. */
const SLICES = 400;

/** Adds the posterior probability of a condition, from the CDF at the points where its comparisons change sides. */
export function withProbability(fit: Fit, { marginals, given }: Marginals, text: string | undefined): Fit | Refusal {
  if (!text?.trim()) return fit;
  const names = [...Object.keys(marginals), ...('variance' in marginals ? ['sd'] : [])];
  const condition = parseCondition(text, new Map(names.map((name) => [name, constantQuantity(0)])));
  if (isRefusal(condition)) return condition;
  const used = Object.keys(marginals).filter((name) =>
    mentions(condition, name === 'variance' ? [name, 'sd'] : [name]),
  );
  const [first = names[0], second] = used;
  const slices = second && given ? range(SLICES).map((i) => marginals[second].quantile((i + 0.5) / SLICES)) : [NaN];
  const probability = sum(slices, (other) => {
    const valueOf =
      (x: number) =>
      (name: string): number =>
        name === 'sd' ? Math.sqrt(valueOf(x)('variance')) : name === first ? x : name === second ? other : Math.PI;
    return massWhere(condition, second && given ? given(other) : marginals[first], valueOf);
  });
  return { ...fit, statistics: { ...fit.statistics, probability: probability / slices.length } };
}

function massWhere(
  condition: Expression,
  { cdf, quantile }: Distribution,
  valueOf: (x: number) => (name: string) => number,
): number {
  const grid = SCORES.map((z) => quantile(normalCdf(z)));
  const gapsIn = (node: Expression): Expression[] =>
    /^[<>]/.test(node.kind) && 'left' in node ? [subtract(node.left, node.right)] : childrenOf(node).flatMap(gapsIn);
  const roots = gapsIn(condition).flatMap((gap) => {
    const f = (x: number): number => evaluate(gap, valueOf(x));
    return pairs(grid.map((x): Probe => [x, f(x)])).flatMap(([a, b]) =>
      a[1] * b[1] <= 0 ? [findRoot(f, a, b, 0)] : [],
    );
  });
  const cuts = [grid[0], ...roots.sort((a, b) => a - b), grid[grid.length - 1]];
  const below = cuts.map((cut, i) => (i === 0 ? 0 : i === cuts.length - 1 ? 1 : cdf(cut)));
  return sum(range(cuts.length - 1), (i) =>
    evaluate(condition, valueOf((cuts[i] + cuts[i + 1]) / 2)) ? below[i + 1] - below[i] : 0,
  );
}
