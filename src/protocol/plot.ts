/** A plot is a list of marks on two axes. It holds what is drawn, never the whole data, and no NaN. */
export interface Plot {
  /** Stays the same while options change, so that the panel redraws in place. */
  id: string;
  title: string;
  /** One sentence under the plot, such as that it shows a sample. */
  caption?: string;
  /** Two half plots share a row where there is room; a strip is a low plot, as for residuals. */
  size: 'full' | 'half' | 'strip';
  x: Axis;
  y: Axis;
  /** Drawn in order. Those with a label appear in the legend. */
  marks: Mark[];
  /** The settings of the view that change this plot, which the panel offers beside it. */
  controls?: (keyof View)[];
  /** Its x axis is what the option `range` limits, so a drag across it can set that. */
  setsRange?: boolean;
}

export interface Axis {
  title: string;
  log?: boolean;
  /** Fitted to the marks when absent. */
  domain?: [low: number, high: number];
  /** Names for the positions 0, 1, 2 and so on. */
  categories?: string[];
  /** Labelled positions, in place of round numbers. */
  ticks?: { at: number; label: string }[];
  /** On a log axis, the position that stands for zero. */
  zeroAt?: number;
}

export type Mark = Line | Band | Bars | Points | Rule | Region;

interface Styled {
  label?: string;
  /** `data` is neutral; each number has its own colour and dash, and 0, the default, is the answer's. */
  tone?: 'data' | number;
}

export interface Line extends Styled {
  type: 'line';
  x: number[];
  y: number[];
}

export interface Band extends Styled {
  type: 'band';
  x: number[];
  low: number[];
  high: number[];
}

/** A histogram of the summary's first column: bar i covers edges[i] ≤ value < edges[i + 1]. */
export interface Bars extends Styled {
  type: 'bars';
  edges: number[];
  heights: number[];
  /** It counts something else, and leads to no lines. */
  isMadeUp?: boolean;
}

export interface Points extends Styled {
  type: 'points';
  x: number[];
  y: number[];
  /** The ends of vertical error bars. */
  low?: number[];
  high?: number[];
  /** And of horizontal ones. */
  left?: number[];
  right?: number[];
  /** Each point's line in the source. */
  lines?: number[];
  /** A cross marks an estimate rather than an observation, and a tick a value that is only a limit. */
  shape?: 'cross' | 'tick';
}

/** A line across the plot at one value of an axis. */
export interface Rule extends Styled {
  type: 'rule';
  axis: 'x' | 'y';
  at: number;
}

/** Filled contours of a surface that runs from 0 to 1, on a grid whose rows are evenly spaced over the y domain. */
export interface Region {
  type: 'region';
  /** The title of the colour scale. */
  label: string;
  /** The stretch of x that each row covers, from the bottom. Outside it the surface is 0. */
  spans: [low: number, high: number][];
  /** Row by row, with as many in each as there are rows. */
  values: number[];
}

/** Choices that change the plots and not the estimates. */
export interface View {
  /** The group and the family that are drawn. Absent or gone, they are the first group and its best family. */
  group?: string;
  family?: string;
  /** In a comparison of runs, the benchmark. */
  each?: string;
  bins?: number;
  /** Absent leaves it to the skew of the data. */
  logAxis?: boolean;
  /** The same for the x axis of a curve. */
  logX?: boolean;
  /** The two estimates whose likelihood contours are drawn. */
  pair?: [string, string];
}

/** One line of shown working. */
export interface Step {
  /** Plain text. */
  title: string;
  /** TeX mathematics, as KaTeX reads it, short enough for a narrow panel. */
  tex: string;
}

/** A node of a model's network that the observations depend on. */
export interface NetworkNode {
  symbol: string;
  known: boolean;
}
