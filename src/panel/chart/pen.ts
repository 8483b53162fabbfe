import type { Chart, ChartArea } from 'chart.js';
import type { Theme } from './theme';

/** A chart's canvas, with the ways from data to its pixels. */
export interface Pen {
  context: CanvasRenderingContext2D;
  x: (value: number) => number;
  y: (value: number) => number;
  area: ChartArea;
  theme: Theme;
}

const FAR_PIXELS = 1e4;

export function penOf({ ctx, scales, chartArea }: Chart<'line'>, theme: Theme): Pen {
  // Far outside the axes, or at zero on a log axis, any point past the edge will do.
  const [x, y] = [scales.x, scales.y].map((scale) => (value: number) => {
    const pixel = scale.getPixelForValue(scale.type === 'logarithmic' ? Math.max(value, 1e-300) : value);
    return Math.max(-FAR_PIXELS, Math.min(pixel, FAR_PIXELS));
  });
  return { context: ctx, x, y, area: chartArea, theme };
}
