import { range, sum } from 'd3-array';
import { rootBetween } from '../numeric/root';
import type { Distribution, Family } from './family';
import { partOf, type Sample } from './sample';
import { onWholeLine } from './truncated';

/** A weight, and parameters of the base family. */
interface Component {
  weight: number;
  values: number[];
}

export interface Mixture extends Family {
  base: Family;
  componentsAt: (parameters: number[]) => Component[];
}

/** Where the sorted values are cut to give the components their first guesses. */
const CUTS: Record<number, number[][]> = {
  2: [[0.5], [0.3], [0.7], [0.1], [0.9]],
  3: [
    [0.33, 0.67],
    [0.15, 0.5],
    [0.5, 0.85],
    [0.15, 0.85],
    [0.1, 0.3],
    [0.7, 0.9],
  ],
};

/** Two or three members of a family, numbered from 1. The last weight is what the others leave, and is no parameter. */
export function mixtureOf(base: Family, count: number): Mixture {
  const size = base.parameters.length;
  const numbers = range(1, count + 1);
  const componentsAt: Mixture['componentsAt'] = (parameters) => {
    const weights = range(count - 1).map((k) => parameters[k * (size + 1)]);
    return range(count).map((k) => {
      const first = k * (size + 1) + Number(k < count - 1);
      return { weight: weights[k] ?? 1 - sum(weights), values: parameters.slice(first, first + size) };
    });
  };
  const numbered = (formula: string, k: number): string => formula.replace(/\b[a-z]\w*\b(?!\()/gi, (name) => name + k);
  return {
    id: base.id,
    name: `${count}-component ${base.name} mixture`,
    support: base.support,
    parameters: numbers.flatMap((k) => [
      ...(k < count ? [{ name: `weight${k}`, symbol: `w_${k}`, kind: 'share' as const }] : []),
      ...base.parameters.map((each) => ({ ...each, name: each.name + k, symbol: `${each.symbol}_${k}` })),
    ]),
    formula: String.raw`\begin{gathered} \textstyle p(x) = \sum_{k=1}^{${count}} w_k f_k(x) \\ ${base.formula} \end{gathered}`,
    mean: base.mean && numbers.map((k) => `weight${k}*(${numbered(base.mean ?? '', k)})`).join(' + '),
    at: (parameters) =>
      mixed(
        componentsAt(parameters).map(({ weight, values }) => ({
          weight,
          part: onWholeLine(base.at(values), base.support),
        })),
      ),
    starts: (sample) => startsFor(base, sample, count).map(flattened),
    hasFeatures: true,
    base,
    componentsAt,
  };
}

export function flattened(components: Component[]): number[] {
  return components.flatMap(({ weight, values }, k) => (k < components.length - 1 ? [weight, ...values] : values));
}

export function isMixture(family: Family): family is Mixture {
  return 'componentsAt' in family;
}

function mixed(components: { weight: number; part: Distribution }[]): Distribution {
  const logWeights = components.map(({ weight }) => Math.log(weight));
  const cdf: Distribution['cdf'] = (x, tail) => sum(components, ({ weight, part }) => weight * part.cdf(x, tail));
  return {
    logDensity(x) {
      let total = logWeights[0] + components[0].part.logDensity(x);
      for (let k = 1; k < components.length; k++) {
        const next = logWeights[k] + components[k].part.logDensity(x);
        total = next === -Infinity ? total : Math.max(total, next) + Math.log1p(Math.exp(-Math.abs(total - next)));
      }
      return total;
    },
    cdf,
    quantile(p) {
      const each = components.map(({ part }) => part.quantile(p));
      const miss = (x: number): number => (p < 0.5 ? cdf(x) / p - 1 : 1 - cdf(x, 'upper') / (1 - p));
      const [low, high] = [Math.min(...each), Math.max(...each)];
      return rootBetween(miss, low, high, 1e-12);
    },
  };
}

/** Neighbouring stretches of the values, and for two components also a narrow one inside a wide one. */
function startsFor(base: Family, sample: Sample, count: number): Component[][] {
  const fitted = (weight: number, from: number, to: number): Component => ({
    weight,
    values: base.starts(partOf(sample, from, to))[0].map((value) => (value === Infinity ? 30 : value)),
  });
  const apart = CUTS[count].map((cuts) =>
    [0, ...cuts].map((from, k) => fitted((cuts[k] ?? 1) - from, from, cuts[k] ?? 1)),
  );
  return count === 2 ? [...apart, [fitted(0.5, 0.2, 0.8), fitted(0.5, 0, 1)]] : apart;
}
