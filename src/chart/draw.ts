import type { Mark, Plot } from '../protocol/plot';
import { domainOf, scaleOf, ticksOf, withinAxes, type Scale, type Tick } from './axes';
import { paintMark, paintSwatch, segment } from './marks';
import type { Area, Pen } from './pen';
import { COLOUR_SCALE_WIDTH, paintColourScale } from './region';
import type { Theme } from './theme';

export interface Size {
  width: number;
  height: number;
}

/** Where a plot's data was drawn. */
export interface Placement {
  x: Scale;
  y: Scale;
  area: Area;
}

/** In pixels. */
const [LABEL, TITLE, TICK, GAP, LEGEND_ROW, SWATCH] = [11, 12, 4, 3, 17, 20];
const SLANT = 40;

/** The height of a plot that lists its rows by name, which each need a line. */
export function listHeightOf({ y: { categories } }: Plot): number | undefined {
  return categories && 70 + 24 * categories.length;
}

export function paperSizeOf(plot: Plot): Size {
  return { width: plot.size === 'half' ? 440 : 560, height: listHeightOf(plot) ?? (plot.size === 'strip' ? 220 : 340) };
}

/** The panel, the PNG and the SVG all come through here, so they match. */
export function drawPlot(pen: Pen, given: Plot, theme: Theme, { width, height }: Size): Placement {
  const plot = withinAxes(given);
  const region = plot.marks.find((mark) => mark.type === 'region');
  const text = { colour: theme.text, opacity: 0.9, size: LABEL };
  const widest = (ticks: Tick[]): number => Math.max(0, ...ticks.map(({ label }) => pen.widthOf(label, LABEL)));
  pen.draw({ colour: theme.background }, (path) => path.rect(0, 0, width, height));
  const top = Math.max(paintLegend(pen, plot.marks, theme, width), 8);

  const [xDomain, yDomain] = [domainOf(plot, 'x'), domainOf(plot, 'y')];
  const yTicks = ticksOf(plot, 'y', yDomain, height / 48, width / 2.5 / (0.55 * LABEL));
  const left = Math.ceil((plot.y.title ? TITLE + 2 * GAP : GAP) + widest(yTicks) + GAP + TICK);
  const xTicks = ticksOf(plot, 'x', xDomain, (width - left - (region ? COLOUR_SCALE_WIDTH : 10)) / 65, 16);
  const overhang = xTicks.at(-1)?.at === xDomain[1] ? widest(xTicks.slice(-1)) / 2 : 0;
  const inner = width - left - (region ? COLOUR_SCALE_WIDTH : Math.max(Math.ceil(overhang), 10));
  const isSlanted = plot.x.categories !== undefined && (widest(xTicks) + 6) * xTicks.length > inner;
  const labelHeight = isSlanted ? widest(xTicks) * Math.sin((SLANT * Math.PI) / 180) + LABEL : LABEL;
  const area = { left, top, width: inner, height: Math.floor(height - top - TICK - labelHeight - TITLE - 4 * GAP) };
  const [right, bottom] = [left + inner, top + area.height];
  const [x, y] = [scaleOf(plot.x, xDomain, [left, right]), scaleOf(plot.y, yDomain, [bottom, top])];

  const across = uncrowded(xTicks, x, (tick) => (isSlanted ? 1.6 * LABEL : pen.widthOf(tick.label, LABEL) + 8));
  const up = uncrowded(yTicks, y, () => LABEL + 2);
  const sharp = (pixel: number): number => Math.round(pixel - 0.5) + 0.5;
  const lines = (opacity: number, [from, to]: number[], [start, end]: number[]): void =>
    pen.draw({ colour: theme.text, opacity, width: 1 }, (path) => {
      for (const at of across.map((tick) => sharp(x(tick.at)))) segment(path, at, from, at, to);
      for (const at of up.map((tick) => sharp(y(tick.at)))) segment(path, start, at, end, at);
    });
  if (!region) lines(0.1, [top, bottom], [left, right]);
  lines(0.5, [bottom, bottom + TICK], [left - TICK, left]);
  pen.draw({ colour: theme.text, opacity: 0.5, width: 1 }, (path) => {
    segment(path, left - 0.5, top, left - 0.5, bottom + 0.5);
    path.lineTo(right, bottom + 0.5);
  });
  for (const { at, label } of across) {
    const half = pen.widthOf(label, LABEL) / 2;
    const middle = isSlanted ? x(at) : Math.min(Math.max(x(at), half), width - half);
    pen.write(
      label,
      middle,
      bottom + TICK + GAP + LABEL / 2,
      isSlanted ? { ...text, anchor: 'end', angle: -SLANT } : { ...text, anchor: 'middle' },
    );
  }
  for (const { at, label } of up) pen.write(label, left - TICK - GAP, y(at), { ...text, anchor: 'end' });
  const title = { colour: theme.text, size: TITLE, anchor: 'middle' } as const;
  pen.write(
    shortened(pen, plot.x.title, TITLE, 2 * (width - left) - inner),
    left + inner / 2,
    height - GAP - TITLE / 2,
    title,
  );
  pen.write(
    shortened(pen, plot.y.title, TITLE, height - 4),
    GAP + TITLE / 2,
    Math.max(top + area.height / 2, Math.min(pen.widthOf(plot.y.title, TITLE) + 4, height) / 2),
    { ...title, angle: -90 },
  );

  const placement = { x, y, area };
  pen.within(area, () =>
    plot.marks.forEach((mark) => paintMark(pen, mark, placement, region ? { ...theme, tones: ['#000'] } : theme)),
  );
  if (region) paintColourScale(pen, region, area, theme);
  return placement;
}

