import { pathRound } from 'd3-path';
import type { Plot } from '../protocol/plot';
import { drawPlot, paperSizeOf } from './draw';
import { TO_BASELINE, type Pen } from './pen';
import { PAPER } from './theme';

/** A plot on white, as an SVG file. It needs no browser. */
export function svgOf(plot: Plot): string {
  const { width, height } = paperSizeOf(plot);
  const parts = [element('title', {}, escaped(plot.title))];
  const pen: Pen = {
    draw({ colour, opacity, width: thickness, dash = [] }, trace) {
      const path = pathRound(2);
      trace(path);
      const stroke = {
        fill: 'none',
        stroke: colour,
        'stroke-width': thickness,
        'stroke-linejoin': 'round',
        'stroke-dasharray': dash.join(' ') || undefined,
      };
      if (path.toString())
        parts.push(element('path', { ...(thickness ? stroke : { fill: colour }), opacity, d: path.toString() }));
    },
    write(text, x, y, { colour, opacity, size, anchor, angle }) {
      // Placed by its baseline, since word processors and many converters ignore `dominant-baseline`.
      const transform = `translate(${x.toFixed(1)} ${y.toFixed(1)})${angle ? ` rotate(${angle})` : ''}`;
      parts.push(
        element(
          'text',
          {
            transform,
            y: (TO_BASELINE * size).toFixed(1),
            fill: colour,
            opacity,
            'font-size': size,
            'text-anchor': anchor,
          },
          escaped(text),
        ),
      );
    },
    // Helvetica's widths, in three classes.
    widthOf: (text, size) =>
      size *
      [...text].reduce(
        (sum, sign) => sum + (/[ijltfr.,:;'|()/ -]/.test(sign) ? 0.3 : /[A-Zmw%\u2e80-\uffff]/.test(sign) ? 0.8 : 0.56),
        0,
      ),
    within({ left, top, ...size }, draw) {
      const id = `clip${parts.length}`;
      parts.push(
        element('clipPath', { id }, element('rect', { x: left, y: top, ...size })),
        `<g clip-path="url(#${id})">`,
      );
      draw();
      parts.push('</g>');
    },
  };
  drawPlot(pen, plot, PAPER, { width, height });
  return `${element('svg', { xmlns: 'http://www.w3.org/2000/svg', width, height, viewBox: `0 0 ${width} ${height}`, 'font-family': PAPER.font }, `\n${parts.join('\n')}\n`)}\n`;
}

function element(name: string, attributes: Record<string, string | number | undefined>, content?: string): string {
  const written = Object.entries(attributes).flatMap(([key, value]) =>
    value === undefined ? [] : [` ${key}="${value}"`],
  );
  return `<${name}${written.join('')}${content === undefined ? '/>' : `>${content}</${name}>`}`;
}

/** XML has no way to write control characters or half of a surrogate pair. */
function escaped(text: string): string {
  return text.replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, ' ').replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`);
}
