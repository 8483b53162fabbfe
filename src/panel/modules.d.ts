declare module '*.css';

declare module 'svgcanvas' {
  type SvgContext = CanvasRenderingContext2D & { getSvg: () => SVGSVGElement; getSerializedSvg: () => string };
  const svgcanvas: { Context: new (size: { width: number; height: number }) => SvgContext };
  export default svgcanvas;
}
