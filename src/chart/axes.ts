import { extent, ticks } from 'd3-array';
import { plain, superscript } from '../report/round';
import type { Range } from '../protocol/declaration';
import type { Axis, Mark, Plot } from '../protocol/plot';

type Direction = 'x' | 'y';

export interface Tick {
  at: number;
  label: string;
}

/** From data to pixels, and back. */
export interface Scale {
  (value: number): number;
  invert: (pixel: number) => number;
}

const FAR_PIXELS = 1e4;

export function scaleOf({ log }: Axis, domain: Range, [from, to]: Range): Scale {
  const [low, high] = log ? domain.map(Math.log) : domain;
  const perUnit = (to - from) / (high - low);
  // Far outside the axes, or at zero on a log axis, any point past the edge will do.
  const scale = (value: number): number =>
    Math.max(-FAR_PIXELS, Math.min(from + ((log ? Math.log(Math.max(value, 0)) : value) - low) * perUnit, FAR_PIXELS));
  return Object.assign(scale, { invert: (pixel: number) => (log ? Math.exp : Number)(low + (pixel - from) / perUnit) });
}

/** About as many ticks as there is `room` for. A longer name than `longest` loses its middle. */
export function ticksOf(plot: Plot, direction: Direction, domain: Range, room: number, longest: number): Tick[] {
  const axis = plot[direction];
  const { categories, zeroAt } = axis;
  const half = Math.floor(longest / 2);
  if (categories)
    return categories.map((name, at) => ({
      at,
      label: name.length > longest ? `${name.slice(0, half - 1)}…${name.slice(-half)}` : name,
    }));
  const values = tickValues(axis, domain, Math.max(room, 3), holdsCounts(plot, direction)).filter(
    (at) => zeroAt === undefined || at > 3 * zeroAt,
  );
  return (
    axis.ticks ?? [
      ...(zeroAt ? [{ at: zeroAt, label: '0' }] : []),
      ...values.map((at) => ({ at, label: tickLabel(axis, at, values) })),
    ]
  );
}

/** Without what lies at x ≤ 0, which has no place on a log x axis and must not stretch the y axis either. */
export function withinAxes(plot: Plot): Plot {
  if (!plot.x.log) return plot;
  const marks = plot.marks.map((mark): Mark => {
    if (!('x' in mark)) return mark;
    const kept = Object.entries(mark).map(([name, value]: [string, unknown]) => [
      name,
      Array.isArray(value) ? value.filter((_, i) => mark.x[i] > 0) : value,
    ]);
    return Object.fromEntries(kept) as Mark;
  });
  return { ...plot, marks };
}

/** Covers every mark, with a margin except where bars or a density stand on zero. */
export function domainOf(plot: Plot, direction: Direction): Range {
  const { log, categories, domain } = plot[direction];
  if (domain) return domain;
  if (categories) return [-0.5, categories.length - 0.5];
  const values = plot.marks
    .flatMap((mark) => coordinatesOf(mark, direction))
    .filter((value) => Number.isFinite(value) && (!log || value > 0));
  const [low = 0, high = 1] = extent(log ? values.map(Math.log) : values);
  const margin = 0.05 * (high - low || Math.abs(high) || 1);
  if (log) return [Math.exp(low - margin), Math.exp(high + margin)];
  const standsOnZero =
    direction === 'y' && low >= 0 && low < margin && !plot.marks.some(({ type }) => type === 'points');
  return [standsOnZero ? 0 : low - margin, high + margin];
}

function coordinatesOf(mark: Mark, direction: Direction): number[] {
  switch (mark.type) {
    case 'line':
      return mark[direction];
    case 'points':
      return direction === 'x'
        ? mark.x.concat(mark.left ?? [], mark.right ?? [])
        : mark.y.concat(mark.low ?? [], mark.high ?? []);
    case 'band':
      return direction === 'x' ? mark.x : mark.low.concat(mark.high);
    case 'bars':
      return direction === 'x' ? mark.edges : [0, ...mark.heights];
    case 'rule':
      return mark.axis === direction ? [mark.at] : [];
    case 'region':
      return [];
  }
}

function holdsCounts({ marks }: Plot, direction: Direction): boolean {
  const [observed] = marks.filter(({ type }) => type === 'bars' || (type !== 'rule' && direction === 'x'));
  const values = observed ? coordinatesOf(observed, direction) : [];
  return values.length > 1 && values.every(Number.isInteger);
}

function tickValues({ log }: Axis, [min, max]: Range, room: number, wholeOnly: boolean): number[] {
  if (!log || max / min < 10) return ticks(min, max, room).filter((value) => !wholeOnly || Number.isInteger(value));
  const [low, high] = [Math.floor(Math.log10(min)), Math.ceil(Math.log10(max))];
  const decades = Math.log10(max / min);
  const multiples = decades < room / 2 ? [1, 2, 5] : decades < room * 0.75 ? [1, 3] : [1];
  return ticks(low, high, decades > room ? room : high - low)
    .filter(Number.isInteger)
    .flatMap((power) => multiples.map((multiple) => Number(`${multiple}e${power}`)))
    .filter((value) => value >= min && value <= max);
}

function tickLabel({ log }: Axis, value: number, all: number[]): string {
  const [mantissa, exponent] = value.toExponential().split('e');
  const isRound = (tick: number): boolean => Number(tick.toPrecision(3)) === tick;
  const peers = log ? [value] : all;
  const largest = Math.max(...peers.map(Math.abs));
  if (value !== 0 && (largest >= 1e6 || largest < 1e-3) && peers.every(isRound)) {
    return `${plain(Number(mantissa))}×10${superscript(Number(exponent))}`;
  }
  // On a linear axis every label has the same number of decimals.
  const decimals = Math.max(...peers.map((tick) => /\.(\d+)$/.exec(String(tick))?.[1].length ?? 0));
  return decimals > 0 && value !== 0 ? value.toFixed(decimals).replace('-', '−') : plain(value, 14);
}
