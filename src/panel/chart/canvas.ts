import { drawPlot, paperSizeOf, type Placement, type Size } from '../../chart/draw';
import { TO_BASELINE, type Pen } from '../../chart/pen';
import { svgOf } from '../../chart/svg';
import { PAPER, type Theme } from '../../chart/theme';
import type { Plot } from '../../protocol/plot';

/** 384 dots per inch at the size of the SVG. */
const PNG_PIXEL_RATIO = 4;

export function paintOn(
  canvas: HTMLCanvasElement | OffscreenCanvas,
  plot: Plot,
  theme: Theme,
  size: Size,
  pixelRatio: number,
): Placement {
  const [width, height] = [size.width, size.height].map((length) => Math.round(length * pixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  context.setTransform(pixelRatio, 0, 0, pixelRatio, 0, 0);
  return drawPlot(penOf(context, theme.font), plot, theme, size);
}

/** A plot on white, as the bytes of a file. */
export async function plotFile(plot: Plot, format: 'svg' | 'png'): Promise<ArrayBuffer> {
  if (format === 'svg') return new Blob([svgOf(plot)]).arrayBuffer();
  const canvas = new OffscreenCanvas(1, 1);
  paintOn(canvas, plot, PAPER, paperSizeOf(plot), PNG_PIXEL_RATIO);
  return (await canvas.convertToBlob()).arrayBuffer();
}

function penOf(context: CanvasRenderingContext2D, font: string): Pen {
  let fontSize = 0;
  // Setting a font parses it anew each time.
  const useFont = (size: number): void => {
    if (size !== fontSize) context.font = `${(fontSize = size)}px ${font}`;
  };
  return {
    draw({ colour, opacity = 1, width, dash = [] }, trace) {
      context.beginPath();
      trace(context);
      Object.assign(context, {
        globalAlpha: opacity,
        [width ? 'strokeStyle' : 'fillStyle']: colour,
        lineWidth: width ?? 1,
        lineJoin: 'round',
      });
      context.setLineDash(dash);
      if (width) context.stroke();
      else context.fill();
    },
    write(text, x, y, { colour, opacity = 1, size, anchor, angle = 0 }) {
      useFont(size);
      context.save();
      Object.assign(context, {
        globalAlpha: opacity,
        fillStyle: colour,
        textAlign: anchor === 'middle' ? 'center' : anchor,
      });
      context.translate(x, y);
      context.rotate((angle * Math.PI) / 180);
      context.fillText(text, 0, TO_BASELINE * size);
      context.restore();
    },
    widthOf(text, size) {
      useFont(size);
      return context.measureText(text).width;
    },
    within({ left, top, width, height }, draw) {
      context.save();
      context.beginPath();
      context.rect(left, top, width, height);
      context.clip();
      draw();
      context.restore();
    },
  };
}
