import type { Plot } from '../../result/plot';
import { PlotChart } from './plot-chart';
import { PAPER } from './theme';

const SIZES = {
  full: { width: 560, height: 340 },
  half: { width: 440, height: 340 },
  strip: { width: 560, height: 220 },
};
/** 384 dots per inch at the size of the SVG. */
const PNG_PIXEL_RATIO = 4;

/** A plot on white, as the bytes of a file. */
export async function plotFile(plot: Plot, format: 'svg' | 'png'): Promise<ArrayBuffer> {
  const size = SIZES[plot.size];
  if (format === 'png') {
    const canvas = new OffscreenCanvas(size.width, size.height);
    return drawn(canvas, plot, PNG_PIXEL_RATIO, async () => (await canvas.convertToBlob()).arrayBuffer());
  }
  const { canvas, markup } = (await import('./svg')).svgCanvas(size);
  return drawn(canvas, plot, 1, () => new Blob([markup()]).arrayBuffer());
}

async function drawn(
  canvas: object,
  plot: Plot,
  pixelRatio: number,
  read: () => Promise<ArrayBuffer>,
): Promise<ArrayBuffer> {
  const chart = new PlotChart(canvas as HTMLCanvasElement);
  try {
    chart.draw(plot, PAPER, { ...SIZES[plot.size], pixelRatio });
    return await read();
  } finally {
    chart.dispose();
  }
}
