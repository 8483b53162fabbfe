declare module '*.css';

declare module 'svgcanvas' {
  type SvgContext = CanvasRenderingContext2D & { getSvg: () => SVGSVGElement; getSerializedSvg: () => string };
  export const Context: new (size: { width: number; height: number }) => SvgContext;
}
