import type { Band, Bars, Line, Mark, Points, Rule } from '../protocol/plot';
import type { Placement } from './draw';
import type { Area, Ink, Path, Pen } from './pen';
import { paintRegion } from './region';
import { colourOf, dashOf, type Theme } from './theme';

export function paintMark(pen: Pen, mark: Mark, placement: Placement, theme: Theme): void {
  if (mark.type === 'region') paintRegion(pen, mark, placement);
  else if (mark.type === 'line') paintLine(pen, mark, placement, theme);
  else if (mark.type === 'band') paintBand(pen, mark, placement, theme);
  else if (mark.type === 'bars') paintBars(pen, mark, placement, theme);
  else if (mark.type === 'rule') paintRule(pen, mark, placement, theme);
  else paintPoints(pen, mark, placement, theme);
}

/** A mark's sample in the legend. */
export function paintSwatch(pen: Pen, mark: Mark, { left, top, width, height }: Area, theme: Theme): void {
  const middle = top + height / 2;
  if (mark.type === 'line' || mark.type === 'rule')
    pen.draw(strokeOf(mark, theme, 2), (path) => segment(path, left, middle, left + width, middle));
  else if (mark.type === 'points') paintSymbols(pen, mark, [[left + width / 2, middle]], theme);
  else if (mark.type !== 'region')
    pen.draw({ colour: colourOf(mark, theme), opacity: theme.shade }, (path) => path.rect(left, top, width, height));
}

export function segment(path: Path, fromX: number, fromY: number, toX: number, toY: number): void {
  path.moveTo(fromX, fromY);
  path.lineTo(toX, toY);
}

function strokeOf(mark: Line | Rule, theme: Theme, width: number): Ink {
  return { colour: colourOf(mark, theme), width, dash: dashOf(mark) };
}

function paintLine(pen: Pen, line: Line, { x, y }: Placement, theme: Theme): void {
  pen.draw(strokeOf(line, theme, line.tone === 'data' ? 1.5 : 2), (path) =>
    line.x.forEach((at, i) => path[i === 0 ? 'moveTo' : 'lineTo'](x(at), y(line.y[i]))),
  );
}

function paintBand(pen: Pen, band: Band, { x, y }: Placement, theme: Theme): void {
  pen.draw({ colour: colourOf(band, theme), opacity: theme.shade }, (path) => {
    band.x.forEach((at, i) => path[i === 0 ? 'moveTo' : 'lineTo'](x(at), y(band.high[i])));
    for (let i = band.x.length - 1; i >= 0; i--) path.lineTo(x(band.x[i]), y(band.low[i]));
  });
}

function paintBars(pen: Pen, bars: Bars, { x, y }: Placement, theme: Theme): void {
  const trace = (path: Path): void =>
    bars.heights.forEach((height, i) => {
      const [left, right] = [x(bars.edges[i]), x(bars.edges[i + 1])];
      // One outlier among a million values still has a bar to see and to click.
      const rise = Math.max(Math.abs(y(0) - y(height)), 2);
      if (height !== 0) path.rect(left, y(0) - (height > 0 ? rise : 0), right - left, rise);
    });
  pen.draw({ colour: colourOf(bars, theme), opacity: theme.shade }, trace);
  pen.draw({ colour: colourOf(bars, theme), opacity: 0.5, width: 1 }, trace);
}

function paintRule(pen: Pen, rule: Rule, { x, y, area: { left, top, width, height } }: Placement, theme: Theme): void {
  pen.draw(strokeOf(rule, theme, 1.5), (path) =>
    rule.axis === 'x'
      ? segment(path, x(rule.at), top, x(rule.at), top + height)
      : segment(path, left, y(rule.at), left + width, y(rule.at)),
  );
}

function paintPoints(pen: Pen, points: Points, { x, y }: Placement, theme: Theme): void {
  const { low, high, left, right } = points;
  const centres = points.x.map((at, i): [number, number] => [x(at), y(points.y[i])]);
  const cap = centres.length <= 40 ? 3 : 0;
  const ink = {
    colour: colourOf(points, theme),
    opacity: centres.length > 200 ? 0.25 : 0.7,
    width: points.tone === 'data' ? 1 : 1.5,
  };
  pen.draw(ink, (path) =>
    centres.forEach(([across, down], i) => {
      const [heights, sides] = [
        low && high ? [y(low[i]), y(high[i])] : [],
        left && right ? [x(left[i]), x(right[i])] : [],
      ];
      if (heights.length > 0) segment(path, across, heights[0], across, heights[1]);
      if (sides.length > 0) segment(path, sides[0], down, sides[1], down);
      for (const end of cap > 0 ? heights : []) segment(path, across - cap, end, across + cap, end);
      for (const end of cap > 0 ? sides : []) segment(path, end, down - cap, end, down + cap);
    }),
  );
  paintSymbols(pen, points, centres, theme);
}

/** Many points are filled in a few layers, so that a dense cloud still shows where it is densest. */
const LAYERS = 4;

function paintSymbols(pen: Pen, points: Points, centres: [number, number][], theme: Theme): void {
  const colour = colourOf(points, theme);
  if (points.shape) {
    const [arm, width] = points.shape === 'cross' ? [6, 2] : [0, 1];
    return pen.draw({ colour, width }, (path) =>
      centres.forEach(([x, y]) => {
        segment(path, x - arm, y, x + arm, y);
        segment(path, x, y - (arm || 5), x, y + (arm || 5));
      }),
    );
  }
  const crowding = Math.min(Math.log10(points.x.length + 1) / 3.3, 1);
  const radius = 4 - 2.6 * crowding;
  // Each tone has its own shape, so that nothing relies on colour alone: a disc, then polygons.
  const corners = typeof points.tone === 'number' ? [0, 4, 3, 5, 6, 8][points.tone % 6] : 0;
  for (let layer = 0; layer < Math.min(LAYERS, centres.length); layer++) {
    pen.draw({ colour, opacity: points.tone === 'data' ? 1 - 0.5 * crowding : 1 }, (path) => {
      for (let i = layer; i < centres.length; i += LAYERS) {
        const [x, y] = centres[i];
        if (corners > 0)
          for (let k = 0; k < corners; k++)
            path[k === 0 ? 'moveTo' : 'lineTo'](
              x + 1.3 * radius * Math.sin((2 * Math.PI * k) / corners),
              y - 1.3 * radius * Math.cos((2 * Math.PI * k) / corners),
            );
        // At this size a square looks the same as a disc, and is much quicker to fill.
        else if (radius < 1.7) path.rect(x - 0.9 * radius, y - 0.9 * radius, 1.8 * radius, 1.8 * radius);
        else {
          path.moveTo(x + radius, y);
          path.arc(x, y, radius, 0, 2 * Math.PI);
        }
      }
    });
  }
}
