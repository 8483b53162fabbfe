import { contours } from 'd3-contour';
import { interpolateViridis } from 'd3-scale-chromatic';
import type { Region } from '../../protocol/plot';
import type { Pen } from './pen';

const BANDS = 10;
const LEVELS = Array.from({ length: BANDS }, (_, band) => band / BANDS);

/** The room to the right of the axes that the colour scale needs. */
export const COLOUR_SCALE_WIDTH = 52;

export function paintRegion({ context, x, area }: Pen, { spans, values }: Region): void {
  const last = spans.length - 1;
  const pixelOf = ([across, up]: number[]): [number, number] => {
    // d3-contour puts each value in the middle of a unit cell.
    const [column, row] = [across - 0.5, up - 0.5];
    const below = Math.max(0, Math.min(Math.floor(row), last - 1));
    const [lower, upper] = [spans[below], spans[below + 1]].map(([low, high]) => low + ((high - low) * column) / last);
    return [x(lower + (upper - lower) * (row - below)), area.bottom - (area.height * row) / last];
  };
  context.fillStyle = colourOfBand(0);
  context.fillRect(area.left, area.top, area.width, area.height);
  contours()
    .size([spans.length, spans.length])
    .thresholds(LEVELS.slice(1))(values)
    .forEach(({ coordinates }, level) => {
      if (coordinates.length === 0) return;
      context.beginPath();
      for (const ring of coordinates.flat()) {
        ring.forEach((point, i) => context[i === 0 ? 'moveTo' : 'lineTo'](...pixelOf(point)));
        context.closePath();
      }
      context.fillStyle = colourOfBand(level + 1);
      context.fill();
    });
}

export function paintColourScale({ context, area, theme }: Pen, { label }: Region): void {
  const [left, width] = [area.right + 6, 9];
  const heightOf = (level: number): number => area.bottom - level * area.height;
  context.save();
  LEVELS.forEach((level, band) => {
    context.fillStyle = colourOfBand(band);
    context.fillRect(left, heightOf(level + 1 / BANDS), width, area.height / BANDS + 0.5);
  });
  context.fillStyle = theme.text;
  context.font = `10px ${theme.font}`;
  context.textBaseline = 'middle';
  context.textAlign = 'left';
  for (const level of [0, 0.5, 1]) context.fillText(String(level), left + width + 3, heightOf(level));
  context.textAlign = 'center';
  context.translate(area.right + COLOUR_SCALE_WIDTH - 8, heightOf(0.5));
  context.rotate(-Math.PI / 2);
  context.fillText(label, 0, 0);
  context.restore();
}

function colourOfBand(band: number): string {
  return interpolateViridis(band / (BANDS - 1));
}
