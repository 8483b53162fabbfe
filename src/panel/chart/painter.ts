import type { Chart, Plugin } from 'chart.js';
import type { Band, Bars, Line, Mark, Points, Rule } from '../../protocol/plot';
import { penOf, type Pen } from './pen';
import { paintColourScale, paintRegion } from './region';
import { colourOf, dashOf, type Theme } from './theme';

export interface Painting {
  marks: Mark[];
  theme: Theme;
}

/** chart.js lays out the axes and the legend and draws the points. This paints the other marks, under and over them. */
export function painter(painting: () => Painting): Plugin<'line'> {
  const paintLayer = (chart: Chart<'line'>, layer: 'under' | 'over'): void => {
    const { marks, theme } = painting();
    const firstPoints = marks.findIndex(({ type }) => type === 'points');
    const pen = penOf(chart, theme);
    marks.forEach((mark, index) => {
      const isOver = mark.type === 'line' && firstPoints >= 0 && index > firstPoints;
      if (isOver === (layer === 'over')) paint(pen, mark);
    });
  };
  return {
    id: 'marks',
    beforeDraw({ ctx, width, height }) {
      ctx.save();
      ctx.fillStyle = painting().theme.background;
      ctx.fillRect(0, 0, width, height);
      ctx.restore();
    },
    beforeDatasetsDraw: (chart) => paintLayer(chart, 'under'),
    afterDatasetsDraw: (chart) => paintLayer(chart, 'over'),
  };
}

function paint(pen: Pen, mark: Mark): void {
  const { context, area } = pen;
  context.save();
  context.beginPath();
  context.rect(area.left, area.top, area.width, area.height);
  context.clip();
  if (mark.type === 'region') paintRegion(pen, mark);
  else if (mark.type === 'line') paintLine(pen, mark);
  else if (mark.type === 'band') paintBand(pen, mark);
  else if (mark.type === 'bars') paintBars(pen, mark);
  else if (mark.type === 'rule') paintRule(pen, mark);
  else paintErrorBars(pen, mark);
  context.restore();
  if (mark.type === 'region') paintColourScale(pen, mark);
}

/** A dataset would make an object of every vertex, which is too slow for a slider. */
function paintLine({ context, x, y, theme }: Pen, line: Line): void {
  if (line.x.length === 0) return;
  context.beginPath();
  line.x.forEach((at, i) => context[i === 0 ? 'moveTo' : 'lineTo'](x(at), y(line.y[i])));
  context.lineJoin = 'round';
  context.setLineDash(dashOf(line));
  stroke(context, colourOf(line, theme), 2);
}

function paintBand({ context, x, y, theme }: Pen, band: Band): void {
  if (band.x.length === 0) return;
  context.beginPath();
  context.moveTo(x(band.x[0]), y(band.high[0]));
  band.x.forEach((at, i) => context.lineTo(x(at), y(band.high[i])));
  for (let i = band.x.length - 1; i >= 0; i--) context.lineTo(x(band.x[i]), y(band.low[i]));
  context.fillStyle = colourOf(band, theme, theme.shade);
  context.fill();
}

function paintBars({ context, x, y, theme }: Pen, bars: Bars): void {
  context.beginPath();
  bars.heights.forEach((height, i) => {
    const [left, right] = [x(bars.edges[i]), x(bars.edges[i + 1])];
    // One outlier among a million values still has a bar to see and to click.
    const rise = Math.max(y(0) - y(height), 2);
    if (height > 0) context.rect(left, y(0) - rise, right - left, rise);
  });
  context.fillStyle = colourOf(bars, theme, theme.shade);
  context.fill();
  stroke(context, colourOf(bars, theme, 0.5), 1);
}

function paintRule({ context, x, y, area, theme }: Pen, rule: Rule): void {
  const isUpright = rule.axis === 'x';
  context.beginPath();
  context.moveTo(isUpright ? x(rule.at) : area.left, isUpright ? area.top : y(rule.at));
  context.lineTo(isUpright ? x(rule.at) : area.right, isUpright ? area.bottom : y(rule.at));
  context.setLineDash(dashOf(rule));
  stroke(context, colourOf(rule, theme), 1.5);
}

function paintErrorBars({ context, x, y, theme }: Pen, points: Points): void {
  const { low, high } = points;
  if (!low || !high) return;
  const count = points.x.length;
  const cap = count <= 40 ? 3 : 0;
  context.beginPath();
  points.x.forEach((at, i) => {
    const [centre, ends] = [x(at), [y(low[i]), y(high[i])]];
    context.moveTo(centre, ends[0]);
    context.lineTo(centre, ends[1]);
    for (const end of cap > 0 ? ends : []) {
      context.moveTo(centre - cap, end);
      context.lineTo(centre + cap, end);
    }
  });
  stroke(context, colourOf(points, theme, count > 200 ? 0.25 : 0.7), points.tone === 'data' ? 1 : 1.5);
}

function stroke(context: CanvasRenderingContext2D, colour: string, width: number): void {
  context.strokeStyle = colour;
  context.lineWidth = width;
  context.stroke();
}
