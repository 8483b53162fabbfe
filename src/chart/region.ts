import { contours } from 'd3-contour';
import { interpolateViridis } from 'd3-scale-chromatic';
import type { Region } from '../protocol/plot';
import type { Placement } from './draw';
import type { Area, Pen } from './pen';
import type { Theme } from './theme';

const BANDS = 10;
const LEVELS = Array.from({ length: BANDS }, (_, band) => band / BANDS);

/** The room to the right of the axes that the colour scale needs. */
export const COLOUR_SCALE_WIDTH = 52;

export function paintRegion(pen: Pen, { spans, values }: Region, { x, area }: Placement): void {
  const last = spans.length - 1;
  const pixelOf = ([across, up]: number[]): [number, number] => {
    // d3-contour puts each value in the middle of a unit cell.
    const [column, row] = [across - 0.5, up - 0.5];
    const below = Math.max(0, Math.min(Math.floor(row), last - 1));
    const [lower, upper] = [spans[below], spans[below + 1]].map(([low, high]) => low + ((high - low) * column) / last);
    return [x(lower + (upper - lower) * (row - below)), area.top + area.height * (1 - row / last)];
  };
  pen.draw({ colour: colourOfBand(0) }, (path) => path.rect(area.left, area.top, area.width, area.height));
  contours()
    .size([spans.length, spans.length])
    .thresholds(LEVELS.slice(1))(values)
    .forEach(({ coordinates }, level) =>
      pen.draw({ colour: colourOfBand(level + 1) }, (path) => {
        for (const ring of coordinates.flat()) {
          ring.forEach((point, i) => path[i === 0 ? 'moveTo' : 'lineTo'](...pixelOf(point)));
          path.closePath();
        }
      }),
    );
}

export function paintColourScale(pen: Pen, { label }: Region, area: Area, { text: colour }: Theme): void {
  const [left, width] = [area.left + area.width + 6, 9];
  const heightOf = (level: number): number => area.top + (1 - level) * area.height;
  LEVELS.forEach((level, band) =>
    pen.draw({ colour: colourOfBand(band) }, (path) =>
      path.rect(left, heightOf(level + 1 / BANDS), width, area.height / BANDS + 0.5),
    ),
  );
  for (const level of [0, 0.5, 1])
    pen.write(String(level), left + width + 3, heightOf(level), { colour, size: 10, anchor: 'start' });
  pen.write(label, left + COLOUR_SCALE_WIDTH - 14, heightOf(0.5), { colour, size: 10, anchor: 'middle', angle: -90 });
}

function colourOfBand(band: number): string {
  return interpolateViridis(band / (BANDS - 1));
}
