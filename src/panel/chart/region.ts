import type { ChartArea } from 'chart.js';
import { contours } from 'd3-contour';
import { interpolateViridis } from 'd3-scale-chromatic';
import type { Region } from '../../result/plot';
import type { Theme } from './theme';

const BANDS = 10;
const LEVELS = Array.from({ length: BANDS }, (_, band) => band / BANDS);

/** The room to the right of the axes that the colour scale needs. */
export const COLOUR_SCALE_WIDTH = 52;

export function paintRegion(context: CanvasRenderingContext2D, area: ChartArea, { values }: Region): void {
  const nodes = Math.round(Math.sqrt(values.length));
  // d3-contour puts each value in the middle of a unit cell.
  const share = (coordinate: number): number => (coordinate - 0.5) / (nodes - 1);
  contours()
    .size([nodes, nodes])
    .thresholds(LEVELS)(values)
    .forEach(({ coordinates }, band) => {
      if (coordinates.length === 0) return;
      context.beginPath();
      for (const ring of coordinates.flat()) {
        ring.forEach(([x, y], i) =>
          context[i === 0 ? 'moveTo' : 'lineTo'](
            area.left + share(x) * area.width,
            area.bottom - share(y) * area.height,
          ),
        );
        context.closePath();
      }
      context.fillStyle = colourOfBand(band);
      context.fill();
    });
}

export function paintColourScale(
  context: CanvasRenderingContext2D,
  area: ChartArea,
  { label }: Region,
  theme: Theme,
): void {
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
