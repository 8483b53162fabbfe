/** What a path is traced into. A canvas is one, and so is a path of d3-path. */
export interface Path {
  moveTo(x: number, y: number): void;
  lineTo(x: number, y: number): void;
  rect(x: number, y: number, width: number, height: number): void;
  arc(x: number, y: number, radius: number, from: number, to: number): void;
  closePath(): void;
}

/** A path is stroked if its ink has a width, and else filled. */
export interface Ink {
  colour: string;
  opacity?: number;
  width?: number;
  dash?: number[];
}

export interface Lettering extends Pick<Ink, 'colour' | 'opacity'> {
  size: number;
  anchor: 'start' | 'middle' | 'end';
  /** In degrees, clockwise. */
  angle?: number;
}

export interface Area {
  left: number;
  top: number;
  width: number;
  height: number;
}

/** All that a plot needs of a canvas or of an SVG file. */
export interface Pen {
  draw(ink: Ink, trace: (path: Path) => void): void;
  /** `y` is the middle of the line. */
  write(text: string, x: number, y: number, lettering: Lettering): void;
  widthOf(text: string, size: number): number;
  within(area: Area, draw: () => void): void;
}

/** From the middle of a line of text down to its baseline, in ems. */
export const TO_BASELINE = 0.34;
