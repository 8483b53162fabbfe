import type { ScaleOptions } from 'chart.js';
import { extent, ticks } from 'd3-array';
import { plain, superscript } from '../../report/round';
import type { Range } from '../../protocol/declaration';
import type { Axis, Mark, Plot } from '../../protocol/plot';
import { faded, type Theme } from './theme';

type Direction = 'x' | 'y';

const LONGEST_CATEGORY = 16;

/** One axis as chart.js takes it. Its range is ours to find, since chart.js does not know of every mark. */
export function scaleOf(plot: Plot, direction: Direction, theme: Theme): ScaleOptions<'linear' | 'logarithmic'> {
  const axis = plot[direction];
  const [min, max] = axis.domain ?? fittedDomain(plot, direction);
  const font = { family: theme.font, size: 11 };
  const hasRegion = plot.marks.some(({ type }) => type === 'region');
  return {
    type: axis.log ? 'logarithmic' : 'linear',
    min,
    max,
    title: { display: true, text: axis.title, color: theme.text, font: { ...font, size: 12 }, padding: 2 },
    grid: {
      color: faded(theme.text, 0.1),
      tickColor: faded(theme.text, 0.5),
      tickLength: 4,
      drawOnChartArea: !hasRegion,
    },
    border: { color: faded(theme.text, 0.5) },
    ticks: {
      color: faded(theme.text, 0.9),
      font,
      padding: 3,
      maxRotation: axis.categories ? 50 : 0,
      autoSkip: (axis.categories?.length ?? Infinity) > 20,
      autoSkipPadding: 8,
      callback: (value, _, all) =>
        tickLabel(
          axis,
          Number(value),
          all.map((tick) => tick.value),
        ),
    },
    afterBuildTicks(scale) {
      const room = direction === 'x' ? scale.chart.width / 75 : scale.chart.height / 48;
      scale.ticks = tickValues(axis, [min, max], Math.max(room, 3), holdsCounts(plot, direction)).map((value) => ({
        value,
      }));
    },
  };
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
function fittedDomain(plot: Plot, direction: Direction): Range {
  const { log, categories } = plot[direction];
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
      return direction === 'x' ? mark.x : mark.y.concat(mark.low ?? [], mark.high ?? []);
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

function tickValues({ log, categories }: Axis, [min, max]: Range, room: number, wholeOnly: boolean): number[] {
  if (categories) return categories.map((_, position) => position);
  if (!log || max / min < 10) return ticks(min, max, room).filter((value) => !wholeOnly || Number.isInteger(value));
  const [low, high] = [Math.floor(Math.log10(min)), Math.ceil(Math.log10(max))];
  const decades = Math.log10(max / min);
  const multiples = decades < room / 2 ? [1, 2, 5] : decades < room * 0.75 ? [1, 3] : [1];
  return ticks(low, high, decades > room ? room : high - low)
    .filter(Number.isInteger)
    .flatMap((power) => multiples.map((multiple) => Number(`${multiple}e${power}`)))
    .filter((value) => value >= min && value <= max);
}

function tickLabel({ categories, log }: Axis, value: number, all: number[]): string {
  const name = categories?.[value];
  if (name !== undefined) return name.length > LONGEST_CATEGORY ? `${name.slice(0, LONGEST_CATEGORY - 1)}…` : name;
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