/** At the top right, on as many rows as it takes. Returns its height. */
function paintLegend(pen: Pen, marks: Mark[], theme: Theme, width: number): number {
  const rows: { mark: Mark; label: string; width: number }[][] = [];
  const widthOf = (row: (typeof rows)[number]): number => row.reduce((sum, entry) => sum + entry.width, 0);
  for (const mark of marks.filter(({ type, label }) => type !== 'region' && label)) {
    const label = shortened(pen, mark.label ?? '', LABEL, width / 1.5);
    const entry = { mark, label, width: SWATCH + GAP + pen.widthOf(label, LABEL) + 10 };
    const last = rows.at(-1);
    if (last && widthOf(last) + entry.width <= width) last.push(entry);
    else rows.push([entry]);
  }
  rows.forEach((row, i) => {
    let left = width - widthOf(row);
    for (const { mark, label, width: own } of row) {
      const middle = GAP + (i + 0.5) * LEGEND_ROW;
      paintSwatch(pen, mark, { left, top: middle - 4, width: SWATCH, height: 8 }, theme);
      pen.write(label, left + SWATCH + GAP, middle, { colour: theme.text, size: LABEL, anchor: 'start' });
      left += own;
    }
  });
  return rows.length * LEGEND_ROW + 2 * GAP;
}

/** Every tick, or every second or third, so that no labels touch. */
function uncrowded(ticks: Tick[], scale: Scale, sizeOf: (tick: Tick) => number): Tick[] {
  for (let stride = 1; ; stride++) {
    const kept = ticks.filter((_, i) => i % stride === 0);
    if (
      kept.every(
        (tick, i) =>
          i === 0 || 2 * Math.abs(scale(tick.at) - scale(kept[i - 1].at)) >= sizeOf(tick) + sizeOf(kept[i - 1]),
      )
    )
      return kept;
  }
}

function shortened(pen: Pen, text: string, size: number, room: number): string {
  const width = pen.widthOf(text, size);
  return width <= room
    ? text
    : `${[...text].slice(0, Math.max(Math.floor(([...text].length * room) / width) - 2, 1)).join('')}…`;
}
