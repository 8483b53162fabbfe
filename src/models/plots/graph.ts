import type { Range } from '../../protocol/declaration';
import type { Axis, Band } from '../../protocol/plot';

/** `count` positions from end to end, evenly spaced on a linear or a logarithmic axis. */
export function spaced([low, high]: Range, count: number = 161, log: boolean = false): number[] {
  return Array.from({ length: count }, (_, i) => {
    const share = i / (count - 1);
    if (share === 1) return high;
    return log ? low * (high / low) ** share : low + (high - low) * share;
  });
}

/** The coordinates of a function's graph, without the points where it is not finite. */
export function traced(f: (x: number) => number, positions: number[]): { x: number[]; y: number[] } {
  const points = positions.map((x) => [x, f(x)]).filter(([, y]) => Number.isFinite(y));
  return { x: points.map(([x]) => x), y: points.map(([, y]) => y) };
}

export function areaUnder(density: (x: number) => number, range: Range): Band {
  const { x, y } = traced(density, spaced(range, 81));
  return { type: 'band', x, low: x.map(() => 0), high: y };
}

/** An axis titled with a column's name and its unit, unless the name already holds it. */
export function axisOf({ name, unit }: { name: string; unit?: string }): Axis {
  return { title: unit && !name.endsWith(`(${unit})`) && !name.endsWith(`[${unit}]`) ? `${name} (${unit})` : name };
}

/** A line that rises straight up at each position and runs level between them. */
export function staircase(
  positions: number[],
  heightAt: (x: number) => number,
  before: number,
): { x: number[]; y: number[] } {
  const heights = positions.map((x) => heightAt(x));
  return {
    x: positions.flatMap((x) => [x, x]),
    y: heights.flatMap((height, i) => [i > 0 ? heights[i - 1] : before, height]),
  };
}
