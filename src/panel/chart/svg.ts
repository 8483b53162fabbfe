import { Context } from 'svgcanvas';

const NAMESPACE = 'http://www.w3.org/2000/svg';
const ANCHORS: Partial<Record<CanvasTextAlign, string>> = { center: 'middle', right: 'end', end: 'end' };
const EMS_TO_BASELINE: Partial<Record<CanvasTextBaseline, number>> = { top: 0.8, middle: 0.32, bottom: -0.2 };

/** A stand-in for a canvas, whose drawing can be read back as SVG. */
export function svgCanvas(size: { width: number; height: number }): { canvas: object; read: () => Blob } {
  const context = new Context(size);
  const root = context.getSvg();
  root.setAttribute('viewBox', `0 0 ${size.width} ${size.height}`);
  // chart.js wants a canvas that its context points back to.
  const canvas = { ...size, getContext: () => context };
  // The library's own text needs a style attribute, which the panel's security policy forbids.
  const fillText = (text: string, x: number, y: number): unknown => root.appendChild(textElement(context, text, x, y));
  Object.assign(context, { canvas, fillText });
  return { canvas, read: () => new Blob([context.getSerializedSvg()]) };
}

/** Placed by its baseline, since word processors and many converters ignore `dominant-baseline`. */
function textElement(context: CanvasRenderingContext2D, text: string, x: number, y: number): SVGTextElement {
  const [, size = '12', family = 'sans-serif'] = /([\d.]+)px (.+)$/.exec(context.font) ?? [];
  const attributes = {
    x,
    y: y + Number(size) * (EMS_TO_BASELINE[context.textBaseline] ?? 0),
    transform: context.getTransform().toString(),
    fill: context.fillStyle as string,
    'font-family': family,
    'font-size': size,
    'text-anchor': ANCHORS[context.textAlign] ?? 'start',
  };
  const element = document.createElementNS(NAMESPACE, 'text');
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  // XML has no way to write control characters.
  element.textContent = text.replace(/\p{Cc}/gu, ' ');
  return element;
}
