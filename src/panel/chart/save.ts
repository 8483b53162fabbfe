import type { Plot } from '../../protocol/plot';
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
  const { canvas, read } = format === 'png' ? pngCanvas(size) : (await import('./svg')).svgCanvas(size);
  const chart = new PlotChart(canvas as HTMLCanvasElement);
  try {
    chart.draw(plot, PAPER, { ...size, pixelRatio: format === 'png' ? PNG_PIXEL_RATIO : 1 });
    return await (await read()).arrayBuffer();
  } finally {
    chart.dispose();
  }
}

function pngCanvas({ width, height }: { width: number; height: number }): {
  canvas: object;
  read: () => Promise<Blob>;
} {
  const canvas = new OffscreenCanvas(width, height);
  return { canvas, read: () => canvas.convertToBlob() };
}
