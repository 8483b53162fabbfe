import { bisectRight, pairs, range } from 'd3-array';
import { compile, type Program } from '../formula/compile';
import { evaluate, type Expression } from '../formula/expression';
import { clamp } from '../numeric/bounds';
import { rootBetween } from '../numeric/root';
import type { Weighted } from '../numeric/tally';
import type { Distribution } from './family';

/** A formula in x and some parameters, which is a density up to a factor. */
export interface TypedDensity {
  expression: Expression;
  names: string[];
  domain: readonly [low: number, high: number];
}

/** Six-point Gauss–Legendre quadrature on (0, 1). */
const HALF = {
  nodes: [0.1193095930415985, 0.3306046932331323, 0.466234757101576],
  weights: [0.2339569672863455, 0.1803807865240693, 0.0856622461895852],
};
const NODES = [...HALF.nodes.map((node) => 0.5 - node), ...HALF.nodes.map((node) => 0.5 + node)];
const WEIGHTS = [...HALF.weights, ...HALF.weights];

/** Panels double in width this many times towards an open end, and halve towards a closed one, where there may be a pole. */
const DOUBLINGS = 32;
const HALVINGS = 12;
/** A value this many times above all that the quadrature sees near it belongs to a spike that the area has missed. */
const UNRESOLVED = 3;

/**
 * The edges of panels that integrate a density, for parameters near `values`, to about eleven digits. `fine` are edges
 * across the data, as close as any of its features; neighbours are joined where the density is smooth.
 */
export function panelsFor(density: TypedDensity, values: number[], fine: number[]): number[] {
  const f = heightOf(density, values);
  const areas = [0];
  for (const [from, to] of pairs(fine)) areas.push(areas[areas.length - 1] + integral(f, from, to));
  const last = fine.length - 1;
  const split = (i: number, j: number): number[] => {
    const isSmooth =
      16 * (j - i) <= last &&
      Math.abs(integral(f, fine[i], fine[j]) - areas[j] + areas[i]) <= 1e-12 * Math.abs(areas[last]);
    const middle = (i + j) >> 1;
    return j - i === 1 || isSmooth ? [fine[j]] : [...split(i, middle), ...split(middle, j)];
  };
  const inner = [fine[0], ...split(0, last)];
  const [low, high] = density.domain;
  const step = (fine[last] - fine[0]) / 16;
  const outwards = (from: number, side: number): number[] => range(DOUBLINGS).map((k) => from + side * step * 2 ** k);
  const pole = low === 0 ? range(HALVINGS).map((k) => inner[1] * 4 ** -(k + 1)) : [];
  const edges = [low, ...outwards(fine[0], -1), ...pole, ...inner, ...outwards(fine[last], 1), high];
  return [...new Set(edges.filter((edge) => edge >= low && edge <= high && Number.isFinite(edge)))].sort(
    (a, b) => a - b,
  );
}

/** Why parameters give no distribution. */
export type Flaw = 'negative' | 'no-area';

/** The distribution for each set of parameters, normalised by quadrature over fixed panels. */
export function normaliser(density: TypedDensity, edges: number[]): (values: number[]) => Distribution | Flaw {
  const { expression, names, domain } = density;
  const widths = pairs(edges, (from, to) => to - from);
  const positions = Float64Array.from(widths.flatMap((width, i) => NODES.map((node) => edges[i] + node * width)));
  const programs = new WeakMap<Float64Array, { program: Program; heights: Float64Array; panels: Uint32Array }>();
  const heightsAt = (x: Float64Array, values: number[]): { heights: Float64Array; panels: Uint32Array } => {
    const known = programs.get(x) ?? {
      program: compile([expression], names, { rows: x.length, columns: new Map([['x', x]]) }),
      heights: new Float64Array(x.length),
      panels: Uint32Array.from(x, panelOf),
    };
    programs.set(x, known);
    known.program(values, ([f], first, count) => known.heights.set(f.subarray(0, count), first));
    return known;
  };
  const panelOf = (x: number): number => clamp(bisectRight(edges, x) - 1, 0, widths.length - 1);

  return (values) => {
    const { heights } = heightsAt(positions, values);
    const [areas, tops] = [new Float64Array(widths.length), new Float64Array(widths.length)];
    let [area, moment] = [0, 0];
    for (let i = 0; i < heights.length; i++) {
      // Far out, a product of a huge and a vanishing factor has no value, and the limit 0.
      const [panel, height] = [(i / NODES.length) | 0, heights[i] || 0];
      if (height < 0) return 'negative';
      const part = height * WEIGHTS[i % NODES.length] * widths[panel];
      areas[panel] += part;
      area += part;
      moment += part * positions[i];
      tops[panel] = Math.max(tops[panel], height);
    }
    // Beyond the last panels of an open end, the areas go on as a geometric series.
    const rest = (outer: number, inner: number): number =>
      outer === 0 ? 0 : outer < 0.95 * inner ? (outer * outer) / (inner - outer) : Infinity;
    const before = domain[0] > -Infinity ? 0 : rest(areas[0], areas[1]);
    const after = domain[1] < Infinity ? 0 : rest(areas[areas.length - 1], areas[areas.length - 2]);
    const total = before + area + after;
    if (!(total > 0 && total < Infinity)) return 'no-area';

    const f = heightOf(density, values);
    const cdf: Distribution['cdf'] = (at, tail) => {
      const x = clamp(at, edges[0], edges[widths.length]);
      const panel = panelOf(x);
      const [own, others] =
        tail === 'upper'
          ? [after + integral(f, x, edges[panel + 1]), areas.subarray(panel + 1)]
          : [before + integral(f, edges[panel], x), areas.subarray(0, panel)];
      return Math.min(others.reduce((sum, part) => sum + part, own) / total, 1);
    };
    return {
      logDensity: (x) => (x < domain[0] || x > domain[1] ? -Infinity : Math.log(f(x) / total)),
      logLikelihood({ values: x, weights }: Weighted) {
        const { heights: own, panels } = heightsAt(x, values);
        let sum = 0;
        for (let i = 0; i < x.length; i++)
          sum += own[i] > UNRESOLVED * tops[panels[i]] ? -Infinity : weights[i] * Math.log(own[i] / total);
        return sum;
      },
      cdf,
      quantile(p) {
        let panel = 0;
        for (let passed = before; panel < widths.length - 1 && (passed += areas[panel]) < p * total;) panel++;
        const miss = (x: number): number => cdf(x) - p;
        return rootBetween(miss, edges[panel], edges[panel + 1], 1e-14);
      },
      // A tail that still holds some of the area at the last panel has no mean worth giving.
      mean: (before + after) * 2 ** DOUBLINGS < 1e-3 * total ? moment / total : NaN,
    };
  };
}

function heightOf({ expression, names }: TypedDensity, values: number[]): (x: number) => number {
  return (x) => evaluate(expression, (name) => (name === 'x' ? x : values[names.indexOf(name)])) || 0;
}

function integral(f: (x: number) => number, from: number, to: number): number {
  return NODES.reduce((sum, node, i) => sum + WEIGHTS[i] * f(from + node * (to - from)), 0) * (to - from);
}
