import { least } from 'd3-array';
import { counted, plain } from '../../report/round';
import type { ToHost } from '../../protocol/messages';
import type { Plot } from '../../protocol/plot';
import type { Placement } from '../../chart/draw';

/** A point or a bar that stands for lines of the source. */
export interface Target {
  x: number;
  y: number;
  /** A bar's left and right edges. */
  edges?: [number, number];
  line?: number;
  /** It is drawn where a log axis shows zero. */
  isAtZero?: boolean;
}

const REACH_PIXELS = 14;

/** From left to right. */
export function targetsOf({ marks, x: { log, zeroAt }, y: vertical }: Plot): Target[] {
  const targets = marks.flatMap((mark): Target[] => {
    if (mark.type === 'points')
      return mark.lines?.map((line, i) => ({ x: mark.x[i], y: mark.y[i], line, isAtZero: mark.x[i] === zeroAt })) ?? [];
    if (mark.type !== 'bars' || mark.isMadeUp) return [];
    return mark.heights.flatMap((y, i) => {
      const [left, right] = mark.edges.slice(i, i + 2);
      return y > 0 ? [{ x: log ? Math.sqrt(left * right) : (left + right) / 2, y, edges: [left, right] }] : [];
    });
  });
  return targets.filter(({ x, y }) => (y > 0 || !vertical.log) && (x > 0 || !log)).sort((a, b) => a.x - b.x);
}

/** The nearest point within reach, or the bar whose column the pointer is in. */
export function targetAt(targets: Target[], placement: Placement, left: number, top: number): Target | undefined {
  const distance = ({ x, y, edges }: Target): number => {
    if (!edges) return Math.hypot(placement.x(x) - left, placement.y(y) - top);
    return Math.max(placement.x(edges[0]) - left, left - placement.x(edges[1]), 0) * 3;
  };
  const nearest = least(targets, distance);
  return nearest && distance(nearest) <= REACH_PIXELS ? nearest : undefined;
}

export function describe({ x, y, edges, line, isAtZero }: Target): string {
  return edges
    ? `${plain(edges[0])} to ${plain(edges[1])}: ${counted(y, 'value')}`
    : `Line ${line}: ${plain(y)} at ${plain(isAtZero ? 0 : x, 4)}`;
}

export function revealing({ edges, line = 1 }: Target): ToHost {
  return edges ? { type: 'reveal-range', range: edges } : { type: 'reveal', lines: [line] };
}
